//! Corner heights that cannot leave a hole.

use std::collections::VecDeque;
use std::sync::Arc;

use rayon::prelude::*;

use crate::geometry::grid::Grid;
use crate::geometry::place::{Corner, Size, Tile};
use crate::geometry::slope::{Slope, height_between};
use crate::geometry::symmetry::Symmetry;
use crate::geometry::turn::Turn;

const NEIGHBOURS: [(i32, i32); 8] =
    [(0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1)];

/// The height of every corner. Corners joined by a tile's edge differ by at most one level, so
/// every tile has one of the 19 slopes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Heights {
    /// Shared until changed, so that an unedited map costs no copy.
    grid: Arc<Grid<u8>>,
    /// Whether diagonal neighbours may differ by two.
    steep: bool,
    /// Every change keeps it.
    symmetry: Symmetry,
}

impl Heights {
    /// Gives the grid back if it is not legal.
    pub(crate) fn new(grid: Grid<u8>, steep: bool) -> Result<Self, Grid<u8>> {
        let gap =
            |a: &[u8], b: &[u8]| a.iter().zip(b).fold(0, |gap, (a, b)| a.abs_diff(*b).max(gap));
        let legal = grid.par_rows().enumerate().all(|(y, row)| {
            let below = grid.row_near(y, 1);
            let diagonal = if steep { 0 } else { gap(row, &below[1..]).max(gap(&row[1..], below)) };
            gap(row, &row[1..]).max(gap(row, below)).max(diagonal) <= 1
        });
        if legal {
            Ok(Self { grid: Arc::new(grid), steep, symmetry: Symmetry::None })
        } else {
            Err(grid)
        }
    }

    /// Applies a change that is known to keep a legal surface legal, and a symmetric one symmetric.
    pub(crate) fn reshape(self, change: impl FnOnce(Grid<u8>) -> Grid<u8>) -> Self {
        let legal = Self::new(change(Arc::unwrap_or_clone(self.grid)), self.steep);
        Self {
            symmetry: self.symmetry,
            ..legal.expect("the change keeps neighbours within a level")
        }
    }

    /// Lowers each corner to the lowest of its images, which is legal too.
    pub(crate) fn with_symmetry(self, symmetry: Symmetry) -> Self {
        Self { grid: Arc::new(symmetry.least(Arc::unwrap_or_clone(self.grid))), symmetry, ..self }
    }

    pub(crate) fn symmetry(&self) -> Symmetry {
        self.symmetry
    }

    /// A tile and its images.
    #[inline]
    pub(crate) fn images(&self, tile: Tile) -> impl Iterator<Item = Tile> + Clone + use<> {
        self.symmetry.images(self.size(), tile)
    }

    /// The one of a tile's images that stands for them all.
    #[inline]
    pub(crate) fn original(&self, tile: Tile) -> Tile {
        self.symmetry.original(self.size(), tile)
    }

    /// Whether a tile is an image of itself. No river runs on one, since it would have to fork.
    #[inline]
    pub(crate) fn is_on_axis(&self, tile: Tile) -> bool {
        self.symmetry.is_on_axis(self.size(), tile)
    }

    /// The heights, one more a side than there are tiles.
    pub fn grid(&self) -> &Grid<u8> {
        &self.grid
    }

    /// The size in tiles.
    pub fn size(&self) -> Size {
        Size::new(self.grid.size().width - 1, self.grid.size().height - 1)
    }

    /// A tile's level, which is its lowest corner, and its slope.
    #[inline]
    pub fn tile(&self, tile: Tile) -> (u8, Slope) {
        Slope::of(self.grid.around(tile))
    }

    /// The N, E, S and W heights of each tile in row `y`.
    #[inline]
    pub(crate) fn tile_row(&self, y: usize) -> impl Iterator<Item = [u8; 4]> {
        self.grid.quads(y)
    }

    /// The least and the greatest height.
    pub fn range(&self) -> [u8; 2] {
        self.grid.range()
    }

    /// The height of the drawn ground, in levels, at a point given in tiles. Points outside the
    /// map take the nearest edge's.
    pub fn at(&self, x: f32, y: f32) -> f32 {
        let split = |t: f32, tiles: usize| {
            let whole = (t as i32).clamp(0, tiles as i32 - 1);
            (whole, (t - whole as f32).clamp(0.0, 1.0))
        };
        let (x, u) = split(x, self.size().width);
        let (y, v) = split(y, self.size().height);
        let corners = self.grid.around(Tile::new(x, y));
        let level = corners.into_iter().fold(u8::MAX, u8::min);
        f32::from(level) + height_between(corners.map(|height| height - level), u, v)
    }

    /// Sets each corner and its images to its height and pushes its neighbours as far as they must go, calling
    /// `moved` with each corner that moves and its height before. Of two pins that cannot both hold, the lower wins.
    pub(crate) fn pin(&mut self, pins: &[(Corner, u8)], mut moved: impl FnMut(Corner, u8)) {
        if pins.is_empty() {
            return;
        }
        let neighbours = self.neighbours();
        let size = self.size();
        let grid = Arc::make_mut(&mut self.grid);
        let mut front = VecDeque::new();
        for way in [1, -1] {
            let mut push = |corner: Corner, height: i32, front: &mut VecDeque<_>| {
                if grid
                    .get(corner.0, corner.1)
                    .is_some_and(|now| (height - i32::from(now)) * way > 0)
                {
                    moved(corner, grid[corner]);
                    grid[corner] = height as u8;
                    front.push_back((corner, height));
                }
            };
            for motion in self.symmetry.motions() {
                pins.iter().for_each(|&(corner, height)| {
                    push(motion.corner(size, corner), height.into(), &mut front)
                });
            }
            while let Some((Corner(x, y), height)) = front.pop_front() {
                for (dx, dy) in neighbours {
                    push(Corner(x + dx, y + dy), height - way, &mut front);
                }
            }
        }
    }

    /// Sets corners as they come. It is only for taking back, or making again, all the moves of a
    /// [`pin`](Self::pin).
    pub(crate) fn replay(&mut self, moves: impl Iterator<Item = (Corner, u8)>) {
        let mut moves = moves.peekable();
        if moves.peek().is_some() {
            let grid = Arc::make_mut(&mut self.grid);
            moves.for_each(|(corner, height)| grid[corner] = height);
        }
    }

    /// Whether a tile may span two levels.
    pub(crate) fn allows_steep(&self) -> bool {
        self.steep
    }

    /// The steps to the corners that must stay within a level of any one.
    pub(crate) fn neighbours(&self) -> &'static [(i32, i32)] {
        &NEIGHBOURS[..if self.steep { 4 } else { 8 }]
    }

    /// Gives `corners` the heights that they have in `source`.
    pub(crate) fn restore(&mut self, source: &Self, corners: Vec<Corner>) {
        let pins: Vec<_> =
            corners.into_iter().map(|corner| (corner, source.grid[corner])).collect();
        self.pin(&pins, |_, _| ());
    }

    pub(crate) fn turned(&self) -> Self {
        Self {
            grid: Arc::new(self.grid.turned(|height| height)),
            steep: self.steep,
            symmetry: Symmetry::None,
        }
    }

    /// Copies the corners of `tiles`, which hold every change of `source`, into this turned copy.
    pub(crate) fn follow(&mut self, source: &Self, turn: Turn, tiles: &[Tile]) {
        let grid = Arc::make_mut(&mut self.grid);
        for corner in tiles.iter().flat_map(|tile| tile.corners()) {
            grid[turn.corner(source.size(), corner)] = source.grid[corner];
        }
    }
}
