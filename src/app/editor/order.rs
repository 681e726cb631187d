//! What an export from the viewer is to write.

use std::path::{Path, PathBuf};

use crate::bytes::paths::has_extension;
use crate::{Encoding, Export, Format, Result, Size, Tiles};

/// Each format with its name, its extension, and what sets its file apart from others with that.
pub const FORMATS: [(Format, &str, &str, &str); 10] = [
    (Format::Tmx, "Tiled map", "tmx", ""),
    (Format::Tmj, "Tiled JSON", "tmj", ""),
    (Format::Lua, "Tiled Lua", "lua", ""),
    (Format::Tscn, "Godot 4 scene", "tscn", ""),
    (Format::Png, "Picture", "png", ""),
    (Format::Data, "Game data", "json", "data."),
    (Format::Csv, "Heights as text", "csv", ""),
    (Format::R16, "Heights as 16-bit raw", "r16", ""),
    (Format::Heightmap, "Heightmap", "png", "heights."),
    (Format::Openttd, "OpenTTD heightmap", "png", "openttd."),
];

#[derive(Clone)]
pub struct Order {
    /// At least one.
    pub formats: Vec<Format>,
    pub scale: f64,
    pub encoding: Option<Encoding>,
    pub split: Option<Size>,
    pub tiles: Option<Tiles>,
}

impl Default for Order {
    fn default() -> Self {
        Self { formats: vec![Format::Tmx], scale: 1.0, encoding: None, split: None, tiles: None }
    }
}

impl Order {
    fn chosen(&self) -> impl Iterator<Item = (Format, &'static str, &'static str)> {
        let chosen = FORMATS.into_iter().filter(|(format, ..)| self.formats.contains(format));
        chosen.map(|(format, _, extension, mark)| (format, extension, mark))
    }

    /// That of the first format.
    pub fn extension(&self) -> &'static str {
        self.chosen().next().map_or("", |(_, extension, _)| extension)
    }

    /// The files for a name that the user picked. A lone file is what its extension says.
    pub(super) fn outputs(&self, picked: &Path) -> Result<Vec<(PathBuf, Format)>> {
        if let [format] = self.formats[..] {
            let path = if picked.extension().is_some() {
                picked.to_owned()
            } else {
                picked.with_extension(self.extension())
            };
            let format =
                if has_extension(&path, self.extension()) { format } else { Format::of(&path)? };
            return Ok(vec![(path, format)]);
        }
        let stem =
            if Format::of(picked).is_ok() { picked.with_extension("") } else { picked.to_owned() };
        let file = |(format, extension, mark)| {
            (stem.with_added_extension(format!("{mark}{extension}")), format)
        };
        Ok(self.chosen().map(file).collect())
    }

    /// The file that stands for an output. A split map has none of its own name.
    pub(super) fn main_file(&self, output: &Path, format: Format) -> PathBuf {
        if self.split.is_some() && format.is_tiled() {
            output.with_extension("world")
        } else {
            output.to_owned()
        }
    }

    pub(super) fn options(&self) -> Export {
        Export {
            scale: Some(self.scale),
            encoding: self.encoding,
            split: self.split,
            tiles: self.tiles,
            ..Export::default()
        }
    }
}
