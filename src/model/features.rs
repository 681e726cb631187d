//! What a tile can hold besides ground: a stretch of river, or a prop.

use bytemuck::Zeroable;
use serde::{Deserialize, Serialize};

use crate::geometry::place::Side;

/// The river on a tile: the sides that it crosses, and the one that it leaves by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Zeroable, bytemuck::NoUninit)]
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
        if byte == 0 { Self::NONE } else { Self(Self::leaving(flow).0 | byte & 15) }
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
        self.exists().then(|| Side::ALL[usize::from(self.0 >> 4)])
    }

    /// A [`Side::bit`] for each side that it crosses.
    pub fn links(self) -> u8 {
        self.0 & 15
    }

    pub fn crosses(self, side: Side) -> bool {
        self.0 & side.bit() != 0
    }

    pub fn turned(self) -> Self {
        let links = (self.links() << 1 | self.links() >> 3) & 15;
        self.flow().map_or(self, |flow| Self(Self::leaving(flow.turned(1)).0 | links))
    }
}

/// The kinds of thing that stand on the ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PropKind {
    /// A tree of mild lowlands.
    Broadleaf,
    /// A tree of cold or high ground.
    Conifer,
    /// A tree of hot shores.
    Palm,
    /// A plant of hot, dry land.
    Cactus,
    /// A shrub.
    Bush,
    /// A stone.
    Boulder,
}

impl PropKind {
    /// Every kind.
    pub const ALL: [Self; 6] =
        [Self::Broadleaf, Self::Conifer, Self::Palm, Self::Cactus, Self::Bush, Self::Boulder];

    /// Its name in themes and exports.
    pub const fn name(self) -> &'static str {
        ["broadleaf", "conifer", "palm", "cactus", "bush", "boulder"][self as usize]
    }
}

/// A tree, a bush or a stone.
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
        self.kind as u16 * Self::VARIANTS as u16 + u16::from(self.variant)
    }
}

/// A tile's prop or the lack of one. From the high bits: kind + 1, variant, v and u.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Zeroable)]
pub(crate) struct PropSlot(u16);

impl PropSlot {
    pub const EMPTY: Self = Self(0);

    /// Takes the variant and the place within the tile from the low 11 bits of `random`.
    pub fn new(kind: PropKind, random: u32) -> Self {
        Self((kind as u16 + 1) << 11 | (random & 0x7ff) as u16)
    }

    pub fn kind(self) -> Option<PropKind> {
        PropKind::ALL.get(usize::from(self.0 >> 11).wrapping_sub(1)).copied()
    }

    /// The prop, when the slot is that of the tile (`x`, `y`).
    pub fn at(self, x: i32, y: i32) -> Option<Prop> {
        // Sixteen places a side, clear of the tile's edges and exact in an f32.
        let within = |bits: u16| (f32::from(bits & 15) * 6.0 + 19.0) / 128.0;
        let (x, y) = (x as f32 + within(self.0), y as f32 + within(self.0 >> 4));
        Some(Prop { kind: self.kind()?, variant: (self.0 >> 8 & 7) as u8, x, y })
    }

    pub fn turned(self) -> Self {
        let (u, v) = (self.0 & 15, self.0 >> 4 & 15);
        if self == Self::EMPTY { self } else { Self(self.0 & !255 | u << 4 | (15 - v)) }
    }
}
