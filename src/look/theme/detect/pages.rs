//! Reads the images to search: one sheet, or all those of a folder.

use std::path::{Path, PathBuf};

use image::ImageFormat;

use super::atlas::PackedAtlas;
use crate::basics::colour::{Colour, Pixel};
use crate::basics::error::{Error, InFile, Result};
use crate::bytes::{images, paths};
use crate::geometry::grid::Grid;
use crate::geometry::place::Tile;
use crate::look::theme::sheet::SOLID;

const MAX_IMAGES: usize = 4096;
/// In all the images of a folder together: as many as in the largest sheet.
const MAX_PIXELS: usize = 1 << 28;
const OPAQUE: &str = "there is no transparent background; name its colour with --key RRGGBB";

pub(super) struct Page {
    pub path: PathBuf,
    pub pixels: Grid<Pixel>,
    /// Which pixels belong to sprites.
    pub solid: Grid<bool>,
}

#[derive(Default)]
pub(super) struct Pages {
    /// At least one.
    pub images: Vec<Page>,
    pub is_folder: bool,
    pub atlas: Option<PackedAtlas>,
    /// Every file of art, whether or not it could be read.
    pub sources: Vec<PathBuf>,
    /// A folder's files and folders that are not images.
    pub strays: Vec<PathBuf>,
    /// Why each of a folder's other images could not be searched.
    pub failures: Vec<Error>,
}

impl Pages {
    pub fn read(source: &Path, key: Option<Colour>) -> Result<Self> {
        if source.is_dir() {
            return Self::of_folder(source, key);
        }
        if paths::has_extension(source, "xml") {
            return Err(Error::file(source, "give the image; the atlas of its name is read too"));
        }
        let page = Page::read(source, key)?;
        let atlas = PackedAtlas::beside(source, page.pixels.size());
        let mut sources = vec![source.to_owned()];
        sources.extend(atlas.as_ref().map(|atlas| atlas.path.clone()));
        Ok(Self { images: vec![page], atlas, sources, ..Self::default() })
    }

    fn of_folder(folder: &Path, key: Option<Colour>) -> Result<Self> {
        let mut files = Vec::new();
        for entry in std::fs::read_dir(folder).in_file(folder)? {
            files.push(entry.in_file(folder)?.path());
        }
        files.sort();
        let is_image = |path: &PathBuf| path.is_file() && ImageFormat::from_path(path).is_ok();
        let (sources, strays): (Vec<_>, _) = files.into_iter().partition(is_image);
        check_limits(&sources).in_file(folder)?;
        let mut images = Vec::new();
        let mut failures = Vec::new();
        for path in &sources {
            match Page::read(path, key) {
                Ok(page) => images.push(page),
                Err(error) => failures.push(error),
            }
        }
        if images.is_empty() {
            let no_images = || Error::file(folder, "the folder holds no images");
            return Err(failures.into_iter().next().unwrap_or_else(no_images));
        }
        Ok(Self { images, is_folder: true, atlas: None, sources, strays, failures })
    }
}

/// Reads only the headers, so that a folder of photographs is refused at once.
fn check_limits(files: &[PathBuf]) -> Result<(), String> {
    let count = files.len();
    if count > MAX_IMAGES {
        return Err(format!("the folder holds {count} images; the limit is {MAX_IMAGES}"));
    }
    let sizes = files.iter().filter_map(|path| images::size(path).ok());
    let pixels: usize = sizes.map(|size| size.count()).sum();
    if pixels > MAX_PIXELS {
        return Err(format!("the images have {pixels} pixels in all; the limit is {MAX_PIXELS}"));
    }
    Ok(())
}

impl Page {
    fn read(path: &Path, key: Option<Colour>) -> Result<Self> {
        // A theme is text, and takes a backslash for the end of a folder's name.
        let name = path.file_name().and_then(|name| name.to_str());
        if name.is_none_or(|name| name.contains('\\')) {
            return Err(Error::file(path, "a theme cannot spell this name; rename the file"));
        }
        let pixels = images::pixels(path, key)?;
        let mut solid = Grid::from_fn(pixels.size(), |x, y| pixels.row(y)[x][3] >= SOLID);
        if key.is_some() {
            clear_gutters(&pixels, &mut solid);
        }
        if solid.cells().iter().all(|&solid| solid) {
            return Err(Error::file(path, OPAQUE));
        }
        Ok(Self { path: path.to_owned(), pixels, solid })
    }
}

/// Keyed sheets often box each sprite in the key, with gutters of another colour between.
fn clear_gutters(pixels: &Grid<Pixel>, solid: &mut Grid<bool>) {
    let gutter = pixels.cells()[0];
    let whole = pixels.size().area();
    let inside = whole.grown(-1);
    for start in whole.tiles().filter(|&at| !inside.contains(at)) {
        take_connected(solid, start, |at| pixels[at] == gutter);
    }
}

/// Clears and returns the solid pixels that pass `test` and are joined to `start`.
pub(super) fn take_connected(
    solid: &mut Grid<bool>,
    start: Tile,
    test: impl Fn(Tile) -> bool,
) -> Vec<Tile> {
    let mut taken = Vec::new();
    let mut around = start.area();
    for next in 0.. {
        for at in around.tiles() {
            if solid.get(at.x, at.y) == Some(true) && test(at) {
                solid[at] = false;
                taken.push(at);
            }
        }
        let Some(from) = taken.get(next) else { break };
        around = from.area().grown(1);
    }
    taken
}
