//! Fits the planned rivers to the finished land, which it may not move.
//!
//! Where a lake or tidying has broken a river, it ends in the lake, finds a way round, or is dropped.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rayon::prelude::*;

use super::bed::{self, SEARCH, runs};
use super::network::{Network, feeders};
use crate::geometry::grid::Grid;
use crate::geometry::heights::Heights;
use crate::geometry::place::{Side, Tile};
use crate::geometry::slope::Slope;
use crate::model::features::River;
use crate::model::settings::Rivers;

/// How many tiles are searched for the way to a sea that has fallen.
const FAR_SEARCH: usize = 40_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Manner {
    Plain,
    /// A river that would run along a shore ends there, and starts again where it would leave it.
    ShunningShores,
    /// A river whose water has gone goes a long way to find it.
    FarReaching,
}

impl Manner {
    pub fn of(settings: &Rivers) -> Self {
        if settings.width > 0.0 { Self::ShunningShores } else { Self::Plain }
    }
}

pub(crate) fn settle(
    plan: &Network,
    heights: &Heights,
    water: &Grid<u8>,
    manner: Manner,
) -> Network {
    let Settler { mut rivers, order, .. } = Settler::follow(plan, heights, water, manner);
    // Nearly all tiles lie between two others, and can never be a spring.
    let ends: Vec<_> =
        plan.order.par_iter().filter(|&&tile| rivers[tile].links().count_ones() != 2).collect();
    for &spring in ends {
        for tile in bed::stub(&rivers, spring).into_iter().rev() {
            bed::remove(&mut rivers, heights.symmetry(), tile);
        }
    }
    let order = order.into_par_iter().filter(|&tile| rivers[tile].exists()).collect();
    Network::new(rivers, order)
}

/// Rivers that were stored with their heights. They come out as they went in, unless either was changed.
pub(crate) fn settle_stored(rivers: Grid<River>, heights: &Heights, water: &Grid<u8>) -> Network {
    let Settler { rivers, order, .. } =
        Settler::follow(&Network::traced(rivers), heights, water, Manner::FarReaching);
    Network::new(rivers, order)
}

/// How a planned tile suits the land. No other river bears on that, so all are worked out at once.
struct Fit {
    tile: Tile,
    flow: Side,
    width: u8,
    runs: bool,
    /// Whether the next tile is water or off the map, and whether the river could cross that.
    ends: bool,
    runs_on: bool,
    /// A [`Side::bit`] for each side by which a lake feeds it.
    inlets: u8,
}

struct Settler<'a> {
    heights: &'a Heights,
    water: &'a Grid<u8>,
    search: usize,
    rivers: Grid<River>,
    order: Vec<Tile>,
    /// The step by which a search came to each tile. Marks stay after a failed search, so that no
    /// dead end is searched twice.
    reached_by: Grid<River>,
}

impl<'a> Settler<'a> {
    fn follow(plan: &Network, heights: &'a Heights, water: &'a Grid<u8>, manner: Manner) -> Self {
        let mut settler = Self {
            heights,
            water,
            search: if manner == Manner::FarReaching { FAR_SEARCH } else { SEARCH },
            rivers: Grid::cleared(water.size()),
            order: Vec::with_capacity(plan.order.len()),
            reached_by: Grid::zeroed(water.size()),
        };
        let fit = |&tile: &Tile| {
            let planned = match manner {
                Manner::ShunningShores => settler.off_shore(plan, tile),
                _ => plan.rivers[tile],
            };
            settler.fit(tile, planned)
        };
        let fits: Vec<_> =
            plan.order.par_iter().filter(|&&tile| water[tile] == 0).filter_map(fit).collect();
        fits.into_iter().for_each(|fit| settler.add(fit));
        settler
    }

    /// The planned river, turned into any water that it would run beside.
    fn off_shore(&self, plan: &Network, tile: Tile) -> River {
        let mut river = plan.rivers[tile];
        let (Some(flow), Some(shore)) = (river.flow(), self.shore(tile)) else { return river };
        let is_wet = |side: Side| self.is_wet(tile.across(side));
        let next = tile.across(flow);
        let is_fed = Side::ALL.into_iter().any(|side| river.crosses(side) && is_wet(side));
        // A river that meets water already, or water that is further apart, may join two lakes.
        let goes_on = |side: Side| tile.across(shore).area().grown(1).contains(next.across(side));
        if !is_fed && self.shore(next).is_some_and(goes_on) {
            return River::leaving(shore).as_wide_as(river);
        }
        if !is_fed && feeders(&plan.rivers, tile).any(|feeder| self.shore(feeder).is_some()) {
            river.join(shore);
        }
        river
    }

