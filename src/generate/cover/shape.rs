//! Whether a corner lies on a spur or in a gully.

use crate::geometry::grid::Grid;
use crate::geometry::place::Corner;

/// The corners that one is compared with: a ring around it.
const RING: [(i32, i32); 8] =
    [(3, 0), (2, 2), (0, 3), (-2, 2), (-3, 0), (-2, -2), (0, -3), (2, -2)];
/// How many tiles from a corner the ground and the water can sway its material or its prop.
pub(crate) const REACH: i32 = 3;

/// For the corners of a row from `first` on: by how many levels in all each stands over its ring,
/// which is about 6 on a spur and -6 in a gully, and how far its ring rises over it.
#[inline(always)]
pub(super) fn of_row(heights: &Grid<u8>, first: Corner, bulges: &mut [i8], rises: &mut [i8]) {
    bulges.fill(0);
    rises.fill(0);
    let left = first.0 as usize;
    let own = &heights.row(first.1 as usize)[left..][..bulges.len()];
    for (dx, dy) in RING {
        let other = heights.row_near(first.1 as usize, dy as isize);
        let mut add = |x: usize, other: u8| {
            let over = own[x].wrapping_sub(other) as i8;
            bulges[x] = bulges[x].wrapping_add(over);
            rises[x] = rises[x].max(over.wrapping_neg());
        };
        // The ring of a corner near the map's edge leaves the map.
        let start = (-dx - first.0).clamp(0, own.len() as i32) as usize;
        let end =
            (other.len() as i32 - dx - first.0).clamp(start as i32, own.len() as i32) as usize;
        (0..start).for_each(|x| add(x, other[0]));
        (end..own.len()).for_each(|x| add(x, other[other.len() - 1]));
        let other = &other[(left + start).saturating_add_signed(dx as isize).min(other.len())..];
        let sums = bulges[start..end].iter_mut().zip(&mut rises[start..end]);
        for ((bulge, rise), (own, other)) in sums.zip(own[start..end].iter().zip(other)) {
            let over = own.wrapping_sub(*other) as i8;
            *bulge = bulge.wrapping_add(over);
            *rise = over.wrapping_neg().max(*rise);
        }
    }
}
