//! Slopes that an artist drew, each cut to its exact outline.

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
        let [uu, uv, vv, u_light, v_light] =
            Slope::all().flat_map(brightness).fold([0.0; 5], |sums, (own, [_, u, v])| {
                let light = own / flat.max(1.0) - 1.0;
                [
                    sums[0] + u * u,
                    sums[1] + u * v,
                    sums[2] + v * v,
                    sums[3] + u * light,
                    sums[4] + v * light,
                ]
            });
        let determinant = uu * vv - uv * uv;
        (determinant > 0.1 * uu * vv).then(|| {
            [vv * u_light - uv * v_light, uu * v_light - uv * u_light].map(|sum| sum / determinant)
        })
    }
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
