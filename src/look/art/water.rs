//! The surface of the sea and the lakes: clear in the shallows, dark in the deep, white at the shore.

use std::hint::select_unpredictable;

use super::ground::{Painter, Point};
use super::pattern::Grain;
use super::river::half_width;
use crate::basics::colour::{Colour, Pixel};
use crate::basics::math::{bilinear, greater, lerp, smoothstep};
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
    let points = ground.points(Slope::FLAT);
    let surface = Surface { colours: *colours, grain, depths };
    if depths.into_iter().all(|depth| depth >= 1.0) {
        return points.paint(
            out,
            #[inline(always)]
            move |point| {
                let (colour, alpha) = surface.open(point);
                colour.with_alpha(alpha)
            },
        );
    }
    let mut channels = vec![[f32::MIN, 0.0]; points.count()];
    for side in Side::ALL.into_iter().filter(|side| mouths & side.bit() != 0) {
        let [dx, dy] = [side.step().0 as f32, side.step().1 as f32];
        let half_width = half_width(width);
        let others = &channels[..];
        channels = points.map(
            #[inline(always)]
            move |Point { index, u, v, .. }| {
                let inward = 0.5 - (u - 0.5) * dx - (v - 0.5) * dy;
                let aside = ((u - 0.5) * dy + (v - 0.5) * dx).abs();
                let inside =
                    lerp(half_width + 0.03, 0.2 + 0.7 * half_width, smoothstep(0.0, 0.7, inward))
                        - aside;
                let current = smoothstep(-0.06, 0.05, inside) * smoothstep(0.95, 0.05, inward);
                [greater(others[index][0], inside), greater(others[index][1], current)]
            },
        );
    }
    let channels = &channels[..];
    points.paint(
        out,
        #[inline(always)]
        move |point| surface.by_shore(point, channels[point.index]),
    );
}

struct Surface {
    colours: WaterColours,
    grain: Grain,
    /// At the N, E, S and W corners.
    depths: [f32; 4],
}

impl Surface {
    /// Its colour and opacity away from the shore.
    #[inline(always)]
    fn open(&self, Point { u, v, .. }: Point) -> (Colour, f32) {
        let Self { colours, grain, depths } = self;
        let deep = smoothstep(0.2, DARK + 0.3, bilinear(*depths, u, v));
        let ripples = grain.fine(u, v, 9.0, 24.0);
        let glint = smoothstep(0.62, 0.95, ripples + 0.3 * grain.blotches(u, v));
        let colour = colours
            .shallow
            .mix(colours.deep, deep)
            .lit(0.022 * ripples)
            .mix(colours.foam, 0.1 * glint);
        (colour, lerp(0.75, 0.96, deep))
    }

    /// `inside` is how far the point lies within a river's mouth, and `current` how strongly that runs there.
    #[inline(always)]
    fn by_shore(&self, point @ Point { u, v, .. }: Point, [inside, current]: [f32; 2]) -> Pixel {
        let Self { colours, grain, depths } = self;
        let (open, open_alpha) = self.open(point);
        let depth = bilinear(*depths, u, v);
        let offshore =
            depth - WATERLINE + 0.06 * grain.seamless(u, v, 4) + 0.03 * grain.seamless(u, v, 8);
        let offshore = greater(offshore, inside);
        let swash = smoothstep(0.13, 0.03, offshore + 0.04 * grain.fine(u, v, 26.0, 22.0));
        let wave = smoothstep(0.06, 0.0, (offshore - 0.3).abs())
            * smoothstep(-0.3, 0.6, grain.fine(u, v, 10.0, 10.0));
        let foam = (0.9 * swash + 0.35 * wave) * (1.0 - current);
        let colour = open.mix(colours.river, 0.8 * current).mix(colours.foam, foam);
        let alpha = lerp(
            open_alpha * (0.7 + 0.3 * smoothstep(0.0, 0.6, offshore)),
            1.0,
            greater(foam, current),
        );
        // Just above the waterline the ground is wet, and so darker.
        let covered = smoothstep(-0.025, 0.015, offshore);
        let colour = Colour([70.0, 55.0, 30.0]).mix(colour, smoothstep(-0.035, -0.015, offshore));
        let alpha = lerp(0.17 * smoothstep(-0.2, -0.04, offshore), alpha, covered);
        select_unpredictable(depth < 1.0, colour.if_seen(alpha), open.with_alpha(open_alpha))
    }
}
