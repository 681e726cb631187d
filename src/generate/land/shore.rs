//! Lets the land run out into a file's nodata before it meets the sea.
//!
//! Data that is cut out along a border often ends high up, and ground cannot fall sheer. With the
//! coast on the border itself, the whole slope down to it would be taken out of the data.

use super::relief::Field;
use crate::geometry::place::Size;

/// The shore reaches at most one tile out for this many along the map's longer side.
const TILES_PER_REACH: usize = 32;

/// Raises the corners that are 0, which have no data, to a slope of a level a tile.
pub(super) fn extend(field: &mut Field, coast: u32, land_levels: u32, steep: bool) {
    let Size { width, height } = field.size();
    let step = u32::from(field.range()[1]).saturating_sub(coast).div_ceil(land_levels);
    let reach = (width.max(height) / TILES_PER_REACH).max(1) as u32;
    let highest = (coast + reach * step).min(u16::MAX.into()) as u16;
    let mut slope: Vec<_> = field.cells().iter().map(|&value| value.min(highest)).collect();
    // A distance transform: each sweep takes from the neighbours behind it, and turns the map round.
    for _ in 0..2 {
        for (y, x) in (0..height).flat_map(|y| (0..width).map(move |x| (y, x))) {
            let at = y * width + x;
            let mut behind = if x > 0 { slope[at - 1] } else { 0 };
            if y > 0 {
                let above = &slope[(y - 1) * width..][..width];
                let sides =
                    if steep { [x; 2] } else { [x.saturating_sub(1), (x + 1).min(width - 1)] };
                behind = behind.max(above[x]).max(above[sides[0]]).max(above[sides[1]]);
            }
            slope[at] = slope[at].max(behind.saturating_sub(step as u16));
        }
        slope.reverse();
    }
    for (value, slope) in field.cells_mut().iter_mut().zip(slope) {
        if *value == 0 && u32::from(slope) >= coast {
            *value = slope;
        }
    }
}
