//! Scatters the theme's props. A tile's prop depends only on the seed and what is near.

use std::hint::select_unpredictable;
use std::ops::Range;
use std::sync::Arc;

use bytemuck::Zeroable;
use multiversion::multiversion;

use super::climate::Climate;
use super::shape;
use crate::basics::math::{low_bits, smoothstep};
use crate::basics::seed::Seed;
use crate::geometry::grid::Grid;
use crate::geometry::place::Tile;
use crate::model::features::{PropKind, PropSlot};
use crate::model::map::Ground;
use crate::model::material::Material;
use crate::model::recipe::Recipe;
use crate::model::vocabulary::{Habitat, Lie, Vocabulary};

/// A copse begins and is at its thickest at these values of the climate's warmth.
const COPSE: [f32; 2] = [170.0, 240.0];
/// How much warmer the shore is than `biomes.temperature`, and how much colder than that the top level.
const SHORE_HEAT: f32 = 0.17;
const CHILL_OF_PEAKS: f32 = 0.5;
/// How far the climate's warmth, and chance, spread the heat. They mix the trees along a tree line.
const LOCAL_HEAT: f32 = 0.25;
const RANDOM_HEAT: f32 = 0.15;
/// The share of props that stay on the tiles in front of a river or a road, which they would hide.
const BEFORE_LINES: f32 = 0.12;
/// The least bulge of a spur. Rock is rare in gullies, so half as much makes one of those.
const MARKED_BULGE: i8 = 4;
/// A tile's roll is under this.
const ROLLS: f32 = 65536.0;
/// How many tiles of a row are worked on at once.
const RUN: usize = 128;

pub(crate) struct Growth {
    seed: Seed,
    density: f32,
    temperature: f32,
    niches: Vec<Niche>,
    climate: Option<Arc<Climate>>,
}

/// A habitat of one kind of prop on one material, in the form that is quickest to test.
#[derive(Clone, PartialEq)]
struct Niche {
    kind: PropKind,
    on: Material,
    share: f32,
    copses: f32,
    heat: Range<f32>,
    bulge: Range<i8>,
}

/// No corner has a bulge outside this.
const ANY_BULGE: Range<i8> = i8::MIN..i8::MAX;

impl Niche {
    /// `shape` is how far the lie of the land counts.
    fn new(kind: PropKind, on: Material, habitat: &Habitat, shape: f32) -> Self {
        let shaped = if habitat.lie.is_some() { shape } else { 1.0 };
        Self {
            kind,
            on,
            share: habitat.share * shaped,
            copses: habitat.copses * shaped,
            heat: habitat.warmer_than.unwrap_or(f32::MIN)..habitat.colder_than.unwrap_or(f32::MAX),
            bulge: match habitat.lie {
                None => ANY_BULGE,
                Some(Lie::Spurs) => MARKED_BULGE..i8::MAX,
                Some(Lie::Gullies) => i8::MIN..1 - MARKED_BULGE / 2,
            },
        }
    }

    /// Its share of the tile `at`, or -0 if it does not suit that.
    #[inline(always)]
    fn share(&self, material: Material, sites: &Sites, at: usize) -> f32 {
        let is_mild = (self.heat.start <= sites.heat[at]) & (sites.heat[at] < self.heat.end);
        let lies_right = (self.bulge.start <= sites.bulge[at]) & (sites.bulge[at] < self.bulge.end);
        let share = self.share + self.copses * sites.copse[at];
        select_unpredictable((material == self.on) & is_mild & lies_right, share, -0.0)
    }
}

impl Growth {
    pub fn new(recipe: &Recipe, vocabulary: &Vocabulary, climate: Option<Arc<Climate>>) -> Self {
        let density = recipe.settings.props.density as f32;
        let shape = recipe.settings.biomes.shape as f32;
        let mut niches = Vec::new();
        for (kind, word) in vocabulary.all_props().zip(&vocabulary.props) {
            for habitat in &word.habitats {
                niches.extend(habitat.on.iter().map(|&on| Niche::new(kind, on, habitat, shape)));
            }
        }
        niches.retain(|niche| niche.share + niche.copses > 0.0);
        Self {
            seed: Seed::new(recipe.seed, "props"),
            density,
            temperature: recipe.settings.biomes.temperature as f32,

            niches,
            climate: climate.filter(|_| density > 0.0),
        }
    }

    /// Whether both give the same props on the same ground, materials and climate.
    pub fn is_like(&self, other: &Self) -> bool {
        (self.density, self.temperature, &self.niches)
            == (other.density, other.temperature, &other.niches)
    }

    /// The prop of every tile, but for those that a symmetry is to copy.
    pub fn scatter(&self, ground: Ground, materials: &Grid<Material>) -> Grid<PropSlot> {
        let size = ground.heights.size();
        if self.climate.is_none() {
            return Grid::zeroed(size);
        }
        let mut props = Grid::zeroed(size);
        let rows = ground.heights.symmetry().original_rows(size);
        props.update_rows(|y, row| {
            if y < rows {
                self.scatter_row(ground, materials, Tile::new(0, y as i32), row);
            }
        });
        props
    }

