//! Tiled's formats: one [`Document`], a writer for each, and what it takes to read a TMX back.

mod cells;
mod document;
mod fingerprint;
mod losses;
mod merge;
mod stored;
mod table_writer;
mod tables;
mod tilesets;
mod tmx;
mod xml;

pub(crate) use cells::write_csv;
pub(crate) use document::Document;
pub(crate) use merge::merge;
pub(crate) use stored::StoredMap;
pub(crate) use table_writer::{Syntax, TableWriter};
pub(crate) use tables::write_tables;
pub use tmx::Encoding;
pub(crate) use tmx::Tmx;
