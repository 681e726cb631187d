//! Quarter turns of a map, and where they take its places.

use bytemuck::Zeroable;
use rayon::prelude::*;

use crate::geometry::grid::Grid;
use crate::geometry::place::{Corner, Size, Tile};
use crate::geometry::symmetry::Motion;

/// Quarter turns, clockwise on screen. Each takes the point (x, y) to (height - y, x).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Turn(u8);

impl Turn {
    pub const fn new(quarters: u8) -> Self {
        Self(quarters % 4)
    }

    pub const fn quarters(self) -> u8 {
        self.0
    }

    /// Passes `value` through `quarter_turn` once for each quarter.
    pub fn repeat<T>(self, value: T, quarter_turn: impl Fn(T) -> T) -> T {
        (0..self.quarters()).fold(value, |value, _| quarter_turn(value))
    }

    /// Where a point of a map of `size` lies once the map is turned.
    pub fn point(self, size: Size, (x, y): (f32, f32)) -> (f32, f32) {
        let width = size.width as f32;
        let height = size.height as f32;
        match self.0 {
            0 => (x, y),
            1 => (height - y, x),
            2 => (width - x, height - y),
            _ => (y, width - x),
        }
    }

    pub fn corner(self, size: Size, corner: Corner) -> Corner {
        Motion::turn(self.0).corner(size, corner)
    }

    pub fn tile(self, size: Size, tile: Tile) -> Tile {
        Motion::turn(self.0).cell(size, tile)
    }
}

/// What only a turned view needs.
#[cfg(feature = "cli")]
impl Turn {
    pub const fn then(self, other: Self) -> Self {
        Self::new(self.0 + other.0)
    }

    pub const fn back(self) -> Self {
        Self::new(4 - self.0)
    }

    pub fn slope(self, slope: crate::Slope) -> crate::Slope {
        let mut rise = slope.rise();
        rise.rotate_right(self.0.into());
        crate::Slope::of(rise).1
    }
}

impl<T: Copy + Send + Sync + Zeroable> Grid<T> {
    /// One quarter turn, with each value passed through `turn`.
    pub(crate) fn turned(&self, turn: impl Fn(T) -> T + Sync) -> Self {
        let Size { width, height } = self.size();
        let mut turned = Self::zeroed(Size::new(height, width));
        turned.bands_mut().for_each(|(top, band)| {
            for x in 0..height {
                let column = band[x..].iter_mut().step_by(height);
                for (to, &from) in column.zip(&self.row(height - 1 - x)[top..]) {
                    *to = turn(from);
                }
            }
        });
        turned
    }
}
