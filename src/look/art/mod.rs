//! Draws a theme's sprites at a tile size.

mod atlas;
mod brush;
mod catalog;
mod cover;
mod edges;
mod ground;
mod house;
mod palette;
mod pattern;
mod props;
mod river;
mod road;
mod shade;
mod tileset;
mod water;

pub use atlas::Atlas;
pub(crate) use catalog::{Crossing, Edge, Road, STRATA, Sprite};
pub use tileset::Tileset;
