//! A material's edge, which is laid over the ground of another.
//!
//! Of two tiles that meet, one may have sand over grass and the other grass over sand. The line
//! between them therefore crosses each side of a tile at its very middle.

use super::ground::Painter;
use super::pattern::Grain;
use crate::basics::colour::{Colour, Pixel};
use crate::basics::math::{bilinear, smoothstep};
use crate::geometry::slope::Slope;
use crate::model::material::Material;

/// No fray reaches where a material has less weight than this.
const BARE_UNDER: f32 = 0.1;

/// `corners` has a bit for each of N, E, S and W that is of this material.
pub(super) fn draw(
    ground: &Painter,
    material: Material,
    corners: u8,
    slope: Slope,
    variant: u8,
    out: &mut [Pixel],
) {
    let weights = [0, 1, 2, 3].map(|corner| f32::from(corners >> corner & 1));
    let pure = ground.pure(material, slope, variant);
    let grain = Grain::new("blend", variant + corners * 4);
    for point in ground.points(slope) {
        let smooth = bilinear(weights, point.u, point.v);
        if smooth < BARE_UNDER {
            continue;
        }
        let fray = point.fray + 0.3 * grain.blotches(point.u, point.v);
        // The fray dies out where all is one material, so the next tile's plain ground matches.
        let weight = smooth + fray * 4.0 * smooth * (1.0 - smooth);
        let alpha = 0.3 * smoothstep(0.3, 0.7, weight) + 0.7 * smoothstep(0.46, 0.54, weight);
        if alpha > 0.0 {
            out[point.at] = Colour::of(pure[point.at]).with_alpha(alpha);
        }
    }
}
