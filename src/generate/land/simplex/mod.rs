//! The `noise` crate's `Simplex` over a grid, a patch at a time.
//!
//! Every sample gets its terms in the same order at any vector width, so the bits are the same on
//! every CPU.

mod broad;
mod fine;
mod octave;
mod patch;

use bytemuck::Zeroable;
use multiversion::multiversion;
use rayon::prelude::*;

pub(crate) use self::octave::Octave;
use self::patch::Patch;
pub(crate) use self::patch::WIDTH;
use crate::geometry::grid::Grid;
use crate::geometry::place::{Corner, Size};

/// Under this wavelength, in samples, a kernel covers too few of them to be worth a visit.
const FINE: f64 = 5.0;

/// The sum of `octaves` at every point of a grid.
pub(crate) fn sample<T>(
    size: Size,
    octaves: &[Octave],
    convert: impl Fn(f32) -> T + Sync,
) -> Grid<T>
where
    T: Copy + Send + Sync + Zeroable,
{
    combine(
        size,
        [octaves],
        #[inline(always)]
        |_, [sums], cells| cells.iter_mut().zip(sums).for_each(|(cell, &sum)| *cell = convert(sum)),
    )
}

/// A grid made of several noises. `fill` gets up to [`WIDTH`] cells of a row, with the place of the
/// first, and each noise from there on.
pub(crate) fn combine<T, const N: usize>(
    size: Size,
    noises: [&[Octave]; N],
    fill: impl Fn(Corner, [&[f32; WIDTH]; N], &mut [T]) + Sync,
) -> Grid<T>
where
    T: Copy + Send + Sync + Zeroable,
{
    let mut grid = Grid::zeroed(size);
    grid.bands_mut().for_each(|(top, rows)| fill_band(noises, top, rows, size.width, &fill));
    grid
}

#[multiversion(targets = "simd")]
fn fill_band<T, const N: usize, F: Fn(Corner, [&[f32; WIDTH]; N], &mut [T])>(
    noises: [&[Octave]; N],
    top: usize,
    rows: &mut [T],
    width: usize,
    fill: &F,
) {
    let mut patches = [Patch::zeroed(); N];
    let mut points = Vec::new();
    for left in (0..width).step_by(WIDTH) {
        let size = Size::new(WIDTH.min(width - left), rows.len() / width);
        for (patch, octaves) in patches.iter_mut().zip(noises) {
            patch.start(left, top, size);
            for octave in octaves {
                if octave.frequency * FINE > 1.0 {
                    fine::add(octave, patch);
                } else {
                    broad::add(octave, patch, &mut points);
                }
            }
        }
        for (y, row) in rows.chunks_mut(width).enumerate() {
            let first = Corner(left as i32, (top + y) as i32);
            fill(first, patches.each_ref().map(|own| &own.rows[y]), &mut row[left..][..size.width]);
        }
    }
}

#[cfg(test)]
mod tests {
    use noise::{NoiseFn, Simplex};

    use super::*;
    use crate::basics::seed::Seed;

    #[test]
    fn both_ways_give_the_same_bits() {
        for (n, wavelength) in [1.0, 1.7, 4.0, 9.3, 60.0].into_iter().enumerate() {
            let octave = Octave::new(Seed::new(n as u64, "test"), wavelength, 0.7).with_margin(50);
            for [left, top] in [[0, 0], [WIDTH, 64], [63 * WIDTH, 8160]] {
                let broad = |octave: &_, patch: &mut _| broad::add(octave, patch, &mut Vec::new());
                let [broad, fine] = [broad, fine::add].map(|add| {
                    let mut patch = Patch::zeroed();
                    patch.start(left, top, Size::new(WIDTH, patch.rows.len()));
                    add(&octave, &mut patch);
                    patch.rows
                });
                assert!(broad == fine, "wavelength {wavelength} at ({left}, {top})");
            }
        }
    }

    #[test]
    fn matches_the_noise_crate() {
        for (n, wavelength) in [1.0, 2.5, 16.0, 47.3, 128.0, 2048.0].into_iter().enumerate() {
            let seed = Seed::new(n as u64, "test");
            let octave = Octave::new(seed, wavelength, 1.0).with_margin(n * 60);
            let [left, top] = octave.offset;
            let size = Size::new(203, 77);
            let ours = sample(size, &[octave], |value| value);
            let theirs = Simplex::new(seed.at(0, 0));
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
