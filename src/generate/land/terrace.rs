//! Brings neighbouring corners within one level of each other.

use multiversion::multiversion;

use crate::geometry::grid::{Grid, with_neighbours};
use crate::geometry::heights::Heights;

/// The legal surface halfway between the highest one under `rough` and the lowest one over it.
/// No corner crosses `sea_level`, so the coast stays where it is.
pub(crate) fn terrace(rough: Grid<u8>, steep: bool, sea_level: u8) -> Heights {
    Heights::new(rough, steep).unwrap_or_else(|rough| {
        // The lowest surface over a grid is the highest one under it, upside down.
        let envelopes = |under: &(dyn Fn(&mut [u8]) + Sync), over: &(dyn Fn(&mut [u8]) + Sync)| {
            rayon::join(
                || highest_under(&rough, under, steep),
                || highest_under(&rough, over, steep),
            )
        };
        let (mut mean, over) =
            envelopes(&|_| (), &|row| row.iter_mut().for_each(|height| *height = !*height));
        mean.update_rows(|y, row| {
            row.iter_mut().zip(over.row(y)).for_each(|(low, &high)| *low = low.midpoint(!high))
        });
        drop(over);
        if sea_level > 0 {
            let (ceiling, floor) = envelopes(
                &|row| {
                    row.iter_mut()
                        .for_each(|h| *h = if *h < sea_level { sea_level - 1 } else { u8::MAX })
                },
                &|row| {
                    row.iter_mut()
                        .for_each(|h| *h = if *h < sea_level { u8::MAX } else { !sea_level })
                },
            );
            mean.update_rows(|y, row| {
                for ((height, &ceiling), &floor) in
                    row.iter_mut().zip(ceiling.row(y)).zip(floor.row(y))
                {
                    *height = (*height).min(ceiling).max(!floor);
                }
            });
        }
        Heights::new(mean, steep).expect("means, minima and maxima of legal surfaces are legal")
    })
}

/// The highest legal surface under `rough`, or the lowest one `over` it.
pub(crate) fn envelope(rough: &Grid<u8>, steep: bool, over: bool) -> Grid<u8> {
    let flip =
        |row: &mut [u8]| row.iter_mut().filter(|_| over).for_each(|height| *height = !*height);
    let mut grid = highest_under(rough, &flip, steep);
    flip(grid.cells_mut());
    grid
}

/// A distance transform of the rows that `prepare` makes of `rough`, in whole-row steps that vectorise.
#[multiversion(targets = "simd")]
fn highest_under(rough: &Grid<u8>, prepare: &dyn Fn(&mut [u8]), steep: bool) -> Grid<u8> {
    let width = rough.size().width;
    let mut grid = rough.clone();
    let mut before = vec![0; width];
    let mut last: Option<&mut [u8]> = None;
    for row in grid.cells_mut().chunks_mut(width) {
        prepare(row);
        lower_along(row, &mut before);
        if let Some(last) = last {
            lower_beside(row, last, steep);
        }
        last = Some(row);
    }
    for bottom in (width..grid.size().count()).step_by(width).rev() {
        let (row, last) = grid.cells_mut()[bottom - width..bottom + width].split_at_mut(width);
        lower_beside(row, last, steep);
    }
    grid
}

/// Makes one row legal by looking 1, 2, 4... corners to each side, until nothing changes.
#[inline(always)]
fn lower_along(row: &mut [u8], before: &mut [u8]) {
    let width = row.len();
    for reach in (0..8).map(|power| 1 << power).take_while(|&reach| reach < width) {
        before.copy_from_slice(row);
        lower_to(&mut row[reach..], before, reach as u8);
        lower_to(row, &before[reach..], reach as u8);
        if row == before {
            break;
        }
    }
}

#[inline(always)]
fn lower_beside(row: &mut [u8], other: &[u8], steep: bool) {
    lower_to(row, other, 1);
    if !steep {
        lower_to(&mut row[1..], other, 1);
        lower_to(row, &other[1..], 1);
    }
}

#[inline(always)]
fn lower_to(row: &mut [u8], other: &[u8], allowed: u8) {
    row.iter_mut()
        .zip(other)
        .for_each(|(height, other)| *height = other.saturating_add(allowed).min(*height));
}

/// Levels every corner that is higher, or lower, than all its neighbours.
pub(crate) fn tidy(heights: Heights) -> Heights {
    heights.reshape(|grid| {
        toward_neighbours(&toward_neighbours(&grid, u8::max, u8::min), u8::min, u8::max)
    })
}

/// Holds each corner, by `limit`, to the `extreme` of its neighbours.
fn toward_neighbours(
    grid: &Grid<u8>,
    extreme: impl Fn(u8, u8) -> u8 + Sync,
    limit: impl Fn(u8, u8) -> u8 + Sync,
) -> Grid<u8> {
    let last_x = grid.size().width - 1;
    let last_y = grid.size().height - 1;
    Grid::from_rows(
        grid.size(),
        #[inline(always)]
        |y, row| {
            // At an edge the one neighbour stands in for the missing one.
            let back = grid.row(y.abs_diff(1));
            let own = grid.row(y);
            let front = grid.row(last_y - (y + 1).abs_diff(last_y));
            with_neighbours(own, row, |out, [left, _, right]| *out = extreme(left, right));
            (row[0], row[last_x]) = (own[1], own[last_x - 1]);
            for (((out, &back), &own), &front) in row.iter_mut().zip(back).zip(own).zip(front) {
                *out = limit(own, extreme(*out, extreme(back, front)));
            }
        },
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::basics::seed::Seed;
    use crate::geometry::place::{Size, Tile};

    fn rough(seed: u64) -> Grid<u8> {
        let seed = Seed::new(seed, "test");
        let size = Size::new(2 + seed.at(-1, 0) as usize % 20, 2 + seed.at(-2, 0) as usize % 20);
        let levels = [2, 6, 40, 256][seed.at(-3, 0) as usize % 4];
        Grid::from_fn(size, |x, y| (seed.at(x as i32, y as i32) % levels) as u8)
    }

    #[test]
    fn is_the_mean_of_the_two_envelopes() {
        for (seed, steep) in (0..60).map(|seed| (seed, seed % 2 == 0)) {
            let rough = rough(seed);
            let area = rough.size().area();
            let terraced = terrace(rough.clone(), steep, 0);
            for at in area.tiles() {
                let distance = |to: Tile| {
                    let (dx, dy) = ((to.x - at.x).abs(), (to.y - at.y).abs());
                    if steep { dx + dy } else { dx.max(dy) }
                };
                let under =
                    area.tiles().map(|to| i32::from(rough[to]) + distance(to)).min().unwrap();
                let over =
                    area.tiles().map(|to| i32::from(rough[to]) - distance(to)).max().unwrap();
                assert_eq!(
                    i32::from(terraced.grid()[at]),
                    (under + over) / 2,
                    "seed {seed} at {at:?}"
                );
            }
        }
    }

    #[test]
    fn keeps_the_coast() {
        for seed in 0..60 {
            let rough = rough(seed);
            let sea =
                |grid: &Grid<u8>| grid.cells().iter().map(|&height| height < 3).collect::<Vec<_>>();
            assert_eq!(
                sea(terrace(rough.clone(), seed % 2 == 0, 3).grid()),
                sea(&rough),
                "seed {seed}"
            );
        }
    }
}
