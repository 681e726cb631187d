//! A shape that has been told to be a slope.

use super::face::Face;
use crate::geometry::slope::Slope;

#[derive(Clone)]
pub(super) struct Sprite {
    /// Its place among the shapes.
    pub shape: usize,
    pub slope: Slope,
    /// Where its top left goes in the slope's own sprite.
    pub offset: (i32, i32),
    /// How far it is from the slope's outline, in square pixels.
    pub miss: f32,
    pub has_sides: bool,
    /// False for a flat block whose front edges do not show.
    pub is_sure: bool,
    pub face: Face,
}
