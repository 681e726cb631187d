//! What a tile can hold besides ground: a stretch of river, or a prop.

use bytemuck::Zeroable;

use crate::geometry::place::Side;
use crate::geometry::symmetry::Motion;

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
        match self.0 >> 6 {
            _ if !self.exists() => 0,
            1 => 1,
            2 => 3,
            _ => 2,
        }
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

    pub fn moved(self, motion: Motion) -> Self {
        self.flow().map_or(self, |flow| {
            Self(Self::leaving(motion.side(flow)).0 | motion.sides(self.links())).as_wide_as(self)
        })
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

/// A tile's prop or the lack of one. It counts the sprite from 1, then the places along y and x.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Zeroable)]
pub(crate) struct PropSlot(u16);

/// A prop stands at one of nine places each way. The last is the middle of the tile.
const PLACES: u16 = 9;
const MIDDLE: u16 = 8;

impl PropSlot {
    pub const EMPTY: Self = Self(0);

    /// Takes the variant and the place within the tile from the low bits of `random`.
    #[inline]
    pub fn new(kind: PropKind, random: u32) -> Self {
        let [u, v, variant] = [0, 3, 6].map(|shift| (random >> shift & 7) as u16);
        Self::of(u16::from(kind.0) * Prop::VARIANTS as u16 + variant + 1, [u, v])
    }

    /// The same in the tile's middle.
    pub fn centred(kind: PropKind, random: u32) -> Self {
        Self::new(kind, random).at_place([MIDDLE; 2])
    }

    fn of(number: u16, [u, v]: [u16; 2]) -> Self {
        Self((number * PLACES + v) * PLACES + u)
    }

    fn number(self) -> u16 {
        self.0 / (PLACES * PLACES)
    }

    fn place(self) -> [u16; 2] {
        [self.0 % PLACES, self.0 / PLACES % PLACES]
    }

    fn at_place(self, place: [u16; 2]) -> Self {
        if self == Self::EMPTY { self } else { Self::of(self.number(), place) }
    }

    #[inline]
    pub fn kind(self) -> Option<PropKind> {
        Some(PropKind((self.number().checked_sub(1)? / Prop::VARIANTS as u16) as u8))
    }

    /// The prop, when the slot is that of the tile (`x`, `y`).
    #[inline]
    pub fn at(self, x: i32, y: i32) -> Option<Prop> {
        let kind = self.kind()?;
        let variant = ((self.number() - 1) % Prop::VARIANTS as u16) as u8;
        // The places are clear of the tile's edges, and exact in an f32.
        let [u, v] = self
            .place()
            .map(|at| if at == MIDDLE { 0.5 } else { (f32::from(at) * 12.0 + 22.0) / 128.0 });
        Some(Prop { kind, variant, x: x as f32 + u, y: y as f32 + v })
    }

    #[inline]
    pub fn moved(self, motion: Motion) -> Self {
        if self == Self::EMPTY {
            return self;
        }
        let opposite = |at: u16| if at == MIDDLE { at } else { 7 - at };
        let [u, v] = self.place();
        let start = [if motion.mirrored { opposite(u) } else { u }, v];
        self.at_place((0..motion.quarters).fold(start, |[u, v], _| [opposite(v), u]))
    }

    /// The nearest place that `motion` leaves where it is.
    pub fn steady_under(self, motion: Motion) -> Self {
        let [own, image] = [self.place(), self.moved(motion).place()];
        self.at_place([0, 1].map(|axis| if own[axis] == image[axis] { own[axis] } else { MIDDLE }))
    }
}
