//! Lets the sea into the lowest reach of each wide river, as a funnel.

use super::network::{Network, feeders};
use crate::geometry::heights::Heights;
use crate::geometry::place::{Corner, Tile};

/// How far the sea reaches in at most, in tiles.
const LONGEST: usize = 14;
/// How far it reaches from the river's middle at the head, and how that grows with each tile.
const HEAD_RADIUS: f32 = 0.75;
const FLARE: f32 = 0.16;

pub(crate) fn open_estuaries(heights: &mut Heights, plan: &Network, sea_level: u8) {
    let whole = heights.size().area();
    let is_wide = |tile: &Tile| plan.rivers[*tile].width() == 3;
    let meets_sea = |tile: &Tile| {
        let next = plan.rivers[*tile].flow().map(|flow| tile.across(flow));
        next.is_some_and(|next| whole.contains(next) && heights.tile(next).0 < sea_level)
    };
    let mut pins = Vec::new();
    for mouth in plan.order.iter().copied().filter(is_wide).filter(meets_sea) {
        let upstream = |&tile: &Tile| feeders(&plan.rivers, tile).find(is_wide);
        let is_low = |tile: &Tile| heights.tile(*tile).0 == sea_level;
        let wide: Vec<_> = std::iter::successors(Some(mouth), upstream).take(2 * LONGEST).collect();
        // Half of a short river stays a river.
        let drowned = wide[..wide.len() / 2].iter().copied().take_while(is_low).count();
        for (from_head, tile) in wide[..drowned].iter().rev().enumerate() {
            let radius = HEAD_RADIUS + FLARE * from_head as f32;
            for at in tile.area().grown(radius as i32 + 1).tiles() {
                let [dx, dy] = [at.x - tile.x, at.y - tile.y].map(|offset| offset as f32 - 0.5);
                if dx * dx + dy * dy <= radius * radius
                    && heights.grid().get(at.x, at.y) == Some(sea_level)
                {
                    pins.push((Corner(at.x, at.y), sea_level - 1));
                }
            }
        }
    }
    heights.pin(&pins, |_, _| ());
}
