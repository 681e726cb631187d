//! The continuous height field: noise or an image, then the island and coast masks.

use super::simplex::{self, Octave, WIDTH};
use crate::basics::math::{greater, lerp, round_to_u16, smoothstep};
use crate::basics::seed::Seed;
use crate::geometry::grid::Grid;
use crate::geometry::place::{Corner, Side, Size};
use crate::model::settings::{Land, Noise};

/// A height for each corner, on no particular scale.
pub(crate) type Field = Grid<u16>;

/// How high the tallest ridges stand, where the first octave's amplitude is 1.
const RIDGE_HEIGHT: f32 = 2.6;

pub(crate) fn from_noise(size: Size, seed: u64, noise: &Noise) -> Field {
    let reach = (noise.warp * noise.warp_range()) as f32;
    let margin = reach.ceil() as usize;
    let corners = size.corners();
    let wide = Size::new(corners.width + 2 * margin, corners.height + 2 * margin);
    let field = hills(wide, seed, noise, margin);
    if margin == 0 { field } else { warped(&field, corners, seed, noise.wavelength, reach) }
}

fn hills(size: Size, seed: u64, noise: &Noise, margin: usize) -> Field {
    let shifted = |octaves: Vec<Octave>| -> Vec<_> {
        octaves.into_iter().map(|o| o.with_margin(margin)).collect()
    };
    let Noise { wavelength, octaves, persistence, lacunarity, .. } = *noise;
    let mut rolling =
        Octave::fractal(Seed::new(seed, "hills"), wavelength, octaves, persistence, lacunarity);
    if noise.continents > 0.0 {
        // On a large map the swells grow wider and higher, or it would look the same everywhere.
        let narrowest = 3.0 * wavelength;
        let longest_side = (size.width.max(size.height) - 2 * margin) as f64;
        let widest = (0.6 * longest_side).max(7.0 * wavelength);
        let gain = (longest_side / narrowest).sqrt().clamp(1.0, 2.2);
        let swells =
            [(narrowest, 1.0), ((narrowest * widest).sqrt(), 1.2 * (gain - 1.0)), (widest, gain)];
        rolling.extend((0..).zip(swells).map(|(n, (wavelength, height))| {
            Octave::new(
                Seed::new(seed, "continents").nth(n),
                wavelength,
                (1.6 * noise.continents * height) as f32,
            )
        }));
    }
    let rolling = shifted(rolling);
    let ridge_height = RIDGE_HEIGHT * noise.ridges as f32;
    let swing: f32 = rolling.iter().map(|octave| octave.amplitude).sum();
    let scale = 32767.0 / (swing + ridge_height);
    let quantise = move |height: f32| round_to_u16(height * scale + 32768.0);
    if noise.ridges == 0.0 {
        return simplex::sample(size, &rolling, quantise);
    }
    let crests = shifted(Octave::fractal(Seed::new(seed, "ridges"), wavelength * 1.3, 2, 0.3, 2.3));
    let spurs =
        shifted(vec![Octave::new(Seed::new(seed, "spurs"), (wavelength * 0.45).max(1.0), 1.0)]);
    simplex::combine(
        size,
        [&rolling, &crests, &spurs],
        #[inline(always)]
        |_, [ground, crests, spurs], cells| {
            for (x, cell) in (0..WIDTH).zip(cells) {
                *cell = quantise(with_ridges(ground[x], crests[x], spurs[x], ridge_height));
            }
        },
    )
}

/// Crests follow the lines where a noise crosses zero, and fade out in the lowlands.
#[inline(always)]
fn with_ridges(ground: f32, crest: f32, spur: f32, height: f32) -> f32 {
    let ridge = |noise: f32| greater(1.0 - noise.abs() * 1.2, 0.0);
    let chain = ridge(crest) * ridge(crest) * (0.7 + 0.3 * ridge(spur));
    ground + height * chain * (0.1 + 0.9 * smoothstep(-0.7, 0.7, ground))
}

/// Resamples `wide`, which has a margin of `reach`, at positions that two more noises push about.
fn warped(wide: &Field, size: Size, seed: u64, wavelength: f64, reach: f32) -> Field {
    let pushes = [0, 1]
        .map(|axis| [Octave::new(Seed::new(seed, "warp").nth(axis), wavelength * 0.8, reach)]);
    let margin = reach.ceil();
    // Positions are in 256ths of a tile. The clamp keeps all four samples inside the margin.
    let offset =
        move |push: f32| round_to_u16((push + margin) * 256.0).min(margin as u16 * 512 - 1);
    let stride = wide.size().width;
    simplex::combine(
        size,
        [&pushes[0], &pushes[1]],
        #[inline(always)]
        |Corner(left, y), pushes, cells| {
            let [mut across, mut down, mut places] = [[0_u32; WIDTH]; 3];
            for x in 0..WIDTH {
                across[x] = offset(pushes[0][x]).into();
                down[x] = offset(pushes[1][x]).into();
                places[x] = (down[x] >> 8) * stride as u32 + x as u32 + (across[x] >> 8);
            }
            // Only this loop jumps about in memory, so the other two vectorise.
            let source = &wide.cells()[y as usize * stride + left as usize..];
            let [mut backs, mut fronts] = [[[0_u16; 2]; WIDTH]; 2];
            for x in 0..cells.len().min(WIDTH) {
                let rows = &source[places[x] as usize..][..stride + 2];
                backs[x].copy_from_slice(&rows[..2]);
                fronts[x].copy_from_slice(&rows[stride..]);
            }
            for (x, cell) in (0..WIDTH).zip(cells) {
                let [u, v] = [across[x] & 255, down[x] & 255];
                let along =
                    |[own, next]: [u16; 2]| u32::from(own) * (256 - u) + u32::from(next) * u;
                *cell = ((along(backs[x]) * (256 - v) + along(fronts[x]) * v) >> 16) as u16;
            }
        },
    )
}

/// Whether `land` names any edge to sink towards.
pub(crate) fn has_masks(land: &Land) -> bool {
    [land.island, land.coast_ne, land.coast_se, land.coast_sw, land.coast_nw] != [0.0; 5]
}

pub(crate) fn sink_edges(field: &mut Field, land: &Land) {
    let profile = |samples: usize, near_coast: f64, far_coast: f64| -> Vec<f32> {
        let factor = |t: f32| {
            let coast = |strength: f64, inland: f32| {
                lerp(1.0, smoothstep(-0.08, 0.55, inland), strength as f32)
            };
            let dome = 4.0 * t * (1.0 - t);
            lerp(1.0, dome, land.island as f32) * coast(near_coast, t) * coast(far_coast, 1.0 - t)
        };
        (0..samples).map(|at| factor(at as f32 / (samples - 1) as f32)).collect()
    };
    let coasts = [land.coast_ne, land.coast_se, land.coast_sw, land.coast_nw];
    let [ne, se, sw, nw] = Side::ALL.map(|side| {
        land.symmetry
            .motions()
            .iter()
            .map(|motion| coasts[motion.side(side) as usize])
            .fold(0.0, f64::max)
    });
    let along_x = profile(field.size().width, nw, se);
    let along_y = profile(field.size().height, ne, sw);
    let [low, high] = field.range().map(f32::from);
    // The lowest ground keeps a part of the range, so that the mask has something to sink.
    let floor = 0.2 * 65535.0;
    let stretch = 0.8 * 65535.0 / (high - low).max(1.0);
    field.update_rows(|y, row| {
        for (cell, factor) in row.iter_mut().zip(&along_x) {
            *cell =
                round_to_u16((floor + (f32::from(*cell) - low) * stretch) * factor * along_y[y]);
        }
    });
}
