//! What isogen can write.

use std::path::Path;

use crate::basics::error::{Error, Result};
use crate::bytes::paths::has_extension;

/// What isogen can write.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Format {
    /// Tiled's XML, with its tileset images.
    Tmx,
    /// Tiled's JSON, with its tileset images.
    Tmj,
    /// Tiled's Lua, with its tileset images.
    Lua,
    /// A Godot 4 scene, with its tile set, images and script.
    Tscn,
    /// The picture.
    Png,
    /// The recipe.
    Ron,
    /// The corner heights as text.
    Csv,
    /// The corner heights as a 16-bit grey PNG.
    Heightmap,
    /// The corner heights as raw 16-bit numbers, for 3D engines.
    R16,
    /// A heightmap for OpenTTD.
    Openttd,
    /// One JSON file for game logic.
    Data,
}

impl Format {
    /// The format that a path's extension stands for.
    pub fn of(path: &Path) -> Result<Self> {
        let known = [
            ("tmx", Self::Tmx),
            ("tmj", Self::Tmj),
            ("json", Self::Tmj),
            ("lua", Self::Lua),
            ("tscn", Self::Tscn),
            ("png", Self::Png),
            ("ron", Self::Ron),
            ("csv", Self::Csv),
            ("r16", Self::R16),
        ];
        let found = known.into_iter().find(|(extension, _)| has_extension(path, extension));
        let extensions = known.map(|(extension, _)| format!(".{extension}")).join(", ");
        found.map(|(_, format)| format).ok_or_else(|| {
            Error::Invalid(format!("{}: the name must end in one of {extensions}", path.display()))
        })
    }

    /// Whether it is drawn with tileset images.
    pub fn has_tilesets(self) -> bool {
        self.is_tiled() || self == Self::Tscn
    }

    /// Whether it is one of Tiled's.
    pub fn is_tiled(self) -> bool {
        matches!(self, Self::Tmx | Self::Tmj | Self::Lua)
    }
}
