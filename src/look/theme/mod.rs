//! How a map looks, and what its terrains mean to a game.

mod detect;
pub(crate) mod file;
mod load;
mod sheet;
mod sprites;
mod write;

use std::path::PathBuf;

pub use detect::Hints;
pub(crate) use detect::detect;
pub(crate) use file::{Pattern, Shape, VERSION, WaterColours};
pub(crate) use sheet::Sheet;

use crate::basics::colour::{Pixel, Shades};
use crate::basics::error::Result;
use crate::basics::property::{Properties, Property};
use crate::geometry::grid::Grid;
use crate::geometry::slope::Slope;
use crate::model::features::PropKind;
use crate::model::material::{Blends, Material, Terrain};
use crate::model::recipe::{Recipe, ThemeSource};
use crate::model::settings::TileSize;

/// Art and gameplay properties, with every gap filled and every image read.
#[derive(Clone)]
pub struct Theme {
    pub(crate) tile: Option<TileSize>,
    pub(crate) materials: [GroundArt; Material::ALL.len()],
    pub(crate) blends: Blends,
    pub(crate) water: WaterColours,
    pub(crate) soil: Shades,
    pub(crate) props: [PropArt; PropKind::ALL.len()],
    /// By [`Terrain::index`].
    terrains: Vec<Properties>,
    files: Vec<PathBuf>,
}

#[derive(Clone)]
pub(crate) enum GroundArt {
    Painted(Pattern, Shades),
    /// One square image that covers a tile.
    Texture(Grid<Pixel>),
    Sheet(Sheet),
}

#[derive(Clone)]
pub(crate) enum PropArt {
    Painted {
        shape: Shape,
        shades: Shades,
        stem: Shades,
    },
    /// Sprites drawn for tiles `tile_width` wide.
    Drawn {
        sprites: Vec<PropSprite>,
        tile_width: u32,
    },
}

#[derive(Clone)]
pub(crate) struct PropSprite {
    pub pixels: Grid<Pixel>,
    /// The point that stands on the ground.
    pub foot: (i32, i32),
}

impl Theme {
    /// Makes `recipe` use the theme at `source`, and the tile size that its art was drawn for.
    pub fn apply(source: ThemeSource, recipe: &mut Recipe) -> Result<()> {
        recipe.settings.tile = Self::load(&source)?.tile.unwrap_or(recipe.settings.tile);
        recipe.theme = source;
        Ok(())
    }

    /// `walkable`, `buildable`, `cost` and whatever else the theme says about a terrain.
    pub fn properties(&self, terrain: Terrain) -> &Properties {
        &self.terrains[terrain.index()]
    }

    /// The theme file and its images.
    pub(crate) fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// Whether a terrain's property of this name is true, and holds on this slope.
    pub fn allows(&self, terrain: Terrain, slope: Slope, property: &str) -> bool {
        let slope_allows = match property {
            "walkable" => !slope.is_steep(),
            "buildable" => slope == Slope::FLAT,
            _ => true,
        };
        slope_allows && self.properties(terrain).get(property) == Some(&Property::Bool(true))
    }
}
