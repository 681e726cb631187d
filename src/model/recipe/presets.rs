//! The recipes that come with isogen.

use super::whole::{Recipe, Source};
use crate::basics::error::{Error, Result, unknown};
use crate::geometry::place::Size;
use crate::model::settings::{SETTINGS, Settings};

/// A built-in recipe.
#[derive(Debug)]
pub struct Preset {
    /// Its name for `--preset`.
    pub name: &'static str,
    ron: &'static str,
    /// The power of a large map's size by which hills widen; `None` if the preset fits no size.
    growth: Option<f64>,
}

macro_rules! presets {
    ($($name:literal: $growth:expr),+) => {
        &[$(Preset { name: $name, growth: $growth, ron: include_str!(concat!("../../../presets/", $name, ".ron")) }),+]
    };
}

/// Every preset.
pub static PRESETS: &[Preset] = presets![
    "classic": None,
    "hills": Some(0.5),
    "mountains": Some(0.42),
    "island": Some(0.85),
    "archipelago": Some(0.55),
    "plains": Some(0.35),
    "canyons": Some(0.55),
    "lakes": Some(0.45),
    "skirmish": Some(0.35), "tycoon": Some(0.4), "flat": None
];

/// The power of a small map's size by which hills narrow. Near 1, it is the same land in miniature.
const SHRINKING: f64 = 0.8;
/// Levels follow the width of the hills by this power, so that wider ones are a little gentler.
const LEVELS_PER_WIDTH: f64 = 0.88;
/// The share of `rivers.amount` that goes each time that the hills double in width.
const RIVERS_PER_DOUBLING: f64 = 0.24;
/// The power of a map's size by which its towns and contested deposits grow in number.
const CROWDING: f64 = 1.15;
/// Every level is more layers in an export.
const MOST_LEVELS: f64 = 160.0;
/// Narrower hills leave no room for anything but their shores.
const NARROWEST: f64 = 16.0;
/// A small map keeps this many, for a seabed and some hills.
const FEWEST_LEVELS: u32 = 9;

impl Preset {
    /// What it makes, in one line.
    pub fn summary(&self) -> &'static str {
        self.ron.lines().next().unwrap_or_default().trim_start_matches("// ")
    }

    /// Its recipe, at its own size.
    pub fn recipe(&self) -> Recipe {
        Recipe::parse(self.ron, self.name.as_ref()).expect("presets are valid")
    }

    /// Its recipe at `size`, with levels, hills and rivers to suit.
    pub fn fitted(&self, size: Size) -> Recipe {
        let mut recipe = self.recipe();
        let own = std::mem::replace(&mut recipe.size, size);
        let Some(growth) = self.growth else { return recipe };
        let ratio = (size.width as f64 * size.height as f64 / own.count() as f64).sqrt();
        let widening = libm::pow(ratio, if ratio < 1.0 { SHRINKING } else { growth });
        let Settings { levels, noise, land, rivers, resources, towns, .. } = &mut recipe.settings;
        // A mesa's cliff does not widen with it, and would become a ramp.
        let rising = if ratio < 1.0 { 1.0 } else { 1.0 - 0.55 * land.plateaus };
        let fitted = f64::from(*levels) * libm::pow(widening, LEVELS_PER_WIDTH * rising);
        *levels = (fitted.min(MOST_LEVELS).round() as u32).max(FEWEST_LEVELS.min(*levels));
        noise.wavelength = (noise.wavelength * widening).round().clamp(NARROWEST, 2048.0);
        // The finest detail keeps its size in tiles.
        noise.octaves =
            (f64::from(noise.octaves) + libm::log2(widening).round()).clamp(2.0, 10.0) as u32;
        // Each brook needs a wider hill's worth of land, or they would comb every slope.
        let thinning = (1.0 - RIVERS_PER_DOUBLING * libm::log2(widening)).clamp(0.3, 1.0);
        rivers.amount = (rivers.amount * thinning * 100.0).round() / 100.0;
        // Towns and deposits lie further apart on a larger map.
        let more = |count: u32, most: f64| {
            (f64::from(count) * libm::pow(ratio, CROWDING)).ceil().min(most) as u32
        };
        towns.count = more(towns.count, 4096.0);
        resources.far = more(resources.far, 256.0);
        recipe
    }

    /// The preset with this name, in any case.
    pub fn named(name: &str) -> Result<&'static Self> {
        let preset = PRESETS.iter().find(|preset| preset.name.eq_ignore_ascii_case(name));
        let names: Vec<_> = PRESETS.iter().map(|preset| preset.name).collect();
        preset.ok_or_else(|| Error::Invalid(unknown("preset", name, &names)))
    }
}

impl Recipe {
    /// The built-in recipe with this name, in any case.
    pub fn preset(name: &str) -> Result<Self> {
        Preset::named(name).map(Preset::recipe)
    }

    /// Changes the size. Each setting that is still as the nearest preset fitted it is fitted again.
    pub fn resize(&mut self, size: Size) {
        let old = std::mem::replace(&mut self.size, size);
        let fitted = PRESETS.iter().map(|preset| (preset, preset.fitted(old).settings));
        let own = self.settings;
        let differences = |other: &Settings| {
            SETTINGS.iter().filter(|setting| setting.get(other) != setting.get(&own)).count()
        };
        let nearest = fitted.min_by_key(|(_, settings)| differences(settings));
        let Some((preset, before)) = nearest.filter(|_| self.source == Source::Noise) else {
            return;
        };
        let after = preset.fitted(size).settings;
        for setting in SETTINGS.iter().filter(|setting| setting.get(&before) == setting.get(&own)) {
            setting.set(&mut self.settings, setting.get(&after)).expect("presets are valid");
        }
    }
}
