//! A recipe, its theme and its map, kept in step.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use crate::basics::error::{Error, Result};
use crate::basics::progress::{Progress, QUIET, Stages};
use crate::elevation::{self, Reading};
use crate::generate::{Census, Country, Dab, Inputs, Keep, Landscape, Origin, Passes, Path};
use crate::geometry::place::{Corner, Tile};
use crate::look::art::Tileset;
use crate::look::projection::Projection;
use crate::look::scene::Scene;
use crate::look::theme::Theme;
use crate::model::brush::Brush;
use crate::model::map::Map;
use crate::model::problem::Problem;
use crate::model::recipe::{Recipe, Source};
use crate::model::stroke::Stroke;
use crate::system::MOST_TILES;

/// A generated map, with all that it takes to draw it, ask about it and change it.
#[derive(Clone)]
pub struct World {
    recipe: Recipe,
    theme: Arc<Theme>,
    origin: Arc<Origin>,
    landscape: Landscape,
    timings: Vec<(&'static str, Duration)>,
    /// Drawn on first use, since a game that has its own art never needs it.
    tileset: OnceLock<Arc<Tileset>>,
}

impl World {
    /// Reads the files that `recipe` names, and generates its map.
    pub fn generate(recipe: Recipe) -> Result<Self> {
        Self::build(recipe, None, Keep::ForEdits, QUIET)
    }

    /// Like [`generate`](Self::generate), for a recipe that will change again. It reports its
    /// progress, keeps every stage in memory, and takes from `earlier` each stage whose inputs are
    /// the same. Files that `earlier` read are not read again.
    pub fn generate_with(
        recipe: Recipe,
        earlier: Option<&Self>,
        progress: Progress,
    ) -> Result<Self> {
        Self::build(recipe, earlier, Keep::All, progress)
    }

    pub(crate) fn build(
        recipe: Recipe,
        earlier: Option<&Self>,
        keep: Keep,
        progress: Progress,
    ) -> Result<Self> {
        recipe.check()?;
        if let Some(most) = MOST_TILES.filter(|&most| recipe.size.count() > most) {
            let side = most.isqrt();
            return Err(Error::Invalid(format!(
                "a page can hold {side}x{side} tiles, and not {}; the desktop's isogen can",
                recipe.size
            )));
        }
        let mut stages = Stages::new(progress);
        let same_theme = earlier.filter(|earlier| earlier.recipe.theme == recipe.theme);
        let theme = same_theme.map_or_else(
            || Theme::load(&recipe.theme).map(Arc::new),
            |same| Ok(same.theme.clone()),
        )?;
        for (number, stroke) in (1..).zip(&recipe.edits) {
            let checked = theme.vocabulary.check(&stroke.brush);
            checked.map_err(|problem| Error::Invalid(format!("edit {number}: {problem}")))?;
        }
        let same_art = same_theme.filter(|same| same.recipe.settings.tile == recipe.settings.tile);
        let tileset = same_art.map(|same| same.tileset.clone()).unwrap_or_default();

        let source = |recipe: &Recipe| {
            let is_file = matches!(recipe.source, Source::Image(_));
            (recipe.source.clone(), is_file.then(|| Reading::of(recipe)))
        };
        let same_source = earlier.filter(|earlier| source(&earlier.recipe) == source(&recipe));
        let origin = same_source.map_or_else(
            || load(&recipe, &mut stages).map(Arc::new),
            |same| Ok(same.origin.clone()),
        )?;
        let inputs = Inputs { recipe: &recipe, origin: &origin, vocabulary: &theme.vocabulary };
        let earlier = earlier.map(|earlier| (&earlier.recipe, &earlier.landscape));
        let landscape = Landscape::new(inputs, earlier, keep, &mut stages)?;
        Ok(Self { recipe, theme, origin, landscape, timings: stages.timings, tileset })
    }

    /// What was asked for, with every edit made since.
    pub fn recipe(&self) -> &Recipe {
        &self.recipe
    }

    /// What came out.
    pub fn map(&self) -> &Map {
        &self.landscape.map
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
        Scene::new(&self.landscape.map, self.tileset())
    }

