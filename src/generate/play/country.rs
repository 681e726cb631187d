//! A map as the theme's rules see it: where one can walk and build, and at what cost.

use multiversion::multiversion;

use crate::geometry::grid::Grid;
use crate::geometry::place::{Area, Tile};
use crate::geometry::regions::Regions;
use crate::geometry::slope::Slope;
use crate::geometry::way;
use crate::model::map::{Ground, Map};
use crate::model::material::{Material, Terrain};
use crate::model::vocabulary::Vocabulary;

/// What lies within this many tiles of a spawn is that player's.
pub(crate) const NEARBY: i32 = 20;
/// Costs are compared in this many parts.
const PARTS: f64 = 4096.0;

#[derive(Clone, Copy)]
pub(crate) struct Country<'a> {
    pub ground: Ground<'a>,
    pub materials: &'a Grid<Material>,
    pub vocabulary: &'a Vocabulary,
}

/// What a tile is good for. The byte is the `flags` of the exports.
#[derive(Clone, Copy, bytemuck::Zeroable, bytemuck::NoUninit)]
#[repr(transparent)]
pub(crate) struct Mark(u8);

impl Mark {
    pub fn is_walkable(self) -> bool {
        self.0 & 1 != 0
    }

    pub fn is_buildable(self) -> bool {
        self.0 & 2 != 0
    }
}

/// A way for a unit.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Path {
    /// From the start to the goal, with both. Each shares a side with the next.
    pub tiles: Vec<Tile>,
    /// The sum of the theme's `cost` over all but the first.
    pub cost: f64,
}

impl<'a> Country<'a> {
    pub fn of(map: &'a Map, vocabulary: &'a Vocabulary) -> Self {
        Self { ground: map.ground(), materials: &map.materials, vocabulary }
    }

    pub(super) fn area(&self) -> Area {
        self.ground.heights.size().area()
    }

    #[inline]
    fn terrain(&self, tile: Tile) -> Terrain {
        self.ground.terrain(self.materials, tile)
    }

    #[inline]
    fn mark_of(&self, terrain: Terrain, slope: Slope) -> Mark {
        Mark(
            u8::from(self.vocabulary.walkable(terrain, slope))
                | u8::from(self.vocabulary.buildable(terrain, slope)) << 1,
        )
    }

    /// A tile outside the map is good for nothing.
    #[inline]
    pub(super) fn mark(&self, tile: Tile) -> Mark {
        if self.area().contains(tile) {
            self.mark_of(self.terrain(tile), self.ground.heights.tile(tile).1)
        } else {
            Mark(0)
        }
    }

    /// The same for every tile.
    pub fn marks(&self) -> Grid<Mark> {
        // Three slopes stand for all, by the levels that they span.
        let slopes = [[0, 0, 0, 0], [1, 0, 0, 0], [2, 1, 0, 1]].map(|corners| Slope::of(corners).1);
        let mut table = [Mark(0); 256];
        for terrain in self.vocabulary.all_terrains() {
            for (span, slope) in slopes.into_iter().enumerate() {
                table[terrain.index() * 4 + span] = self.mark_of(terrain, slope);
            }
        }
        Grid::from_rows(
            self.ground.heights.size(),
            #[inline(always)]
            |y, row: &mut [Mark]| {
                let mut keys = vec![0; row.len()];
                self.terrain_row(y, &mut keys);
                for (key, [n, e, s, w]) in keys.iter_mut().zip(self.ground.heights.tile_row(y)) {
                    *key = *key << 2 | n.abs_diff(s).max(e.abs_diff(w)).max(n.abs_diff(e));
                }
                row.iter_mut().zip(keys).for_each(|(mark, key)| *mark = table[usize::from(key)]);
            },
        )
    }

    /// The [`Terrain::index`] of each tile in row `y`.
    pub fn terrain_row(&self, y: usize, indices: &mut [u8]) {
        terrain_row(self.ground, self.materials, y, indices);
    }

    /// The parts of the map within which one can walk.
    pub(super) fn regions(&self) -> Regions {
        Regions::new(&self.marks(), Mark::is_walkable)
    }

    pub fn path(&self, from: Tile, to: Tile) -> Option<Path> {
        if !self.area().contains(from) || !self.mark(to).is_walkable() {
            return None;
        }
        let price = |terrain: Terrain| (self.vocabulary.cost(terrain) * PARTS).round() as u32;
        let walkable = self
            .vocabulary
            .all_terrains()
            .into_iter()
            .filter(|&own| self.vocabulary.walkable(own, Slope::FLAT));
        let least = u64::from(walkable.map(price).min()?);
        let tiles = way::cheapest(
            self.area().size(),
            from,
            |_, tile| self.mark(tile).is_walkable().then(|| price(self.terrain(tile))),
            |tile| least * u64::from(tile.steps_to(to)),
            |tile| tile == to,
        )?;
        let cost = tiles[1..]
            .iter()
            .fold(0.0, |cost, &tile| cost + self.vocabulary.cost(self.terrain(tile)));
        Some(Path { tiles, cost })
    }
}

#[multiversion(targets = "simd")]
fn terrain_row(ground: Ground<'_>, materials: &Grid<Material>, y: usize, indices: &mut [u8]) {
    let tiles = ground.row_from(Tile::new(0, y as i32), indices.len()).zip(materials.quads(y));
    for (index, (overlay, materials)) in indices.iter_mut().zip(tiles) {
        *index = overlay.terrain(materials, |terrain| terrain.index() as u8);
    }
}
