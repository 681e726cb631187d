//! What each material and prop is drawn from.

use super::file::{Pattern, Shape};
use super::sheet::Sheet;
use crate::basics::colour::{Pixel, Shades};
use crate::geometry::grid::Grid;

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