    /// Fills `row`, which holds the tiles from `first` on.
    pub fn scatter_row(
        &self,
        ground: Ground,
        materials: &Grid<Material>,
        first: Tile,
        row: &mut [PropSlot],
    ) {
        let Some(climate) = &self.climate else { return };
        let mut sites = Sites::zeroed();
        for (x, run) in (first.x..).step_by(RUN).zip(row.chunks_mut(RUN)) {
            let first = Tile::new(x, first.y);
            let [x, y] = [first.x as usize, first.y as usize];
            survey(self, ground, first, &climate.warmth.row(y)[x..][..run.len()], &mut sites);
            plant(self, ground, first, &materials.row(y)[x..][..run.len()], &mut sites, run);
        }
    }
}

/// What decides the props of some tiles in a row. Most get none, but vectors are quicker than branches.
#[derive(Zeroable)]
struct Sites {
    heat: [f32; RUN],
    /// From 0 in the open to 1 in the heart of a copse.
    copse: [f32; RUN],
    /// The share of its props that a tile keeps.
    room: [f32; RUN],
    bulge: [i8; RUN],
}

#[multiversion(targets = "simd")]
fn survey(growth: &Growth, ground: Ground<'_>, first: Tile, warmth: &[u8], sites: &mut Sites) {
    let count = warmth.len().min(RUN);
    let heights = &ground.heights.grid().row(first.y as usize)[first.x as usize..][..count];
    let seed = growth.seed.nth(1);
    let span = f32::from(ground.altitudes.span());
    for at in 0..count {
        let altitude = f32::from(heights[at].saturating_sub(ground.altitudes.shore)) / span;
        sites.heat[at] = growth.temperature + SHORE_HEAT - CHILL_OF_PEAKS * altitude
            + (f32::from(warmth[at]) / 255.0 - 0.5) * LOCAL_HEAT
            + (seed.unit(first.y, first.x + at as i32) - 0.5) * RANDOM_HEAT;
        sites.copse[at] = smoothstep(COPSE[0], COPSE[1], warmth[at].into());
    }
    // Whether this row or the one before has a river or a road, from the tile before the first on.
    let mut lines = [false; RUN + 1];
    let before = first.x.min(1);
    for y in [(first.y - 1).max(0), first.y] {
        let row = ground.row_from(Tile::new(first.x - before, y), count + before as usize);
        lines[1 - before as usize..]
            .iter_mut()
            .zip(row)
            .for_each(|(line, own)| *line |= own.has_line());
    }
    for (at, own) in (0..count).zip(ground.row_from(first, count)) {
        let room = if lines[at] | lines[at + 1] { BEFORE_LINES } else { 1.0 };
        sites.room[at] = if own.is_none() { room } else { 0.0 };
    }
}

#[multiversion(targets = "simd")]
fn plant(
    growth: &Growth,
    ground: Ground<'_>,
    first: Tile,
    materials: &[Material],
    sites: &mut Sites,
    slots: &mut [PropSlot],
) {
    const NONE: u32 = u32::MAX;
    let count = materials.len().min(RUN);
    let present = materials.iter().fold(0_u32, |bits, material| bits | 1 << (material.0 % 32));
    // Whole numbers find their extremes in vectors, where floats would not.
    let heats = sites.heat[..count].iter().map(|heat| low_bits(heat * 256.0) as i16);
    let coldest = f32::from(heats.clone().fold(i16::MAX, i16::min) - 1) / 256.0;
    let hottest = f32::from(heats.fold(i16::MIN, i16::max) + 1) / 256.0;
    let may_suit = |niche: &&Niche| {
        present >> niche.on.0 & 1 != 0 && niche.heat.start <= hottest && coldest < niche.heat.end
    };
    let niches = growth.niches.iter().filter(may_suit).cloned();
    if niches.clone().any(|niche| niche.bulge != ANY_BULGE) {
        shape::of_row(
            ground.heights.grid(),
            first.corner(),
            &mut sites.bulge[..count],
            &mut [0; RUN][..count],
        );
    }
    let mut totals = [0.0; RUN];
    for niche in niches.clone() {
        for at in 0..count {
            totals[at] += niche.share(materials[at], sites, at);
        }
    }
    // The kind has a roll of its own, so that a prop keeps it when the density changes.
    let seed = growth.seed.nth(1);
    let mut left = [0.0; RUN];
    for at in 0..count {
        left[at] = seed.unit(first.x + at as i32, !first.y) * totals[at];
    }
    let mut kinds = [NONE; RUN];
    for niche in niches {
        for at in 0..count {
            let share = niche.share(materials[at], sites, at);
            left[at] -= share;
            let is_chosen = share.is_sign_positive() & (left[at] <= 0.0) & (kinds[at] == NONE);
            kinds[at] = select_unpredictable(is_chosen, niche.kind.0.into(), kinds[at]);
        }
    }
    for (at, slot) in (0..count).zip(slots) {
        let random = growth.seed.at(first.x + at as i32, first.y);
        let limit = totals[at] * growth.density * ROLLS * sites.room[at];
        let grows = (((random >> 16) as f32) < limit) & (kinds[at] != NONE);
        let prop = PropSlot::new(PropKind(kinds[at] as u8 % PropKind::MOST as u8), random);
        *slot = select_unpredictable(grows, prop, PropSlot::EMPTY);
    }
}
