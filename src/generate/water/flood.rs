//! Fills the sea, and every basin up to its outlet.

use multiversion::multiversion;
use rayon::prelude::*;

use crate::geometry::grid::Grid;
use crate::geometry::heights::Heights;
use crate::geometry::place::Size;

/// Corners of a row that are lowered together.
const SEGMENT: usize = 64;
/// The fewest rows that are worth a thread.
const SHORTEST_STRIP: usize = 16;

/// The surface level over each tile, or 0 where it is dry.
pub(crate) fn fill(heights: &Heights, sea_level: u8) -> Grid<u8> {
    let surface = flood(heights.grid(), sea_level);
    Grid::from_rows(
        heights.size(),
        #[inline(always)]
        |y, row| {
            for ((water, ground), surface) in
                row.iter_mut().zip(heights.tile_row(y)).zip(surface.quads(y))
            {
                *water = over_tile(ground, surface);
            }
        },
    )
}

/// A tile's water, from the ground and the [`flood`] at its corners.
#[inline(always)]
pub(super) fn over_tile(ground: [u8; 4], surface: [u8; 4]) -> u8 {
    let wet = |corner: usize| if surface[corner] > ground[corner] { surface[corner] } else { 0 };
    wet(0).max(wet(1)).max(wet(2)).max(wet(3))
}

/// What [`fill`] gives on ground that has no basin.
pub(crate) fn sea(heights: &Heights, sea_level: u8) -> Grid<u8> {
    Grid::from_rows(
        heights.size(),
        #[inline(always)]
        |y, row| {
            for (water, [n, e, s, w]) in row.iter_mut().zip(heights.tile_row(y)) {
                *water = if n.min(e).min(s).min(w) < sea_level { sea_level } else { 0 };
            }
        },
    )
}

/// Raises every basin to its outlet. The seabed stays.
pub(crate) fn silt(heights: Heights, sea_level: u8) -> Heights {
    let surface = flood(heights.grid(), sea_level);
    heights.reshape(|mut grid| {
        grid.update_rows(|y, row| {
            for (height, &surface) in row.iter_mut().zip(surface.row(y)) {
                *height = if *height < sea_level { *height } else { surface };
            }
        });
        grid
    })
}

/// For each corner, the level of the water over it, or its own height where it is dry.
///
/// All the land starts under water, which then runs off to the sea and over the map's edge.
pub(super) fn flood(grid: &Grid<u8>, sea_level: u8) -> Grid<u8> {
    let floor = padded_grid(grid, |height| height.max(sea_level));
    let mut surface =
        padded_grid(grid, |height| if height < sea_level { sea_level } else { u8::MAX });
    // Each thread settles a strip of its own. What must cross between strips follows.
    let Size { width, height } = floor.size();
    let rows = height.div_ceil(rayon::current_num_threads()).max(SHORTEST_STRIP);
    let strips = surface
        .cells_mut()
        .par_chunks_mut(rows * width)
        .zip(floor.cells().par_chunks(rows * width));
    strips.for_each(|(surface, floor)| {
        run_off(surface, floor, width, &mut (0..surface.len() / width))
    });
    run_off(surface.cells_mut(), floor.cells(), width, &mut (rows..height).step_by(rows));
    drop(floor);
    Grid::from_rows(grid.size(), |y, row| row.copy_from_slice(&surface.row(y + 1)[1..=row.len()]))
}

/// The `level` of each height, in whole segments. The margin of zeros is where the edge drains to.
fn padded_grid(grid: &Grid<u8>, level: impl Fn(u8) -> u8 + Sync) -> Grid<u8> {
    let Size { width, height } = grid.size();
    Grid::from_rows(Size::new(width.next_multiple_of(SEGMENT) + 2, height + 2), |y, row| {
        let heights = if (1..=height).contains(&y) { grid.row(y - 1) } else { &[] };
        row[1..].iter_mut().zip(heights).for_each(|(cell, &height)| *cell = level(height));
    })
}

