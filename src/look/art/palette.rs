//! Keeps sprites to a theme's palette.
//!
//! Blending would make new colours, so every pixel becomes solid or clear. Shade alone stays
//! translucent, at one strength, so a picture has at most twice the palette's colours.

use crate::basics::colour::{Colour, Pixel};
use crate::basics::math::smoothstep;

/// An ordered dither. Tiles lie a multiple of four pixels apart, so it runs on across them.
const DITHER: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];
/// The opacity of the one pixel that shade is made of.
const SHADE_ALPHA: u8 = 72;

pub(super) struct Palette(Vec<Pixel>);

impl Palette {
    /// `None` for a theme that has none.
    pub fn new(colours: &[Colour]) -> Option<Self> {
        (!colours.is_empty()).then(|| Self(colours.iter().map(|colour| colour.opaque()).collect()))
    }

    pub fn keep_to(&self, sprite: &mut [Pixel], width: usize) {
        for (threshold, pixel) in dithered(sprite, width) {
            let is_solid = smoothstep(40.0, 150.0, pixel[3].into()) > threshold;
            *pixel = if is_solid { self.nearest(*pixel) } else { [0; 4] };
        }
    }

    /// Stipples the shadows of a shade sprite, and drops its sunlight.
    pub fn keep_shade_to(&self, sprite: &mut [Pixel], width: usize) {
        let [r, g, b, _] = self.nearest([0; 4]);
        for (threshold, pixel) in dithered(sprite, width) {
            // Only whole quarters, whose patterns are even.
            let quarters = (4.0 * f32::from(pixel[3]) / f32::from(SHADE_ALPHA)).round();
            let is_shadow = pixel[0] < 128 && quarters / 4.0 > threshold;
            *pixel = if is_shadow { [r, g, b, SHADE_ALPHA] } else { [0; 4] };
        }
    }

    fn nearest(&self, pixel: Pixel) -> Pixel {
        let distance = |own: &Pixel| -> u32 {
            let apart = |channel: usize| u32::from(own[channel].abs_diff(pixel[channel])).pow(2);
            3 * apart(0) + 4 * apart(1) + 2 * apart(2)
        };
        self.0.iter().copied().min_by_key(distance).unwrap_or(pixel)
    }
}

/// Each pixel with its threshold, from 0 to 1.
fn dithered(sprite: &mut [Pixel], width: usize) -> impl Iterator<Item = (f32, &mut Pixel)> {
    let threshold =
        move |at: usize| (f32::from(DITHER[at / width % 4][at % width % 4]) + 0.5) / 16.0;
    sprite.iter_mut().enumerate().map(move |(at, pixel)| (threshold(at), pixel))
}
