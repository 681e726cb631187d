//! The built-in textures, and the tiling noise that they are made of.

use std::hint::select_unpredictable;

use crate::basics::colour::{Pixel, Shades};
use crate::basics::math::{bilinear, low_bits, smoothstep};
use crate::basics::seed::Seed;
use crate::geometry::grid::Grid;
use crate::geometry::place::Size;
use crate::look::theme::Pattern;

/// Smooth noise in -1..1 over a tile, which repeats from one tile to the next.
#[derive(Clone, Copy)]
pub(super) struct Grain {
    /// The same in every variant, for what must match across a tile's edge.
    shared: Seed,
    own: Seed,
}

impl Grain {
    pub fn new(purpose: &str, variant: u8) -> Self {
        let shared = Seed::new(0, purpose);
        Self { shared, own: shared.nth(variant.into()) }
    }

    /// Noise with `cells` blobs along u and along v, each a power of two. Variants differ only
    /// away from the tile's edges.
    #[inline(always)]
    pub fn seamless(self, u: f32, v: f32, cells: i32) -> f32 {
        // Half a cell's shift puts no lattice line on the edge, where it would show as a grid.
        let (x, y) = (u * cells as f32 + 0.5, v * cells as f32 + 0.5);
        interpolate(
            x,
            y,
            #[inline(always)]
            |x, y| {
                let on_edge = (x & (cells - 1) <= 1) | (y & (cells - 1) <= 1);
                select_unpredictable(on_edge, self.shared, self.own)
                    .unit(x & (cells - 1), (y & (cells - 1)) + cells)
            },
        )
    }

    /// Noise that differs wholly between variants, for detail too fine to show a seam. It has
    /// `across` blobs from side to side of the screen, and `down` from top to bottom.
    #[inline(always)]
    pub fn fine(self, u: f32, v: f32, across: f32, down: f32) -> f32 {
        interpolate(
            (u - v + 1.0) * across / 2.0,
            (u + v) * down / 2.0,
            #[inline(always)]
            |x, y| self.own.unit(x + 64 * across as i32, y),
        )
    }

    /// Broad blotches that differ between variants and fade out at the tile's edges.
    #[inline(always)]
    pub fn blotches(self, u: f32, v: f32) -> f32 {
        let inside = (16.0 * u * (1.0 - u) * v * (1.0 - v)).max(0.0).sqrt();
        self.fine(u, v, 4.0, 4.0) * inside
    }
}

#[inline(always)]
fn interpolate(x: f32, y: f32, value: impl Fn(i32, i32) -> f32) -> f32 {
    let [left, top] =
        [i32::from(low_bits(x.trunc()) as i16), i32::from(low_bits(y.trunc()) as i16)];
    let corners =
        [value(left, top), value(left + 1, top), value(left + 1, top + 1), value(left, top + 1)];
    let eased = |t: f32| t * t * (3.0 - 2.0 * t);
    bilinear(corners, eased(x - left as f32), eased(y - top as f32)) * 2.0 - 1.0
}

/// One variant of a pattern, as a square `side` pixels wide.
pub(super) fn texture(pattern: Pattern, shades: &Shades, variant: u8, side: usize) -> Grid<Pixel> {
    let grain = Grain::new(&format!("{pattern:?}"), variant);
    Grid::from_fn(Size::new(side, side), |x, y| {
        let (u, v) = ((x as f32 + 0.5) / side as f32, (y as f32 + 0.5) / side as f32);
        shades.at(tone(pattern, grain, u, v)).opaque()
    })
}

fn tone(pattern: Pattern, grain: Grain, u: f32, v: f32) -> f32 {
    let fine = |across, down| grain.fine(u, v, across, down);
    let spots = |noise: f32, from: f32| smoothstep(from, from + 0.25, noise);
    // The difference between two nearby samples lights a bump from the left.
    let relief = |across, down| grain.fine(u + 0.02, v, across, down) - fine(across, down);
    let blotches = grain.blotches(u, v);
    match pattern {
        Pattern::Blades => {
            0.2 * blotches
                + 0.16 * fine(13.0, 13.0)
                + fine(44.0, 14.0) * (0.3 + 0.2 * fine(7.0, 7.0))
        }
        Pattern::Litter => 0.25 * blotches + 0.3 * fine(14.0, 14.0) + 0.35 * fine(34.0, 24.0),
        Pattern::Scrub => {
            0.22 * blotches + 0.25 * fine(40.0, 18.0)
                - 0.6 * spots(fine(17.0, 15.0) + 0.3 * blotches, 0.62)
        }
        Pattern::Stone => {
            let cracks = 1.0 - smoothstep(0.0, 0.13, fine(6.0, 8.0).abs());
            0.25 * blotches + 0.9 * relief(11.0, 15.0) + 0.16 * fine(40.0, 30.0)
                - 0.42 * cracks * spots(fine(5.0, 5.0), -0.2)
        }
        Pattern::Drifts => 0.2 * blotches + 0.8 * relief(6.0, 13.0) + 0.14 * fine(44.0, 30.0),
        Pattern::Ripples => {
            0.2 * blotches + 0.26 * fine(6.0, 22.0) + 0.24 * fine(50.0, 30.0)
                - 0.5 * spots(fine(30.0, 28.0), 0.8)
        }
    }
}
