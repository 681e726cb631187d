//! The sides of the map, one level at a time: soil, and water cut open.

use super::catalog::{Edge, STRATA};
use super::pattern::Grain;
use crate::basics::colour::Pixel;
use crate::basics::math::smoothstep;
use crate::look::projection::Projection;
use crate::look::theme::Theme;

/// Every sprite is a part of the one whose `filled` has all four bits, so a shader needs only that.
pub(super) fn draw(
    theme: &Theme,
    projection: Projection,
    edge: Edge,
    filled: u8,
    out: &mut [Pixel],
) {
    let width = projection.tile_width();
    let grain = Grain::new("soil", 0);
    for column in 0..width {
        let left = column < width / 2;
        let [middle, tip] = (if left { [1, 0] } else { [2, 3] }).map(|bit| filled >> bit & 1);
        let row = |middle, tip| projection.edge_row(column, edge != Edge::WaterBack, middle, tip);
        let rows = match edge {
            Edge::Soil { .. } => row(middle, tip)..row(0, 0),
            _ => row(1, 1)..row(1 - middle, 1 - tip),
        };
        let light = if left { 0.04 } else { -0.3 };
        for y in rows {
            out[(y * width + column) as usize] = match edge {
                Edge::Soil { stratum } => {
                    let along = (column % (width / 2)) as f32 / (width / 2) as f32;
                    let within = (row(0, 0) - y) as f32 / projection.step() as f32;
                    let up = (f32::from(stratum) + within) / f32::from(STRATA);
                    let bands =
                        grain.seamless(0.0, up + 1.0 + 0.025 * grain.seamless(along, up, 4), 8);
                    let pebbles = smoothstep(0.6, 0.85, grain.seamless(along, up, 16));
                    theme
                        .soil
                        .at(0.55 * bands + 0.22 * grain.seamless(along, up, 32) + 0.4 * pebbles)
                        .lit(light)
                        .opaque()
                }
                Edge::WaterBack => theme.water.deep.mix(theme.water.shallow, 0.3).opaque(),
                Edge::WaterFront => theme
                    .water
                    .deep
                    .mix(theme.water.shallow, 0.55)
                    .lit(0.6 * light - 0.08)
                    .with_alpha(0.88),
            };
        }
    }
}
