//! A heightmap that isogen wrote, which comes back as the map that it was made from.

use std::path::Path;

use crate::basics::error::{Error, Result};
use crate::bytes::{images, text};
use crate::generate::Origin;
use crate::geometry::grid::Grid;
use crate::model::map::Map;
use crate::model::recipe::{Finished, Recipe, Source, StoredFeatures, ThemeSource};
use crate::system::is_file;

/// What the heightmap says about itself, in a PNG text chunk.
pub(crate) struct Label {
    /// What to open it with.
    pub recipe: Recipe,
    pub made_from: Recipe,
    sea_level: u8,
    features: Option<StoredFeatures>,
}

impl Label {
    pub const KEYWORD: &str = "isogen heights";

    /// The label for a heightmap at `path`.
    pub fn text(recipe: &Recipe, map: &Map, path: &Path) -> String {
        let features = StoredFeatures::text(map, recipe.settings.rivers);
        // The chunk cannot hold every letter that a path can.
        let escape =
            |c: char| if c.is_ascii() { c.to_string() } else { c.escape_unicode().collect() };
        let recipe: String = recipe.to_ron(path).chars().map(escape).collect();
        format!("sea level {}\nfeatures {features}\n{recipe}", map.sea_level())
    }

    pub fn read(path: &Path) -> Result<Option<Self>> {
        let Some(text) = images::png_text(path, Self::KEYWORD) else { return Ok(None) };
        let mut rest = text.as_str();
        let mut line = |start: &str| {
            let (line, after) = rest.strip_prefix(start)?.split_once('\n')?;
            rest = after;
            Some(line)
        };
        let sea_level = line("sea level ").and_then(|level| level.parse().ok());
        let sea_level =
            sea_level.ok_or_else(|| Error::file(path, "its isogen text chunk is damaged"))?;
        let features = line("features ").map(|ron| text::parse_ron(ron, path, 1)).transpose()?;
        let made_from = Recipe::parse(rest, path)?;
        // An editor that resizes an image may keep its text.
        if images::size(path)? != made_from.size.corners() {
            return Ok(None);
        }
        let mut recipe = Recipe { source: Source::Noise, ..made_from.clone() };
        recipe.drop_sculpting();
        // A heightmap is often moved without its theme.
        if matches!(&recipe.theme, ThemeSource::File(theme) if !is_file(theme)) {
            recipe.theme = Recipe::default().theme;
        }
        Ok(Some(Self { recipe, made_from, sea_level, features }))
    }

    /// The heights in the file at `path`, which has this label.
    pub fn finished(self, path: &Path) -> Result<Origin> {
        let top = u32::from(self.recipe.settings.top());
        let level = |&grey: &u16| ((u32::from(grey) * top + 32767) / 65535) as u8;
        let levels = images::open(path)?.into_luma16().iter().map(level).collect();
        let corners = Grid::new(self.recipe.size.corners(), levels);
        Ok(Origin::Finished(Finished::new(corners, self.sea_level, self.features)))
    }
}
