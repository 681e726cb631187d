//! The ways in which a map can be its own image.
//!
//! A place is a cell of a grid, so the same code serves tiles and corners.

use bytemuck::Zeroable;
use serde::Serialize;

use crate::basics::math::smoothstep;
use crate::geometry::grid::Grid;
use crate::geometry::place::{Corner, Side, Size, Tile};

/// How a map of W by H tiles repeats itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Symmetry {
    /// It does not.
    None,
    /// From x to W - x.
    Mirror,
    /// That, and from y to H - y.
    Mirror4,
    /// By half a turn.
    Turn2,
    /// By a quarter turn. The map must be square.
    Turn4,
}

/// Takes a map to itself: along x it is mirrored or not, and then it is turned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Motion {
    pub mirrored: bool,
    pub quarters: u8,
}

impl Motion {
    const STILL: Self = Self::turn(0);

    pub const fn turn(quarters: u8) -> Self {
        Self { mirrored: false, quarters }
    }

    const fn mirror(quarters: u8) -> Self {
        Self { mirrored: true, quarters }
    }

    pub const fn back(self) -> Self {
        if self.mirrored { self } else { Self::turn((4 - self.quarters) % 4) }
    }

    /// Where it takes a cell of a grid of `size`.
    #[inline]
    pub fn cell(self, size: Size, Tile { x, y }: Tile) -> Tile {
        let last_x = size.width as i32 - 1;
        let last_y = size.height as i32 - 1;
        let x = if self.mirrored { last_x - x } else { x };
        match self.quarters {
            0 => Tile::new(x, y),
            1 => Tile::new(last_y - y, x),
            2 => Tile::new(last_x - x, last_y - y),
            _ => Tile::new(y, last_x - x),
        }
    }

    /// `size` is that of the map, in tiles.
    #[inline]
    pub fn corner(self, size: Size, corner: Corner) -> Corner {
        self.cell(size.corners(), corner.tile()).corner()
    }

    pub fn side(self, side: Side) -> Side {
        let is_swapped = self.mirrored && side.step().0 != 0;
        side.turned(usize::from(self.quarters) + 2 * usize::from(is_swapped))
    }

    /// The same for a set of [`Side::bit`]s.
    pub fn sides(self, bits: u8) -> u8 {
        Side::ALL
            .into_iter()
            .filter(|side| bits & side.bit() != 0)
            .map(|side| self.side(side).bit())
            .sum()
    }

    /// Calls `take` with each of `row`, and the value of `grid` where it takes that cell of row `y`.
    #[inline(always)]
    fn read_row<T: Copy + Send + Sync, U>(
        self,
        grid: &Grid<T>,
        y: usize,
        row: &mut [U],
        take: impl Fn(&mut U, T),
    ) {
        let [first, second] = [0, 1].map(|x| self.cell(grid.size(), Tile::new(x, y as i32)));
        let images = grid.row(first.y as usize).iter();
        match second.x - first.x {
            1 => row.iter_mut().zip(images).for_each(|(own, &image)| take(own, image)),
            -1 => row.iter_mut().zip(images.rev()).for_each(|(own, &image)| take(own, image)),
            _ => (0..).zip(row).for_each(|(x, own)| {
                take(own, grid[Tile::new(first.x, first.y + (second.y - first.y) * x)])
            }),
        }
    }
}

impl Symmetry {
    pub(crate) const ALL: [Self; 5] =
        [Self::None, Self::Mirror, Self::Mirror4, Self::Turn2, Self::Turn4];
    pub(crate) const NAMES: [&str; 5] = ["none", "mirror", "mirror4", "turn2", "turn4"];

