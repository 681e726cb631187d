//! Holds the ground under the tiles that the user added in Tiled.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::site::Worksite;
use crate::generate::claims::Claims;
use crate::geometry::place::{Corner, Side, Tile};
use crate::model::footing::Footing;

/// How many corners are searched for the way out of a hollow.
const SEARCH: usize = 50_000;
/// What it costs a ditch to cut one level deep, where passing a corner costs 1.
const CUT_COST: u32 = 2;

pub(super) fn reserve(site: &mut Worksite, footings: &[Footing]) {
    let reserved = Claims::CLEAR | Claims::PRIVATE;
    let mut pins = Vec::new();
    for footing in footings {
        site.see(footing.area());
        match footing {
            Footing::Flat { tiles, .. } => {
                tiles.iter().for_each(|at| site.claim(at.tile(), reserved))
            }
            &Footing::Held { from: Corner(left, y), ref back, ref front, clear } => {
                for (y, row) in [(y, back), (y + 1, front)] {
                    pins.extend(
                        (left..)
                            .zip(row)
                            .map(|(x, &height)| (Corner(x, y), height.min(site.plan.top))),
                    );
                }
                let claims = if clear { Claims::HELD | reserved } else { Claims::HELD };
                footing.area().tiles().for_each(|tile| site.claim(tile, claims));
            }
        }
    }
    site.pin(&pins);
    site.refill(0);
}

/// Where the land around has risen, cuts a ditch from each held tile that was dry.
pub(super) fn drain(site: &mut Worksite, footings: &[Footing]) {
    for footing in
        footings.iter().filter(|footing| matches!(footing, Footing::Held { clear: true, .. }))
    {
        site.see(footing.area());
        for corner in footing.area().within(site.area()).corners() {
            let level = site.heights.grid()[corner];
            if site.plan.sea_level <= level && level < site.surface(corner) {
                let before = site.log.len();
                let ditch = ditch(site, corner, level);
                site.pin_unless_held(&ditch);
                site.refill(before);
            }
        }
    }
}

/// The corners to lower, so that water at `level` runs from `start` off the map or to lower ground.
fn ditch(site: &mut Worksite, start: Corner, level: u8) -> Vec<(Corner, u8)> {
    let corners = site.heights.grid().size().area();
    let mut came_from = FxHashMap::from_iter([(start, None)]);
    let mut frontier = BinaryHeap::from([Reverse((0, start))]);
    while let Some(Reverse((cost, at))) = frontier.pop().filter(|_| came_from.len() < SEARCH) {
        site.see(at.tile().area());
        if !corners.grown(-1).contains(at.tile()) || site.surface(at) <= level {
            let way = std::iter::successors(Some(at), |at| came_from[at]);
            return way
                .filter(|&at| site.heights.grid()[at] > level)
                .map(|at| (at, level))
                .collect();
        }
        for next in Side::ALL.map(|side| at.tile().across(side)).map(Tile::corner) {
            let depth = u32::from(site.heights.grid()[next].saturating_sub(level));
            if !came_from.contains_key(&next) && (depth == 0 || !site.touches(next, Claims::HELD)) {
                came_from.insert(next, Some(at));
                frontier.push(Reverse((cost + 1 + CUT_COST * depth, next)));
            }
        }
    }
    Vec::new()
}
