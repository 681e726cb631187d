//! What each material and prop is drawn from.

use super::file::{Pattern, Shape};
use super::sheet::Sheet;
use crate::basics::colour::{Pixel, Shades};
use crate::geometry::grid::Grid;
use crate::look::projection::Projection;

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

#[derive(Clone)]
pub(crate) enum RoadArt {
    Painted {
        surface: Shades,
        bridge: Shades,
    },
    /// Every sprite side by side, as drawn for this projection.
    Drawn(Grid<Pixel>, Projection),
}

impl RoadArt {
    /// 15 flat tiles, 4 ramps, and bridges along 2 axes with 4 pairs of ends.
    pub const SPRITES: usize = 27;
}
