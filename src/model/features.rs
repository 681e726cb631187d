//! What a tile can hold besides ground: a stretch of river, or a prop.

use bytemuck::Zeroable;

use crate::geometry::place::Side;

/// The river on a tile: from the high bits, its width, the side that it leaves by, and those that it crosses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Zeroable, bytemuck::NoUninit)]
#[repr(transparent)]
pub(crate) struct River(u8);

impl River {
    pub const NONE: Self = Self(0);

    pub fn leaving(side: Side) -> Self {
        Self((side as u8) << 4 | side.bit())
    }

    /// Any byte gives a valid river, or none.
    pub fn from_byte(byte: u8) -> Self {
        let flow = Side::ALL[usize::from(byte >> 4) % 4];
        if byte == 0 {
            Self::NONE
        } else {
            Self(Self::leaving(flow).0 | byte & 15).as_wide_as(Self(byte))
        }
    }

    pub fn join(&mut self, side: Side) {
        self.0 |= side.bit();
    }

    pub fn part(&mut self, side: Side) {
        self.0 &= !side.bit();
    }

    pub fn exists(self) -> bool {
        self != Self::NONE
    }

    pub fn flow(self) -> Option<Side> {
        self.exists().then(|| Side::ALL[usize::from(self.0 >> 4 & 3)])
    }

    /// From 1 to 3, or 0 if there is none.
    pub fn width(self) -> u8 {
        if self.exists() { [2, 1, 3, 2][usize::from(self.0 >> 6)] } else { 0 }
    }

    pub fn with_width(self, width: u8) -> Self {
        let bits = match width {
            1 => 1,
            3 => 2,
            _ => 0,
        };
        Self(self.0 & 63 | bits << 6)
    }

    pub fn as_wide_as(self, other: Self) -> Self {
        self.with_width(other.width())
    }

    /// A [`Side::bit`] for each side that it crosses.
    pub fn links(self) -> u8 {
        self.0 & 15
    }

    pub fn crosses(self, side: Side) -> bool {
        self.0 & side.bit() != 0
    }

    pub fn turned(self) -> Self {
        let links = Side::turned_bits(self.links());
        self.flow()
            .map_or(self, |flow| Self(Self::leaving(flow.turned(1)).0 | links).as_wide_as(self))
    }
}

/// A kind of thing that stands on the ground. The [`Theme`](crate::Theme) has its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct PropKind(pub(crate) u8);

impl PropKind {
    /// The most that a theme may have.
    pub(crate) const MOST: usize = 64;

    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A tree, a stone, or whatever else the theme has.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Prop {
    /// What it is.
    pub kind: PropKind,
    /// Which of the kind's sprites it has.
    pub variant: u8,
    /// Where it stands along x, in tiles.
    pub x: f32,
    /// Where it stands along y, in tiles.
    pub y: f32,
}

impl Prop {
    pub(crate) const VARIANTS: usize = 8;

    /// Its number in [`Tileset::props`](crate::Tileset::props).
    pub fn sprite(&self) -> u16 {
        u16::from(self.kind.0) * Self::VARIANTS as u16 + u16::from(self.variant)
    }
}

/// A tile's prop or the lack of one. From the high bits: kind + 1, and three each of variant, v and u.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Zeroable)]
pub(crate) struct PropSlot(u16);

impl PropSlot {
    pub const EMPTY: Self = Self(0);

    /// Takes the variant and the place within the tile from the low bits of `random`.
    pub fn new(kind: PropKind, random: u32) -> Self {
        Self((u16::from(kind.0) + 1) << 9 | (random & 0o777) as u16)
    }

    /// The same as near to the tile's middle as a prop can stand.
    pub fn centred(kind: PropKind, random: u32) -> Self {
        Self::new(kind, random & 0o700 | 0o44)
    }

    /// The prop, when the slot is that of the tile (`x`, `y`).
    pub fn at(self, x: i32, y: i32) -> Option<Prop> {
        let kind = PropKind(((self.0 >> 9) as u8).checked_sub(1)?);
        // Eight places a side, clear of the tile's edges and exact in an f32.
        let within = |bits: u16| (f32::from(bits & 7) * 12.0 + 22.0) / 128.0;
        let x = x as f32 + within(self.0);
        let y = y as f32 + within(self.0 >> 3);
        Some(Prop { kind, variant: (self.0 >> 6 & 7) as u8, x, y })
    }

    pub fn turned(self) -> Self {
        let u = self.0 & 7;
        let v = self.0 >> 3 & 7;
        if self == Self::EMPTY { self } else { Self(self.0 & !0o77 | u << 3 | (7 - v)) }
    }
}
