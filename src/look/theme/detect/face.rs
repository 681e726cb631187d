//! The colours of a sprite's top face, which tell its material, and where its sides begin.

use super::pages::Page;
use super::shapes::Shape;
use crate::basics::colour::Colour;
use crate::geometry::slope::Slope;
use crate::look::projection::Projection;
use crate::look::theme::sheet::trimmed;

/// A face is judged in this many patches a side, in which texture evens out and a road does not.
const PATCHES: usize = 4;
const SAMPLES_A_SIDE: usize = 4 * PATCHES;
/// The share of a face's side, at each end, in which artists draw a border.
const BORDER: f32 = 0.06;
/// Two shades of one material lie within this [`hue_distance`]. Grass and sand are 0.17 apart.
pub(super) const SAME_HUE: f32 = 0.12;
/// Two patches of one material in one light lie within this [`distance`], in levels of 255.
pub(super) const SAME_COLOUR: f32 = 30.0;

/// How many rows on either side of an edge may be mixed, or a pixel out.
pub(super) fn blur(tile_width: i32) -> i32 {
    /// Larger art has softer edges.
    const COLUMNS_PER_ROW: i32 = 64;
    1 + tile_width / COLUMNS_PER_ROW
}

/// A shape laid in a slope's sprite.
#[derive(Clone, Copy)]
pub(super) struct Laid<'a> {
    pub page: &'a Page,
    pub shape: &'a Shape,
    pub projection: Projection,
    pub slope: Slope,
    /// Where the shape's top left lies.
    pub offset: (i32, i32),
}

impl Laid<'_> {
    /// The colour at a pixel of the sprite, if the shape covers it.
    pub fn colour(&self, column: i32, row: i32) -> Option<Colour> {
        let x = column - self.offset.0;
        let y = row - self.offset.1;
        let covered = self.shape.rows(x)?.contains(&y);
        let pixel = self.page.pixels.get(self.shape.bounds.left + x, self.shape.bounds.top + y)?;
        covered.then(|| Colour::of(pixel))
    }
}

#[derive(Clone)]
pub(super) struct Face {
    pub mean: Colour,
    patches: [Colour; PATCHES * PATCHES],
}

impl Face {
    pub fn of(laid: Laid) -> Self {
        let Laid { projection, slope, .. } = laid;
        let along = |sample: usize| {
            BORDER + (1.0 - 2.0 * BORDER) * (sample as f32 + 0.5) / SAMPLES_A_SIDE as f32
        };
        let patch_of = |sample: usize| sample * PATCHES / SAMPLES_A_SIDE;
        let mut whole = Mean::default();
        let mut patches = [Mean::default(); PATCHES * PATCHES];
        for v in 0..SAMPLES_A_SIDE {
            for u in 0..SAMPLES_A_SIDE {
                let (x, y) = projection.in_cell(slope, along(u), along(v));
                let rows = trimmed(projection.rows(slope, x as i32), blur(projection.tile_width()));
                if let Some(colour) = laid.colour(x as i32, (y as i32).min(rows.end - 1)) {
                    whole.add(colour);
                    patches[patch_of(v) * PATCHES + patch_of(u)].add(colour);
                }
            }
        }
        let mean = whole.colour;
        Self { mean, patches: patches.map(|own| if own.count > 0 { own.colour } else { mean }) }
    }

    /// The farthest that a patch is from the whole in hue. Light and shade add little to it.
    pub fn hue_spread(&self) -> f32 {
        self.patches.iter().map(|&patch| hue_distance(patch, self.mean)).fold(0.0, f32::max)
    }

    /// The farthest that a patch is from `colour`.
    pub fn distance_from(&self, colour: Colour) -> f32 {
        self.patches.iter().map(|&patch| distance(patch, colour)).fold(0.0, f32::max)
    }

    /// Whether the two could be variants of one slope.
    pub fn resembles(&self, other: &Self) -> bool {
        self.patches
            .iter()
            .zip(other.patches)
            .all(|(&own, other)| distance(own, other) <= SAME_COLOUR)
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Mean {
    pub colour: Colour,
    count: u32,
}

impl Mean {
    pub fn add(&mut self, colour: Colour) {
        self.count += 1;
        self.colour = self.colour.mix(colour, 1.0 / self.count as f32);
    }
}

/// The greatest difference in a channel.
pub(super) fn distance(a: Colour, b: Colour) -> f32 {
    a.0.iter().zip(b.0).map(|(a, b)| (a - b).abs()).fold(0.0, f32::max)
}

/// How unlike two colours are in their shares of red, green and blue, from 0 to 2.
pub(super) fn hue_distance(a: Colour, b: Colour) -> f32 {
    /// Added to each channel, since artists paint shade more saturated, and black has no hue.
    const FLOOR: f32 = 24.0;
    let shares = |Colour(channels): Colour| {
        let channels = channels.map(|channel| channel + FLOOR);
        channels.map(|channel| channel / channels.iter().sum::<f32>())
    };
    shares(a).iter().zip(shares(b)).map(|(a, b)| (a - b).abs()).sum()
}
