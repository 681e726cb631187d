//! Chooses the basins that hold lakes, and digs their beds.
//!
//! Every basin first silts up to its outlet, and rivers are laid across the flat that this leaves.
//! Digging only inside that flat cannot break a rim, so a lake has the size that was planned, and
//! the river that it drowns is its outflow.

use crate::basics::seed::Seed;
use crate::generate::land::drainage::{Drainage, SPACING};
use crate::generate::land::relief::Field;
use crate::geometry::grid::{Grid, with_neighbours};
use crate::geometry::heights::Heights;
use crate::geometry::place::{Corner, Size, Tile};
use crate::geometry::symmetry::Symmetry;
use crate::model::recipe::Recipe;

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
        let (heights, size) = (drainage.heights.cells(), drainage.heights.size());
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
        let surface = &Grid::from_rows(field.size(), |y, row| {
            row.iter_mut()
                .zip(heights.grid().row(y))
                .for_each(|(surface, &height)| *surface = sea_level.max(height));
        });
        let mut bed = Grid::from_rows(field.size(), |y, row| {
            let squares = row
                .chunks_mut(SPACING)
                .zip(field.row(y).chunks(SPACING))
                .zip(self.shores.row(y / SPACING));
            for ((cells, values), &shore) in squares.filter(|&(_, &shore)| shore > 0) {
                cells
                    .iter_mut()
                    .zip(values)
                    .for_each(|(cell, &value)| *cell = u8::from(value < shore));
            }
            keep_level(row, surface, y);
        });
        rivers.into_iter().for_each(|rivers| keep_crossed(&mut bed, rivers));
        let inner = |bed: &Grid<u8>| {
            Grid::from_rows(bed.size(), |y, row| {
                row.copy_from_slice(bed.row(y));
                keep_level(row, bed, y);
            })
        };
        let deep = inner(&inner(&bed));
        heights.reshape(|mut grid| {
            grid.update_rows(|y, row| {
                let floors = bed.row(y).iter().zip(deep.row(y)).zip(surface.row(y));
                for (height, ((bed, deep), surface)) in row.iter_mut().zip(floors) {
                    *height = surface.saturating_sub(bed + deep).min(*height);
                }
            });
            self.symmetry.least(grid)
        })
    }
}

/// Clears each patch of flags that has no corner on one of `rivers`.
fn keep_crossed(flags: &mut Grid<u8>, rivers: &[Tile]) {
    const CROSSED: u8 = 2;
    let mut frontier = Vec::new();
    for tile in rivers {
        frontier.extend(tile.corners());
        // No flag lies on the edge, so a flag's neighbours all exist.
        while let Some(corner @ Corner(x, y)) = frontier.pop() {
            if flags[corner] == 1 {
                flags[corner] = CROSSED;
                frontier.extend([
                    Corner(x, y - 1),
                    Corner(x, y + 1),
                    Corner(x - 1, y),
                    Corner(x + 1, y),
                ]);
            }
        }
    }
    flags.update_rows(|_, row| row.iter_mut().for_each(|flag| *flag = u8::from(*flag == CROSSED)));
}

/// Clears each flag in row `y` whose corner lies on the edge or differs from a neighbour in `grid`.
fn keep_level(flags: &mut [u8], grid: &Grid<u8>, y: usize) {
    let Size { width, height } = grid.size();
    for dy in -1..=1 {
        let row = grid.row_near(y, dy);
        with_neighbours(row, flags, |flag, [a, b, c]| *flag &= u8::from((a == b) & (b == c)));
        flags
            .iter_mut()
            .zip(row)
            .zip(grid.row(y))
            .for_each(|((flag, a), b)| *flag &= u8::from(a == b));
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
