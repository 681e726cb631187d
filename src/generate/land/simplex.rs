//! The `noise` crate's `Simplex` over a grid, with the loop turned inside out.
//!
//! The crate finds three lattice points for every sample. Here each lattice point is looked up
//! once and adds its kernel to all the samples under it, which vectorises. Every sample gets its
//! terms in the same order at any vector width, so the bits are the same on every CPU.

use std::f32::consts::FRAC_1_SQRT_2 as DIAGONAL;

use bytemuck::Zeroable;
use multiversion::multiversion;
use noise::permutationtable::{NoiseHasher, PermutationTable};
use rayon::prelude::*;

use crate::basics::seed::Seed;
use crate::geometry::grid::{BAND, Grid};
use crate::geometry::place::Size;

const LANES: usize = 16;
const SKEW: f64 = 0.366_025_403_784_438_6;
const UNSKEW: f64 = 0.211_324_865_405_187_13;
/// How far a lattice point's kernel reaches.
const REACH: f64 = std::f64::consts::FRAC_1_SQRT_2;
/// The crate's gradients, which it keeps private.
const GRADIENTS: [(f32, f32); 8] = [
    (1.0, 0.0),
    (-1.0, 0.0),
    (0.0, 1.0),
    (0.0, -1.0),
    (DIAGONAL, DIAGONAL),
    (-DIAGONAL, DIAGONAL),
    (DIAGONAL, -DIAGONAL),
    (-DIAGONAL, -DIAGONAL),
];

#[derive(Clone, Copy, Default, bytemuck::Pod, Zeroable)]
#[repr(C, align(64))]
struct Lanes([f32; LANES]);

/// Samples for [`BAND`] rows, stored as columns [`LANES`] wide so that a kernel's are close together.
pub(crate) struct Band {
    top: usize,
    columns: Vec<[Lanes; BAND]>,
}

impl Band {
    pub fn new(width: usize) -> Self {
        Self { top: 0, columns: bytemuck::zeroed_vec(width.div_ceil(LANES)) }
    }

    /// Replaces the samples with the sum of `octaves` for the rows from `top`.
    pub fn sum(&mut self, top: usize, octaves: &[Octave]) {
        self.top = top;
        self.samples().fill(0.0);
        octaves.iter().for_each(|octave| add_octave(octave, self));
    }

    /// Every sample, in an order that all bands of one width share.
    pub fn samples(&mut self) -> &mut [f32] {
        bytemuck::cast_slice_mut(&mut self.columns)
    }

    /// Converts the samples into whole rows of a grid `width` wide.
    #[inline]
    pub fn store<T: Copy>(&self, rows: &mut [T], width: usize, convert: impl Fn(f32) -> T) {
        store(&self.columns, rows, width, convert);
    }
}

#[multiversion(targets = "simd")]
fn store<T: Copy, F: Fn(f32) -> T>(
    columns: &[[Lanes; BAND]],
    rows: &mut [T],
    width: usize,
    convert: F,
) {
    for (y, row) in rows.chunks_mut(width).enumerate().take(BAND) {
        let (whole, rest) = row.as_chunks_mut::<LANES>();
        for (out, column) in whole.iter_mut().zip(columns) {
            out.iter_mut().zip(column[y].0).for_each(|(out, sample)| *out = convert(sample));
        }
        rest.iter_mut()
            .zip(columns[columns.len() - 1][y].0)
            .for_each(|(out, sample)| *out = convert(sample));
    }
}

/// One layer of noise.
pub(crate) struct Octave {
    table: PermutationTable,
    frequency: f64,
    /// Where the grid's origin lies in the noise, which is 0 at its own origin for every seed.
    offset: [f64; 2],
    pub amplitude: f32,
}

