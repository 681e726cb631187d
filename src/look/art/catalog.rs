//! The list of tile sprites. A sprite's place in it is its id in every export.

use std::collections::HashMap;

use crate::geometry::place::Side;
use crate::geometry::slope::Slope;
use crate::model::material::{Blends, Material};

/// Water deeper than this looks the same.
const DEEPEST: u8 = 5;
/// How many levels of soil differ before the strata repeat.
pub(super) const STRATA: u8 = 4;

/// Which way a river bends in the next tile: towards the first end of the side between, not at
/// all, or towards the second end, as -1, 0 or 1. `None` for a side that the river does not cross.
pub(crate) type Bends = [Option<i8>; 4];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Sprite {
    Ground {
        corners: [Material; 4],
        slope: Slope,
        variant: u8,
    },
    River {
        slope: Slope,
        bends: Bends,
    },
    /// A water surface `depth` above the lowest corner of the `slope` under it, with a
    /// [`Side::bit`] in `mouths` for each river that meets it.
    Water {
        slope: Slope,
        depth: u8,
        mouths: u8,
        variant: u8,
    },
    /// One level of the map's side. `filled` has a bit for each end of the left and right halves
    /// that has the full height: left tip, left middle, right middle, right tip.
    Edge {
        edge: Edge,
        filled: u8,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Edge {
    /// The soil wall on the front edges.
    Soil { stratum: u8 },
    /// The water's cut side on the back edges, seen through the surface.
    WaterBack,
    /// The water's cut side on the front edges.
    WaterFront,
}

impl Edge {
    pub fn soil(level: i32) -> Self {
        Self::Soil { stratum: level.rem_euclid(STRATA.into()) as u8 }
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..STRATA).map(|stratum| Self::Soil { stratum }).chain([Self::WaterBack, Self::WaterFront])
    }
}

/// The first id of a run of variants, and their number less one, which is a mask.
type Variants = (u16, u16);

pub(crate) struct Catalog {
    sprites: Vec<Sprite>,
    /// Ground and open water are on nearly every tile, so they have tables of their own.
    ground: Vec<Variants>,
    water: Vec<Variants>,
    rare: HashMap<Sprite, u16>,
}

impl Catalog {
    pub fn new(blends: &Blends) -> Self {
        let sprites: Vec<_> =
            ground(blends).chain(rivers()).chain(water()).chain(edges()).collect();
        let mut ground = vec![(0, 0); Material::ALL.len().pow(4) * Slope::COUNT];
        let mut water = vec![(0, 0); usize::from(DEEPEST) * Slope::COUNT];
        let mut rare = HashMap::new();
        for (id, &sprite) in (0..).zip(&sprites) {
            let run = |variant: u8| (id - u16::from(variant), variant.into());
            match sprite {
                Sprite::Ground { corners, slope, variant } => {
                    ground[ground_key(corners, slope)] = run(variant)
                }
                Sprite::Water { slope, depth, mouths: 0, variant } => {
                    water[water_key(slope, depth)] = run(variant)
                }
                _ => drop(rare.insert(sprite, id)),
            }
        }
        Self { sprites, ground, water, rare }
    }

    pub fn sprites(&self) -> &[Sprite] {
        &self.sprites
    }

    #[inline]
    pub fn ground(&self, corners: [Material; 4], slope: Slope, random: u32) -> u16 {
        let (first, mask) = self.ground[ground_key(corners, slope)];
        first + (random as u16 & mask)
    }

    #[inline]
    pub fn open_water(&self, slope: Slope, depth: u8, random: u32) -> u16 {
        let (first, mask) = self.water[water_key(slope, depth)];
        first + (random as u16 & mask)
    }

    /// The id of a river, a river's mouth or an edge.
    pub fn id(&self, sprite: Sprite) -> u16 {
        self.rare[&sprite]
    }
}

#[inline]
fn ground_key(corners: [Material; 4], slope: Slope) -> usize {
    corners.iter().fold(0, |key, &corner| key * Material::ALL.len() + corner as usize)
        * Slope::COUNT
        + slope.index()
}

#[inline]
fn water_key(slope: Slope, depth: u8) -> usize {
    usize::from(depth.min(DEEPEST) - 1) * Slope::COUNT + slope.index()
}

fn ground(blends: &Blends) -> impl Iterator<Item = Sprite> {
    let mixes = |(over, under)| {
        (1..15).map(move |mask| {
            std::array::from_fn(|corner| if mask >> corner & 1 == 1 { over } else { under })
        })
    };
    let covers = Material::ALL
        .map(|material| [material; 4])
        .into_iter()
        .chain(blends.pairs.into_iter().flat_map(mixes));
    covers.flat_map(|corners| {
        let pure = corners == [corners[0]; 4];
        Slope::all().flat_map(move |slope| {
            let variants = if pure {
                slope.variants() as u8
            } else if slope == Slope::FLAT {
                4
            } else {
                1
            };
            (0..variants).map(move |variant| Sprite::Ground { corners, slope, variant })
        })
    })
}

fn rivers() -> impl Iterator<Item = Sprite> {
    let bends = |key: u8| {
        std::array::from_fn(|side| {
            [None, Some(-1), Some(0), Some(1)][usize::from(key >> (2 * side) & 3)]
        })
    };
    Slope::all().flat_map(move |slope| {
        let fits = move |bends: &Bends| match slope.downhill() {
            Some(down) => {
                [0, 1, 3].map(|turn| bends[down.turned(turn) as usize].is_some())
                    == [true, false, false]
            }
            None => slope == Slope::FLAT,
        };
        (1..=255).map(bends).filter(fits).map(move |bends| Sprite::River { slope, bends })
    })
}

fn water() -> impl Iterator<Item = Sprite> {
    Slope::all().flat_map(|slope| {
        let variants = if slope == Slope::FLAT { 8 } else { 2 };
        let open = (1..=DEEPEST).flat_map(move |depth| {
            (0..variants).map(move |variant| Sprite::Water { slope, depth, mouths: 0, variant })
        });
        let level_sides: u8 = Side::ALL
            .into_iter()
            .filter(|side| side.ends(slope.rise()) == [1, 1])
            .map(Side::bit)
            .sum();
        let mouths = (1..16).filter(move |mouths| mouths & !level_sides == 0);
        open.chain(mouths.map(move |mouths| Sprite::Water { slope, depth: 1, mouths, variant: 0 }))
    })
}

fn edges() -> impl Iterator<Item = Sprite> {
    Edge::all().flat_map(|edge| (1..16).map(move |filled| Sprite::Edge { edge, filled }))
}
