//! The parts into which some cells of a grid fall, when only a shared side joins two.

use std::ops::Range;

use rayon::prelude::*;

use crate::geometry::grid::Grid;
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
        let runs_in = |row: &[T]| {
            let mut runs = Vec::new();
            let mut x = 0;
            while let Some(start) =
                row[x..].iter().position(|&cell| belongs(cell)).map(|gap| x + gap)
            {
                x = start + row[start..].iter().take_while(|&&cell| belongs(cell)).count();
                runs.push(start as i32..x as i32);
            }
            (runs, 0)
        };
        let mut rows: Vec<_> = grid.par_rows().map(runs_in).collect();
        let mut count = 0;
        for (runs, first) in &mut rows {
            *first = count;
            count += runs.len();
        }
        let mut roots: Vec<_> = (0..count).collect();
        for [(back, back_first), (front, front_first)] in rows.array_windows() {
            let (mut b, mut f) = (0, 0);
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

    /// The cell of `region` that is the fewest steps from `cell`.
    pub fn nearest(&self, region: usize, cell: Tile) -> Option<Tile> {
        let cells = (0..).zip(&self.rows).flat_map(|(y, (runs, first))| {
            let own =
                runs.iter().zip(&self.roots[*first..]).filter(move |&(_, &root)| root == region);
            own.map(move |(run, _)| Tile::new(cell.x.clamp(run.start, run.end - 1), y))
        });
        cells.min_by_key(|other| other.steps_to(cell))
    }

    pub fn largest(&self) -> Option<usize> {
        let mut sizes = vec![0; self.roots.len()];
        for (run, &root) in self.rows.iter().flat_map(|(runs, _)| runs).zip(&self.roots) {
            sizes[root] += run.len();
        }
        (0..sizes.len()).max_by_key(|&root| sizes[root])
    }
}

fn root(parents: &mut [usize], mut run: usize) -> usize {
    while parents[run] != run {
        parents[run] = parents[parents[run]];
        run = parents[run];
    }
    run
}
