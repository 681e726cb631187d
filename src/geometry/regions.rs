//! The parts into which some cells of a grid fall, when only a shared side joins two.

use std::ops::Range;

use multiversion::multiversion;
use rayon::prelude::*;

use crate::geometry::grid::{Grid, bits};
use crate::geometry::place::Tile;

/// It works on the runs of cells in each row, which are far fewer than the cells.
pub(crate) struct Regions {
    /// Each row's runs, and the number of its first.
    rows: Vec<(Vec<Range<i32>>, usize)>,
    /// For each run, the first run of its region.
    roots: Vec<usize>,
}

impl Regions {
    pub fn new<T: Copy + Send + Sync>(grid: &Grid<T>, belongs: impl Fn(T) -> bool + Sync) -> Self {
        let mut rows: Vec<_> = grid.par_rows().map(|row| (runs_in(row, &belongs), 0)).collect();
        let mut count = 0;
        for (runs, first) in &mut rows {
            *first = count;
            count += runs.len();
        }
        let mut roots: Vec<_> = (0..count).collect();
        for [(back, back_first), (front, front_first)] in rows.array_windows() {
            let mut b = 0;
            let mut f = 0;
            while let Some((one, other)) = back.get(b).zip(front.get(f)) {
                if one.start < other.end && other.start < one.end {
                    let [a, b] = [back_first + b, front_first + f].map(|run| root(&mut roots, run));
                    roots[a.max(b)] = a.min(b);
                }
                if one.end < other.end { b += 1 } else { f += 1 }
            }
        }
        (0..count).for_each(|run| roots[run] = roots[roots[run]]);
        Self { rows, roots }
    }

    /// A number that only the cells of this one's region have.
    pub fn of(&self, cell: Tile) -> Option<usize> {
        let (runs, first) = self.rows.get(cell.y as usize)?;
        let place = runs.partition_point(|run| run.end <= cell.x);
        runs.get(place)?.contains(&cell.x).then(|| self.roots[first + place])
    }

    /// Each run of cells, row by row: its region, its first cell and its length.
    pub fn runs(&self) -> impl Iterator<Item = (usize, Tile, usize)> {
        let runs =
            (0..).zip(&self.rows).flat_map(|(y, (runs, _))| runs.iter().map(move |run| (y, run)));
        runs.zip(&self.roots).map(|((y, run), &root)| (root, Tile::new(run.start, y), run.len()))
    }

    /// The cell of `region` that is the fewest steps from `cell`.
    pub fn nearest(&self, region: usize, cell: Tile) -> Option<Tile> {
        let own = self.runs().filter(|run| run.0 == region);
        let cells = own.map(|(_, first, length)| {
            Tile::new(cell.x.clamp(first.x, first.x + length as i32 - 1), first.y)
        });
        cells.min_by_key(|other| other.steps_to(cell))
    }

    /// How many cells have each number.
    pub fn sizes(&self) -> Vec<usize> {
        let mut sizes = vec![0; self.roots.len()];
        self.runs().for_each(|(region, _, length)| sizes[region] += length);
        sizes
    }

    pub fn largest(&self) -> Option<usize> {
        self.sizes().into_iter().enumerate().max_by_key(|&(_, size)| size).map(|(region, _)| region)
    }
}

#[multiversion(targets = "simd")]
fn runs_in<T: Copy, F: Fn(T) -> bool>(row: &[T], belongs: &F) -> Vec<Range<i32>> {
    let mut ends = Vec::new();
    for (first, cells) in (0..).step_by(64).zip(row.chunks(64)) {
        let inside = bits(cells, belongs);
        let mut changes = inside ^ (inside << 1 | ends.len() as u64 & 1);
        while changes != 0 {
            ends.push(first + changes.trailing_zeros() as i32);
            changes &= changes - 1;
        }
    }
    ends.push(row.len() as i32);
    ends.as_chunks().0.iter().map(|&[start, end]| start..end).collect()
}

fn root(parents: &mut [usize], mut run: usize) -> usize {
    while parents[run] != run {
        parents[run] = parents[parents[run]];
        run = parents[run];
    }
    run
}