    fn is_wet(&self, tile: Tile) -> bool {
        self.water.get(tile.x, tile.y).is_some_and(|surface| surface > 0)
    }

    /// The side on which a flat, dry tile has water at its own level.
    fn shore(&self, tile: Tile) -> Option<Side> {
        let side = Side::ALL.into_iter().find(|&side| self.is_wet(tile.across(side)))?;
        let is_dry = self.water.get(tile.x, tile.y) == Some(0);
        (is_dry && self.heights.tile(tile) == (self.water[tile.across(side)], Slope::FLAT))
            .then_some(side)
    }

    fn fit(&self, tile: Tile, planned: River) -> Option<Fit> {
        let flow = planned.flow()?;
        let next = tile.across(flow);
        let is_inlet = |&side: &Side| {
            planned.crosses(side)
                && self.is_wet(tile.across(side))
                && runs(self.heights, tile, side.opposite())
        };
        Some(Fit {
            tile,
            flow,
            width: planned.width(),
            runs: runs(self.heights, tile, flow),
            ends: self.water.get(next.x, next.y) != Some(0),
            runs_on: self.water.get(next.x, next.y).is_some() && runs(self.heights, next, flow),
            inlets: Side::ALL.into_iter().filter(is_inlet).map(Side::bit).sum(),
        })
    }

    fn add(&mut self, Fit { tile, flow, width, runs, ends, runs_on, inlets }: Fit) {
        if !self.rivers[tile].exists() {
            let joins = || runs_on && bed::leads_on(flow, self.rivers[tile.across(flow)].flow());
            if runs && (ends || joins()) {
                self.lay(tile, flow, width);
            } else {
                self.detour(tile, width);
            }
        }
        for side in Side::ALL.into_iter().filter(|side| inlets & side.bit() != 0) {
            bed::join(&mut self.rivers, self.heights.symmetry(), tile, side);
        }
    }

    fn takes(&self, tile: Tile, flow: Side) -> bool {
        let onward = self.rivers.get(tile.x, tile.y).and_then(River::flow);
        bed::takes(self.heights, self.water, tile, flow, onward)
    }

    fn lay(&mut self, tile: Tile, flow: Side, width: u8) {
        bed::lay(
            &mut self.rivers,
            self.heights.symmetry(),
            tile,
            River::leaving(flow).with_width(width),
            &mut self.order,
        );
    }

    /// Lays the shortest way down from `start`, if there is one nearby.
    fn detour(&mut self, start: Tile, width: u8) {
        if self.reached_by[start].exists() {
            return;
        }
        self.reached_by[start] = River::leaving(Side::NorthEast);
        let mut frontier = BinaryHeap::from([Reverse((0, start))]);
        let mut searched = vec![start];
        while let Some(Reverse((cost, tile))) =
            frontier.pop().filter(|_| searched.len() < self.search)
        {
            for flow in Side::ALL.into_iter().filter(|&flow| runs(self.heights, tile, flow)) {
                let next = tile.across(flow);
                if self.takes(next, flow) {
                    self.lay_back(start, tile, flow, width);
                    for tile in searched {
                        self.reached_by[tile] = River::NONE;
                    }
                    return;
                }
                let is_new = !self.rivers[next].exists() && !self.reached_by[next].exists();
                if is_new && runs(self.heights, next, flow) && !self.heights.is_on_axis(next) {
                    self.reached_by[next] = River::leaving(flow);
                    searched.push(next);
                    frontier.push(Reverse((cost + bed::toll(next), next)));
                }
            }
        }
    }

    /// Lays the way that a search took from `start` to `end`, which it leaves by `flow`.
    fn lay_back(&mut self, start: Tile, mut end: Tile, flow: Side, width: u8) {
        self.lay(end, flow, width);
        while let Some(flow) = self.reached_by[end].flow().filter(|_| end != start) {
            end = end.across(flow.opposite());
            self.lay(end, flow, width);
        }
    }
}
