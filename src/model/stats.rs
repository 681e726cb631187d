//! Figures about a map.

use rayon::prelude::*;

use crate::geometry::grid::{Grid, with_neighbours};
use crate::geometry::heights::Heights;
use crate::geometry::place::Size;
use crate::model::map::Map;

/// What a map reached.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Stats {
    /// The least and the greatest corner height.
    pub heights: [u8; 2],
    /// The share of tiles under the sea or a lake.
    pub water_share: f64,
    /// The share of dry tiles that are flat.
    pub flat_share_of_land: f64,
}

impl Map {
    /// The share of dry tiles that lie in a flat patch of 3x3 tiles, which `land.flat_share` asks for.
    pub fn flat_patch_share(&self) -> f64 {
        patch_share(&self.heights, &self.water)
    }

    /// Measures the map.
    pub fn stats(&self) -> Stats {
        let count_row = |(y, water): (usize, &[u8])| {
            let tiles = self.heights.tile_row(y).zip(water);
            let flat: u16 =
                tiles.map(|(corners, &water)| u16::from(is_flat(corners) & (water == 0))).sum();
            [count(water, |surface| surface == 0), flat.into()]
        };
        let rows = self.water.par_rows().enumerate().map(count_row);
        let [dry, flat] = rows.reduce(|| [0; 2], |a, b| [a[0] + b[0], a[1] + b[1]]);
        Stats {
            heights: self.heights.range(),
            water_share: 1.0 - dry as f64 / self.size().count() as f64,
            flat_share_of_land: flat as f64 / dry.max(1) as f64,
        }
    }
}

#[inline]
fn is_flat([n, e, s, w]: [u8; 4]) -> bool {
    (n == e) & (e == s) & (s == w)
}

/// How many in one row pass the test. A row is short enough for a sum that vectorises well.
fn count(row: &[u8], test: impl Fn(u8) -> bool) -> usize {
    row.iter().map(|&value| u16::from(test(value))).sum::<u16>().into()
}

fn count_nonzero(grid: &Grid<u8>) -> usize {
    grid.par_rows().map(|row| count(row, |value| value > 0)).sum()
}

pub(crate) fn water_share(water: &Grid<u8>) -> f64 {
    count_nonzero(water) as f64 / water.size().count() as f64
}

/// The share of dry tiles that lie in a flat, dry patch of 3x3 tiles; 1 if none is dry.
pub(crate) fn patch_share(heights: &Heights, water: &Grid<u8>) -> f64 {
    /// Rows taken together. A patch reaches two rows past them.
    const STRIP: usize = 128;
    let Size { width, height } = water.size();
    let in_strip = |top: usize| {
        let rows = top.saturating_sub(2)..height.min(top + STRIP + 2);
        let flat = Grid::from_rows(
            Size::new(width, rows.len()),
            #[inline(always)]
            |y, row| {
                let y = rows.start + y;
                for ((flat, corners), &water) in
                    row.iter_mut().zip(heights.tile_row(y)).zip(water.row(y))
                {
                    *flat = u8::from(is_flat(corners) & (water == 0));
                }
            },
        );
        let patches = spread(&spread(&flat, 1, u8::min), 0, u8::max);
        (top..height.min(top + STRIP))
            .map(|y| count(patches.row(y - rows.start), |flat| flat > 0))
            .sum::<usize>()
    };
    match water.size().count() - count_nonzero(water) {
        0 => 1.0,
        dry => {
            (0..height).into_par_iter().step_by(STRIP).map(in_strip).sum::<usize>() as f64
                / dry as f64
        }
    }
}

/// Folds `join` over the 3x3 cells around each.
fn spread(grid: &Grid<u8>, start: u8, join: impl Fn(u8, u8) -> u8 + Sync) -> Grid<u8> {
    Grid::from_rows(
        grid.size(),
        #[inline(always)]
        |y, row| {
            row.fill(start);
            for dy in -1..=1 {
                with_neighbours(grid.row_near(y, dy), row, |all, [a, b, c]| {
                    *all = join(join(*all, a), join(b, c))
                });
            }
        },
    )
}
