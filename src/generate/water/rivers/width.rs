//! Sorts rivers into brooks, streams and wide rivers, by the land that they drain.

use crate::geometry::grid::Grid;
use crate::geometry::place::Tile;
use crate::model::features::River;

/// The least flows, in nodes, of a stream and of a wide river.
#[derive(Clone, Copy)]
pub(super) struct Widths([u32; 2]);

impl Widths {
    /// `spring` is the flow at which rivers start, `greatest` the map's greatest, and `setting` from 0 to 1.
    pub fn new(spring: u32, greatest: u32, setting: f64) -> Self {
        if setting == 0.0 {
            return Self([0, u32::MAX]);
        }
        // Steps along the range from spring to trunk, so that every size of map has all three.
        let range = f64::from(greatest.max(spring)) / f64::from(spring);
        let flow =
            |along: f64| (f64::from(spring) * libm::pow(range, along * (1.5 - setting))) as u32;
        Self([flow(0.22), flow(0.52)])
    }

    pub fn of(self, flow: u32) -> u8 {
        1 + u8::from(flow >= self.0[0]) + u8::from(flow >= self.0[1])
    }
}

/// Makes each river as wide as any that joins it. `order` runs from the mouths up.
pub(super) fn carry_down(rivers: &mut Grid<River>, order: &[Tile]) {
    for &tile in order.iter().rev() {
        let river = rivers[tile];
        if let Some(next) = river.flow().map(|flow| tile.across(flow))
            && let Some(below) = rivers.get(next.x, next.y)
            && (1..river.width()).contains(&below.width())
        {
            rivers[next] = below.as_wide_as(river);
        }
    }
}
