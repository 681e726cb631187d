//! Scatters the theme's props. A tile's prop depends only on the seed and what is near.

use std::cell::LazyCell;
use std::sync::Arc;

use super::climate::Climate;
use super::shape;
use crate::basics::math::{lerp, smoothstep};
use crate::basics::seed::Seed;
use crate::geometry::grid::Grid;
use crate::geometry::place::Tile;
use crate::model::features::{PropKind, PropSlot, River};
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

pub(crate) struct Growth {
    seed: Seed,
    density: f32,
    temperature: f32,
    /// For each material, what grows on it.
    habitats: Vec<Vec<(PropKind, Habitat)>>,
    /// For each material and warmth, the roll from which nothing grows at any heat.
    bare_from: Vec<[u32; 256]>,
    climate: Option<Arc<Climate>>,
}

impl Growth {
    pub fn new(recipe: &Recipe, vocabulary: &Vocabulary, climate: Option<Arc<Climate>>) -> Self {
        let density = recipe.settings.props.density as f32;
        let mut habitats = vec![Vec::new(); vocabulary.materials.len()];
        for (kind, word) in vocabulary.all_props().zip(&vocabulary.props) {
            for habitat in &word.habitats {
                for material in &habitat.on {
                    let shaped = if habitat.lie.is_some() {
                        recipe.settings.biomes.shape as f32
                    } else {
                        1.0
                    };
                    let habitat = Habitat {
                        share: habitat.share * shaped,
                        copses: habitat.copses * shaped,
                        ..habitat.clone()
                    };
                    habitats[material.index()].push((kind, habitat));
                }
            }
        }
        let bare_from = |habitats: &Vec<(PropKind, Habitat)>| {
            let [open, thick] = [0.0, 1.0].map(|copse| greatest_total(habitats, copse));
            // The one to spare is for rounding.
            std::array::from_fn(|warmth| {
                (lerp(open, thick, copse(warmth as u8)) * density * ROLLS).ceil() as u32 + 1
            })
        };
        Self {
            seed: Seed::new(recipe.seed, "props"),
            density,
            temperature: recipe.settings.biomes.temperature as f32,
            bare_from: habitats.iter().map(bare_from).collect(),
            habitats,
            climate: climate.filter(|_| density > 0.0),
        }
    }

    /// Whether both give the same props on the same ground, materials and climate.
    pub fn is_like(&self, other: &Self) -> bool {
        (self.density, self.temperature, &self.habitats)
            == (other.density, other.temperature, &other.habitats)
    }

    /// The prop of every tile.
    pub fn scatter(&self, ground: Ground, materials: &Grid<Material>) -> Grid<PropSlot> {
        let size = ground.heights.size();
        if self.climate.is_none() {
            return Grid::zeroed(size);
        }
        Grid::from_rows(size, |y, row| {
            self.scatter_row(ground, materials, Tile::new(0, y as i32), row)
        })
    }

    /// Fills an empty `row`, which holds the tiles from `first` on.
    pub fn scatter_row(
        &self,
        ground: Ground,
        materials: &Grid<Material>,
        first: Tile,
        row: &mut [PropSlot],
    ) {
        let Some(climate) = &self.climate else { return };
        let materials = &materials.row(first.y as usize)[first.x as usize..];
        let warmth = &climate.warmth.row(first.y as usize)[first.x as usize..];
        for (x, ((slot, &material), &warmth)) in
            (first.x..).zip(row.iter_mut().zip(materials).zip(warmth))
        {
            let random = self.seed.at(x, first.y);
            if random >> 16 < self.bare_from[material.index()][usize::from(warmth)] {
                let kind = self.kind(ground, Tile::new(x, first.y), material, warmth, random >> 16);
                *slot = kind.map_or(PropSlot::EMPTY, |kind| PropSlot::new(kind, random));
            }
        }
    }

    fn kind(
        &self,
        ground: Ground,
        tile: Tile,
        material: Material,
        warmth: u8,
        roll: u32,
    ) -> Option<PropKind> {
        if !ground.is_open(tile) {
            return None;
        }
        let kinds = self.seed.nth(1);
        let altitude =
            f32::from(ground.heights.grid()[tile].saturating_sub(ground.altitudes.shore))
                / f32::from(ground.altitudes.span());
        let heat = self.temperature + SHORE_HEAT - CHILL_OF_PEAKS * altitude
            + (f32::from(warmth) / 255.0 - 0.5) * LOCAL_HEAT
            + (kinds.unit(tile.y, tile.x) - 0.5) * RANDOM_HEAT;
        let bulge = LazyCell::new(|| shape::bulge(ground.heights.grid(), tile.corners()[0]));
        let lies = |lie: Lie| match lie {
            Lie::Spurs => *bulge >= MARKED_BULGE,
            Lie::Gullies => *bulge <= -MARKED_BULGE / 2,
        };
        let suits = |habitat: &Habitat| {
            habitat.lie.is_none_or(lies)
                && habitat.warmer_than.is_none_or(|least| heat >= least)
                && habitat.colder_than.is_none_or(|most| heat < most)
        };
        let copse = copse(warmth);
        let suited = self.habitats[material.index()].iter().filter(|(_, habitat)| suits(habitat));
        let mut shares = suited.map(|(kind, habitat)| (*kind, share(habitat, copse)));
        let total: f32 = shares.clone().map(|(_, share)| share).sum();
        let limit = total * self.density * ROLLS;
        let has_line = |Tile { x, y }| {
            ground.rivers.get(x, y).is_some_and(River::exists) || ground.roads.get(x, y) > Some(0)
        };
        let hides_line = || tile.corners()[0].tiles().into_iter().any(has_line);
        if roll as f32 >= limit || (roll as f32 >= limit * BEFORE_LINES && hides_line()) {
            return None;
        }
        // A roll of its own, so that a prop keeps its kind when the density changes.
        let mut left = kinds.unit(tile.x, !tile.y) * total;
        shares.find_map(|(kind, share)| {
            left -= share;
            (left <= 0.0).then_some(kind)
        })
    }
}

/// The most that the shares of `habitats` add up to on any tile.
fn greatest_total(habitats: &[(PropKind, Habitat)], copse: f32) -> f32 {
    let on = |lie: Lie| {
        let mut changes = Vec::new();
        for (_, own) in habitats.iter().filter(|(_, own)| own.lie.is_none_or(|own| own == lie)) {
            let [from, to] =
                [own.warmer_than.unwrap_or(f32::MIN), own.colder_than.unwrap_or(f32::MAX)];
            if from < to {
                changes.extend([(from, share(own, copse)), (to, -share(own, copse))]);
            }
        }
        changes.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)));
        let totals = changes.into_iter().scan(0.0, |total, (_, change)| {
            *total += change;
            Some(*total)
        });
        totals.fold(0.0, f32::max)
    };
    on(Lie::Spurs).max(on(Lie::Gullies))
}

/// From 0 in the open to 1 in the heart of a copse.
fn copse(warmth: u8) -> f32 {
    smoothstep(COPSE[0], COPSE[1], warmth.into())
}

fn share(habitat: &Habitat, copse: f32) -> f32 {
    habitat.share + habitat.copses * copse
}
