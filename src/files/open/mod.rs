//! Gets a recipe out of any file that isogen can open.

mod heightmap;
mod map;
mod opened;

use std::path::Path;

use serde::Deserialize;
use serde::de::IgnoredAny;

pub(crate) use self::map::open as open_map;
pub use self::opened::Opened;
use crate::basics::error::{Error, Result};
use crate::bytes::{paths, text};
use crate::elevation::KINDS;
use crate::formats::tiled::Visited;
use crate::look::theme::Theme;
use crate::model::recipe::{Recipe, ThemeSource};

/// The kinds of file that can be opened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    /// A `.ron` recipe.
    Recipe,
    /// A `.tmx` map that isogen wrote.
    Map,
    /// A heightmap.
    Image,
}

impl FileKind {
    /// What a path's extension says that it is.
    pub fn of(path: &Path) -> Self {
        match path {
            _ if paths::has_extension(path, "ron") => Self::Recipe,
            _ if paths::has_extension(path, "tmx") => Self::Map,
            _ => Self::Image,
        }
    }
}

/// What the caller will change in the recipe, which bears on how a heightmap is opened.
pub(crate) struct Overrides<'a> {
    pub apply: &'a dyn Fn(Recipe) -> Result<Recipe>,
    /// Whether `apply` sets the levels, so that none need be chosen.
    pub has_levels: bool,
}

/// Opens a recipe, a map or a heightmap. A heightmap takes its settings from `preset`, if given,
/// with as many of its levels as keep the shape.
pub fn open(path: &Path, preset: Option<Recipe>) -> Result<Opened> {
    open_with(path, preset, &Overrides { apply: &Ok, has_levels: false })
}

/// The recipe suits `overrides`, but they are not applied to it.
pub(crate) fn open_with(
    path: &Path,
    preset: Option<Recipe>,
    overrides: &Overrides,
) -> Result<Opened> {
    match FileKind::of(path) {
        FileKind::Recipe => match Recipe::load(path) {
            Ok(recipe) => Ok(Opened { recipe, note: None, has_user_layers: false }),
            Err(_) if is_theme(path) => Err(Error::file(
                path,
                format!("this is a theme, not a recipe; use it with --theme {}", path.display()),
            )),
            Err(error) => Err(error),
        },
        FileKind::Map => open_map(Visited::read(path)?),
        FileKind::Image
            if ["tmj", "json", "lua", "world", "tscn"]
                .iter()
                .any(|output| paths::has_extension(path, output)) =>
        {
            Err(Error::file(path, format!("isogen only writes this format; it opens {KINDS}")))
        }
        FileKind::Image => heightmap::open(path, preset, overrides),
    }
}

/// Whether the file loads as a theme, or is a faulty one with keys that only a theme has.
pub(crate) fn is_theme(path: &Path) -> bool {
    #[derive(Deserialize)]
    #[serde(rename = "Theme")]
    struct Keys {
        base: Option<IgnoredAny>,
        materials: Option<IgnoredAny>,
        seed: Option<IgnoredAny>,
    }
    let keys = text::read_ron(path).and_then(|ron| text::parse_ron::<Keys>(&ron, path, u32::MAX));
    keys.is_ok_and(|keys| keys.seed.is_none() && keys.base.or(keys.materials).is_some())
        || Theme::load(&ThemeSource::new(path)).is_ok()
}
