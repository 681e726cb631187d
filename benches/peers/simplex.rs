//! Times the noise beside other libraries.

use std::hint::black_box;

use isogen::{Recipe, Size, World};
use noise::{MultiFractal, NoiseFn};
use quick_noise::simd::dispatch_simd;

use crate::measure::{RUNS, header, median, milliseconds};

#[dispatch_simd(A)]
fn quick_noise(side: usize, frequency: f32, octaves: usize, out: &mut [f32]) {
    let grid = quick_noise::Grid::<2, A>::new(side, side);
    let builder = quick_noise::BatchNoise::<2, quick_noise::Fbm, quick_noise::Simplex>::builder(
        grid.x_iter(),
        grid.y_iter(),
    );
    builder.octaves(octaves).frequency(frequency).fill(out);
}

pub fn table() {
    const SIDE: usize = 2048;
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let ours = |wavelength: f64| {
        let mut recipe = Recipe::default();
        recipe.size = Size::new(SIDE - 1, SIDE - 1);
        recipe.settings.noise.wavelength = wavelength;
        recipe.settings.noise.octaves = 5;
        median(RUNS, || {
            one_thread.install(|| World::generate(recipe.clone())).unwrap().timings()[0]
                .1
                .as_secs_f64()
                * 1e3
        })
    };
    let mut out = vec![0.0; SIDE * SIDE];
    header(&["Wavelength", "isogen", "quick-noise", "Faster by", "`Fbm<Simplex>`", "Faster by"]);
    for wavelength in [8_u16, 16, 32, 64, 128, 256, 512] {
        let ours = ours(wavelength.into());
        // isogen leaves out octaves that are finer than a tile.
        let octaves = (wavelength.ilog2() as usize + 1).min(5);
        let frequency = 1.0 / f32::from(wavelength);
        let quick = median(RUNS, || {
            milliseconds(|| quick_noise(SIDE, frequency, octaves, black_box(&mut out)))
        });
        let fbm = noise::Fbm::<noise::Simplex>::new(1)
            .set_octaves(octaves)
            .set_frequency(frequency.into());
        let all = || {
            (0..SIDE * SIDE)
                .map(|at| fbm.get([(at % SIDE) as f64, (at / SIDE) as f64]))
                .sum::<f64>()
        };
        let cells = [quick, median(3, || milliseconds(all))]
            .map(|time| format!("{time:.0} ms | {:.1}x", time / ours));
        println!("| {wavelength} | {ours:.1} ms | {} |", cells.join(" | "));
    }
}