    /// The first moves nothing, and the second gives the image that lies furthest away.
    pub(crate) const fn motions(self) -> &'static [Motion] {
        const STILL: Motion = Motion::STILL;
        const HALF_TURN: Motion = Motion::turn(2);
        match self {
            Self::None => &[STILL],
            Self::Mirror => const { &[STILL, Motion::mirror(0)] },
            Self::Mirror4 => const { &[STILL, HALF_TURN, Motion::mirror(0), Motion::mirror(2)] },
            Self::Turn2 => &[STILL, HALF_TURN],
            Self::Turn4 => const { &[STILL, HALF_TURN, Motion::turn(1), Motion::turn(3)] },
        }
    }

    /// How many times the map repeats.
    pub(crate) const fn order(self) -> usize {
        self.motions().len()
    }

    /// A cell and its images, one for each motion.
    #[inline]
    pub(crate) fn images(self, size: Size, cell: Tile) -> impl Iterator<Item = Tile> + Clone {
        self.motions().iter().map(move |motion| motion.cell(size, cell))
    }

    /// The first of a cell's images, row by row, which stands for them all.
    #[inline]
    pub(crate) fn original(self, size: Size, cell: Tile) -> Tile {
        self.images(size, cell).min_by_key(|image| (image.y, image.x)).unwrap_or(cell)
    }

    /// How many rows from the top hold any [`original`](Self::original).
    pub(crate) fn original_rows(self, size: Size) -> usize {
        if matches!(self, Self::None | Self::Mirror) {
            size.height
        } else {
            size.height.div_ceil(2)
        }
    }

    /// Whether a cell is an image of itself.
    #[inline]
    pub(crate) fn is_on_axis(self, size: Size, cell: Tile) -> bool {
        self.images(size, cell).skip(1).any(|image| image == cell)
    }

    /// The motion that takes one cell to the other, if any does.
    #[inline]
    pub(crate) fn between(self, size: Size, from: Tile, to: Tile) -> Option<Motion> {
        self.motions().iter().copied().find(|motion| motion.cell(size, from) == to)
    }

    /// Reflects a cell to the near side of each mirror, and keeps it `margin` cells from there.
    pub(crate) fn fold(self, size: Size, Tile { x, y }: Tile, margin: i32) -> Tile {
        let fold = |at: i32, cells: usize| {
            at.min(cells as i32 - 1 - at).min((cells as i32 / 2 - 1 - margin).max(0))
        };
        match self {
            Self::Mirror => Tile::new(fold(x, size.width), y),
            Self::Mirror4 => Tile::new(fold(x, size.width), fold(y, size.height)),
            _ => Tile::new(x, y),
        }
    }

    /// Gives each cell the value of its original, passed through `moved`.
    pub(crate) fn copy<T: Copy + Send + Sync + Zeroable>(
        self,
        grid: Grid<T>,
        moved: impl Fn(T, Motion) -> T + Sync,
    ) -> Grid<T> {
        /// Cells that are taken together if those at both ends have the same motion.
        const RUN: usize = 32;
        let size = grid.size();
        self.settle(grid, |grid, y, row| {
            let cell = |x: usize| Tile::new(x as i32, y as i32);
            let to_original = |x: usize| {
                self.between(size, cell(x), self.original(size, cell(x))).unwrap_or(Motion::STILL)
            };
            for (first, run) in (0..).step_by(RUN).zip(row.chunks_mut(RUN)) {
                let shared = Some(to_original(first))
                    .filter(|&motion| motion == to_original(first + run.len() - 1));
                if shared == Some(Motion::STILL) {
                    run.copy_from_slice(&grid.row(y)[first..][..run.len()]);
                    continue;
                }
                for (x, value) in (first..).zip(run) {
                    let motion = shared.unwrap_or_else(|| to_original(x));
                    *value = moved(grid[motion.cell(size, cell(x))], motion.back());
                }
            }
        })
    }

    /// Gives each cell the least value of its images.
    pub(crate) fn least(self, grid: Grid<u8>) -> Grid<u8> {
        self.settle(grid, |grid, y, row| {
            row.copy_from_slice(grid.row(y));
            for motion in &self.motions()[1..] {
                motion.read_row(grid, y, row, |cell, image| *cell = image.min(*cell));
            }
        })
    }

    /// Repeats the top left half or quarter, which fades into its images within `fade` cells of the
    /// middle. A mirror then leaves no crease, and a turn no seam.
    pub(crate) fn blend<T>(
        self,
        grid: Grid<T>,
        fade: f32,
        narrow: impl Fn(u32) -> T + Sync,
    ) -> Grid<T>
    where
        T: Copy + Send + Sync + Zeroable + Into<u32>,
    {
        if self == Self::None {
            return grid;
        }
        let size = grid.size();
        let along_x = weights(size.width, (self != Self::Turn2).then_some(fade));
        let along_y = weights(size.height, (self != Self::Mirror).then_some(fade));
        let weight = |at: Tile| along_x[at.x as usize] * along_y[at.y as usize];
        Grid::from_rows(
            size,
            #[inline(always)]
            |y, row| {
                // Whole numbers give the same sum in any order.
                let mut sums = vec![WHOLE * WHOLE / 2; row.len()];
                for motion in self.motions() {
                    let image = |x: usize| motion.cell(size, Tile::new(x as i32, y as i32));
                    match [0, row.len() - 1].map(|x| weight(image(x))) {
                        [0, 0] => (),
                        [first, last] if first == last => {
                            motion.read_row(&grid, y, &mut sums, |sum, value| {
                                *sum += first * value.into()
                            })
                        }
                        _ => sums
                            .iter_mut()
                            .enumerate()
                            .for_each(|(x, sum)| *sum += weight(image(x)) * grid[image(x)].into()),
                    }
                }
                row.iter_mut()
                    .zip(sums)
                    .for_each(|(cell, sum)| *cell = narrow(sum / (WHOLE * WHOLE)));
            },
        )
    }

    /// Replaces each row by what `row` makes of the grid, which must not depend on whether other
    /// rows have been replaced. So it needs no second grid.
    fn settle<T: Copy + Send + Sync + Zeroable>(
        self,
        mut grid: Grid<T>,
        row: impl Fn(&Grid<T>, usize, &mut [T]) + Sync,
    ) -> Grid<T> {
        const ROWS: usize = 256;
        let Size { width, height } = grid.size();
        for top in (0..height).step_by(ROWS).filter(|_| self != Self::None) {
            let rows = Grid::from_rows(Size::new(width, ROWS.min(height - top)), |y, cells| {
                row(&grid, top + y, cells)
            });
            grid.cells_mut()[top * width..][..rows.cells().len()].copy_from_slice(rows.cells());
        }
        grid
    }
}

/// What the weights of a cell and its opposite add up to.
const WHOLE: u32 = 128;

/// The weight of each cell along one axis, which is whole throughout if there is no `fade`.
fn weights(cells: usize, fade: Option<f32>) -> Vec<u32> {
    let Some(fade) = fade else { return vec![WHOLE; cells] };
    let middle = (cells - 1) as f32 / 2.0;
    let near =
        |at: usize| (WHOLE as f32 * smoothstep(-fade, fade, middle - at as f32)).round() as u32;
    (0..cells)
        .map(|at| if at as f32 <= middle { near(at) } else { WHOLE - near(cells - 1 - at) })
        .collect()
}
