//! Sloped isometric terrain that never has a hole.
//!
//! A [`Recipe`] says what is wanted, and a [`World`] holds the [`Map`] that it gives.
//!
#![doc = include_str!("../docs/library.md")]
#![cfg_attr(
    any(not(feature = "cli"), target_arch = "wasm32"),
    allow(dead_code, unused_imports, reason = "some is only for the command")
)]

// Each module imports only from those before it.
mod system;

mod basics;

mod geometry;

mod bytes;

mod model;

mod generate;

mod elevation;

mod look;

mod world;

mod formats;

mod store;

mod files;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod app;

pub use basics::error::{Error, Result};
pub use basics::progress::{Progress, QUIET};
pub use basics::property::{Properties, Property};
pub use files::export::{Export, Format};
pub use files::open::{FileKind, Opened, open};
pub use formats::tiled::{Encoding, Tiles};
pub use generate::{Census, Path, Prospects};
pub use geometry::grid::Grid;
pub use geometry::heights::Heights;
pub use geometry::place::{Area, Corner, Side, Size, Tile};
pub use geometry::slope::Slope;
pub use look::art::{Atlas, Tileset};
pub use look::picture::Picture;
pub use look::projection::Projection;
pub use look::scene::{Cell, Figure, Layer, LayerKind, Scene};
pub use look::theme::Theme;
pub use model::brush::Brush;
pub use model::features::{Prop, PropKind};
pub use model::map::Map;
pub use model::material::{Material, Terrain};
pub use model::problem::Problem;
pub use model::recipe::{PRESETS, Preset, Recipe, Source, StoredHeights, ThemeSource};
pub use model::settings;
pub use model::stats::Stats;
pub use model::stroke::Stroke;
pub use store::staging::Report;
pub use world::World;
