//! What it takes to bring the ground to a road's level.

use rustc_hash::FxHashMap;

use crate::generate::claims::Claims;
use crate::generate::works::site::{Plan, Worksite};
use crate::geometry::grid::Grid;
use crate::geometry::heights::Heights;
use crate::geometry::place::{Area, Corner, Side, Tile};
use crate::model::features::River;

/// The most levels by which a road is cut in or built up.
const DEEPEST: u8 = 4;
/// What it costs to move a road's corner by a level, and for each ring of ground that goes with it.
const EARTH_COST: u32 = 5;
const BANK_COST: u32 = 2;
/// How far from a stop that is in water, or too steep, its road may end.
const NEAR: i32 = 3;

pub(crate) struct Survey<'a> {
    pub heights: &'a Heights,
    pub water: &'a Grid<u8>,
    pub rivers: &'a Grid<River>,
    pub roads: &'a Grid<u8>,
    pub plan: &'a Plan,
    /// The tiles that were looked at.
    pub seen: Area,
    /// The most levels by which a corner may move.
    pub deepest: u8,
    /// Whether the sea may be filled in, but for the mouths of rivers.
    pub fills_sea: bool,
    /// What [`reach`](Self::reach) has found, by corner and level.
    reaches: FxHashMap<u64, Option<u8>>,
}

impl<'a> Survey<'a> {
    pub fn new(
        heights: &'a Heights,
        water: &'a Grid<u8>,
        rivers: &'a Grid<River>,
        roads: &'a Grid<u8>,
        plan: &'a Plan,
    ) -> Self {
        Self {
            heights,
            water,
            rivers,
            roads,
            plan,
            seen: Area::default(),
            deepest: DEEPEST,
            fills_sea: false,
            reaches: FxHashMap::default(),
        }
    }

    pub fn of(site: &'a Worksite) -> Self {
        Self::new(site.heights, site.water, site.rivers, site.roads, site.plan)
    }

    /// Whether a road may come onto a tile.
    pub(super) fn admits(&self, tile: Tile) -> bool {
        self.plan.claims.get(tile.x, tile.y).is_some_and(|claims| !claims.contains(Claims::PRIVATE))
    }

    pub(super) fn is_wet(&self, tile: Tile) -> bool {
        (self.water[tile] > 0) | self.rivers[tile].exists()
    }

    /// What it costs to bring one side of a tile to `level`, if that can be done.
    #[inline]
    pub(super) fn earthwork(&mut self, tile: Tile, side: Side, level: u8) -> Option<u32> {
        let mut cost = 0;
        for corner in side.ends(tile.corners()) {
            let depth = self.heights.grid()[corner].abs_diff(level);
            if depth > self.deepest || !(self.plan.sea_level..=self.plan.top).contains(&level) {
                return None;
            }
            if depth > 0 {
                cost += EARTH_COST * u32::from(depth)
                    + BANK_COST * u32::from(self.reach(corner, level)?);
            }
        }
        Some(cost)
    }

    /// How many rings of corners must follow one that moves to `level`, unless any of them is fixed.
    pub fn reach(&mut self, corner: Corner, level: u8) -> Option<u8> {
        let key = (corner.0 as u64) << 32 | (corner.1 as u64) << 8 | u64::from(level);
        if let Some(&known) = self.reaches.get(&key) {
            return known;
        }
        self.seen = self.seen.union(corner.tile().area());
        let way = if level > self.heights.grid()[corner] { 1 } else { -1 };
        let pushed = i32::from(level) - way;
        let mut reach = (!self.is_fixed(corner)).then_some(0);
        for (dx, dy) in self.heights.neighbours() {
            let next = Corner(corner.0 + dx, corner.1 + dy);
            let follows = |height: u8| (pushed - i32::from(height)) * way > 0;
            if let Some(so_far) = reach
                && self.heights.grid().get(next.0, next.1).is_some_and(follows)
            {
                reach =
                    self.reach(next, pushed as u8).map(|rings| rings.saturating_add(1).max(so_far));
            }
        }
        self.reaches.insert(key, reach);
        reach
    }

    fn is_fixed(&self, corner: Corner) -> bool {
        let has_river = |side: Side, tile: Tile| {
            let next = tile.across(side);
            self.rivers.get(next.x, next.y).is_some_and(River::exists)
        };
        let is_open_sea = |tile: Tile| {
            self.water[tile] > 0
                && self.water[tile] == self.plan.sea_level
                && !Side::ALL.into_iter().any(|side| has_river(side, tile))
        };
        let fixes = |tile: Tile| {
            let is_built =
                (self.roads[tile] > 0) | self.plan.claims[tile].intersects(Claims::FIXED);
            is_built | (self.is_wet(tile) & !(self.fills_sea && is_open_sea(tile)))
        };
        let whole = self.water.size().area();
        corner
            .tiles()
            .into_iter()
            .filter(|&tile| whole.contains(tile))
            .fold(false, |any, tile| any | fixes(tile))
    }

    /// The levels at which a tile could be flat.
    pub(super) fn flat_levels(&self, tile: Tile) -> std::ops::RangeInclusive<u8> {
        let level = self.heights.tile(tile).0;
        level.saturating_sub(DEEPEST)..=level.saturating_add(DEEPEST)
    }

    /// The nearest tile to `stop` on which a road can end.
    pub(super) fn landing(&mut self, stop: Tile) -> Option<Tile> {
        let near = stop.area().grown(NEAR);
        self.seen = self.seen.union(near);
        let mut tiles: Vec<_> =
            near.tiles().filter(|&tile| self.admits(tile) && !self.is_wet(tile)).collect();
        tiles.sort_by_key(|tile| tile.steps_to(stop));
        tiles.into_iter().find(|&tile| {
            self.roads[tile] > 0 || self.flat_levels(tile).any(|level| self.can_end(tile, level))
        })
    }

    /// Whether a tile can be flat at `level`, with a way on from there.
    fn can_end(&mut self, tile: Tile, level: u8) -> bool {
        let is_flat = [Side::NorthEast, Side::SouthWest]
            .into_iter()
            .all(|side| self.earthwork(tile, side, level).is_some());
        is_flat
            && Side::ALL.into_iter().any(|side| {
                let next = tile.across(side);
                let mut onward = level.saturating_sub(1)..=level.saturating_add(1);
                self.admits(next)
                    && !self.is_wet(next)
                    && onward.any(|level| self.earthwork(next, side, level).is_some())
            })
    }
}
