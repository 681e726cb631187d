//! Writes a world's files without ever destroying a user's work.

mod data;
mod heightmap;
mod maps;
mod png_file;
mod seal;
mod staging;
mod themes;

use std::path::{Path, PathBuf};

pub use staging::Report;
pub use themes::{detect_theme, export_theme};

use self::maps::Maps;
use self::png_file::Png;
use self::staging::{Staging, has_content};
use crate::basics::error::{Error, Result};
use crate::basics::progress::{Progress, QUIET};
use crate::bytes::images;
use crate::bytes::paths::has_extension;
use crate::elevation::Label;
use crate::formats::tiled::{Encoding, Syntax, write_csv};
use crate::geometry::place::Size;
use crate::look::picture::Picture;
use crate::model::recipe::Recipe;
use crate::world::World;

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
    /// The picture.
    Png,
    /// The recipe.
    Ron,
    /// The corner heights as text.
    Csv,
    /// The corner heights as a 16-bit grey PNG.
    Heightmap,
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
            ("png", Self::Png),
            ("ron", Self::Ron),
            ("csv", Self::Csv),
        ];
        let found = known.into_iter().find(|(extension, _)| has_extension(path, extension));
        let extensions = known.map(|(extension, _)| format!(".{extension}")).join(", ");
        found.map(|(_, format)| format).ok_or_else(|| {
            Error::Invalid(format!("{}: the name must end in one of {extensions}", path.display()))
        })
    }

    /// Whether it is one of Tiled's.
    pub fn is_tiled(self) -> bool {
        matches!(self, Self::Tmx | Self::Tmj | Self::Lua)
    }
}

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

    /// Writes all of `paths` or none.
    pub fn write(
        &self,
        world: &World,
        paths: &[impl AsRef<Path>],
        progress: Progress,
    ) -> Result<Report> {
        let mut staging = Staging::protecting(world.files());
        let outputs: Vec<&Path> = paths.iter().map(AsRef::as_ref).collect();
        for &path in &outputs {
            let (staging, format) = (&mut staging, self.format_of(path)?);
            if matches!(format, Format::Png | Format::Csv | Format::Heightmap | Format::Openttd) {
                guard_plain_output(staging, path);
            }
            let mut tiled = |syntax| {
                Maps { staging, world, export: self, outputs: &outputs, progress, syntax }
                    .write(path)
            };
            match format {
                Format::Tmx => tiled(None),
                Format::Tmj => tiled(Some(Syntax::Json)),
                Format::Lua => tiled(Some(Syntax::Lua)),
                Format::Png => {
                    let picture = Picture::new(world.scene(), self.scale.unwrap_or(1.0))?;
                    let fill = |top, band: &mut [u8]| {
                        picture.draw_band(top / Picture::BAND, png_file::pixels(band))
                    };
                    staging.write(path, |out| {
                        Png::rgba(picture.size()).signed().write(out, progress, fill)
                    })
                }
                Format::Ron => self.stage_recipe(staging, world.recipe(), path),
                Format::Csv => {
                    let corners = world.map().heights().grid();
                    staging.write(path, |out| {
                        write_csv(out, corners.size(), b"\n", data::rows_of(corners))
                    })
                }
                Format::Heightmap => heightmap::write(staging, world, path),
                Format::Openttd => heightmap::write_for_openttd(staging, world, path),
                Format::Data => {
                    seal::write(staging, path, Syntax::Json, |out| data::write(out, world))
                }
            }?;
        }
        staging.commit(self.force)
    }

    /// Writes a recipe without generating its map.
    pub fn write_recipe(&self, recipe: &Recipe, path: &Path) -> Result<Report> {
        let mut staging = Staging::protecting(recipe.files());
        self.stage_recipe(&mut staging, recipe, path)?;
        staging.commit(self.force)
    }

    /// Writes RGBA bytes as a PNG, unless that would replace one of `sources`.
    pub fn write_image(
        &self,
        sources: &[PathBuf],
        path: &Path,
        size: Size,
        rgba: &[u8],
    ) -> Result<Report> {
        let mut staging = Staging::protecting(sources.to_vec());
        let fill = |top: usize, band: &mut [u8]| {
            band.copy_from_slice(&rgba[top * size.width * 4..][..band.len()])
        };
        guard_plain_output(&mut staging, path);
        staging.write(path, |out| Png::rgba(size).signed().write(out, QUIET, fill))?;
        staging.commit(self.force)
    }

    fn stage_recipe(&self, staging: &mut Staging, recipe: &Recipe, path: &Path) -> Result<()> {
        let ron = recipe.to_ron(path);
        match self.based_on.is_some() && Recipe::load(path).ok() == self.based_on {
            true => {
                // Stored heights are base64, so isogen's own text can hold slashes too.
                let is_own = |old: &str| {
                    Recipe::parse(old, path).is_ok_and(|recipe| recipe.to_ron(path) == old)
                };
                let commented =
                    |old: String| (old.contains("//") || old.contains("/*")) && !is_own(&old);
                if crate::bytes::text::read_ron(path).is_ok_and(commented) {
                    staging.keep_backup(path, "a recipe is saved without its comments");
                }
                staging.write(path, |out| out.write_all(ron.as_bytes()))
            }
            false => staging.write_unless_taken(path, ron.as_bytes(), "it holds another recipe"),
        }
    }
}

/// Pictures and heights replace isogen's earlier ones freely, anyone else's with a backup, and a
/// map, a recipe or a tileset only by force.
fn guard_plain_output(staging: &mut Staging, path: &Path) {
    if !has_content(path) {
        return;
    }
    let own = match Format::of(path) {
        Ok(Format::Png) if maps::is_tileset_image(path) => None,
        Ok(Format::Png) | Err(_) => {
            Some(png_file::is_signed(path) || images::png_text(path, Label::KEYWORD).is_some())
        }
        Ok(Format::Csv) => Some(
            std::fs::read(path)
                .is_ok_and(|csv| csv.iter().all(|byte| matches!(byte, b'0'..=b'9' | b',' | b'\n'))),
        ),
        Ok(_) => None,
    };
    match own {
        Some(true) => (),
        Some(false) => staging.keep_backup(path, "isogen did not write this file"),
        None => staging
            .would_lose(path, "it is another kind of file than the one that would replace it"),
    }
}
