//! Tiled's formats: one [`Document`], a writer for each, and what it takes to read a TMX back.

mod carry;
mod cells;
mod document;
mod fingerprint;
#[cfg(feature = "cli")]
mod guests;
mod handwork;
mod image;
mod inspect;
mod merge;
mod renumber;
mod resettle;
mod sheets;
mod standing;
mod stored;
mod stored_tileset;
mod tables;
mod things;
mod tilesets;
mod tmx;
mod version1;
mod visited;
mod weave;
mod xml;

pub(crate) use document::{Document, Home, layer_names};
#[cfg(feature = "cli")]
pub(crate) use guests::{Guest, GuestShape, Guests};
pub(crate) use image::{ImageState, is_tileset_image};
pub(crate) use merge::merge;
pub(crate) use sheets::Sheets;
pub use sheets::Tiles;
pub(crate) use stored::StoredMap;
pub(crate) use stored_tileset::StoredTileset;
pub(crate) use tables::{recipe_in_tables, write_tables};
pub(crate) use tilesets::TilesetEntry;
pub use tmx::Encoding;
pub(crate) use tmx::Tmx;
pub(crate) use visited::Visited;
