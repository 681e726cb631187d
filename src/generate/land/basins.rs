//! Digs out again the large basins of measured ground, such as craters, after all have silted up.
//!
//! The small ones stay silted. Most are valleys that resampling has dammed.

use crate::geometry::grid::Grid;
use crate::geometry::heights::Heights;
use crate::geometry::place::Corner;

/// A basin is kept if it is at least this many levels deep,
const LEAST_DEPTH: u8 = 3;
/// and covers at least one in this many of the map's corners.
const LEAST_SHARE: usize = 100;

/// Lowers `silted` to `measured` in each large basin. Returns whether there is any.
pub(crate) fn restore(silted: &mut Heights, measured: &Heights) -> bool {
    let measured = measured.grid();
    let mut depths = Grid::from_rows(measured.size(), |y, row: &mut [u8]| {
        for ((depth, silted), &measured) in
            row.iter_mut().zip(silted.grid().row(y)).zip(measured.row(y))
        {
            *depth = silted.saturating_sub(measured);
        }
    });
    let mut pins = Vec::new();
    for start in measured.size().area().tiles().map(|at| Corner(at.x, at.y)) {
        if depths[start] < LEAST_DEPTH {
            continue;
        }
        let before = pins.len();
        let mut frontier = vec![start];
        while let Some(corner @ Corner(x, y)) = frontier.pop() {
            if depths.get(x, y).is_some_and(|depth| depth > 0) {
                depths[corner] = 0;
                pins.push((corner, measured[corner]));
                frontier.extend([
                    Corner(x - 1, y),
                    Corner(x + 1, y),
                    Corner(x, y - 1),
                    Corner(x, y + 1),
                ]);
            }
        }
        if (pins.len() - before) * LEAST_SHARE < measured.size().count() {
            pins.truncate(before);
        }
    }
    silted.pin(&pins, |_, _| ());
    !pins.is_empty()
}
