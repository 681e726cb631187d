//! Times generating and editing through the library.

use isogen::{Brush, Corner, Recipe, Size, Stroke, World};

use crate::measure::{RUNS, header, median, milliseconds};

pub fn table() {
    /// Each at another corner, since the cost depends on what is there.
    const RAISES: usize = 1001;
    header(&[
        "`hills`",
        "`World::generate`",
        "`World::raise`, median",
        "99 in 100",
        "Generate with 5,000 strokes",
        "One more, median",
        "99 in 100",
    ]);
    let mut medians = Vec::new();
    for side in [64, 256, 1024, 4096] {
        let mut recipe = Recipe::preset("hills").unwrap();
        recipe.size = Size::new(side as usize, side as usize);
        let mut times = |recipe: &Recipe| {
            let generate = median(RUNS, || milliseconds(|| World::generate(recipe.clone())));
            let mut world = World::generate(recipe.clone()).unwrap();
            let place =
                |n: usize, stride: f64| ((n as f64 * stride).fract() * f64::from(side)) as i32;
            let raise = |n| {
                milliseconds(|| world.raise(Corner(place(n, 0.754_877_7), place(n, 0.569_840_3))))
                    * 1e3
            };
            let mut raises: Vec<_> = (0..RAISES).map(raise).collect();
            raises.sort_by(f64::total_cmp);
            medians.push((generate * 1e3, raises[RAISES / 2]));
            format!(
                "{generate:.1} ms | {:.1} µs | {:.0} µs",
                raises[RAISES / 2],
                raises[RAISES * 99 / 100]
            )
        };
        let plain = times(&recipe);
        let stroke = |n: i32| Stroke {
            brush: [Brush::Raise, Brush::Lower, Brush::Smooth, Brush::Level(8)][n as usize % 4]
                .clone(),
            radius: 3,
            path: (0..10)
                .map(|step| Corner(n * 7919 % side + step, n * 104_729 % side + step / 2))
                .collect(),
        };
        recipe.edits = (0..5000).map(stroke).collect();
        println!("| {side}² | {plain} | {} |", times(&recipe));
    }
    let [(_, small), (generate, large)] = [medians[2], medians[6]];
    println!(
        "\nA raise at 4096² takes {:.2}x that at 256², and 1/{:.0} of generating.",
        large / small,
        generate / large
    );
}
