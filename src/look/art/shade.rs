//! Sunlight and shadow, as a translucent tile over any ground.

use super::ground::Painter;
use crate::basics::colour::{Colour, Pixel};
use crate::geometry::slope::Slope;
use crate::model::map::Light;

const SHADOW: Colour = Colour([14.0, 20.0, 50.0]);
const SUN: Colour = Colour([255.0, 244.0, 176.0]);

pub(super) fn draw(ground: &Painter, slope: Slope, shade: i8, softening: f32, out: &mut [Pixel]) {
    ground.points(slope).paint(
        out,
        #[inline(always)]
        move |point| {
            let light = f32::from(shade) * Light::STEP - softening * point.light;
            if light < 0.0 { SHADOW.with_alpha(-1.1 * light) } else { SUN.with_alpha(0.8 * light) }
        },
    );
}
