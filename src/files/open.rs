//! Gets a recipe out of any file that isogen can open.

use std::path::Path;

use crate::basics::error::{Error, Result};
use crate::bytes::{images, paths};
use crate::elevation::Label;
use crate::formats::tiled::StoredMap;
use crate::geometry::heights::Heights;
use crate::model::recipe::{Recipe, Source, StoredHeights};
use crate::model::stroke::Brush;
use crate::world::World;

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
        FileKind::Map => map(path),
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
                || Recipe::parse(include_str!("../../assets/heightmap.ron"), path),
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

fn map(path: &Path) -> Result<Opened> {
    let stored = StoredMap::read(path)?;
    let mut recipe = stored.recipe()?;
    let note = match &stored.heights {
        _ if stored.is_stage() => Some("this is one stage of a split map; its recipe gives the whole map".to_owned()),
        None => Some("the ground layers do not form a whole surface, so the heights come from the recipe".to_owned()),
        Some(heights) => disagreement(&recipe, heights).map(|cause| {
            keep_heights(&mut recipe, heights, stored.sea_level());
            format!("{cause}, so the map's own heights, which include its strokes, are used; settings that move ground have no effect")
        }),
    };
    Ok(Opened { recipe, note, has_user_layers: stored.has_user_layers() })
}

/// Why `recipe` does not give `heights`, if it does not.
fn disagreement(recipe: &Recipe, heights: &Heights) -> Option<String> {
    // Only the ground matters here, and it does not depend on the theme or on what stands on it.
    let mut ground = Recipe { theme: Recipe::default().theme, ..recipe.clone() };
    (ground.settings.biomes, ground.settings.props, ground.settings.spawns) = {
        let off = Recipe::default().settings;
        (off.biomes, off.props, off.spawns)
    };
    let differs = || Some("the recipe no longer gives the stored heights".to_owned());
    if recipe.size != heights.size() {
        return differs();
    }
    match World::generate(ground) {
        Ok(world) if world.map().heights().grid() == heights.grid() => None,
        Ok(_) => differs(),
        Err(error) => Some(format!("the recipe cannot be followed ({error})")),
    }
}

fn keep_heights(recipe: &mut Recipe, heights: &Heights, sea_level: u8) {
    recipe.source = Source::Heights(StoredHeights::pack(heights.grid(), sea_level));
    recipe.size = heights.size();
    recipe.settings.levels =
        recipe.settings.levels.max(u32::from(heights.range()[1].max(sea_level)) + 1);
    recipe.settings.terrace.steep |= Heights::new(heights.grid().clone(), false).is_err();
    recipe.edits.retain(|stroke| stroke.brush == Brush::ClearProps);
}
