//! Chooses the basins that hold lakes, and digs their beds.
//!
//! Every basin first silts up to its outlet, and rivers are laid across the flat that this leaves.
//! Digging only inside that flat cannot break a rim, so a lake has the size that was planned, and
//! the river that it drowns is its outflow.

use multiversion::multiversion;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use crate::basics::seed::Seed;
use crate::generate::land::drainage::{Drainage, SPACING};
use crate::generate::land::relief::Field;
use crate::geometry::grid::Grid;
use crate::geometry::heights::Heights;
use crate::geometry::place::{Corner, Size, Tile};
use crate::geometry::regions::Regions;
use crate::geometry::symmetry::Symmetry;
use crate::model::recipe::Recipe;

/// Corners of a row that are passed over together if no lake is among them.
const RUN: usize = 64;
/// A basin of fewer nodes is not worth a lake.
const SMALLEST: usize = 4;

pub(crate) struct Lakes {
    /// For the square from each node to the next, the field value under which it is lake.
    shores: Grid<u16>,
    /// The lowest node of each lake.
    pub deeps: Vec<usize>,
    symmetry: Symmetry,
}

impl Lakes {
    /// Picks basins in random order until they cover `share` of the map.
    pub fn choose(drainage: &Drainage, share: f64, recipe: &Recipe) -> Self {
        let heights = drainage.heights.cells();
        let size = drainage.heights.size();
        let seed = Seed::new(recipe.seed, "lakes");
        let symmetry = recipe.settings.land.symmetry;
        let mut basins = basins(drainage);
        // The images of a lake are dug with it.
        let is_original = |&node: &usize| {
            let tile = drainage.tile(node);
            symmetry.original(recipe.size, tile) == tile
        };
        basins.iter_mut().for_each(|basin| basin.retain(is_original));
        basins.retain(|basin| basin.len() >= SMALLEST);
        basins.sort_by_key(|basin| seed.at(basin[0] as i32, 0));
        let mut room = (share * size.count() as f64) as usize / symmetry.order();
        let mut lakes = Self { shores: Grid::zeroed(size), deeps: Vec::new(), symmetry };
        for mut basin in basins {
            let wet = (basin.len() - 1).min(room);
            if wet < SMALLEST - 1 {
                break;
            }
            room -= wet;
            basin.sort_by_key(|&node| heights[node]);
            for &node in &basin[..wet] {
                // A basin's nodes are never on the edge, so all four squares around them exist.
                for square in [node, node - 1, node - size.width, node - size.width - 1] {
                    lakes.shores.cells_mut()[square] = heights[basin[wet]];
                }
            }
            lakes.deeps.push(basin[0]);
        }
        lakes
    }

    pub fn covers(&self, field: &Field, corner: Corner) -> bool {
        let shore = |at: Tile| self.shores.row(at.y as usize / SPACING)[at.x as usize / SPACING];
        self.symmetry.images(field.size(), corner.tile()).any(|at| field[at] < shore(at))
    }

    /// Lowers the beds by a level, and by another away from the shore. On a map with `rivers`, only
    /// beds that one crosses are dug.
    pub fn dig(
        &self,
        heights: Heights,
        field: &Field,
        sea_level: u8,
        rivers: Option<&[Tile]>,
    ) -> Heights {
        let mut bed = Grid::from_rows(field.size(), |y, row| {
            let runs = row.chunks_mut(RUN);
            let shores = self.shores.row(y / SPACING).chunks(RUN / SPACING);
            for (left, (run, shores)) in (0..).step_by(RUN).zip(runs.zip(shores)) {
                if shores.iter().fold(0, |any, shore| any | shore) > 0 {
                    for (x, (flag, &value)) in run.iter_mut().zip(&field.row(y)[left..]).enumerate()
                    {
                        *flag = u8::from(value < shores[x / SPACING]);
                    }
                }
            }
            keep_level(row, heights.grid(), sea_level, y);
        });
        if let Some(rivers) = rivers {
            keep_crossed(&mut bed, rivers);
        }
        let inner = |bed: &Grid<u8>| {
            Grid::from_rows(bed.size(), |y, row| {
                row.copy_from_slice(bed.row(y));
                keep_level(row, bed, 0, y);
            })
        };
        let deep = inner(&inner(&bed));
        heights.reshape(|mut grid| {
            grid.update_rows(|y, row| {
                for (height, (bed, deep)) in row.iter_mut().zip(bed.row(y).iter().zip(deep.row(y)))
                {
                    *height = sea_level.max(*height).saturating_sub(bed + deep).min(*height);
                }
            });
            self.symmetry.least(grid)
        })
    }
}

/// Clears each patch of flags that has no corner on one of `rivers`.
fn keep_crossed(flags: &mut Grid<u8>, rivers: &[Tile]) {
    let patches = Regions::new(flags, |flag| flag > 0);
    let corners =
        rivers.par_iter().flat_map_iter(|tile| tile.corners()).filter(|&at| flags[at] > 0);
    let crossed: FxHashSet<_> = corners
        .filter_map(|corner| patches.of(corner.tile()))
        .collect::<Vec<_>>()
        .into_iter()
        .collect();
    let width = flags.size().width;
    for (_, first, length) in patches.runs().filter(|(patch, ..)| !crossed.contains(patch)) {
        flags.cells_mut()[first.y as usize * width + first.x as usize..][..length].fill(0);
    }
}

/// Clears each flag in row `y` whose corner lies on the edge or differs from a neighbour in `grid`,
/// where values under `least` count as that.
#[multiversion(targets = "simd")]
fn keep_level(flags: &mut [u8], grid: &Grid<u8>, least: u8, y: usize) {
    let Size { width, height } = grid.size();
    let inner = width - 2;
    let own = &grid.row(y)[1..][..inner];
    for dy in -1..=1 {
        let row = grid.row_near(y, dy);
        let [left, middle, right] = [&row[..inner], &row[1..][..inner], &row[2..][..inner]];
        for (x, flag) in flags[1..][..inner].iter_mut().enumerate() {
            let lowest = left[x].min(middle[x]).min(right[x]).max(least);
            let highest = left[x].max(middle[x]).max(right[x]).max(least);
            *flag &= u8::from((lowest == highest) & (lowest == own[x].max(least)));
        }
    }
    (flags[0], flags[width - 1]) = (0, 0);
    if y == 0 || y == height - 1 {
        flags.fill(0);
    }
}

/// The nodes of each hollow that lie under its outlet.
fn basins(drainage: &Drainage) -> Vec<Vec<usize>> {
    let heights = drainage.heights.cells();
    let mut spill = heights.to_vec();
    let mut basin_of: Vec<Option<u32>> = vec![None; heights.len()];
    let mut basins: Vec<Vec<usize>> = Vec::new();
    for (node, below) in drainage.upstream() {
        if heights[node] < spill[below] {
            spill[node] = spill[below];
            let basin = basin_of[below].unwrap_or_else(|| {
                basins.push(Vec::new());
                basins.len() as u32 - 1
            });
            // The outlet takes the number too, so that all the branches from it are one basin.
            (basin_of[node], basin_of[below]) = (Some(basin), Some(basin));
            basins[basin as usize].push(node);
        }
    }
    basins
}
