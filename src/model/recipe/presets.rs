//! The recipes that come with isogen.

use super::whole::Recipe;
use crate::basics::error::{Error, Result, unknown};

/// A built-in recipe.
#[derive(Debug)]
pub struct Preset {
    /// Its name for `--preset`.
    pub name: &'static str,
    ron: &'static str,
}

macro_rules! presets {
    ($($name:literal),+) => {
        &[$(Preset { name: $name, ron: include_str!(concat!("../../../presets/", $name, ".ron")) }),+]
    };
}

/// Every preset.
pub static PRESETS: &[Preset] = presets![
    "classic",
    "hills",
    "mountains",
    "island",
    "archipelago",
    "plains",
    "canyons",
    "lakes"
];

impl Preset {
    /// What it makes, in one line.
    pub fn summary(&self) -> &'static str {
        self.ron.lines().next().unwrap_or_default().trim_start_matches("// ")
    }

    /// Its recipe.
    pub fn recipe(&self) -> Recipe {
        Recipe::parse(self.ron, self.name.as_ref()).expect("presets are valid")
    }
}

impl Recipe {
    /// The built-in recipe with this name, in any case.
    pub fn preset(name: &str) -> Result<Self> {
        let preset = PRESETS.iter().find(|preset| preset.name.eq_ignore_ascii_case(name));
        let names: Vec<_> = PRESETS.iter().map(|preset| preset.name).collect();
        preset.map(Preset::recipe).ok_or_else(|| Error::Invalid(unknown("preset", name, &names)))
    }
}