/// Lowers each corner to its lowest neighbour, but not under `floor`, until nothing changes. Water
/// spreads between all four corners of a tile, so diagonal neighbours count.
///
/// Sweeps go down and up in turn, and visit only the segments beside a change or an `unsettled` row.
/// The first and last rows stay as they are.
#[multiversion(targets = "simd")]
fn run_off(
    cells: &mut [u8],
    floor: &[u8],
    width: usize,
    unsettled: &mut dyn Iterator<Item = usize>,
) {
    let segments = width / SEGMENT;
    let height = cells.len() / width;
    let words = segments.div_ceil(64);
    // A bit for each segment, row by row.
    let mut stale = vec![0_u64; words * height];
    let mark = |stale: &mut [u64], y: usize, segment: usize| {
        (y.max(1) - 1..height.min(y + 2))
            .for_each(|y| stale[y * words + segment / 64] |= 1 << (segment % 64));
    };
    unsettled.for_each(|y| (0..segments).for_each(|segment| mark(&mut stale, y, segment)));
    let mut rows = 1..height - 1;
    let mut downwards = true;
    while !rows.is_empty() {
        let mut first = height;
        let mut last = 0;
        let mut y = if downwards { rows.start } else { rows.end - 1 };
        while rows.contains(&y) {
            for word in 0..words {
                let mut bits = std::mem::take(&mut stale[y * words + word]);
                while bits != 0 {
                    let segment = word * 64 + bits.trailing_zeros() as usize;
                    bits &= bits - 1;
                    let [left, any, right] =
                        lower_segment(cells, floor, y * width + segment * SEGMENT + 1, width);
                    if any {
                        let (from, to) = (
                            segment.saturating_sub(left.into()),
                            (segment + usize::from(right)).min(segments - 1),
                        );
                        (from..=to).for_each(|segment| mark(&mut stale, y, segment));
                        (first, last) = (first.min(y), last.max(y));
                        rows = rows.start.min(y - 1).max(1)..rows.end.max(y + 2).min(height - 1);
                    }
                }
            }
            y = if downwards { y + 1 } else { y - 1 };
        }
        (rows, downwards) = ((first - 1).max(1)..(last + 2).min(height - 1), !downwards);
    }
}

/// Returns whether the first corner changed, whether any did, and whether the last did.
#[inline(always)]
fn lower_segment(cells: &mut [u8], floor: &[u8], start: usize, width: usize) -> [bool; 3] {
    let floor = &floor[start..][..SEGMENT];
    if cells[start..][..SEGMENT] == *floor {
        return [false; 3];
    }
    let [back, own, front] = [
        &cells[start - width - 1..][..SEGMENT + 2],
        &cells[start - 1..][..SEGMENT + 2],
        &cells[start + width - 1..][..SEGMENT + 2],
    ];
    let mut lowered = [0; SEGMENT];
    for x in 0..SEGMENT {
        lowered[x] = lowest(back, x).min(lowest(own, x)).min(lowest(front, x)).max(floor[x]);
    }
    let changed =
        [own[1] != lowered[0], own[1..=SEGMENT] != lowered, own[SEGMENT] != lowered[SEGMENT - 1]];
    cells[start..][..SEGMENT].copy_from_slice(&lowered);
    changed
}

/// The lowest of three corners from `x` on. The page's build would not inline a closure.
#[inline(always)]
fn lowest(row: &[u8], x: usize) -> u8 {
    row[x].min(row[x + 1]).min(row[x + 2])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::basics::seed::Seed;
    use crate::generate::land::terrace::terrace;

    #[test]
    fn each_basin_fills_to_its_lowest_way_out() {
        for seed in 0..24 {
            let random = Seed::new(seed, "test");
            let sea = [0, 2][seed as usize % 2];
            let size = Size::new(2 + seed as usize * 7, 2 + seed as usize * 5 % 31);
            let heights = terrace(
                Grid::from_fn(size, |x, y| 1 + (random.at(x as i32 / 3, y as i32 / 3) % 12) as u8),
                true,
                0,
            );
            let mut expected =
                Grid::from_fn(
                    size,
                    |x, y| if heights.grid().row(y)[x] < sea { sea } else { u8::MAX },
                );
            loop {
                let before = expected.clone();
                for at in size.area().tiles() {
                    let lowest = at
                        .area()
                        .grown(1)
                        .tiles()
                        .map(|near| expected.get(near.x, near.y).unwrap_or(0))
                        .min();
                    expected[at] = lowest.unwrap().max(heights.grid()[at]).max(sea);
                }
                if before == expected {
                    break;
                }
            }
            assert_eq!(flood(heights.grid(), sea), expected, "seed {seed}");
        }
    }
}
