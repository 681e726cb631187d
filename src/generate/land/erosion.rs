//! Cuts gullies down every slope, and leaves spurs between them.
//!
//! Letting water run would take many passes over the map, one corner after another. Here scattered
//! points each lay a short train of waves across their own slope. Where trains overlap their phases
//! blend, and where one wave too many arrives, a gully forks. Finer trains then follow the sides of
//! the coarser gullies, which makes the branches. Spurs rise as far as gullies sink, in proportion
//! to the slope, so peaks keep their height and flats stay flat.

use multiversion::multiversion;
use rayon::prelude::*;

use super::drainage::SPACING;
use super::nodes;
use super::relief::Field;
use crate::basics::math::round_to_u16;
use crate::basics::seed::Seed;
use crate::geometry::grid::{BAND, Grid};

/// The least and greatest distance between gullies in tiles, and the slope of their sides against that of the hill.
const GULLY_DISTANCES: [f32; 2] = [5.5, 11.0];
const GULLY_SLOPE: f32 = 2.8;
/// The same for the ravines that wide hills get first.
const RAVINE_DISTANCES: [f32; 2] = [24.0, 72.0];
const RAVINE_SLOPE: f32 = 0.6;
/// The fewest gullies that a hill has across it, and its number of ravines.
const PER_HILL: f32 = 3.6;
/// How far a train reaches, where points are one wavelength apart.
const REACH: f32 = 1.15;
/// Where trains cancel down to this share of their strength, gullies fade out.
const FADE: f32 = 0.22;
const LANES: usize = 16;

/// `hill_width` is in tiles, and `amount` from 0 to 1.
pub(crate) fn erode(field: &mut Field, seed: u64, hill_width: f64, amount: f64) {
    let widest = hill_width as f32 / PER_HILL;
    let seed = Seed::new(seed, "erosion");
    if widest >= RAVINE_DISTANCES[0] {
        // Ravines are wide enough to be cut into every fourth corner alone.
        let before = nodes::sample(field);
        let mut after = before.clone();
        let wavelength = widest.min(RAVINE_DISTANCES[1]) / SPACING as f32;
        furrow(&mut after, seed.nth(0), wavelength, RAVINE_SLOPE * amount as f32);
        let lifts = after
            .cells()
            .iter()
            .zip(before.cells())
            .map(|(&new, &old)| f32::from(new) - f32::from(old));
        nodes::spread(&Grid::new(before.size(), lifts.collect()), field, |cell, lift| {
            round_to_u16(f32::from(cell) + lift)
        });
    }
    furrow(
        field,
        seed.nth(1),
        widest.clamp(GULLY_DISTANCES[0], GULLY_DISTANCES[1]),
        GULLY_SLOPE * amount as f32,
    );
}

fn furrow(field: &mut Field, seed: Seed, wavelength: f32, side_slope: f32) {
    let trains = Trains::new(field, seed, wavelength, side_slope);
    let width = field.size().width;
    field.bands_mut().for_each_init(
        || Sums::new(width),
        |sums, (top, rows)| cut(&trains, sums, top, rows, width),
    );
}

struct Train {
    centre: [f32; 2],
    /// Waves for each tile along x and along y.
    across: [f32; 2],
    /// The height of its spurs, in the field's units.
    depth: f32,
}

struct Trains {
    wavelength: f32,
    /// Row by row. The first row and column lie outside the map, as do the last.
    rows: Vec<Vec<Train>>,
}

impl Trains {
    fn new(field: &Field, seed: Seed, wavelength: f32, side_slope: f32) -> Self {
        let corners = field.size().area();
        let count = |corners: i32| (corners as f32 / wavelength) as i32 + 2;
        let span = (wavelength / 3.0).ceil() as i32;
        let train = |column: i32, row: i32| {
            let scatter =
                [seed.unit(column, row), seed.unit(!row, column)].map(|unit| 0.15 + 0.7 * unit);
            let centre =
                [(column as f32 + scatter[0]) * wavelength, (row as f32 + scatter[1]) * wavelength];
            // A point outside takes the slope just inside, so that gullies run over the map's edge.
            let inside = |at: f32, corners: i32| (at as i32).min(corners - 1 - span).max(span);
            let [x, y] = [inside(centre[0], corners.right), inside(centre[1], corners.bottom)];
            let climb = |dx, dy| {
                f32::from(field.nearest(x + dx, y + dy)) - f32::from(field.nearest(x - dx, y - dy))
            };
            let [along_x, along_y] =
                [climb(span, 0), climb(0, span)].map(|climb| climb / (2 * span) as f32);
            let slope = (along_x * along_x + along_y * along_y).sqrt().max(1e-3);
            let across = [-along_y, along_x].map(|part| part / slope / wavelength);
            Train { centre, across, depth: slope * side_slope * wavelength / 4.0 }
        };
        let row = |row| (-1..count(corners.right)).map(|column| train(column, row)).collect();
        Self { wavelength, rows: (-1..count(corners.bottom)).into_par_iter().map(row).collect() }
    }
}

