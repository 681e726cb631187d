//! One layer of noise: a lattice of triangles, with a gradient at each point.

use std::f32::consts::FRAC_1_SQRT_2 as DIAGONAL;
use std::sync::OnceLock;

use noise::permutationtable::{NoiseHasher, PermutationTable};

use crate::basics::math::greater;
use crate::basics::seed::Seed;

pub(super) const SKEW: f64 = 0.366_025_403_784_438_6;
pub(super) const UNSKEW: f64 = 0.211_324_865_405_187_13;
/// The crate's gradients, which it keeps private.
pub(super) const GRADIENTS: [[f32; 2]; 8] = [
    [1.0, 0.0],
    [-1.0, 0.0],
    [0.0, 1.0],
    [0.0, -1.0],
    [DIAGONAL, DIAGONAL],
    [-DIAGONAL, DIAGONAL],
    [DIAGONAL, -DIAGONAL],
    [-DIAGONAL, -DIAGONAL],
];

pub(crate) struct Octave {
    permutation: [u8; 256],
    pub(super) frequency: f64,
    /// Where the grid's origin lies in the noise, which is 0 at its own origin for every seed.
    pub(super) offset: [f64; 2],
    pub amplitude: f32,
    /// Made by [`fine`](super::fine), if it is used.
    pub(super) rhombi: OnceLock<Box<[u16; 1 << 16]>>,
}

impl Octave {
    pub fn new(seed: Seed, wavelength: f64, amplitude: f32) -> Self {
        let table = PermutationTable::new(seed.at(0, 0));
        Self {
            permutation: std::array::from_fn(|at| table.hash(&[at as isize]) as u8),
            frequency: 1.0 / wavelength,
            offset: [1, 2].map(|axis| f64::from(seed.unit(axis, 0)) * 128.0),
            amplitude,
            rhombi: OnceLock::new(),
        }
    }

    /// Up to `count` octaves, the first of amplitude 1. None is finer than a tile.
    pub fn fractal(
        seed: Seed,
        wavelength: f64,
        count: u32,
        persistence: f64,
        lacunarity: f64,
    ) -> Vec<Self> {
        let finer = |&(wavelength, amplitude): &(f64, f64)| {
            Some((wavelength / lacunarity, amplitude * persistence))
        };
        let series = std::iter::successors(Some((wavelength, 1.0)), finer)
            .take_while(|octave| octave.0 >= 1.0);
        let numbered = (0..count.into()).zip(series);
        numbered
            .map(|(n, (wavelength, amplitude))| {
                Self::new(seed.nth(n), wavelength, amplitude as f32)
            })
            .collect()
    }

    /// The same noise, on a grid that starts `margin` samples earlier along both axes.
    pub fn with_margin(self, margin: usize) -> Self {
        Self { offset: self.offset.map(|offset| offset - margin as f64 * self.frequency), ..self }
    }

    /// Which of the [`GRADIENTS`] a lattice point has. They repeat every 256 points.
    #[inline]
    pub(super) fn gradient(&self, i: u8, j: u8) -> u8 {
        self.permutation[usize::from(self.permutation[usize::from(i)] ^ j)] % 8
    }

    /// Where the first sample of the row `top` lies in the noise.
    #[inline]
    pub(super) fn origin(&self, top: usize) -> [f64; 2] {
        [self.offset[0], self.offset[1] + top as f64 * self.frequency]
    }
}

/// Where a lattice point lies, measured from `origin`. `sum` is that of `i` and `j`.
#[inline(always)]
pub(super) fn position([i, j, sum]: [f64; 3], origin: [f64; 2]) -> [f64; 2] {
    let unskew = sum * UNSKEW;
    [i - unskew - origin[0], j - unskew - origin[1]]
}

/// What a distance along one axis takes from a sample's nearness, which is 1 at the lattice point.
#[inline(always)]
pub(super) fn falloff(distance: f32) -> f32 {
    2.0 * distance * distance
}

/// What a lattice point adds to a sample, at which its gradient has risen by `rise`.
#[inline(always)]
pub(super) fn kernel(nearness: f32, rise: f32) -> f32 {
    let nearness = greater(nearness, 0.0);
    let square = nearness * nearness;
    (2.0 + square) * square * rise
}
