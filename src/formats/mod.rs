//! From a world to bytes, and back. Nothing here decides which file is replaced.

pub(crate) mod tiled;
