//! The numbers that shape a map, and a table of them for flags, sliders and the manual.

mod declare;
mod kind;
mod setting;
mod table;

pub use crate::geometry::symmetry::Symmetry;
pub use kind::Kind;
pub(crate) use setting::read_levels;
pub use table::{
    Biomes, Image, Land, Light, Noise, Props, Resources, Rivers, SETTINGS, Setting, Settings,
    Spawns, Terrace, TileSize, Towns, Water,
};
pub(crate) use table::{MOST_LEVELS, MOST_SPAWNS};
