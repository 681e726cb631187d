//! Moisture and warmth, which no edit changes.

use crate::basics::math::round_to_u16;
use crate::basics::seed::Seed;
use crate::generate::land::simplex::{self, Octave};
use crate::geometry::grid::Grid;
use crate::model::recipe::Recipe;
use crate::model::settings::Settings;

/// How far from a seam it fades into its images, in tiles.
const FADE: f32 = 7.0;

/// Two values for each corner, each spread about evenly over 0 to 255.
pub(crate) struct Climate {
    pub moisture: Grid<u8>,
    pub warmth: Grid<u8>,
}

impl Climate {
    /// Whether any setting would read it.
    pub fn is_needed(Settings { biomes, props, .. }: &Settings) -> bool {
        [biomes.forest, biomes.dryness, biomes.patchiness, props.density] != [0.0; 4]
    }

    /// The settings that it depends on.
    pub fn inputs(settings: &Settings) -> impl PartialEq + use<> {
        (settings.noise.wavelength, settings.land.symmetry)
    }

    pub fn new(recipe: &Recipe) -> Self {
        // These lengths are in the tiles of the whole map, if the recipe is a miniature of one.
        let scale = recipe.shrunk_by as f64;
        let wavelength = (recipe.settings.noise.wavelength * scale * 0.7).clamp(36.0, 160.0);
        let octaves = |name, wavelength: f64, count| {
            Octave::fractal(Seed::new(recipe.seed, name), wavelength / scale, count, 0.5, 2.2)
        };
        let mut moisture = octaves("moisture", wavelength, 2);
        // A map that has room for them gets wet and dry regions.
        let longest_side = recipe.size.width.max(recipe.size.height) as f64 * scale;
        let regions = ((longest_side - 128.0) / 400.0).clamp(0.0, 1.0) as f32;
        moisture.iter_mut().for_each(|octave| octave.amplitude *= 1.0 - 0.3 * regions);
        moisture.push(Octave::new(
            Seed::new(recipe.seed, "regions"),
            (0.35 * longest_side).max(wavelength) / scale,
            0.8 * regions,
        ));
        let field = |octaves: Vec<Octave>| {
            // An S-curve evens out the noise's bell-shaped spread.
            let spread = |noise: f32| {
                round_to_u16(128.0 + 150.0 * noise / (noise * noise + 0.24).sqrt()).min(255) as u8
            };
            let field = simplex::sample(recipe.size.corners(), &octaves, spread);
            recipe.settings.land.symmetry.blend(field, FADE, |value| value as u8)
        };
        Self { moisture: field(moisture), warmth: field(octaves("warmth", 22.0, 2)) }
    }
}
