//! What the ground is made of, and which materials may meet on a tile.

use bytemuck::Zeroable;
use serde::{Deserialize, Serialize};

/// What covers the ground at a corner.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, Zeroable,
)]
#[serde(rename_all = "snake_case")]
#[repr(u8)]
pub enum Material {
    /// Open country and river banks.
    Grass = 0,
    /// The forest floor.
    Forest,
    /// Steppe or desert.
    Dry,
    /// Cliffs and high ground.
    Rock,
    /// Peaks.
    Snow,
    /// Beaches and the seabed.
    Sand,
}

impl Material {
    /// Every material. Where two crowd each other, the later one wins.
    pub const ALL: [Self; 6] =
        [Self::Grass, Self::Forest, Self::Dry, Self::Rock, Self::Snow, Self::Sand];

    /// Its name in themes and exports.
    pub const fn name(self) -> &'static str {
        ["grass", "forest", "dry", "rock", "snow", "sand"][self as usize]
    }
}

/// What a tile is to a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Terrain {
    /// Dry land, mostly of this material.
    Land(Material),
    /// A river and its banks.
    River,
    /// The sea or a lake.
    Water,
}

impl Terrain {
    /// Every terrain.
    pub fn all() -> impl Iterator<Item = Self> {
        Material::ALL.into_iter().map(Self::Land).chain([Self::River, Self::Water])
    }

    /// Its name in exports.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Land(material) => material.name(),
            Self::River => "river",
            Self::Water => "water",
        }
    }

    /// Its place in [`all`](Self::all).
    pub(crate) const fn index(self) -> usize {
        match self {
            Self::Land(material) => material as usize,
            Self::River => Material::ALL.len(),
            Self::Water => Material::ALL.len() + 1,
        }
    }

    /// The land with these corner materials: the commonest, or of two the earlier.
    pub(crate) fn of(corners: [Material; 4]) -> Self {
        let mut sorted = corners;
        sorted.sort_unstable();
        Self::Land(sorted[1])
    }
}

/// The pairs of materials that may share a tile.
///
/// They form a tree. Three materials that all met each other would somewhere meet on one tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Blends {
    /// The first of each pair is drawn over the second.
    pub pairs: [(Material, Material); Self::COUNT],
    /// For each material, a bit for each pair on the way to it from grass.
    pub paths: [u8; Material::ALL.len()],
}

impl Blends {
    pub const COUNT: usize = Material::ALL.len() - 1;

    pub fn new(pairs: &[(Material, Material)]) -> Result<Self, String> {
        let rule = "blends must be five pairs that link all six materials";
        let pairs: [_; Self::COUNT] =
            pairs.try_into().map_err(|_| format!("{rule}, not {}", pairs.len()))?;
        let mut found = Material::ALL.map(|material| (material == Material::Grass).then_some(0));
        for _ in 0..Self::COUNT {
            for (pair, &(a, b)) in pairs.iter().enumerate() {
                for (from, to) in [(a as usize, b as usize), (b as usize, a as usize)] {
                    found[to] = found[to].or(found[from].map(|path: u8| path | 1 << pair));
                }
            }
        }
        match Material::ALL.into_iter().find(|&material| found[material as usize].is_none()) {
            Some(lost) => Err(format!("{rule}, but none leads from grass to {}", lost.name())),
            None => Ok(Self { pairs, paths: found.map(Option::unwrap_or_default) }),
        }
    }

    /// How many pairs lie between two materials.
    pub fn distance(&self, a: Material, b: Material) -> usize {
        (self.paths[a as usize] ^ self.paths[b as usize]).count_ones() as usize
    }
}
