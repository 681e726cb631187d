//! How many levels measured heights can have before they lose their shape.
//!
//! Ground climbs at most a level a tile. With too many levels it cannot keep up with the data, least
//! of all from a coast, and mountains become straight ramps. With too few, the relief is rounded away.

use rayon::prelude::*;

use super::elevation::Elevation;
use super::levels::Scale;
use super::relief::Field;
use super::terrace::{terrace, tidy};
use crate::geometry::grid::Grid;
use crate::model::recipe::Recipe;

/// The correlation between the data and the legal ground at which the shape counts as kept.
const FAITHFUL: f64 = 0.97;
/// Where no number of levels is that good, those this close to the best will do.
const NEAR_BEST: f64 = 0.005;
/// A larger map is tried at this many tiles a side, and its levels are scaled up.
const TRIAL_SIDE: usize = 320;
/// The fewest levels that are tried: two for a seabed, and four for the land.
const FEWEST: u32 = 6;

fn levels(elevation: &Elevation, recipe: &Recipe, most: u32) -> u32 {
    let side = recipe.size.width.max(recipe.size.height);
    let trial_side = side.min(TRIAL_SIDE);
    let field = elevation.resampled(recipe.size.with_longest(trial_side), &recipe.settings);
    let range = field.range();
    let coast = elevation.coast(recipe.settings.image.sea);
    let fidelity = |levels: u32| {
        let mut settings = recipe.settings;
        settings.levels = levels;
        settings.land.headroom = 0;
        // Mesas change the shape on purpose.
        settings.land.plateaus = 0.0;
        let scale = Scale::new(&settings, range, (coast > range[0].into()).then_some(coast), None);
        let rough = scale.apply(&elevation.with_shore(field.clone(), &settings));
        let heights = terrace(rough, settings.terrace.steep, scale.sea_level);
        let heights = if settings.terrace.tidy { tidy(heights) } else { heights };
        Some((levels, correlation(&field, heights.grid(), coast)?))
    };
    let most_tried = (most * trial_side as u32).div_ceil(side as u32).max(FEWEST);
    let trials: Vec<_> = (FEWEST..=most_tried).into_par_iter().filter_map(fidelity).collect();
    let best = trials.iter().map(|trial| trial.1).fold(f64::MIN, f64::max);
    let enough = FAITHFUL.min(best - NEAR_BEST);
    match trials.iter().rfind(|trial| trial.1 >= enough) {
        Some(&(levels, _)) => (levels * side as u32 / trial_side as u32).min(most),
        // Level ground, or none, has no shape to lose.
        None => most,
    }
}

/// Pearson's coefficient over the land, unless either side is constant there.
fn correlation(field: &Field, heights: &Grid<u8>, coast: u32) -> Option<f64> {
    // Whole sums are exact, so every machine chooses alike.
    let mut sums = [0_u64; 6];
    for (&value, &height) in field.cells().iter().zip(heights.cells()) {
        if u32::from(value) >= coast {
            let (x, y) = (u64::from(value), u64::from(height));
            for (sum, term) in sums.iter_mut().zip([1, x, y, x * x, y * y, x * y]) {
                *sum += term;
            }
        }
    }
    let [count, x, y, xx, yy, xy] = sums.map(i128::from);
    let spread = (count * xx - x * x) as f64 * (count * yy - y * y) as f64;
    (spread > 0.0).then(|| (count * xy - x * y) as f64 / spread.sqrt())
}

impl Elevation {
    /// The most levels, up to `most`, at which the ground of `recipe` keeps this shape.
    pub fn suitable_levels(&self, recipe: &Recipe, most: u32) -> u32 {
        levels(self, recipe, most)
    }
}
