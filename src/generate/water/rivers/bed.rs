//! Where a river can run, and how its tiles link up.

use crate::basics::seed::Seed;
use crate::geometry::grid::Grid;
use crate::geometry::heights::Heights;
use crate::geometry::place::{Side, Tile};
use crate::geometry::slope::Slope;
use crate::geometry::symmetry::Symmetry;
use crate::model::features::River;

/// What is left of a river is dropped if it has fewer tiles.
pub(super) const SHORTEST: usize = 3;
/// How many tiles are searched for a way round that moves no ground.
pub(super) const SEARCH: usize = 900;

/// Whether a river can cross `tile` towards `flow`.
pub(crate) fn runs(heights: &Heights, tile: Tile, flow: Side) -> bool {
    let slope = heights.tile(tile).1;
    slope == Slope::FLAT || slope.downhill() == Some(flow)
}

/// Whether a river that comes to `tile`, going towards `flow`, has a way down from there.
/// `onward` is the flow of the river on that tile.
pub(super) fn takes(
    heights: &Heights,
    water: &Grid<u8>,
    tile: Tile,
    flow: Side,
    onward: Option<Side>,
) -> bool {
    water.get(tile.x, tile.y) != Some(0) || (leads_on(flow, onward) && runs(heights, tile, flow))
}

/// Whether there is a river `onward`, and it does not flow back.
pub(super) fn leads_on(flow: Side, onward: Option<Side>) -> bool {
    onward.is_some_and(|onward| onward != flow.opposite())
}

/// What it costs a detour to cross a tile. It is random, to keep detours from running dead straight.
pub(crate) fn toll(tile: Tile) -> u32 {
    2 + Seed::new(0, "detours").at(tile.x, tile.y) % 5
}

/// The tiles from `spring` to the next junction or the end, if it is a spring and they are too few.
pub(super) fn stub(rivers: &Grid<River>, spring: Tile) -> Vec<Tile> {
    let river = |tile: Tile| rivers.get(tile.x, tile.y).unwrap_or_default();
    if river(spring).links().count_ones() != 1 {
        return Vec::new();
    }
    let downstream = |&tile: &Tile| {
        let next = tile.across(river(tile).flow()?);
        (river(next).links().count_ones() == 2).then_some(next)
    };
    let tiles: Vec<_> = std::iter::successors(Some(spring), downstream).take(SHORTEST).collect();
    if tiles.len() < SHORTEST { tiles } else { Vec::new() }
}

/// Puts a river on a tile and its images, and links each to the next. Where it meets an image of
/// itself, which drains already, it flows into that.
pub(super) fn lay(
    rivers: &mut Grid<River>,
    symmetry: Symmetry,
    tile: Tile,
    river: River,
    order: &mut Vec<Tile>,
) {
    let size = rivers.size();
    let Some(flow) =
        river.flow().filter(|_| !rivers[tile].exists() && !symmetry.is_on_axis(size, tile))
    else {
        return;
    };
    for &motion in symmetry.motions() {
        rivers[motion.cell(size, tile)] = river.moved(motion);
        order.push(motion.cell(size, tile));
    }
    join(rivers, symmetry, tile.across(flow), flow.opposite());
}

/// Lets the river on a tile, if there is one, cross `side` too.
pub(super) fn join(rivers: &mut Grid<River>, symmetry: Symmetry, tile: Tile, side: Side) {
    if rivers.get(tile.x, tile.y).is_some_and(River::exists) {
        for motion in symmetry.motions() {
            let image = motion.cell(rivers.size(), tile);
            rivers[image].join(motion.side(side));
        }
    }
}

/// Takes the river off `tile` and its images, and its link off the next.
pub(super) fn remove(rivers: &mut Grid<River>, symmetry: Symmetry, tile: Tile) {
    for tile in symmetry.images(rivers.size(), tile) {
        if let Some(flow) = std::mem::take(&mut rivers[tile]).flow()
            && let next = tile.across(flow)
            && rivers.get(next.x, next.y).is_some()
        {
            rivers[next].part(flow.opposite());
        }
    }
}
