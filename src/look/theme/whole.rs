//! A theme with every gap filled and every image read.

use std::path::PathBuf;
use std::sync::Arc;

use super::art::{GroundArt, PropArt, RoadArt};
use super::file::WaterColours;
use crate::basics::colour::{Colour, Shades};
use crate::basics::property::Properties;
use crate::model::features::PropKind;
use crate::model::material::{Material, Terrain};
use crate::model::settings::TileSize;
use crate::model::vocabulary::Vocabulary;

/// The materials and props of a map: their names, their art, where they appear and what they mean to a game.
#[derive(Clone)]
pub struct Theme {
    pub(crate) vocabulary: Arc<Vocabulary>,
    pub(crate) tile: Option<TileSize>,
    /// In the vocabulary's order, as are the props.
    pub(crate) materials: Vec<GroundArt>,
    pub(crate) props: Vec<PropArt>,
    pub(crate) water: WaterColours,
    pub(crate) roads: RoadArt,
    pub(crate) soil: Shades,
    /// How much of a slope's own light its shade takes back.
    pub(crate) softening: f32,
    /// The only colours that sprites may have, unless it is empty.
    pub(crate) palette: Vec<Colour>,
    /// The theme file and its images.
    pub(super) files: Vec<PathBuf>,
}

impl Theme {
    /// Every terrain, in the order of the game data's `terrains`.
    pub fn terrains(&self) -> Vec<Terrain> {
        self.vocabulary.all_terrains()
    }

    /// A terrain's name in the theme and in exports.
    pub fn terrain_name(&self, terrain: Terrain) -> &str {
        self.vocabulary.terrain_name(terrain)
    }

    /// A prop's name in the theme and in exports.
    pub fn prop_name(&self, kind: PropKind) -> &str {
        &self.vocabulary.props[kind.index()].name
    }

    /// The material with this name.
    pub fn material(&self, name: &str) -> Option<Material> {
        self.vocabulary.material(name)
    }

    /// The names of its materials.
    pub fn material_names(&self) -> impl Iterator<Item = &str> {
        self.vocabulary.materials.iter().map(|word| word.name.as_str())
    }

    /// The names of its props.
    pub fn prop_names(&self) -> impl Iterator<Item = &str> {
        self.vocabulary.props.iter().map(|word| word.name.as_str())
    }

    /// The kind of prop with this name.
    pub fn prop(&self, name: &str) -> Option<PropKind> {
        self.vocabulary.prop(name)
    }

    /// `walkable`, `buildable`, `cost` and whatever else the theme says about a terrain.
    pub fn properties(&self, terrain: Terrain) -> &Properties {
        self.vocabulary.properties(terrain)
    }

    pub(crate) fn files(&self) -> &[PathBuf] {
        &self.files
    }
}
