//! The samples that are worked on together. They fit in the nearest cache.

use bytemuck::Zeroable;

use crate::geometry::grid::BAND;
use crate::geometry::place::Size;

/// The samples in a column, whose distances from a lattice point are measured from the first.
pub(super) const LANES: usize = 16;
pub(super) const COLUMNS: usize = 8;
pub(crate) const WIDTH: usize = COLUMNS * LANES;

#[derive(Clone, Copy, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Patch {
    pub rows: [[f32; WIDTH]; BAND],
    /// The place of its first sample in the grid.
    pub left: usize,
    pub top: usize,
    /// How much of it is wanted.
    pub columns: usize,
    pub height: usize,
}

impl Patch {
    /// The x of a column's first sample, in the grid.
    #[inline]
    pub fn column_start(&self, column: usize) -> f64 {
        f64::from((self.left + column * LANES) as i32)
    }

    #[inline]
    pub fn start(&mut self, left: usize, top: usize, size: Size) {
        *self = Self {
            left,
            top,
            columns: size.width.div_ceil(LANES),
            height: size.height,
            ..Self::zeroed()
        };
    }
}
