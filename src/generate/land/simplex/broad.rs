//! For long waves: each lattice point is looked up once, and adds its kernel to the samples under it.

use std::array::from_fn;

use multiversion::multiversion;

use super::octave::{GRADIENTS, Octave, SKEW, UNSKEW, falloff, kernel, position};
use super::patch::{COLUMNS, LANES, Patch};
use crate::basics::math::{greater, round_to_u16};
use crate::geometry::grid::BAND;

/// How far a kernel reaches, and the square of that with a little to spare.
const REACH: f64 = std::f64::consts::FRAC_1_SQRT_2;
const REACH_SQUARED: f32 = 0.5001;

/// A lattice point near a patch.
pub(super) struct Point {
    /// How far the first sample of each column lies to its right, and it under the patch's top.
    to_columns: [f32; COLUMNS],
    y: f32,
    gradient: [f32; 2],
    /// The rows that it reaches in each column.
    first_rows: [u16; COLUMNS],
    end_rows: [u16; COLUMNS],
}

/// `points` is only room to work in. Listing them first keeps slow sums out of the inner loop's way.
#[multiversion(targets = "simd")]
pub(super) fn add(octave: &Octave, patch: &mut Patch, points: &mut Vec<Point>) {
    points.clear();
    list(octave, patch, points);
    let steps: [f32; BAND] = from_fn(|at| at as f32 * octave.frequency as f32);
    for Point { to_columns, y, gradient, first_rows, end_rows } in points.iter() {
        let falloffs_y: [f32; BAND] = from_fn(|row| falloff(steps[row] - y));
        let rises_y: [f32; BAND] = from_fn(|row| gradient[1] * (steps[row] - y));
        let mut reached = (0..COLUMNS)
            .fold(0_u8, |bits, own| bits | u8::from(first_rows[own] < end_rows[own]) << own);
        reached &= u8::MAX >> (COLUMNS - patch.columns);
        for column in reached.trailing_zeros() as usize..COLUMNS - reached.leading_zeros() as usize
        {
            let dx: [f32; LANES] = from_fn(|lane| to_columns[column] + steps[lane]);
            let nearness: [f32; LANES] = from_fn(|lane| 1.0 - falloff(dx[lane]));
            let rises: [f32; LANES] = from_fn(|lane| gradient[0] * dx[lane]);
            for row in usize::from(first_rows[column])..usize::from(end_rows[column]).min(BAND) {
                let samples = &mut patch.rows[row].as_chunks_mut::<LANES>().0[column];
                *samples = from_fn(|lane| {
                    samples[lane]
                        + kernel(nearness[lane] - falloffs_y[row], rises[lane] + rises_y[row])
                });
                // Without this the compiler vectorises across rows, with gathers, at a quarter of the speed.
                std::hint::black_box(());
            }
        }
    }
}

#[inline(always)]
fn list(octave: &Octave, patch: &Patch, points: &mut Vec<Point>) {
    let &Octave { frequency, amplitude, .. } = octave;
    let origin @ [_, top] = octave.origin(patch.top);
    let columns: [f64; COLUMNS] = from_fn(|column| patch.column_start(column) * frequency);
    let left = origin[0] + columns[0];
    let right = left + (patch.columns * LANES) as f64 * frequency;
    let bottom = top + patch.height as f64 * frequency;
    let column_width = (LANES - 1) as f32 * frequency as f32;
    let wavelength = (1.0 / frequency) as f32;
    let row_after = |y: f32| round_to_u16(y * wavelength + 0.5).min(patch.height as u16);
    let skewed = |x: f64, y: f64| (x + (x + y) * SKEW).ceil() as i32;
    for i in skewed(left - REACH, top - REACH)..skewed(right + REACH, bottom + REACH) {
        let lattice_row =
            |y: f64| ((y + f64::from(i) * UNSKEW) * (1.0 / (1.0 - UNSKEW))).ceil() as i32;
        for j in lattice_row(top - REACH)..lattice_row(bottom + REACH) {
            let [x, y] = position([i.into(), j.into(), (i + j).into()], origin);
            let y = y as f32;
            let to_columns = from_fn(|column| (columns[column] - x) as f32);
            let half_chords: [f32; COLUMNS] = from_fn(|column| {
                let first: f32 = to_columns[column];
                let aside = greater(greater(first, -first - column_width), 0.0);
                greater(REACH_SQUARED - aside * aside, 0.0).sqrt()
            });
            let [gx, gy] = GRADIENTS[usize::from(octave.gradient(i as u8, j as u8))];
            points.push(Point {
                to_columns,
                y,
                gradient: [gx * amplitude, gy * amplitude],
                first_rows: from_fn(|column| row_after(y - half_chords[column])),
                end_rows: from_fn(|column| row_after(y + half_chords[column])),
            });
        }
    }
}
