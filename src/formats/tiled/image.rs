//! A tileset's image, which holds a hash of its own pixels so that repainting shows.

use std::io::{self, Write};
use std::path::Path;

use twox_hash::XxHash3_64;

use super::tilesets::TilesetEntry;
use crate::basics::colour::Pixel;
use crate::bytes::images;
use crate::formats::png_file::Png;
use crate::formats::seal;
use crate::geometry::place::Size;
use crate::system::is_file;

/// The keyword of the PNG text chunk.
const PIXEL_HASH: &str = "isogen pixels";

/// How a file compares with the image that a tileset should have.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ImageState {
    Missing,
    /// It has the same pixels.
    Current,
    /// It is as isogen drew it, for other art.
    Outdated,
    /// Someone else drew it, or some of it.
    Repainted,
}

pub(crate) fn is_tileset_image(path: &Path) -> bool {
    images::png_text(path, PIXEL_HASH).is_some()
}

impl TilesetEntry {
    pub fn write_image(&self, out: &mut dyn Write) -> io::Result<()> {
        let png = || Png::of_atlas(&self.atlas, || Some((PIXEL_HASH, self.pixel_hash())));
        out.write_all(self.png.get_or_init(png))
    }

    pub fn state_of(&self, image: &Path) -> ImageState {
        if !is_file(image) {
            return ImageState::Missing;
        }
        let told = images::png_text(image, PIXEL_HASH);
        let found = if seal::png_is_intact(image).unwrap_or(false) {
            told.clone()
        } else {
            let pixels = images::pixels(image, None).ok();
            pixels.map(|pixels| hash(pixels.size(), |y, row| row.copy_from_slice(pixels.row(y))))
        };
        match found {
            Some(found) if found == self.pixel_hash() => ImageState::Current,
            Some(_) if found == told => ImageState::Outdated,
            _ => ImageState::Repainted,
        }
    }

    fn pixel_hash(&self) -> String {
        self.pixel_hash
            .get_or_init(|| hash(self.atlas.size(), |y, row| self.atlas.copy_row(y, row)))
            .clone()
    }
}

fn hash(size: Size, copy_row: impl Fn(usize, &mut [Pixel])) -> String {
    let mut row = vec![[0; 4]; size.width];
    let add_row = |hash: u64, y: usize| {
        row.fill([0; 4]);
        copy_row(y, &mut row);
        XxHash3_64::oneshot_with_seed(hash, row.as_flattened())
    };
    format!("{:016x}", (0..size.height).fold(0, add_row))
}