impl Octave {
    pub fn new(seed: Seed, wavelength: f64, amplitude: f32) -> Self {
        let offset = [1, 2].map(|axis| f64::from(seed.unit(axis, 0)) * 128.0);
        Self {
            table: PermutationTable::new(seed.at(0, 0)),
            frequency: 1.0 / wavelength,
            offset,
            amplitude,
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
}

/// The sum of `octaves` at every point of a grid.
pub(crate) fn sample<T>(
    size: Size,
    octaves: &[Octave],
    convert: impl Fn(f32) -> T + Sync,
) -> Grid<T>
where
    T: Copy + Send + Sync + Zeroable,
{
    let mut grid = Grid::zeroed(size);
    grid.bands_mut().for_each_init(
        || Band::new(size.width),
        |band, (top, rows)| {
            band.sum(top, octaves);
            band.store(rows, size.width, &convert);
        },
    );
    grid
}

#[multiversion(targets = "simd")]
fn add_octave(octave: &Octave, band: &mut Band) {
    let &Octave { frequency, offset: [left, top], amplitude, .. } = octave;
    let top = top + band.top as f64 * frequency;
    let width = band.columns.len() * LANES;
    let (right, bottom) = (left + width as f64 * frequency, top + BAND as f64 * frequency);
    let (wavelength, step) = (1.0 / frequency, frequency as f32);
    let lane_steps: [f32; LANES] = std::array::from_fn(|lane| lane as f32 * step);
    // The samples that a kernel centred at `centre` reaches, along one axis.
    let under = |centre: f64, samples: usize| {
        let sample = |at: f64| ((at * wavelength + 1.0) as usize).min(samples);
        sample(centre - REACH)..sample(centre + REACH)
    };
    let skewed = |x: f64, y: f64| x + (x + y) * SKEW;
    for i in skewed(left - REACH, top - REACH).ceil() as isize
        ..=skewed(right + REACH, bottom + REACH) as isize
    {
        let lattice_row = |y: f64| (y + i as f64 * UNSKEW) * (1.0 / (1.0 - UNSKEW));
        for j in
            lattice_row(top - REACH).ceil() as isize..=lattice_row(bottom + REACH).floor() as isize
        {
            let unskew = (i + j) as f64 * UNSKEW;
            let (x, y) = (i as f64 - unskew - left, j as f64 - unskew - top);
            let (across, down) = (under(x, width), under(y, BAND));
            if across.is_empty() || down.is_empty() {
                continue;
            }
            let (gx, gy) = GRADIENTS[octave.table.hash(&[i, j]) % 8];
            let (gx, gy) = (gx * amplitude, gy * amplitude);
            let mut rows = [(0.0, 0.0); BAND];
            for row in down.clone() {
                let dy = row as f32 * step - y as f32;
                rows[row] = (2.0 * dy * dy, gy * dy);
            }
            for column in across.start / LANES..across.end.div_ceil(LANES) {
                let first = ((column * LANES) as f64 * frequency - x) as f32;
                let (mut falloff_x, mut dot_x) = ([0.0; LANES], [0.0; LANES]);
                for lane in 0..LANES {
                    let dx = first + lane_steps[lane];
                    (falloff_x[lane], dot_x[lane]) = (1.0 - 2.0 * dx * dx, gx * dx);
                }
                for (samples, &(falloff_y, dot_y)) in
                    band.columns[column][down.clone()].iter_mut().zip(&rows[down.clone()])
                {
                    let mut sums = samples.0;
                    for lane in 0..LANES {
                        let t = falloff_x[lane] - falloff_y;
                        let t = if t > 0.0 { t } else { 0.0 };
                        let square = t * t;
                        sums[lane] += (2.0 + square) * square * (dot_x[lane] + dot_y);
                    }
                    samples.0 = sums;
                    // Without this the compiler vectorises across rows, with gathers, at a quarter of the speed.
                    std::hint::black_box(());
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use noise::{NoiseFn, Simplex};

    use super::*;

    #[test]
    fn matches_the_noise_crate() {
        for (n, wavelength) in [1.0, 2.5, 16.0, 47.3, 128.0, 2048.0].into_iter().enumerate() {
            let seed = Seed::new(n as u64, "test");
            let octave = Octave::new(seed, wavelength, 1.0).with_margin(n * 60);
            let ([left, top], size) = (octave.offset, Size::new(203, 77));
            let (ours, theirs) =
                (sample(size, &[octave], |value| value), Simplex::new(seed.at(0, 0)));
            for tile in size.area().tiles() {
                let expected = theirs.get([
                    left + f64::from(tile.x) / wavelength,
                    top + f64::from(tile.y) / wavelength,
                ]);
                assert!(
                    (f64::from(ours[tile]) - expected).abs() < 2e-5,
                    "{tile:?} at wavelength {wavelength}"
                );
            }
        }
    }
}
