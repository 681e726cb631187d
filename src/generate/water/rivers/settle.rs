//! Fits the planned rivers to the finished land, which it may not move.
//!
//! Where a lake or tidying has broken a river, it ends in the lake, finds a way round, or is dropped.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::bed::{self, SEARCH, runs};
use super::network::Network;
use crate::geometry::grid::Grid;
use crate::geometry::heights::Heights;
use crate::geometry::place::{Side, Tile};
use crate::model::features::River;

pub(crate) fn settle(plan: &Network, heights: &Heights, water: &Grid<u8>) -> Network {
    let Settler { mut rivers, mut order, .. } = Settler::follow(plan, heights, water);
    for &spring in &plan.order {
        for tile in bed::stub(&rivers, spring).into_iter().rev() {
            bed::remove(&mut rivers, tile);
        }
    }
    order.retain(|&tile| rivers[tile].exists());
    Network::new(rivers, order)
}

/// Rivers that were stored with their heights. They come out as they went in, unless either was changed.
pub(crate) fn settle_stored(rivers: Grid<River>, heights: &Heights, water: &Grid<u8>) -> Network {
    let Settler { rivers, order, .. } = Settler::follow(&Network::traced(rivers), heights, water);
    Network::new(rivers, order)
}

struct Settler<'a> {
    heights: &'a Heights,
    water: &'a Grid<u8>,
    rivers: Grid<River>,
    order: Vec<Tile>,
    /// The step by which a search came to each tile. Marks stay after a failed search, so that no
    /// dead end is searched twice.
    reached_by: Grid<River>,
}

impl<'a> Settler<'a> {
    fn follow(plan: &Network, heights: &'a Heights, water: &'a Grid<u8>) -> Self {
        let mut settler = Self {
            heights,
            water,
            rivers: Grid::cleared(water.size()),
            order: Vec::with_capacity(plan.order.len()),
            reached_by: Grid::zeroed(water.size()),
        };
        for &tile in plan.order.iter().filter(|&&tile| water[tile] == 0) {
            settler.add(tile, plan.rivers[tile]);
        }
        settler
    }

    fn add(&mut self, tile: Tile, planned: River) {
        let Some(flow) = planned.flow() else { return };
        if !self.rivers[tile].exists() {
            if runs(self.heights, tile, flow) && self.takes(tile.across(flow), flow) {
                self.lay(tile, flow);
            } else {
                self.detour(tile);
            }
        }
        for side in Side::ALL.into_iter().filter(|&side| planned.crosses(side)) {
            let from = tile.across(side);
            let from_lake = self.water.get(from.x, from.y).is_some_and(|surface| surface > 0);
            if from_lake && self.rivers[tile].exists() && runs(self.heights, tile, side.opposite())
            {
                self.rivers[tile].join(side);
            }
        }
    }

    fn takes(&self, tile: Tile, flow: Side) -> bool {
        let onward = self.rivers.get(tile.x, tile.y).and_then(River::flow);
        bed::takes(self.heights, self.water, tile, flow, onward)
    }

    fn lay(&mut self, tile: Tile, flow: Side) {
        let next = tile.across(flow);
        self.rivers[tile] = River::leaving(flow);
        self.order.push(tile);
        if self.rivers.get(next.x, next.y).is_some_and(River::exists) {
            self.rivers[next].join(flow.opposite());
        }
    }

    /// Lays the shortest way down from `start`, if there is one nearby.
    fn detour(&mut self, start: Tile) {
        if self.reached_by[start].exists() {
            return;
        }
        self.reached_by[start] = River::leaving(Side::NorthEast);
        let mut frontier = BinaryHeap::from([Reverse((0, start))]);
        let mut searched = vec![start];
        while let Some(Reverse((cost, tile))) = frontier.pop().filter(|_| searched.len() < SEARCH) {
            for flow in Side::ALL.into_iter().filter(|&flow| runs(self.heights, tile, flow)) {
                let next = tile.across(flow);
                if self.takes(next, flow) {
                    self.lay_back(start, tile, flow);
                    for tile in searched {
                        self.reached_by[tile] = River::NONE;
                    }
                    return;
                }
                let is_new = !self.rivers[next].exists() && !self.reached_by[next].exists();
                if is_new && runs(self.heights, next, flow) {
                    self.reached_by[next] = River::leaving(flow);
                    searched.push(next);
                    frontier.push(Reverse((cost + bed::toll(next), next)));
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
}
