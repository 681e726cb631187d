//! Finds a way down for a river that an edit has blocked.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use super::bed::{self, SEARCH, runs};
use crate::generate::claims::Claims;
use crate::geometry::grid::Grid;
use crate::geometry::heights::Heights;
use crate::geometry::place::{Corner, Side, Tile};

/// How many steps are tried for a way that cuts into the ground.
const SEARCH_WITH_CUTS: usize = 20_000;
/// What it costs to lower one corner by one level, where crossing a tile costs about 4.
const CUT_COST: u32 = 16;
/// The same for a corner that a stroke has moved.
const STROKE_COST: u32 = 400;
/// What it costs to fall down a slope right beside another river, with which it should have joined.
const ALONGSIDE_COST: u32 = 40;

/// What a way gains by falling a level. It leads the search downhill, where it will end.
const FALL_GAIN: i32 = 24;

/// Which ground a way may lower.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cuts {
    None,
    /// Only what no stroke has moved.
    Banks,
    Any,
}

/// The map as one search sees it.
pub(super) struct Lie<'a> {
    pub heights: &'a Heights,
    pub water: &'a Grid<u8>,
    pub claims: &'a Grid<Claims>,
    /// The flow of each river tile that is known to drain.
    pub flow: &'a dyn Fn(Tile) -> Option<Side>,
    pub is_sculpted: &'a dyn Fn(Corner) -> bool,
}

/// A tile of a way, with the side and the level at which the river leaves it.
pub(super) type Step = (Tile, Side, u8);

#[derive(Clone, Copy)]
struct Node {
    tile: Tile,
    /// The level at which a river leaves it.
    level: u8,
    /// The only way out, if it is a ramp.
    downhill: Option<Side>,
    /// The node before it, and the side by which the river left that.
    from: Option<(usize, Side)>,
}

