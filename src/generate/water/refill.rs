//! Brings the water up to date around ground that has moved.
//!
//! A corner's surface is the level of the water over it, or its own height. The surfaces are right
//! when each level patch of them has a way out, and none could lie lower. So first the patches that
//! have lost their way out rise, and then all sink as far as they can.

use std::cmp::{Ordering, Reverse};
use std::collections::{BTreeMap, BinaryHeap};

use rustc_hash::FxHashMap;

use super::flood::over_tile;
use crate::geometry::grid::Grid;
use crate::geometry::heights::Heights;
use crate::geometry::place::{Area, Corner, Tile};

pub(crate) fn surface(heights: &Heights, water: &Grid<u8>, corner: Corner) -> u8 {
    // A corner under water has it on all four of its tiles.
    heights.grid()[corner].max(water.nearest(corner.0, corner.1))
}

/// The tiles whose water changes, with their new water, and the area that this depends on. `moved`
/// has the corners' earlier heights.
pub(crate) fn refill(
    heights: &Heights,
    water: &Grid<u8>,
    sea_level: u8,
    moved: &FxHashMap<Corner, u8>,
) -> (Vec<(Tile, u8)>, Area) {
    let changed =
        moved.iter().map(|(&at, &was)| (at, surface(heights, water, at).max(was))).collect();
    let mut surfaces = Surfaces { heights, water, sea_level, changed, seen: Area::default() };
    let [raised, lowered] = [true, false]
        .map(|up| moved.iter().filter(move |&(&at, &was)| (heights.grid()[at] > was) == up));
    // Ground that stays under a lake dams nothing.
    let dams = raised
        .filter(|&(&at, &was)| was < sea_level || heights.grid()[at] > water.nearest(at.0, at.1));
    surfaces.rise(dams.map(|(&at, _)| at));
    surfaces.sink(lowered.map(|(&at, _)| at));

    let whole = water.size().area();
    let tiles =
        surfaces.changed.keys().flat_map(|at| at.tiles()).filter(|&tile| whole.contains(tile));
    let now = |tile: Tile| {
        (tile, over_tile(heights.grid().around(tile), tile.corners().map(|at| surfaces.at(at))))
    };
    // Nearly all were dry and still are.
    let may_be_wet = |&tile: &Tile| {
        water[tile] > 0 || tile.corners().into_iter().any(|at| surfaces.at(at) > heights.grid()[at])
    };
    let mut changes: Vec<_> =
        tiles.filter(may_be_wet).map(now).filter(|&(tile, now)| water[tile] != now).collect();
    changes.sort_unstable();
    changes.dedup();
    (changes, surfaces.seen.union(Area::holding(surfaces.changed.keys().map(|at| at.tile()))))
}

struct Surfaces<'a> {
    heights: &'a Heights,
    /// As it was.
    water: &'a Grid<u8>,
    sea_level: u8,
    changed: FxHashMap<Corner, u8>,
    seen: Area,
}

impl Surfaces<'_> {
    #[inline]
    fn at(&self, corner: Corner) -> u8 {
        self.changed
            .get(&corner)
            .copied()
            .unwrap_or_else(|| surface(self.heights, self.water, corner))
    }

    /// The corner itself, and all to which water can pass from it.
    fn around(&self, corner: Corner) -> impl Iterator<Item = Corner> + use<> {
        corner
            .tile()
            .area()
            .grown(1)
            .within(self.heights.grid().size().area())
            .tiles()
            .map(Tile::corner)
    }

    fn to_edge(&self, Corner(x, y): Corner) -> i32 {
        let whole = self.water.size().area();
        x.min(y).min(whole.right - x).min(whole.bottom - y)
    }

    fn is_outlet(&self, corner: Corner) -> bool {
        self.to_edge(corner) == 0 || self.heights.grid()[corner] < self.sea_level
    }

    /// Level by level from the lowest, since each patch may drain into one that is lower.
    fn rise(&mut self, dams: impl Iterator<Item = Corner>) {
        let mut suspects = BTreeMap::<u8, Vec<Corner>>::new();
        let mut beside: Vec<_> = dams.flat_map(|dam| self.around(dam)).collect();
        // The order decides how far each search goes, which must not depend on a hash.
        beside.sort_unstable();
        beside.dedup();
        beside
            .into_iter()
            .for_each(|corner| suspects.entry(self.at(corner)).or_default().push(corner));
        while let Some((level, corners)) = suspects.pop_first() {
            let mut searched = FxHashMap::default();
            for (search, start) in corners.into_iter().enumerate() {
                if self.at(start) == level
                    && let Some(patch) = self.closed_patch(start, search, &mut searched)
                {
                    self.changed.extend(patch.into_iter().map(|corner| (corner, level + 1)));
                    suspects.entry(level + 1).or_default().push(start);
                }
            }
        }
    }

    /// The corners that are level with `start` and joined to it, unless they have a way out. Those
    /// that an earlier one of the `searched` came to have one.
    fn closed_patch(
        &mut self,
        start: Corner,
        search: usize,
        searched: &mut FxHashMap<Corner, usize>,
    ) -> Option<Vec<Corner>> {
        if searched.insert(start, search).is_some() {
            return None;
        }
        let level = self.at(start);
        let mut patch = Vec::new();
        // On a wide plain the quickest way out is over the edge.
        let mut frontier = BinaryHeap::from([Reverse((0, start))]);
        while let Some(Reverse((_, corner))) = frontier.pop() {
            self.seen = self.seen.union(corner.tile().area());
            if self.is_outlet(corner) {
                return None;
            }
            patch.push(corner);
            for next in self.around(corner) {
                match self.at(next).cmp(&level) {
                    Ordering::Less => return None,
                    Ordering::Greater => (),
                    Ordering::Equal => match searched.insert(next, search) {
                        None => frontier.push(Reverse((self.to_edge(next), next))),
                        Some(other) if other != search => return None,
                        Some(_) => (),
                    },
                }
            }
        }
        Some(patch)
    }

    fn sink(&mut self, lowered: impl Iterator<Item = Corner>) {
        let floor = |at: Corner| self.heights.grid()[at].max(self.sea_level);
        let outlet = |at: Corner| {
            if self.is_outlet(at) {
                0
            } else {
                self.around(at).map(|next| self.at(next)).fold(u8::MAX, u8::min)
            }
        };
        let mut sinking: BinaryHeap<_> =
            lowered.map(|at| Reverse((outlet(at).max(floor(at)), at))).collect();
        while let Some(Reverse((to, at))) = sinking.pop() {
            if to < self.at(at) {
                self.changed.insert(at, to);
                let next = self.around(at).map(|next| (to.max(floor(next)), next));
                sinking.extend(next.filter(|&(to, next)| to < self.at(next)).map(Reverse));
            }
        }
    }
}
