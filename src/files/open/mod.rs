//! Gets a recipe out of any file that isogen can open.

mod map;

use std::path::Path;

use crate::basics::error::{Error, Result};
use crate::bytes::{images, paths};
use crate::elevation::Label;
use crate::model::recipe::{Recipe, Source};

/// An image is opened with this many tiles along its longer side.
const IMAGE_SIDE: usize = 160;

/// What a file gave.
#[derive(Debug)]
#[non_exhaustive]
pub struct Opened {
    /// The recipe.
    pub recipe: Recipe,
    /// Something that the user should be told.
    pub note: Option<String>,
    /// Whether the file is a map with layers that the user added, which no recipe holds.
    pub has_user_layers: bool,
}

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

/// Opens a recipe, a map or a heightmap. A heightmap takes its settings from `preset`, if given.
pub fn open(path: &Path, preset: Option<Recipe>) -> Result<Opened> {
    let plain = |recipe| Opened { recipe, note: None, has_user_layers: false };
    match FileKind::of(path) {
        FileKind::Recipe => Recipe::load(path).map(plain),
        FileKind::Map => {
            let map::OpenedMap { recipe, note, has_user_layers } = map::open(path)?;
            Ok(Opened { recipe, note, has_user_layers })
        }
        FileKind::Image
            if ["tmj", "json", "lua", "csv", "world"]
                .iter()
                .any(|output| paths::has_extension(path, output)) =>
        {
            Err(Error::file(
                path,
                "isogen only writes this format; it opens .ron, .tmx, and PNG, JPEG or TIFF heightmaps",
            ))
        }
        FileKind::Image => image(path, preset).map(plain),
    }
}

fn image(path: &Path, preset: Option<Recipe>) -> Result<Recipe> {
    let recipe = match (Label::read(path)?, preset) {
        (Some(label), None) => label.recipe,
        (Some(label), Some(mut preset)) => {
            (preset.size, preset.settings.levels) =
                (label.recipe.size, label.recipe.settings.levels);
            preset.settings.terrace = label.recipe.settings.terrace;
            preset
        }
        (None, preset) => {
            let mut recipe = preset.map_or_else(
                || Recipe::parse(include_str!("../../../assets/heightmap.ron"), path),
                Ok,
            )?;
            recipe.size = images::size(path)?.with_longest(IMAGE_SIDE);
            // The image has its own coast, which a preset's sea would flood.
            recipe.settings.water.share = 0.0;
            recipe
        }
    };
    Ok(Recipe { source: Source::Image(paths::real_path(path)), ..recipe })
}
