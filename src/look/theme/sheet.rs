//! Slopes that an artist drew, each cut to its exact outline.

use std::ops::Range;

use crate::basics::colour::Pixel;
use crate::geometry::grid::Grid;
use crate::geometry::place::{Side, Tile};
use crate::geometry::slope::Slope;
use crate::look::projection::Projection;

/// A pixel with less alpha is a soft edge whose colour cannot be trusted.
pub(super) const SOLID: u8 = 128;

#[derive(Clone)]
pub(crate) struct Sheet {
    pub projection: Projection,
    /// The variants of each slope, by [`Slope::index`], as whole sprites that are opaque everywhere.
    /// The flat slope has at least one.
    pub slopes: Vec<Vec<Grid<Pixel>>>,
}

impl Sheet {
    /// How much brighter the artist made a face for each level that it climbs along u, and along v,
    /// by least squares. `None` if the drawn slopes are too few to tell.
    pub fn sun(&self) -> Option<[f32; 2]> {
        let brightness = |slope: Slope| {
            let sprite = self.slopes[slope.index()].first();
            let pixels = self
                .projection
                .pixels(slope)
                .filter_map(move |(at, u, v)| Some((sprite?[at], u, v)));
            pixels.map(move |([r, g, b, _], u, v)| {
                (f32::from(r) + f32::from(g) + f32::from(b), slope.face(u, v))
            })
        };
        let flat = brightness(Slope::FLAT).map(|pixel| pixel.0).sum::<f32>()
            / brightness(Slope::FLAT).count() as f32;
        let [mut uu, mut uv, mut vv, mut u_light, mut v_light] = [0.0; 5];
        for (own, [_, u, v]) in Slope::all().flat_map(brightness) {
            let light = own / flat.max(1.0) - 1.0;
            uu += u * u;
            uv += u * v;
            vv += v * v;
            u_light += u * light;
            v_light += v * light;
        }
        let determinant = uu * vv - uv * uv;
        (determinant > 0.1 * uu * vv).then(|| {
            [vv * u_light - uv * v_light, uu * v_light - uv * u_light].map(|sum| sum / determinant)
        })
    }
}

/// By how many rows, top and bottom together, an artist may overdraw a slope to hide seams.
pub(super) fn widest_rim(tile_width: i32) -> f32 {
    /// A rim of three pixels on a tile 64 wide is nine rows where the edges are steepest.
    const ROWS_PER_COLUMN: f32 = 9.0 / 64.0;
    tile_width as f32 * ROWS_PER_COLUMN
}

/// The rows of a slope's column, less `trim` at the front. A thin column keeps its upper half, if any.
pub(super) fn trimmed(rows: Range<i32>, trim: i32) -> Range<i32> {
    rows.start..rows.end - trim.min(rows.len().div_ceil(2) as i32)
}

/// A whole sprite from what `drawn` gives for each of its pixels.
///
/// Solid pixels inside the outline, less `trim` rows at the front, stay as drawn. All others take
/// the colour of the nearest of those, so soft edges and block sides show nowhere. `None` if under
/// half the outline is drawn.
pub(super) fn cut(
    projection: Projection,
    slope: Slope,
    trim: i32,
    drawn: impl Fn(Tile) -> Option<Pixel>,
) -> Option<Grid<Pixel>> {
    let mut sprite: Grid<Pixel> = Grid::zeroed(projection.cell());
    let mut filled = Vec::new();
    let mut inside = 0;
    for column in 0..projection.tile_width() {
        for row in trimmed(projection.rows(slope, column), trim) {
            let at = Tile::new(column, row);
            inside += 1;
            if let Some([r, g, b, SOLID..=255]) = drawn(at) {
                sprite[at] = [r, g, b, 255];
                filled.push(at);
            }
        }
    }
    if filled.len() * 2 < inside {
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