/// What the trains add up to over one band, for [`LANES`] corners at a time.
#[derive(Clone, Copy, bytemuck::Zeroable)]
#[repr(align(64))]
struct Sum {
    cosine: [f32; LANES],
    sine: [f32; LANES],
    depth: [f32; LANES],
    weight: [f32; LANES],
}

struct Sums(Vec<[Sum; BAND]>);

impl Sums {
    fn new(width: usize) -> Self {
        Self(bytemuck::zeroed_vec(width.div_ceil(LANES)))
    }
}

/// A triangle wave with a period of 1, which is 1 at 0.
#[inline(always)]
fn wave(phase: f32) -> f32 {
    /// Adding this rounds to a whole number.
    const ROUNDER: f32 = 12_582_912.0;
    1.0 - 4.0 * (phase - ((phase + ROUNDER) - ROUNDER)).abs()
}

#[multiversion(targets = "simd")]
fn cut(trains: &Trains, Sums(sums): &mut Sums, top: usize, rows: &mut [u16], width: usize) {
    bytemuck::fill_zeroes(sums);
    let reach = REACH * trains.wavelength;
    let per_area = 1.0 / (reach * reach);
    let row_of = |y: f32| ((y / trains.wavelength + 1.0) as usize).min(trains.rows.len() - 1);
    for train in trains.rows[row_of(top as f32 - reach)..=row_of((top + BAND) as f32 + reach)]
        .iter()
        .flatten()
    {
        let [x, y] = [train.centre[0], train.centre[1] - top as f32];
        let columns = (x - reach + 1.0) as usize / LANES
            ..((x + reach + 1.0) as usize).div_ceil(LANES).min(sums.len());
        for column in columns {
            let dx: [f32; LANES] = std::array::from_fn(|lane| (column * LANES + lane) as f32 - x);
            let aside = dx[0].max(-dx[LANES - 1]).clamp(0.0, reach);
            let half = (reach * reach - aside * aside).sqrt();
            let down = ((y - half + 1.0) as usize).min(BAND)..((y + half + 1.0) as usize).min(BAND);
            for (row, sum) in down.clone().zip(&mut sums[column][down]) {
                let dy = row as f32 - y;
                let mut own = *sum;
                for (lane, dx) in dx.into_iter().enumerate() {
                    let near = 1.0 - (dx * dx + dy * dy) * per_area;
                    let near = if near > 0.0 { near } else { 0.0 };
                    let weight = near * near;
                    let phase = dx * train.across[0] + dy * train.across[1];
                    own.cosine[lane] += weight * wave(phase);
                    own.sine[lane] += weight * wave(phase - 0.25);
                    own.depth[lane] += weight * train.depth;
                    own.weight[lane] += weight;
                }
                *sum = own;
                // Without this the compiler vectorises across rows, with gathers.
                std::hint::black_box(());
            }
        }
    }
    for (y, row) in rows.chunks_mut(width).enumerate().take(BAND) {
        for (cells, column) in row.chunks_mut(LANES).zip(sums.iter()) {
            let Sum { cosine, sine, depth, weight } = &column[y];
            let lift: [f32; LANES] = std::array::from_fn(|lane| {
                let strength = cosine[lane].abs() + sine[lane].abs() + FADE * weight[lane];
                -cosine[lane] * depth[lane] * (1.0 + FADE) / (strength * weight[lane] + 1e-6)
            });
            for (cell, lift) in cells.iter_mut().zip(lift) {
                *cell = round_to_u16(f32::from(*cell) + lift);
            }
        }
    }
}
