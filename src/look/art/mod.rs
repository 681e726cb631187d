//! Draws a theme's sprites at a tile size.

mod atlas;
mod brush;
mod catalog;
mod cover;
mod edges;
mod ground;
mod palette;
mod pattern;
mod props;
mod river;
mod shade;
mod tileset;
mod water;

pub use atlas::Atlas;
pub(crate) use catalog::{Crossing, Edge, STRATA, Sprite};
pub use tileset::Tileset;
