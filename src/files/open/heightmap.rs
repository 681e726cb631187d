//! The recipe that suits a heightmap: its proportions, its levels and how it is read.

use std::path::Path;

use super::{Opened, Overrides};
use crate::basics::error::Result;
use crate::bytes::paths;
use crate::elevation::{self, Label, Reading};
use crate::geometry::grid::Grid;
use crate::geometry::place::Size;
use crate::model::recipe::{Recipe, Source};
use crate::model::settings::{Biomes, MOST_LEVELS};

/// A heightmap is opened with this many tiles along its longer side.
const SIDE: usize = 160;

/// Where heights are in metres, bare rock and snow begin no lower than these.
const LOWEST_ROCK: f64 = 1800.0;
const LOWEST_SNOW: f64 = 2500.0;

pub(super) fn open(path: &Path, preset: Option<Recipe>, overrides: &Overrides) -> Result<Opened> {
    let source = Source::Image(paths::real_path(path));
    let opened = |recipe, note| Opened { recipe, note, has_user_layers: false };
    if let Some(label) = Label::read(path)? {
        return Ok(opened(Recipe { source, ..labelled(label, preset) }, None));
    }
    let has_preset = preset.is_some();
    let mut recipe = match preset {
        Some(preset) => preset,
        None => Recipe::parse(include_str!("../../../assets/heightmap.ron"), path)?,
    };
    recipe.source = source;
    // The file has its own coast, which a preset's sea would flood.
    recipe.settings.water.share = 0.0;
    recipe.settings.image.basins = true;
    recipe.settings.image.lowlands = true;
    recipe.settings.image.markers = true;
    recipe.settings.image.georeference = true;

    let reading = Reading::of(&(overrides.apply)(recipe.clone())?);
    let dem = elevation::preview(path, reading)?;
    let mut note = dem.summary.clone();
    if let Some(corners) = dem.elevation.levels() {
        fit_to_levels(&mut recipe, corners);
        note += "; they are legal corner heights, which their own size keeps exactly. \
                 The file has no sea level: --set image.sea=3 floods the levels up to 3";
        return Ok(opened(recipe, Some(note)));
    }
    recipe.size = dem.proportions.with_longest(SIDE);
    if let Some(metres) = dem.metres
        && !has_preset
    {
        raise_lines(&mut recipe.settings.biomes, metres);
    }
    if !overrides.has_levels {
        let asked = (overrides.apply)(recipe.clone())?;
        let side = asked.size.width.max(asked.size.height);
        let own = recipe.settings.levels as usize;
        // A larger map has room to climb higher.
        let most =
            if has_preset { own } else { (own * side / SIDE).clamp(own, MOST_LEVELS as usize) };
        recipe.settings.levels = dem.elevation.suitable_levels(&asked, most as u32);
        note += &format!("; chose {} levels, which --levels changes", recipe.settings.levels);
    }
    // Generating refuses a doubtful file. Opening it lets the viewer offer the settings that help.
    Ok(opened(recipe, dem.doubt.is_none().then_some(note)))
}

fn labelled(label: Label, preset: Option<Recipe>) -> Recipe {
    let Some(mut preset) = preset else { return label.recipe };
    preset.size = label.recipe.size;
    preset.settings.levels = label.recipe.settings.levels;
    preset.settings.terrace = label.recipe.settings.terrace;
    preset
}

/// The lines are shares of the relief, which would put snow on the top of any hill.
fn raise_lines(biomes: &mut Biomes, [low, high]: [f64; 2]) {
    let foot = low.max(0.0);
    let percent = |metres: f64| (100.0 * (metres - foot) / (high - foot).max(1.0)).round();
    biomes.rock_line = (percent(LOWEST_ROCK) / 100.0).clamp(biomes.rock_line, 1.0);
    biomes.snow_line = (percent(LOWEST_SNOW) / 100.0).clamp(biomes.snow_line, 1.0);
}

/// Makes `recipe` take these corner heights as they are, with no sea.
fn fit_to_levels(recipe: &mut Recipe, corners: &Grid<u8>) {
    recipe.size = Size::new(corners.size().width - 1, corners.size().height - 1);
    recipe.settings.levels = (u32::from(corners.range()[1]) + 1).max(2);
    recipe.settings.terrace.steep = true;
    recipe.settings.image.sea = -1.0;
}
