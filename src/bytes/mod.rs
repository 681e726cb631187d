//! Text and images out of files, and how one file names another.

pub(crate) mod deflate;
pub(crate) mod hash;
pub(crate) mod images;
pub(crate) mod paths;
pub(crate) mod pieces;
pub(crate) mod sparse;
pub(crate) mod text;
