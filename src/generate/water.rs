//! Fills the sea, and every basin up to its outlet.

use crate::grid::Grid;
use crate::heights::Heights;
use crate::place::Size;

/// For each corner, the level of the water over it, or its own height where it is dry.
///
/// Water spreads between all four corners of a tile, so diagonal neighbours count. The flood rises
/// from the sea and the map's edge, level by level, taking whole runs of a row at a time.
pub(super) fn flood(heights: &Heights, sea_level: u8) -> Grid<u8> {
    let grid = heights.grid();
    let runs = Runs::new(grid, sea_level);
    let Size { width, height } = grid.size();
    let mut reached = vec![false; runs.list.len()];
    let mut waiting: Vec<Vec<u32>> = vec![Vec::new(); 256];
    for (index, run) in runs.list.iter().enumerate() {
        let on_edge = run.start == 0
            || usize::from(run.end) == width
            || run.y == 0
            || usize::from(run.y) == height - 1;
        if on_edge || run.height < sea_level {
            reached[index] = true;
            waiting[usize::from(run.height.max(sea_level))].push(index as u32);
        }
    }
    let mut surface = Grid::from_rows(grid.size(), |y, row| {
        row.iter_mut()
            .zip(grid.row(y))
            .for_each(|(surface, height)| *surface = sea_level.max(*height));
    });
    for level in sea_level..=u8::MAX {
        while let Some(index) = waiting[usize::from(level)].pop() {
            let run = &runs.list[index as usize];
            if (sea_level..level).contains(&run.height) {
                surface.row_mut(run.y.into())[run.start.into()..run.end.into()].fill(level);
            }
            runs.touching(index as usize, |next, height| {
                if !std::mem::replace(&mut reached[next], true) {
                    waiting[usize::from(height.max(level))].push(next as u32);
                }
            });
        }
    }
    surface
}

/// The surface level over each tile, or 0 where it is dry, from what [`flood`] gave.
pub(super) fn over_tiles(heights: &Heights, surface: &Grid<u8>) -> Grid<u8> {
    Grid::from_rows(heights.size(), |y, row| {
        for ((water, ground), surface) in
            row.iter_mut().zip(heights.tile_row(y)).zip(surface.quads(y))
        {
            let wet =
                |corner: usize| if surface[corner] > ground[corner] { surface[corner] } else { 0 };
            *water = wet(0).max(wet(1)).max(wet(2)).max(wet(3));
        }
    })
}

/// Raises the ground to the `surface` everywhere but under the sea, so that no basin is left.
pub(super) fn silt(heights: Heights, surface: &Grid<u8>, sea_level: u8) -> Heights {
    heights.reshape(|mut grid| {
        grid.update_rows(|y, row| {
            for (height, &surface) in row.iter_mut().zip(surface.row(y)) {
                *height = if *height < sea_level { *height } else { surface };
            }
        });
        grid
    })
}

/// Corners of one height, side by side in a row. All the sea counts as one height.
#[derive(Clone, Copy)]
struct Run {
    y: u16,
    start: u16,
    end: u16,
    height: u8,
    /// The first run that touches this one in the row before, and in the row after.
    first_touching: [u32; 2],
}

struct Runs {
    list: Vec<Run>,
    size: Size,
}

impl Runs {
    fn new(grid: &Grid<u8>, sea_level: u8) -> Self {
        let size = grid.size();
        let floor = sea_level.saturating_sub(1);
        let mut list: Vec<Run> = Vec::new();
        let mut starts = vec![0; size.width + 1];
        // The number of the run at each x, in this row and the one before.
        let (mut run_at, mut run_before) = (vec![0; size.width], vec![0; size.width]);
        let mut first_before = 0;
        for y in 0..size.height {
            let (row, first) = (grid.row(y), list.len());
            let mut count = 0;
            for (x, pair) in row.windows(2).enumerate() {
                starts[count + 1] = x as u16 + 1;
                count += usize::from(pair[0].max(floor) != pair[1].max(floor));
                run_at[x + 1] = count as u16;
            }
            starts[count + 1] = size.width as u16;
            let touched = |first: usize, run_at: &[u16], start: u16| {
                first as u32 + u32::from(run_at[usize::from(start.saturating_sub(1))])
            };
            list[first_before..]
                .iter_mut()
                .for_each(|run| run.first_touching[1] = touched(first, &run_at, run.start));
            list.extend(starts[..count + 2].windows(2).map(|ends| {
                let first_touching = [touched(first_before, &run_before, ends[0]); 2];
                Run {
                    y: y as u16,
                    start: ends[0],
                    end: ends[1],
                    height: row[usize::from(ends[0])],
                    first_touching,
                }
            }));
            std::mem::swap(&mut run_at, &mut run_before);
            first_before = first;
        }
        Self { list, size }
    }

    /// Calls `visit` with the number and height of each run that touches run `index`. It may add
    /// runs on the map's edge, which the flood has always reached.
    #[inline]
    fn touching(&self, index: usize, mut visit: impl FnMut(usize, u8)) {
        let run = self.list[index];
        for beside in [index.saturating_sub(1), (index + 1).min(self.list.len() - 1)] {
            visit(beside, self.list[beside].height);
        }
        let rows = [run.y > 0, usize::from(run.y) + 1 < self.size.height];
        let reach = (run.end + 1).min(self.size.width as u16);
        for (first, _) in run.first_touching.into_iter().zip(rows).filter(|&(_, exists)| exists) {
            for (next, other) in self.list.iter().enumerate().skip(first as usize) {
                visit(next, other.height);
                if other.end >= reach {
                    break;
                }
            }
        }
    }
}
