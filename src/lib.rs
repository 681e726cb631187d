//! Sloped isometric terrain that never has a hole.
//!
//! A [`Recipe`] says what is wanted, and a [`World`] holds the [`Map`] that it gives.
//!
#![doc = include_str!("../docs/library.md")]

// Each group imports only from itself and the groups before it.

// Words
mod colour;
mod error;
mod features;
mod grid;
mod heights;
mod material;
mod math;
mod place;
mod progress;
mod property;
mod seed;
mod slope;

// Bytes and text
mod deflate;
mod images;
mod paths;
mod text;

// What was asked for, and what came out
mod map;
mod recipe;
pub mod settings;
mod stats;
mod stroke;

// From one to the other
mod generate;
mod heightmap;

// The look
mod art;
mod picture;
mod projection;
mod scene;
mod theme;

// All of it together, and its files
mod export;
mod open;
mod tiled;
mod world;

pub use art::{Atlas, Tileset};
pub use error::{Error, Result};
pub use export::{Export, Format, Report, detect_theme, export_theme};
pub use features::{Prop, PropKind};
pub use grid::Grid;
pub use heights::Heights;
pub use map::Map;
pub use material::{Material, Terrain};
pub use open::{FileKind, Opened, open};
pub use picture::Picture;
pub use place::{Area, Corner, Side, Size, Tile};
pub use progress::{Progress, QUIET};
pub use projection::Projection;
pub use property::{Properties, Property};
pub use recipe::{PRESETS, Preset, Recipe, Source, StoredHeights, ThemeSource};
pub use scene::{Figure, Scene};
pub use slope::Slope;
pub use stats::Stats;
pub use stroke::{Brush, Stroke};
pub use theme::{Hints, Theme};
pub use tiled::Encoding;
pub use world::World;
