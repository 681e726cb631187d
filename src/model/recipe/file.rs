//! A recipe as its file spells it. Anything may be left out, but everything is written, so that a
//! change of default cannot change a stored map.

use std::path::Path;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize};

use super::stored::StoredHeights;
use super::whole::{Recipe, Source, ThemeSource};
use crate::basics::error::{Error, InFile, Result, unknown};
use crate::bytes::paths;
use crate::bytes::text::{self, Loose};
use crate::geometry::place::Size;
use crate::model::footing::Footing;
use crate::model::settings::{self, Settings, read_levels};
use crate::model::stroke::Stroke;

/// The version of the recipe format that this release writes.
const VERSION: u32 = 1;
/// The recipe and each group take a line for each part.
const OPEN_LEVELS: usize = 2;

#[derive(Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename = "Recipe")]
struct RecipeFile {
    #[serde(deserialize_with = "read_version")]
    version: u32,
    #[serde(deserialize_with = "read_seed")]
    seed: u64,
    #[serde(deserialize_with = "read_size")]
    size: (usize, usize),
    theme: String,
    source: SourceEntry,
    #[serde(deserialize_with = "read_levels")]
    levels: u32,
    noise: settings::Noise,
    image: settings::Image,
    land: settings::Land,
    terrace: settings::Terrace,
    water: settings::Water,
    rivers: settings::Rivers,
    biomes: settings::Biomes,
    props: settings::Props,
    light: settings::Light,
    spawns: settings::Spawns,
    resources: settings::Resources,
    towns: settings::Towns,
    tile: settings::TileSize,
    edits: Vec<Stroke>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    footings: Vec<Footing>,
}

#[derive(Serialize, Deserialize)]
enum SourceEntry {
    Noise,
    Image(String),
    Heights(StoredHeights),
}

impl Recipe {
    /// Reads a recipe file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::parse(&text::read_ron(path.as_ref())?, path.as_ref())
    }

    /// Reads the text of a recipe. Errors name `path`, and paths in it are relative to `path`.
    pub fn parse(ron: &str, path: &Path) -> Result<Self> {
        let recipe = text::parse_ron::<RecipeFile>(ron, path, VERSION)?.resolve(path);
        recipe.check().in_file(path)?;
        if let ThemeSource::BuiltIn(name) = &recipe.theme
            && !ThemeSource::BUILT_IN.contains(&name.as_str())
        {
            return Err(Error::file(path, unknown("theme", name, &ThemeSource::BUILT_IN)));
        }
        Ok(recipe)
    }

    /// The text of this recipe for a file at `path`, to which its own paths are made relative.
    pub fn to_ron(&self, path: &Path) -> String {
        text::to_ron(&RecipeFile::new(self, path), OPEN_LEVELS) + "\n"
    }
}

impl Default for RecipeFile {
    fn default() -> Self {
        Self::new(&Recipe::default(), Path::new(""))
    }
}

impl RecipeFile {
    fn new(recipe: &Recipe, path: &Path) -> Self {
        let theme = match &recipe.theme {
            ThemeSource::BuiltIn(name) => name.clone(),
            ThemeSource::File(file) => paths::relative(path, file),
        };
        let source = match &recipe.source {
            Source::Noise => SourceEntry::Noise,
            Source::Image(image) => SourceEntry::Image(paths::relative(path, image)),
            Source::Heights(stored) => SourceEntry::Heights(stored.clone()),
        };
        let Settings {
            levels,
            noise,
            image,
            land,
            terrace,
            water,
            rivers,
            biomes,
            props,
            light,
            spawns,
            resources,
            towns,
            tile,
        } = recipe.settings;
        let size = (recipe.size.width, recipe.size.height);
        Self {
            version: VERSION,
            seed: recipe.seed,
            size,
            theme,
            source,
            levels,
            noise,
            image,
            land,
            terrace,
            water,
            rivers,
            biomes,
            props,
            light,
            spawns,
            resources,
            towns,
            tile,
            edits: recipe.edits.clone(),
            footings: recipe.footings.clone(),
        }
    }

    fn resolve(self, path: &Path) -> Recipe {
        let theme = if paths::has_extension(self.theme.as_ref(), "ron") {
            ThemeSource::File(paths::resolve(path, &self.theme))
        } else {
            ThemeSource::new(self.theme.as_ref())
        };
        let Self {
            levels,
            noise,
            image,
            land,
            terrace,
            water,
            rivers,
            biomes,
            props,
            light,
            spawns,
            resources,
            towns,
            tile,
            ..
        } = self;
        let settings = Settings {
            levels,
            noise,
            image,
            land,
            terrace,
            water,
            rivers,
            biomes,
            props,
            light,
            spawns,
            resources,
            towns,
            tile,
        };
        let source = match self.source {
            SourceEntry::Noise => Source::Noise,
            SourceEntry::Image(image) => Source::Image(paths::resolve(path, &image)),
            SourceEntry::Heights(stored) => Source::Heights(stored),
        };
        Recipe {
            seed: self.seed,
            size: Size::new(self.size.0, self.size.1),
            theme,
            source,
            settings,
            edits: self.edits,
            footings: self.footings,
            shrunk_by: 1,
        }
    }
}

fn read_version<'de, D: Deserializer<'de>>(ron: D) -> Result<u32, D::Error> {
    let version = u32::deserialize(ron)?;
    text::check_version(version, VERSION).map_err(D::Error::custom)?;
    Ok(version)
}

fn read_seed<'de, D: Deserializer<'de>>(ron: D) -> Result<u64, D::Error> {
    let text = Loose::deserialize(ron)?.to_string();
    let problem = |_| format!("seed must be a whole number from 0 to {}, not `{text}`", u64::MAX);
    text.parse().map_err(problem).map_err(D::Error::custom)
}

fn read_size<'de, D: Deserializer<'de>>(ron: D) -> Result<(usize, usize), D::Error> {
    let value = Loose::deserialize(ron)?;
    let sides = match value {
        Loose::Pair(width, height) => [width.to_string(), height.to_string()],
        _ => [value.to_string(), value.to_string()],
    };
    match sides.map(|side| side.parse()) {
        [Ok(width), Ok(height)] if Size::new(width, height).check().is_ok() => Ok((width, height)),
        _ => Err(D::Error::custom(format!(
            "size must be N or (width, height), from 1 to {} tiles a side, not `{value}`",
            Size::MAX_SIDE
        ))),
    }
}
