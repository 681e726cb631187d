//! Lowers the ground until every planned river lies on flats and ramps, and never climbs.
//!
//! Each rule says that one corner is at most as high as another, or one level higher. Lowering
//! whatever breaks a rule therefore ends, at the highest ground that keeps them all.

use super::network::Network;
use crate::geometry::heights::Heights;
use crate::geometry::place::{Corner, Tile};
use crate::model::features::River;

/// How many tiles of the plan are carved together. They lie near each other, and stay in the cache.
const BATCH: usize = 2048;

pub(crate) fn carve(heights: &mut Heights, plan: &Network, sea_level: u8) {
    let mut waiting = vec![Vec::new(); 256];
    for batch in plan.order.rchunks(BATCH) {
        batch.iter().for_each(|&tile| waiting[usize::from(heights.tile(tile).0)].push(tile));
        lower(heights, plan, sea_level, &mut waiting);
    }
}

/// Tiles wait by level. A low one lowers most, so taking it first spares the higher ones' work.
fn lower(heights: &mut Heights, plan: &Network, sea_level: u8, waiting: &mut [Vec<Tile>]) {
    let mut level = 0;
    let mut moved = Vec::new();
    while level < waiting.len() {
        let Some(tile) = waiting[level].pop() else {
            level += 1;
            continue;
        };
        // An estuary has drowned the last tiles of its river.
        if let Some(pins) =
            bed_for(plan.rivers[tile], tile, heights).filter(|_| heights.tile(tile).0 >= sea_level)
        {
            heights.pin(&pins, |corner, _| moved.push(corner));
        }
        for tile in moved.drain(..).flat_map(Corner::tiles) {
            if plan.rivers.get(tile.x, tile.y).is_some_and(|river| river.exists()) {
                waiting[level.max(heights.tile(tile).0.into())].push(tile);
            }
        }
    }
}

/// Where a river tile's corners must go, unless they are there. Only a straight one may be a ramp.
pub(crate) fn bed_for(river: River, tile: Tile, heights: &Heights) -> Option<[(Corner, u8); 4]> {
    let now = heights.grid().around(tile);
    let flow = river.flow()?;
    let mut wanted = [now.into_iter().fold(u8::MAX, u8::min); 4];
    if !river.crosses(flow.turned(1)) && !river.crosses(flow.turned(3)) {
        let [a, b] = flow.opposite().ends([0, 1, 2, 3]);
        (wanted[a], wanted[b]) = (now[a].min(now[b]), now[a].min(now[b]));
    }
    (wanted != now).then(|| std::array::from_fn(|corner| (tile.corners()[corner], wanted[corner])))
}
