//! The list of tile sprites. A sprite's place in it is its id in every export.

use std::collections::HashMap;

use crate::geometry::place::Side;
use crate::geometry::slope::Slope;
use crate::model::map::Light;
use crate::model::material::Material;

const ALL_CORNERS: u8 = 15;
/// Water deeper than this looks the same.
const DEEPEST: u8 = 5;
/// How many levels of soil differ before the strata repeat.
pub(crate) const STRATA: u8 = 4;

/// How a river crosses one side of a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Crossing {
    /// Which way it bends in the next tile: towards the first end of the side, not at all, or
    /// towards the second end, as -1, 0 or 1. At a junction it is 0.
    pub bend: i8,
    /// From 1 to 3.
    pub width: u8,
}

/// By [`Side`].
pub(crate) type Crossings = [Option<Crossing>; 4];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Sprite {
    Ground {
        material: Material,
        slope: Slope,
        variant: u8,
    },
    /// A material over the ground of another, with a bit in `corners` for each of N, E, S and W
    /// that it has. The ground is of the commonest material, so a cover has one corner or two.
    Cover {
        material: Material,
        corners: u8,
        slope: Slope,
        variant: u8,
    },
    River {
        slope: Slope,
        crossings: Crossings,
    },
    Road(Road),
    /// Light or shadow over the ground and its covers, in steps of [`Light::STEP`].
    Shade {
        slope: Slope,
        shade: i8,
    },
    /// A water surface `depth` above the lowest corner of the `slope` under it, with a
    /// [`Side::bit`] in `mouths` for each river that meets it, and the `width` of the widest.
    Water {
        slope: Slope,
        depth: u8,
        mouths: u8,
        width: u8,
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
pub(crate) enum Road {
    /// With a [`Side::bit`] for each side that it crosses.
    OnLand { slope: Slope, links: u8 },
    /// It runs to `side` and its opposite, and rests on land at those of them that are in `ends`.
    Bridge { side: Side, ends: u8 },
}

impl Road {
    /// In the order of a theme's sheet.
    pub fn all() -> impl Iterator<Item = Self> {
        let both = |side: Side| side.bit() | side.opposite().bit();
        let flats = (1..16).map(|links| Self::OnLand { slope: Slope::FLAT, links });
        let ramps = Slope::all()
            .filter_map(move |slope| Some(Self::OnLand { slope, links: both(slope.downhill()?) }));
        let bridges = [Side::NorthEast, Side::SouthEast].into_iter().flat_map(move |side| {
            [0, side.bit(), side.opposite().bit(), both(side)]
                .map(|ends| Self::Bridge { side, ends })
        });
        flats.chain(ramps).chain(bridges)
    }

    pub fn slope(self) -> Slope {
        if let Self::OnLand { slope, .. } = self { slope } else { Slope::FLAT }
    }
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
    /// Ground, covers and open water are on many tiles, so they have tables of their own.
    land: Vec<Variants>,
    water: Vec<Variants>,
    first_shade: u16,
    rare: HashMap<Sprite, u16>,
}

impl Catalog {
    pub fn new(materials: usize) -> Self {
        let all = (0..materials as u8).map(Material);
        // The ground must be in the first image of an export, and the rest fits there if it can.
        let mut sprites: Vec<_> =
            all.clone().flat_map(ground).chain(water()).chain(edges()).collect();
        let first_shade = sprites.len() as u16;
        sprites.extend(
            shades()
                .chain(rivers())
                .chain(Road::all().map(Sprite::Road))
                .chain(all.flat_map(covers)),
        );
        let mut land = vec![(0, 0); materials * 16 * Slope::COUNT];
        let mut water = vec![(0, 0); usize::from(DEEPEST) * Slope::COUNT];
        let mut rare = HashMap::new();
        for (id, &sprite) in (0..).zip(&sprites) {
            let run = |variant: u8| (id - u16::from(variant), variant.into());
            match sprite {
                Sprite::Ground { material, slope, variant } => {
                    land[land_key(material, ALL_CORNERS, slope)] = run(variant)
                }
                Sprite::Cover { material, corners, slope, variant } => {
                    land[land_key(material, corners, slope)] = run(variant)
                }
                Sprite::Water { slope, depth, mouths: 0, variant, .. } => {
                    water[water_key(slope, depth)] = run(variant)
                }
                Sprite::Shade { .. } => (),
                _ => drop(rare.insert(sprite, id)),
            }
        }
        Self { sprites, land, water, first_shade, rare }
    }

    pub fn sprites(&self) -> &[Sprite] {
        &self.sprites
    }

    #[inline]
    pub fn ground(&self, material: Material, slope: Slope, random: u32) -> u16 {
        self.cover(material, ALL_CORNERS, slope, random)
    }

    #[inline]
    pub fn cover(&self, material: Material, corners: u8, slope: Slope, random: u32) -> u16 {
        let (first, mask) = self.land[land_key(material, corners, slope)];
        first + (random as u16 & mask)
    }

    #[inline]
    pub fn open_water(&self, slope: Slope, depth: u8, random: u32) -> u16 {
        let (first, mask) = self.water[water_key(slope, depth)];
        first + (random as u16 & mask)
    }

    #[inline]
    pub fn shade(&self, slope: Slope, shade: i8) -> u16 {
        self.first_shade
            + (usize::from(shade.abs_diff(*Light::SHADES.start())) * Slope::COUNT + slope.index())
                as u16
    }

    /// The id of a road, a river, a river's mouth or an edge.
    pub fn id(&self, sprite: Sprite) -> u16 {
        self.rare[&sprite]
    }
}

#[inline]
fn land_key(material: Material, corners: u8, slope: Slope) -> usize {
    (material.index() * 16 + usize::from(corners)) * Slope::COUNT + slope.index()
}

#[inline]
fn water_key(slope: Slope, depth: u8) -> usize {
    usize::from(depth.min(DEEPEST) - 1) * Slope::COUNT + slope.index()
}

fn ground(material: Material) -> impl Iterator<Item = Sprite> {
    Slope::all().flat_map(move |slope| {
        (0..slope.variants() as u8).map(move |variant| Sprite::Ground { material, slope, variant })
    })
}

fn covers(material: Material) -> impl Iterator<Item = Sprite> {
    (1..ALL_CORNERS).filter(|corners| corners.count_ones() <= 2).flat_map(move |corners| {
        Slope::all().flat_map(move |slope| {
            let variants = if slope == Slope::FLAT { 4 } else { 1 };
            (0..variants).map(move |variant| Sprite::Cover { material, corners, slope, variant })
        })
    })
}

fn shades() -> impl Iterator<Item = Sprite> {
    Light::SHADES.flat_map(|shade| Slope::all().map(move |slope| Sprite::Shade { slope, shade }))
}

fn rivers() -> impl Iterator<Item = Sprite> {
    let crossing = |digit: u16| {
        let digit = digit.checked_sub(1)?;
        Some(Crossing { bend: (digit % 3) as i8 - 1, width: (digit / 3) as u8 + 1 })
    };
    let can_occur = |crossings: &Crossings| {
        let mut all = crossings.iter().flatten();
        match all.clone().count() {
            2 => all.next().zip(all.next()).is_some_and(|(a, b)| a.width.abs_diff(b.width) < 2),
            count => count == 1 || all.all(|crossing| crossing.bend == 0),
        }
    };
    let all = (1..10_000).map(|key| [1, 10, 100, 1000].map(|place| crossing(key / place % 10)));
    let all: Vec<_> = all.filter(can_occur).collect();
    let fits = |slope: Slope, crossings: &Crossings| match slope.downhill() {
        Some(down) => {
            [0, 1, 3].map(|turn| crossings[down.turned(turn) as usize].is_some())
                == [true, false, false]
        }
        None => slope == Slope::FLAT,
    };
    Slope::all().flat_map(move |slope| {
        let fitting = all.iter().filter(|crossings| fits(slope, crossings));
        fitting.map(|&crossings| Sprite::River { slope, crossings }).collect::<Vec<_>>()
    })
}

fn water() -> impl Iterator<Item = Sprite> {
    Slope::all().flat_map(|slope| {
        let variants = if slope == Slope::FLAT { 8 } else { 2 };
        let open = (1..=DEEPEST).flat_map(move |depth| {
            (0..variants).map(move |variant| Sprite::Water {
                slope,
                depth,
                mouths: 0,
                width: 0,
                variant,
            })
        });
        let level_sides: u8 = Side::ALL
            .into_iter()
            .filter(|side| side.ends(slope.rise()) == [1, 1])
            .map(Side::bit)
            .sum();
        let mouths = (1..16).filter(move |mouths| mouths & !level_sides == 0);
        open.chain(mouths.flat_map(move |mouths| {
            (1..=3).map(move |width| Sprite::Water { slope, depth: 1, mouths, width, variant: 0 })
        }))
    })
}

fn edges() -> impl Iterator<Item = Sprite> {
    Edge::all().flat_map(|edge| (1..16).map(move |filled| Sprite::Edge { edge, filled }))
}
