//! Brings the water up to date around ground that has only been lowered.
//!
//! No water can have risen, so each surface sinks to that of its lowest neighbour until all rest.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::flood::over_tile;
use crate::geometry::grid::Grid;
use crate::geometry::heights::Heights;
use crate::geometry::place::{Area, Corner, Tile};

/// The level of the water over a corner, or its own height.
pub(crate) fn surface(heights: &Heights, water: &Grid<u8>, corner: Corner) -> u8 {
    // A corner under water has it on all four of its tiles.
    heights.grid()[corner].max(water.nearest(corner.0, corner.1))
}

/// The water that some tiles now have, and the area that it depends on. `lowered` has the corners'
/// earlier heights.
pub(super) fn drain(
    heights: &Heights,
    water: &Grid<u8>,
    sea_level: u8,
    lowered: &FxHashMap<Corner, u8>,
) -> (Vec<(Tile, u8)>, Area) {
    let corners = heights.grid().size().area();
    let mut surfaces = lowered.clone();
    surfaces.iter_mut().for_each(|(&at, was)| *was = surface(heights, water, at).max(*was));
    let level = |surfaces: &FxHashMap<Corner, u8>, at: Corner| match surfaces.get(&at) {
        Some(&level) => level,
        None if corners.contains(at.tile()) => surface(heights, water, at),
        None => 0,
    };
    let around = |at: Corner| at.tile().area().grown(1).tiles().map(Tile::corner);
    let outlet = |at: Corner| match heights.grid()[at] < sea_level {
        true => 0,
        false => around(at).map(|next| level(&surfaces, next)).fold(u8::MAX, u8::min),
    };
    let floor = |at: Corner| heights.grid()[at].max(sea_level);
    let mut sinking: BinaryHeap<_> =
        lowered.keys().map(|&at| Reverse((outlet(at).max(floor(at)), at))).collect();
    while let Some(Reverse((to, at))) = sinking.pop() {
        if to >= level(&surfaces, at) {
            continue;
        }
        surfaces.insert(at, to);
        for next in around(at).filter(|next| corners.contains(next.tile())) {
            if to.max(floor(next)) < level(&surfaces, next) {
                sinking.push(Reverse((to.max(floor(next)), next)));
            }
        }
    }
    let mut tiles: Vec<_> = surfaces
        .keys()
        .flat_map(|at| at.tiles())
        .filter(|&tile| water.size().area().contains(tile))
        .collect();
    tiles.sort_unstable();
    tiles.dedup();
    let now = |&tile: &Tile| {
        (
            tile,
            over_tile(heights.grid().around(tile), tile.corners().map(|at| level(&surfaces, at))),
        )
    };
    (tiles.iter().map(now).collect(), Area::holding(tiles))
}