    /// How long each stage of generation took.
    pub fn timings(&self) -> &[(&'static str, Duration)] {
        &self.timings
    }

    /// Whether the tile is on the map, not steep, and of a terrain that the theme calls walkable.
    pub fn walkable(&self, tile: Tile) -> bool {
        let map = self.map();
        map.size().area().contains(tile)
            && self.theme.vocabulary.walkable(map.terrain(tile), map.slope(tile))
    }

    /// Whether the tile is on the map, flat, and of a terrain that the theme calls buildable.
    pub fn buildable(&self, tile: Tile) -> bool {
        let map = self.map();
        map.size().area().contains(tile)
            && self.theme.vocabulary.buildable(map.terrain(tile), map.slope(tile))
    }

    /// A unit's cheapest path over walkable tiles, by the theme's `cost`, if there is one.
    pub fn path(&self, from: Tile, to: Tile) -> Option<Path> {
        Country::of(self.map(), &self.theme.vocabulary).path(from, to)
    }

    /// Counts the terrains and the props, and what each spawn has.
    pub fn census(&self) -> Census {
        Census::of(self.map(), &self.theme.vocabulary)
    }

    /// Raises a corner by one level, and returns the tiles that changed.
    pub fn raise(&mut self, corner: Corner) -> Result<Vec<Tile>> {
        self.edit(Stroke { brush: Brush::Raise, radius: 0, path: vec![corner] })
    }

    /// Lowers a corner by one level, and returns the tiles that changed.
    pub fn lower(&mut self, corner: Corner) -> Result<Vec<Tile>> {
        self.edit(Stroke { brush: Brush::Lower, radius: 0, path: vec![corner] })
    }

    /// Adds a stroke to the recipe, and changes the map in place, in time that follows the change.
    /// Returns the tiles whose ground, water, river, prop or sprites may have changed. After an
    /// error the world is as it was.
    pub fn edit(&mut self, stroke: Stroke) -> Result<Vec<Tile>> {
        stroke
            .check()
            .and_then(|()| self.theme.vocabulary.check(&stroke.brush))
            .map_err(Error::Invalid)?;
        self.recipe.edits.push(stroke);
        self.follow(Dab::Added, |edits| _ = edits.pop())
    }

    /// Carries the last stroke on to `corner`, as a drag does. It is like [`edit`](Self::edit) in all else.
    pub fn extend(&mut self, corner: Corner) -> Result<Vec<Tile>> {
        self.reroute(Dab::Extended, corner)
    }

    /// Moves the end of the last stroke to `corner`, as when a plot or a ramp is dragged out.
    pub fn move_end(&mut self, corner: Corner) -> Result<Vec<Tile>> {
        self.reroute(Dab::Bent, corner)
    }

    fn reroute(&mut self, dab: Dab, corner: Corner) -> Result<Vec<Tile>> {
        let Some(last) = self.recipe.edits.last_mut() else {
            return Err(Error::Invalid("there is no stroke to carry on".into()));
        };
        let old_end = last.path.pop_if(|_| dab == Dab::Bent);
        last.path.push(corner);
        let restore = |last: &mut Stroke| {
            last.path.pop();
            last.path.extend(old_end);
        };
        if let Err(problem) = last.check() {
            restore(last);
            return Err(Error::Invalid(problem));
        }
        self.follow(dab, |edits| {
            if let Some(last) = edits.last_mut() {
                restore(last);
            }
        })
    }

    fn follow(&mut self, dab: Dab, undo: impl FnOnce(&mut Vec<Stroke>)) -> Result<Vec<Tile>> {
        if self.landscape.has_sites_for(&self.recipe) {
            return Ok(self.landscape.edit(&self.recipe, dab));
        }
        // This is rare enough to be slow.
        let recipe = self.recipe.clone();
        undo(&mut self.recipe.edits);
        *self = Self::generate_with(recipe, Some(self), QUIET)?;
        let mut tiles: Vec<_> = self.map().size().area().tiles().collect();
        tiles.sort_unstable();
        Ok(tiles)
    }

    /// Lets edits leave the passes between spawns as they are, for [`generate_with`](Self::generate_with)
    /// to renew.
    pub(crate) fn let_passes_wait(&mut self) {
        if self.landscape.passes == Passes::Prompt {
            self.landscape.passes = Passes::MayWait;
        }
    }

    pub(crate) fn owes_passes(&self) -> bool {
        self.landscape.passes == Passes::Owed
    }

    /// Where the recipe falls short on this land, such as a road that finds no way.
    pub fn problems(&self) -> Vec<Problem> {
        self.landscape.problems(&self.recipe)
    }

    /// Whether the last stroke would have gone higher if there were more levels.
    pub fn meets_top(&self) -> bool {
        self.landscape.meets_top()
    }

    /// The tiles that a road between two stops would take, if one could be built. Nothing changes.
    pub fn road_between(&self, from: Tile, to: Tile) -> Option<Vec<Tile>> {
        self.landscape.road_between(from, to)
    }
}

fn load(recipe: &Recipe, stages: &mut Stages) -> Result<Origin> {
    match &recipe.source {
        Source::Noise => Ok(Origin::Noise),
        Source::Image(path) => stages.run("image", || elevation::read(path, Reading::of(recipe))),
        Source::Heights(stored) => stored.unpack().map(Origin::Finished),
    }
}
