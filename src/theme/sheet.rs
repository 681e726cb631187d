//! Slopes that an artist drew, each cut to its exact outline.

use crate::colour::Pixel;
use crate::grid::Grid;
use crate::place::{Side, Tile};
use crate::projection::Projection;
use crate::slope::Slope;

/// A pixel with less alpha is a soft edge whose colour cannot be trusted.
pub(super) const SOLID: u8 = 128;

#[derive(Clone)]
pub(crate) struct Sheet {
    pub projection: Projection,
    /// The variants of each slope, by [`Slope::index`], as whole sprites that are opaque everywhere.
    /// The flat slope has at least one.
    pub slopes: Vec<Vec<Grid<Pixel>>>,
}

/// A whole sprite from what `drawn` gives for each of its pixels.
///
/// Solid pixels inside the outline stay as drawn. All others take the colour of the nearest of
/// those, so soft edges and block sides show nowhere. `None` if under half the outline is drawn.
pub(super) fn cut(
    projection: Projection,
    slope: Slope,
    drawn: impl Fn(Tile) -> Option<Pixel>,
) -> Option<Grid<Pixel>> {
    let mut sprite: Grid<Pixel> = Grid::zeroed(projection.cell());
    let mut filled = Vec::new();
    for (at, _, _) in projection.pixels(slope) {
        if let Some([r, g, b, SOLID..=255]) = drawn(at) {
            sprite[at] = [r, g, b, 255];
            filled.push(at);
        }
    }
    if filled.len() * 2 < projection.pixels(slope).count() {
        return None;
    }
    let mut next = 0;
    while let Some(&from) = filled.get(next) {
        next += 1;
        for to in Side::ALL.map(|side| from.across(side)) {
            if sprite.get(to.x, to.y).is_some_and(|pixel| pixel[3] == 0) {
                sprite[to] = sprite[from];
                filled.push(to);
            }
        }
    }
    Some(sprite)
}
