//! A recipe, its theme and its map, kept in step.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use crate::basics::error::Result;
use crate::basics::progress::{Progress, QUIET, Stages};
use crate::elevation::{self, Reading};
use crate::generate::{Generator, Origin};
use crate::geometry::place::{Corner, Tile};
use crate::look::art::Tileset;
use crate::look::projection::Projection;
use crate::look::scene::Scene;
use crate::look::theme::Theme;
use crate::model::map::Map;
use crate::model::recipe::{Recipe, Source};
use crate::model::settings::Settings;
use crate::model::stroke::{Brush, Stroke};

/// A generated map, with all that it takes to draw it, ask about it and change it.
#[derive(Clone)]
pub struct World {
    recipe: Recipe,
    theme: Arc<Theme>,
    origin: Arc<Origin>,
    generator: Arc<Generator>,
    map: Map,
    timings: Vec<(&'static str, Duration)>,
    /// Drawn on first use, since a game that has its own art never needs it.
    tileset: OnceLock<Arc<Tileset>>,
}

impl World {
    /// Reads the files that `recipe` names, and generates its map.
    pub fn generate(recipe: Recipe) -> Result<Self> {
        Self::generate_with(recipe, None, QUIET)
    }

    /// Like [`generate`](Self::generate), but reports its progress, and takes from `earlier`
    /// whatever the two recipes have in common. Files that `earlier` read are not read again.
    pub fn generate_with(
        recipe: Recipe,
        earlier: Option<&Self>,
        progress: Progress,
    ) -> Result<Self> {
        recipe.check()?;
        let mut stages = Stages::new(progress);
        let same_theme = earlier.filter(|earlier| earlier.recipe.theme == recipe.theme);
        let theme = same_theme.map_or_else(
            || Theme::load(&recipe.theme).map(Arc::new),
            |same| Ok(same.theme.clone()),
        )?;
        let same_art = same_theme.filter(|same| same.recipe.settings.tile == recipe.settings.tile);
        let tileset = same_art.map(|same| same.tileset.clone()).unwrap_or_default();

        let source = |recipe: &Recipe| (recipe.source.clone(), Reading::of(recipe));
        let same_source = earlier.filter(|earlier| source(&earlier.recipe) == source(&recipe));
        let origin = same_source.map_or_else(
            || load(&recipe, &mut stages).map(Arc::new),
            |same| Ok(same.origin.clone()),
        )?;
        let land = |of: &Recipe| {
            (of.seed, of.size, Settings { tile: recipe.settings.tile, ..of.settings })
        };
        let same_land = same_source.filter(|same| land(&same.recipe) == land(&recipe));
        let generator = match same_land {
            Some(same) => same.generator.clone(),
            None => Arc::new(Generator::new(&recipe, &origin, &mut stages)?),
        };
        let earlier_map = same_land.map(|same| (&same.map, &same.recipe.edits[..]));
        let map = generator.map(&recipe, &theme.blends, earlier_map, &mut stages)?;
        Ok(Self { recipe, theme, origin, generator, map, timings: stages.timings, tileset })
    }

    /// What was asked for, with every edit made since.
    pub fn recipe(&self) -> &Recipe {
        &self.recipe
    }

    /// What came out.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// The recipe's theme.
    pub fn theme(&self) -> &Theme {
        &self.theme
    }

    /// Every file that the map and its art are made from.
    pub fn files(&self) -> Vec<PathBuf> {
        [&self.recipe.files()[..], self.theme.files()].concat()
    }

    /// The view at the recipe's tile size.
    pub fn projection(&self) -> Projection {
        Projection::new(self.recipe.settings.tile)
    }

    /// The theme's sprites at the recipe's tile size.
    pub fn tileset(&self) -> &Arc<Tileset> {
        self.tileset.get_or_init(|| Arc::new(Tileset::new(&self.theme, self.projection())))
    }

    /// The map as sprites.
    pub fn scene(&self) -> Scene<'_> {
        Scene::new(&self.map, self.tileset())
    }

    /// How long each stage of generation took.
    pub fn timings(&self) -> &[(&'static str, Duration)] {
        &self.timings
    }

    /// Whether the tile is on the map, not steep, and of a terrain that the theme calls walkable.
    pub fn walkable(&self, tile: Tile) -> bool {
        self.allows(tile, "walkable")
    }

    /// Whether the tile is on the map, flat, and of a terrain that the theme calls buildable.
    pub fn buildable(&self, tile: Tile) -> bool {
        self.allows(tile, "buildable")
    }

    fn allows(&self, tile: Tile, property: &str) -> bool {
        self.map.size().area().contains(tile)
            && self.theme.allows(self.map.terrain(tile), self.map.slope(tile), property)
    }

    /// Raises a corner by one level, and returns the tiles that changed.
    pub fn raise(&mut self, corner: Corner) -> Result<Vec<Tile>> {
        self.edit(Stroke { brush: Brush::Raise, radius: 0, path: vec![corner] })
    }

    /// Lowers a corner by one level, and returns the tiles that changed.
    pub fn lower(&mut self, corner: Corner) -> Result<Vec<Tile>> {
        self.edit(Stroke { brush: Brush::Lower, radius: 0, path: vec![corner] })
    }

    /// Adds a stroke to the recipe, and returns the tiles whose ground, water, river, prop or sprite
    /// changed. After an error the world is as it was.
    pub fn edit(&mut self, stroke: Stroke) -> Result<Vec<Tile>> {
        let mut recipe = self.recipe.clone();
        recipe.edits.push(stroke);
        let edited = Self::generate_with(recipe, Some(self), QUIET)?;
        Ok(std::mem::replace(self, edited).map.differences(&self.map))
    }

    /// Carries the last stroke on to `corner`, as a drag does, and returns the tiles that changed.
    pub fn extend(&mut self, corner: Corner) -> Result<Vec<Tile>> {
        let mut recipe = self.recipe.clone();
        if let Some(last) = recipe.edits.last_mut() {
            last.path.push(corner);
        }
        let edited = Self::generate_with(recipe, Some(self), QUIET)?;
        Ok(std::mem::replace(self, edited).map.differences(&self.map))
    }
}

fn load(recipe: &Recipe, stages: &mut Stages) -> Result<Origin> {
    match &recipe.source {
        Source::Noise => Ok(Origin::Noise),
        Source::Image(path) => stages.run("image", || elevation::read(path, Reading::of(recipe))),
        Source::Heights(stored) => stored.unpack().map(Origin::Finished),
    }
}
