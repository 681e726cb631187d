//! Everything that decides a map.

use std::path::{Path, PathBuf};

use super::stored::StoredHeights;
use crate::basics::error::{Error, Result};
use crate::bytes::paths;
use crate::geometry::place::{Size, Tile};
use crate::geometry::symmetry::Symmetry;
use crate::model::brush::Brush;
use crate::model::footing::Footing;
use crate::model::settings::Settings;
use crate::model::stroke::Stroke;

/// What was asked for. The same recipe always gives the same map.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Recipe {
    /// Picks one of all the maps that these settings can give.
    pub seed: u64,
    /// The extent in tiles.
    pub size: Size,
    /// The art.
    pub theme: ThemeSource,
    /// Where heights come from.
    pub source: Source,
    /// The numbers that shape the map.
    pub settings: Settings,
    /// Strokes by hand, oldest first.
    pub edits: Vec<Stroke>,
    pub(crate) footings: Vec<Footing>,
    /// 1, unless it is a [`miniature`](Self::miniature). No file holds it.
    pub(crate) shrunk_by: usize,
}

/// Where a map's heights come from.
#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    /// Simplex noise.
    Noise,
    /// A heightmap. One that isogen wrote gives finished heights.
    Image(PathBuf),
    /// Finished heights, which skip every stage that moves ground.
    Heights(StoredHeights),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SpawnWish {
    Anywhere,
    At { tile: Tile, edit: usize },
    Removed,
}

/// Where a theme comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ThemeSource {
    /// One of [`BUILT_IN`](Self::BUILT_IN), by name.
    BuiltIn(String),
    /// A theme file.
    File(PathBuf),
}

impl ThemeSource {
    /// The names of the themes that come with isogen.
    pub const BUILT_IN: [&str; 4] = ["temperate", "arid", "arctic", "pixel"];

    /// A file if `name` ends in `.ron`, or else a built-in theme.
    pub fn new(name: &Path) -> Self {
        match paths::has_extension(name, "ron") {
            true => Self::File(paths::real_path(name)),
            false => Self::BuiltIn(name.to_string_lossy().to_lowercase()),
        }
    }
}

impl Default for Recipe {
    /// The `classic` preset.
    fn default() -> Self {
        Self {
            seed: 1,
            size: Size::new(96, 96),
            theme: ThemeSource::BuiltIn("temperate".to_owned()),
            source: Source::Noise,
            settings: Settings::default(),
            edits: Vec::new(),
            footings: Vec::new(),
            shrunk_by: 1,
        }
    }
}

impl Recipe {
    /// The image and the theme file that it names.
    pub fn files(&self) -> Vec<PathBuf> {
        let image = if let Source::Image(path) = &self.source { Some(path) } else { None };
        let theme = if let ThemeSource::File(path) = &self.theme { Some(path) } else { None };
        image.into_iter().chain(theme).cloned().collect()
    }

    /// How many strokes both begin with.
    pub(crate) fn shared_strokes(&self, other: &Self) -> usize {
        self.edits.iter().zip(&other.edits).take_while(|(a, b)| a == b).count()
    }

    /// Drops the edits that finished heights hold already.
    pub(crate) fn drop_sculpting(&mut self) {
        self.edits.retain(|stroke| !stroke.brush.when_on().is_in_the_heights());
    }

    /// What the settings and the edits say of each spawn, by its index.
    pub(crate) fn spawn_wishes(&self) -> Vec<SpawnWish> {
        let motions = self.settings.land.symmetry.motions();
        let mut wishes = vec![SpawnWish::Anywhere; self.settings.spawns.count as usize];
        for (edit, stroke) in self.edits.iter().enumerate() {
            let Brush::Spawn(index) = stroke.brush else { continue };
            let tile = stroke.path.last().map(|at| at.tile());
            // Like any stroke outside the map, it waits until the map grows.
            if tile.is_some_and(|tile| !self.size.area().contains(tile)) {
                continue;
            }
            // Spawns that are images of each other have indices that follow each other.
            let index = usize::from(index);
            let first = index - index % motions.len();
            if index >= wishes.len() {
                wishes.resize(first + motions.len(), SpawnWish::Anywhere);
            }
            let original = tile.map(|tile| motions[index - first].back().cell(self.size, tile));
            for (wish, motion) in wishes[first..].iter_mut().zip(motions) {
                *wish = original.map_or(SpawnWish::Removed, |tile| SpawnWish::At {
                    tile: motion.cell(self.size, tile),
                    edit,
                });
            }
        }
        wishes
    }

    /// The index, as edits count it, of each of the map's spawns, and then the next that is free.
    pub(crate) fn spawn_indices(&self) -> Vec<u8> {
        let wishes = self.spawn_wishes();
        (0..=wishes.len())
            .filter(|&index| wishes.get(index) != Some(&SpawnWish::Removed))
            .map(|index| index as u8)
            .collect()
    }

    /// Checks that every value is allowed.
    pub fn check(&self) -> Result<()> {
        self.size.check().map_err(Error::Invalid)?;
        self.settings.check()?;
        if self.settings.land.symmetry == Symmetry::Turn4 && self.size.width != self.size.height {
            return Err(Error::Invalid(format!(
                "land.symmetry is turn4, which needs a square map, not {}",
                self.size
            )));
        }
        self.footings.iter().try_for_each(Footing::check).map_err(Error::Invalid)?;
        let in_edit =
            |index: usize| move |problem| Error::Invalid(format!("edit {}: {problem}", index + 1));
        self.edits
            .iter()
            .enumerate()
            .try_for_each(|(index, stroke)| stroke.check().map_err(in_edit(index)))
    }
}
