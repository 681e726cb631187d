//! Moisture and warmth, which no edit changes.

use super::simplex::{self, Octave};
use crate::grid::Grid;
use crate::math::round_to_u16;
use crate::recipe::Recipe;
use crate::seed::Seed;

/// Two values for each corner, each spread about evenly over 0 to 255.
pub(super) struct Climate {
    pub moisture: Grid<u8>,
    pub warmth: Grid<u8>,
}

impl Climate {
    /// `None` when no setting would read it.
    pub fn new(recipe: &Recipe) -> Option<Self> {
        let (settings, biomes) = (&recipe.settings, &recipe.settings.biomes);
        let wavelength = (settings.noise.wavelength * 0.7).clamp(36.0, 160.0);
        let field = |name: &str, wavelength: f64, octaves: u32| {
            let octaves =
                Octave::fractal(Seed::new(recipe.seed, name), wavelength, octaves, 0.5, 2.2);
            // An S-curve evens out the noise's bell-shaped spread.
            let spread = |noise: f32| {
                round_to_u16(128.0 + 150.0 * noise / (noise * noise + 0.24).sqrt()).min(255) as u8
            };
            simplex::sample(recipe.size.corners(), &octaves, spread)
        };
        let needed =
            [biomes.forest, biomes.dryness, biomes.patchiness, settings.props.density] != [0.0; 4];
        needed.then(|| Self {
            moisture: field("moisture", wavelength, 3),
            warmth: field("warmth", 22.0, 2),
        })
    }
}
