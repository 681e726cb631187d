//! What the ground is made of.

use bytemuck::Zeroable;

/// What covers the ground at a corner. The [`Theme`](crate::Theme) has its name, and may add more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Zeroable)]
pub struct Material(pub(crate) u8);

impl Material {
    /// Open country.
    pub const GRASS: Self = Self(0);
    /// The forest floor.
    pub const FOREST: Self = Self(1);
    /// Steppe or desert.
    pub const DRY: Self = Self(2);
    /// Cliffs and high ground.
    pub const ROCK: Self = Self(3);
    /// Peaks.
    pub const SNOW: Self = Self(4);
    /// Beaches and the seabed.
    pub const SAND: Self = Self(5);

    /// The names of those, which the biomes lay and every theme has.
    pub(crate) const BIOMES: [&str; 6] = ["grass", "forest", "dry", "rock", "snow", "sand"];
    /// The most that a theme may have.
    pub(crate) const MOST: usize = 32;

    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    /// The commonest at a tile's corners; of several, the first in the theme.
    #[inline]
    pub(crate) fn prevailing(corners: [Self; 4]) -> Self {
        // It is sorted without a branch, so that a row of tiles vectorises.
        let [a, b, c, d] = corners.map(|corner| corner.0);
        let [a, b, c, d] = [a.min(b), a.max(b), c.min(d), c.max(d)];
        let [first, second, third, last] =
            [a.min(c), a.max(c).min(b.min(d)), a.max(c).max(b.min(d)), b.max(d)];
        Self(if (first != second) & ((second == third) | (third == last)) { third } else { first })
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
    /// A road on dry land.
    Road,
    /// A road over a river or water.
    Bridge,
}

impl Terrain {
    /// All that are not a material.
    pub(crate) const OTHERS: [Self; 4] = [Self::River, Self::Water, Self::Road, Self::Bridge];

    /// Its place among a theme's terrains. Added materials come last, so the others keep theirs.
    pub(crate) const fn index(self) -> usize {
        const BIOMES: usize = Material::BIOMES.len();
        match self {
            Self::Land(material) if material.index() < BIOMES => material.index(),
            Self::River => BIOMES,
            Self::Water => BIOMES + 1,
            Self::Road => BIOMES + 2,
            Self::Bridge => BIOMES + 3,
            Self::Land(material) => material.index() + Self::OTHERS.len(),
        }
    }
}
