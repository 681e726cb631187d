//! Lowers the ground until every planned river lies on flats and ramps, and never climbs.
//!
//! Each rule says that one corner is at most as high as another, or one level higher. Lowering
//! whatever breaks a rule therefore ends, at the highest ground that keeps them all.

use super::Plan;
use crate::heights::Heights;

pub(in crate::generate) fn carve(heights: &mut Heights, plan: &Plan) {
    let mut unsettled = plan.order.clone();
    while let Some(tile) = unsettled.pop() {
        let river = plan.rivers[tile];
        let Some(flow) = river.flow() else { continue };
        let now = heights.grid().around(tile);
        let lowest = now.into_iter().fold(u8::MAX, u8::min);
        let mut wanted = [lowest; 4];
        let straight = !river.crosses(flow.turned(1)) && !river.crosses(flow.turned(3));
        if straight {
            let [a, b] = flow.opposite().ends([0, 1, 2, 3]);
            (wanted[a], wanted[b]) = (now[a].min(now[b]), now[a].min(now[b]));
        }
        if wanted != now {
            let pins: [_; 4] =
                std::array::from_fn(|corner| (tile.corners()[corner], wanted[corner]));
            heights.pin(&pins, |moved| {
                let rivers = moved.tiles().into_iter();
                unsettled.extend(rivers.filter(|tile| {
                    plan.rivers.get(tile.x, tile.y).is_some_and(|river| river.exists())
                }));
            });
        }
    }
}