impl Lie<'_> {
    /// The cheapest way from `start` to water, the edge or a river. `searched` gets each tile tried.
    pub fn way_down(&self, start: Tile, cuts: Cuts, searched: &mut Vec<Tile>) -> Option<Vec<Step>> {
        let (level, slope) = self.heights.tile(start);
        let mut nodes = vec![Node { tile: start, level, downhill: slope.downhill(), from: None }];
        let mut frontier = BinaryHeap::from([Reverse((0, start, 0))]);
        let mut seen = FxHashSet::default();
        let limit = if cuts == Cuts::None { SEARCH } else { SEARCH_WITH_CUTS };
        while let Some(Reverse((cost, _, index))) = frontier.pop().filter(|_| nodes.len() < limit) {
            let Node { tile, level, downhill, from } = nodes[index];
            searched.push(tile);
            let leaves_by = |flow: &Side| {
                downhill.is_none_or(|downhill| downhill == *flow)
                    && from.is_none_or(|(_, came)| came != flow.opposite())
            };
            for flow in Side::ALL.into_iter().filter(leaves_by) {
                let next = tile.across(flow);
                if self.ends_at(next, flow, level) {
                    return Some(trace(&nodes, index, flow));
                }
                let is_own_image = self.heights.original(next) == self.heights.original(tile);
                let Some((node, price)) =
                    self.enter(start, next, flow, level, cuts).filter(|_| !is_own_image)
                else {
                    continue;
                };
                // On ground that is cut, the way in decides a tile's shape.
                if seen.insert((next, (cuts != Cuts::None).then_some((flow, level)))) {
                    let gain = FALL_GAIN * i32::from(level - node.level);
                    frontier.push(Reverse((cost + price as i32 - gain, next, nodes.len())));
                    nodes.push(Node { from: Some((index, flow)), ..node });
                }
            }
        }
        None
    }

    /// Whether a river at `level` that flows into `tile` needs to go no further.
    pub fn ends_at(&self, tile: Tile, flow: Side, level: u8) -> bool {
        match self.water.get(tile.x, tile.y) {
            None => true,
            Some(0) => {
                bed::takes(self.heights, self.water, tile, flow, (self.flow)(tile))
                    && flow.opposite().ends(self.heights.grid().around(tile)) == [level; 2]
            }
            Some(surface) => surface == level,
        }
    }

    /// What a river at `level` makes of `tile`, and at what cost. It falls only where the ground does.
    fn enter(
        &self,
        start: Tile,
        tile: Tile,
        flow: Side,
        level: u8,
        cuts: Cuts,
    ) -> Option<(Node, u32)> {
        if self.heights.images(start).any(|image| image == tile)
            || self.heights.is_on_axis(tile)
            || self.water[tile] > 0
            || self.claims[tile].contains(Claims::CLEAR)
            || (self.flow)(tile).is_some()
        {
            return None;
        }
        let grid = self.heights.grid();
        let far = flow.ends(tile.corners());
        let out = level.min(grid[far[0]]).min(grid[far[1]]);
        let mut cost = bed::toll(tile);
        for corner in far.into_iter().filter(|&corner| grid[corner] > out) {
            cost += self.cut_cost(start, corner, out, cuts)?;
        }
        let falls_too = |side: Side| {
            let beside = tile.across(side);
            (self.flow)(beside) == Some(flow) && !runs(self.heights, beside, side)
        };
        if out < level && [flow.turned(1), flow.turned(3)].into_iter().any(falls_too) {
            cost += ALONGSIDE_COST;
        }
        Some((Node { tile, level: out, downhill: (out < level).then_some(flow), from: None }, cost))
    }

    /// Counts the corner and the neighbours that it would pull down with it.
    fn cut_cost(&self, start: Tile, corner: Corner, to: u8, cuts: Cuts) -> Option<u32> {
        let neighbours = Side::ALL
            .map(Side::step)
            .map(|(dx, dy)| (Corner(corner.0 + dx, corner.1 + dy), to.saturating_add(1)));
        let mut cost = 0;
        for (corner, to) in [(corner, to)].into_iter().chain(neighbours) {
            let depth = self.heights.grid().get(corner.0, corner.1).unwrap_or(0).saturating_sub(to);
            if depth == 0 {
                continue;
            }
            if !self.may_lower(start, corner, to, cuts) {
                return None;
            }
            cost +=
                u32::from(depth) * if (self.is_sculpted)(corner) { STROKE_COST } else { CUT_COST };
        }
        Some(cost)
    }

    /// A cut drains no lake, and breaks no river that has its way already.
    pub fn may_lower(&self, start: Tile, corner: Corner, to: u8, cuts: Cuts) -> bool {
        let allowed = match cuts {
            Cuts::None => false,
            Cuts::Banks => !(self.is_sculpted)(corner),
            Cuts::Any => true,
        };
        let is_unharmed = |tile: Tile| {
            let water = self.water.get(tile.x, tile.y).unwrap_or(0);
            let is_fixed =
                self.claims.get(tile.x, tile.y).is_some_and(|own| own.intersects(Claims::FIXED));
            water <= to && !is_fixed && tile != start && (self.flow)(tile).is_none()
        };
        allowed && corner.tiles().into_iter().all(is_unharmed)
    }
}

/// The steps up to the node `last`, which the river leaves by `flow`.
fn trace(nodes: &[Node], last: usize, flow: Side) -> Vec<Step> {
    let back = std::iter::successors(Some((last, flow)), |&(index, _)| nodes[index].from);
    let mut way: Vec<_> =
        back.map(|(index, flow)| (nodes[index].tile, flow, nodes[index].level)).collect();
    way.reverse();
    way
}

/// The heights that a way needs, after its first tile.
pub(super) fn pins(way: &[Step]) -> Vec<(Corner, u8)> {
    let far_corners = |pair: &[Step]| {
        let [(_, heading, _), (tile, _, level)] = [pair[0], pair[1]];
        heading.ends(tile.corners()).map(|corner| (corner, level))
    };
    way.windows(2).flat_map(far_corners).collect()
}
