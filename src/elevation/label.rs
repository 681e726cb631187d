//! A heightmap that isogen wrote, which comes back as finished heights.

use std::path::Path;

use crate::basics::error::{Error, Result};
use crate::bytes::images;
use crate::generate::Origin;
use crate::geometry::grid::Grid;
use crate::model::recipe::{Recipe, ThemeSource};

/// What a heightmap that isogen wrote says about itself, in a PNG text chunk.
pub(crate) struct Label {
    pub sea_level: u8,
    pub recipe: Recipe,
}

impl Label {
    pub const KEYWORD: &str = "isogen heights";

    pub fn text(recipe: &Recipe, sea_level: u8) -> String {
        // The heights hold the source and the edits already, and a path would not survive a move.
        let mut plain = Recipe {
            seed: recipe.seed,
            size: recipe.size,
            settings: recipe.settings,
            ..Recipe::default()
        };
        if let ThemeSource::BuiltIn(_) = recipe.theme {
            plain.theme = recipe.theme.clone();
        }
        format!("sea level {sea_level}\n{}", plain.to_ron(Path::new("")))
    }

    pub fn read(path: &Path) -> Result<Option<Self>> {
        let Some(text) = images::png_text(path, Self::KEYWORD) else { return Ok(None) };
        let parts = text.strip_prefix("sea level ").and_then(|text| text.split_once('\n'));
        let parts = parts.and_then(|(sea_level, ron)| Some((sea_level.parse().ok()?, ron)));
        let (sea_level, ron) =
            parts.ok_or_else(|| Error::file(path, "its isogen text chunk is damaged"))?;
        let label = Self { sea_level, recipe: Recipe::parse(ron, path)? };
        // An editor that resizes an image may keep its text.
        Ok((images::size(path)? == label.recipe.size.corners()).then_some(label))
    }

    /// The heights in the file at `path`, which has this label.
    pub fn finished(self, path: &Path) -> Result<Origin> {
        let top = u32::from(self.recipe.settings.top());
        let level = |&grey: &u16| ((u32::from(grey) * top + 32767) / 65535) as u8;
        let levels = images::open(path)?.into_luma16().iter().map(level).collect();
        let corners = Grid::new(self.recipe.size.corners(), levels);
        Ok(Origin::Finished { corners, sea_level: self.sea_level })
    }
}
