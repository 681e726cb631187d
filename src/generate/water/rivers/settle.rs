//! Fits the planned rivers to the final ground, which it may not move.
//!
//! Where an edit has broken a river, it ends in the new lake, finds a way round, or is dropped.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Plan;
use crate::basics::seed::Seed;
use crate::geometry::grid::Grid;
use crate::geometry::heights::Heights;
use crate::geometry::place::{Side, Tile};
use crate::geometry::slope::Slope;
use crate::model::features::River;

/// How many tiles are searched for a way round.
const SEARCH: usize = 900;
/// What is left of a river is dropped if it has fewer tiles.
const SHORTEST: usize = 3;

pub(crate) fn settle(plan: &Plan, heights: &Heights, water: &Grid<u8>) -> Grid<River> {
    let size = water.size();
    let mut bed =
        Bed { heights, water, rivers: Grid::cleared(size), reached_by: Grid::zeroed(size) };
    for &tile in &plan.order {
        let Some(flow) = plan.rivers[tile].flow() else { continue };
        if water[tile] > 0 {
            continue;
        }
        if !bed.rivers[tile].exists() {
            match bed.runs(tile, flow) && bed.takes(tile.across(flow), flow) {
                true => bed.lay(tile, flow),
                false => bed.detour(tile),
            }
        }
        for side in Side::ALL.into_iter().filter(|&side| plan.rivers[tile].crosses(side)) {
            let from = tile.across(side);
            let from_lake = water.get(from.x, from.y).is_some_and(|surface| surface > 0);
            if from_lake && bed.rivers[tile].exists() && bed.runs(tile, side.opposite()) {
                bed.rivers[tile].join(side);
            }
        }
    }
    plan.order.iter().for_each(|&tile| bed.drop_stub(tile));
    bed.rivers
}

struct Bed<'a> {
    heights: &'a Heights,
    water: &'a Grid<u8>,
    rivers: Grid<River>,
    /// The step by which a search came to each tile. Marks stay after a failed search, so that no
    /// dead end is searched twice.
    reached_by: Grid<River>,
}

impl Bed<'_> {
    /// Whether a river can cross `tile` towards `flow`.
    fn runs(&self, tile: Tile, flow: Side) -> bool {
        let slope = self.heights.tile(tile).1;
        slope == Slope::FLAT || slope.downhill() == Some(flow)
    }

    /// Whether a river that comes to `tile`, going towards `flow`, has a way down from there.
    fn takes(&self, tile: Tile, flow: Side) -> bool {
        self.water.get(tile.x, tile.y) != Some(0)
            || (self.rivers[tile].flow().is_some_and(|own| own != flow.opposite())
                && self.runs(tile, flow))
    }

    fn lay(&mut self, tile: Tile, flow: Side) {
        let next = tile.across(flow);
        self.rivers[tile] = River::leaving(flow);
        if self.rivers.get(next.x, next.y).is_some_and(River::exists) {
            self.rivers[next].join(flow.opposite());
        }
    }

    /// Lays the shortest way down from `start`, if there is one nearby. Random costs keep it from
    /// running dead straight.
    fn detour(&mut self, start: Tile) {
        if std::mem::replace(&mut self.reached_by[start], River::leaving(Side::NorthEast)).exists()
        {
            return;
        }
        let roughness = Seed::new(0, "detours");
        let mut frontier = BinaryHeap::from([Reverse((0, start))]);
        let mut searched = vec![start];
        while let Some(Reverse((cost, tile))) = frontier.pop().filter(|_| searched.len() < SEARCH) {
            for flow in Side::ALL {
                let next = tile.across(flow);
                if !self.runs(tile, flow) {
                    continue;
                }
                if self.takes(next, flow) {
                    self.lay_back(start, tile, flow);
                    return searched
                        .into_iter()
                        .for_each(|tile| self.reached_by[tile] = River::NONE);
                }
                if !self.rivers[next].exists()
                    && !self.reached_by[next].exists()
                    && self.runs(next, flow)
                {
                    self.reached_by[next] = River::leaving(flow);
                    searched.push(next);
                    frontier.push(Reverse((cost + 2 + roughness.at(next.x, next.y) % 5, next)));
                }
            }
        }
    }

    /// Lays the way that a search took from `start` to `end`, which it leaves by `flow`.
    fn lay_back(&mut self, start: Tile, mut end: Tile, flow: Side) {
        self.lay(end, flow);
        while let Some(flow) = self.reached_by[end].flow().filter(|_| end != start) {
            end = end.across(flow.opposite());
            self.lay(end, flow);
        }
    }

    /// Removes the river from `spring` if that is a spring, and the river ends within a few tiles.
    fn drop_stub(&mut self, spring: Tile) {
        let river = |tile: Tile| self.rivers.get(tile.x, tile.y).unwrap_or_default();
        if river(spring).links().count_ones() != 1 {
            return;
        }
        let downstream = |&tile: &Tile| {
            let next = tile.across(river(tile).flow()?);
            (river(next).links().count_ones() == 2).then_some(next)
        };
        let stub: Vec<Tile> =
            std::iter::successors(Some(spring), downstream).take(SHORTEST).collect();
        if stub.len() < SHORTEST {
            for tile in stub.into_iter().rev() {
                if let Some(flow) = std::mem::take(&mut self.rivers[tile]).flow()
                    && let next = tile.across(flow)
                    && self.rivers.get(next.x, next.y).is_some()
                {
                    self.rivers[next].part(flow.opposite());
                }
            }
        }
    }
}
