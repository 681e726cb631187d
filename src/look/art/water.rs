//! The surface of the sea and the lakes: clear in the shallows, dark in the deep, white at the shore.

use super::ground::Painter;
use super::pattern::Grain;
use super::river::half_width;
use crate::basics::colour::{Colour, Pixel};
use crate::basics::math::{bilinear, lerp, smoothstep};
use crate::geometry::place::Side;
use crate::geometry::slope::Slope;
use crate::look::theme::WaterColours;

/// The depth, in levels, at which the water begins. Keeping it off the tile's edge rounds the coast.
const WATERLINE: f32 = 0.3;
/// The depth from which the seabed is all but hidden.
const DARK: f32 = 3.0;

pub(super) fn draw(
    ground: &Painter,
    colours: &WaterColours,
    slope: Slope,
    depth: u8,
    (mouths, width): (u8, u8),
    variant: u8,
    out: &mut [Pixel],
) {
    let depths = slope.rise().map(|rise| (f32::from(depth) - f32::from(rise)).min(DARK));
    let grain = Grain::new("water", variant + 8 * slope.index() as u8);
    for point in ground.points(Slope::FLAT) {
        let (u, v) = (point.u, point.v);
        let depth = bilinear(depths, u, v);
        let deep = smoothstep(0.2, DARK + 0.3, depth);
        let ripples = grain.fine(u, v, 9.0, 24.0);
        let glint = smoothstep(0.62, 0.95, ripples + 0.3 * grain.blotches(u, v));
        let mut colour = colours
            .shallow
            .mix(colours.deep, deep)
            .lit(0.022 * ripples)
            .mix(colours.foam, 0.1 * glint);
        let mut alpha = lerp(0.75, 0.96, deep);
        if depth < 1.0 {
            let mut offshore =
                depth - WATERLINE + 0.06 * grain.seamless(u, v, 4) + 0.03 * grain.seamless(u, v, 8);
            let mut current: f32 = 0.0;
            for side in Side::ALL.into_iter().filter(|side| mouths & side.bit() != 0) {
                let (dx, dy) = (side.step().0 as f32, side.step().1 as f32);
                let (inward, aside) = (
                    0.5 - (u - 0.5) * dx - (v - 0.5) * dy,
                    ((u - 0.5) * dy + (v - 0.5) * dx).abs(),
                );
                let inside = lerp(
                    half_width(width) + 0.03,
                    0.2 + 0.7 * half_width(width),
                    smoothstep(0.0, 0.7, inward),
                ) - aside;
                offshore = offshore.max(inside);
                current =
                    current.max(smoothstep(-0.06, 0.05, inside) * smoothstep(0.95, 0.05, inward));
            }
            let swash = smoothstep(0.13, 0.03, offshore + 0.04 * grain.fine(u, v, 26.0, 22.0));
            let wave = smoothstep(0.06, 0.0, (offshore - 0.3).abs())
                * smoothstep(-0.3, 0.6, grain.fine(u, v, 10.0, 10.0));
            let foam = (0.9 * swash + 0.35 * wave) * (1.0 - current);
            colour = colour.mix(colours.river, 0.8 * current).mix(colours.foam, foam);
            alpha =
                lerp(alpha * (0.7 + 0.3 * smoothstep(0.0, 0.6, offshore)), 1.0, foam.max(current));
            // Just above the waterline the ground is wet, and so darker.
            let covered = smoothstep(-0.025, 0.015, offshore);
            colour = Colour([70.0, 55.0, 30.0]).mix(colour, smoothstep(-0.035, -0.015, offshore));
            alpha = lerp(0.17 * smoothstep(-0.2, -0.04, offshore), alpha, covered);
        }
        out[point.at] = if alpha > 0.0 { colour.with_alpha(alpha) } else { [0; 4] };
    }
}
