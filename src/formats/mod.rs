//! From a world to bytes, and back. Nothing here decides which file is replaced.

pub(crate) mod csv;
pub(crate) mod data;
pub(crate) mod godot;
pub(crate) mod heightmap;
pub(crate) mod png_file;
pub(crate) mod seal;
pub(crate) mod table_writer;
pub(crate) mod tiled;
