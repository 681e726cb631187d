//! How to write files.

use std::path::{Path, PathBuf};

use super::format::Format;
use crate::basics::error::Result;
use crate::formats::tiled::{Encoding, Tiles};
use crate::geometry::place::Size;
use crate::model::recipe::Recipe;

/// How to write files. The default is what `isogen -o FILE` does.
#[derive(Clone, Debug, Default)]
pub struct Export {
    /// The format of every file, in place of the one that its extension stands for.
    pub format: Option<Format>,
    /// How a TMX stores its layers. By default, CSV up to 256x256 tiles and zlib above.
    pub encoding: Option<Encoding>,
    /// The picture's scale, by default 1.
    pub scale: Option<f64>,
    /// Writes Tiled's formats as stages of this size.
    pub split: Option<Size>,
    /// A folder for the tilesets and their images, which all maps that name it share.
    pub tilesets: Option<PathBuf>,
    /// Which sprites the tilesets hold. By default all, unless a TMX that is replaced had only its own.
    pub tiles: Option<Tiles>,
    /// Writes even where work would be lost, leaving `.bak` copies.
    pub force: bool,
    /// The recipe that the user began from, and has changed on purpose. A file loses nothing by
    /// giving it up for the changed one.
    pub based_on: Option<Recipe>,
    /// The map that was opened, if it has layers of the user's, which no other file gets.
    pub user_layers_in: Option<PathBuf>,
}

impl Export {
    /// The format in which `path` would be written.
    pub fn format_of(&self, path: &Path) -> Result<Format> {
        self.format.map_or_else(|| Format::of(path), Ok)
    }
}
