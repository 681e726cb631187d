//! Finds the slopes on a sheet or in a folder, and makes a theme of them.
//!
//! The images are cut into shapes in several ways. The shapes are read as tiles of every size that
//! they could be, with and without sides, and the reading that yields the most slopes wins.

mod atlas;
mod block;
mod face;
mod material;
mod outline;
mod pages;
mod reading;
mod report;
mod shapes;
mod sprite;

use std::path::{Path, PathBuf};

use self::pages::{Page, Pages};
use self::reading::Reading;
use self::shapes::Shape;
use self::sprite::Sprite;
use super::file::{MaterialEntry, SlopeEntry, ThemeFile, VERSION};
use crate::basics::colour::Colour;
use crate::basics::error::{Error, InFile, Result};
use crate::bytes::paths;
use crate::geometry::place::Size;
use crate::geometry::slope::Slope;

const COMMENT: &str = "\
This one material draws all land. To use built-in art for the rest, add: base: \"temperate\",
Slopes are named by their raised corners. A rect is (left, top, width, height).";

/// What cannot be told from a sheet alone.
#[derive(Clone, Debug, Default)]
pub struct Hints {
    /// The size of the cells, where sprites touch and isogen cannot part them.
    pub cell: Option<Size>,
    /// The background's colour as six hex digits, where it is not transparent.
    pub key: Option<String>,
}

pub(crate) struct Detected {
    /// The text of the theme.
    pub ron: String,
    /// What was found and what was skipped, in words.
    pub report: String,
    /// The user's art, which the theme must not replace.
    pub sources: Vec<PathBuf>,
}

/// One way to cut the images into shapes, and what the shapes then are.
struct Attempt {
    /// How it was cut, if the user should be told.
    how: Option<String>,
    shapes: Vec<Shape>,
    reading: Option<Reading>,
}

impl Attempt {
    fn new(pages: &[Page], how: Option<String>, shapes: Vec<Shape>) -> Self {
        let reading = reading::best(pages, &shapes);
        Self { how, shapes, reading }
    }

    fn slope_count(&self) -> usize {
        self.reading.as_ref().map_or(0, Reading::slope_count)
    }
}

/// Makes a theme, to be stored at `theme_path`, for the sheet or the folder at `source`.
pub(crate) fn detect(source: &Path, hints: &Hints, theme_path: &Path) -> Result<Detected> {
    let key = hints.key.clone().map(Colour::try_from).transpose().map_err(Error::Invalid)?;
    let pages = Pages::read(source, key)?;
    let attempt = best_attempt(&pages, hints.cell).in_file(source)?;
    let Some(reading) = &attempt.reading else {
        return Err(Error::file(source, report::failure(attempt.shapes.len(), hints.cell)));
    };
    Ok(Detected {
        ron: theme_file(&pages, &attempt.shapes, reading, key, theme_path).to_ron(COMMENT),
        report: report::success(&pages, &attempt, reading),
        sources: pages.sources,
    })
}

fn best_attempt(pages: &Pages, cell: Option<Size>) -> Result<Attempt, String> {
    let images = &pages.images;
    let shapes = shapes::of_each(images, |page| match cell {
        Some(cell) => shapes::in_frames(page, shapes::cells(page, cell)),
        None => shapes::loose(page),
    })?;
    let mut best = Attempt::new(images, None, shapes);
    if cell.is_some() || pages.is_folder {
        return Ok(best);
    }
    if let Some(atlas) = &pages.atlas {
        let shapes = shapes::of_each(images, |page| shapes::in_frames(page, atlas.frames.clone()))?;
        let how = format!("took the sprites' places from {}", report::name(&atlas.path));
        let attempt = Attempt::new(images, Some(how), shapes);
        if attempt.slope_count() >= best.slope_count() {
            best = attempt;
        }
    }
    // Sprites that touch make one wide or tall shape, which hides their slopes.
    for strips in shapes::likely_strips(&images[0]) {
        if best.slope_count() == Slope::COUNT {
            break;
        }
        let Ok(shapes) = shapes::of_each(images, |page| shapes::in_strips(page, strips)) else {
            continue;
        };
        let how = format!("the sprites touch, and were parted every {} pixels", strips.width);
        let attempt = Attempt::new(images, Some(how), shapes);
        if attempt.slope_count() > best.slope_count() {
            best = attempt;
        }
    }
    Ok(best)
}

fn theme_file(
    pages: &Pages,
    shapes: &[Shape],
    reading: &Reading,
    key: Option<Colour>,
    theme_path: &Path,
) -> ThemeFile {
    let name = |page: usize| paths::relative(theme_path, &pages.images[page].path);
    let entry = |sprite: &Sprite| {
        let Shape { page, bounds, .. } = shapes[sprite.shape];
        let Size { width, height } = bounds.size();
        SlopeEntry {
            file: pages.is_folder.then(|| name(page)),
            rect: Some((bounds.left as u32, bounds.top as u32, width as u32, height as u32)),
            offset: Some((sprite.offset.0 as i16, sprite.offset.1 as i16)),
            trim: sprite.has_sides.then(|| face::blur(reading.tile.width as i32) as u8),
        }
    };
    let mut material = MaterialEntry {
        sheet: (!pages.is_folder).then(|| name(0)),
        key,
        ..MaterialEntry::default()
    };
    for sprite in &reading.choice.sprites {
        material.slopes.entry(sprite.slope.name().into()).or_default().push(entry(sprite));
    }
    ThemeFile {
        version: Some(VERSION),
        tile: Some(reading.tile.into()),
        materials: [("grass".into(), material)].into(),
        ..ThemeFile::default()
    }
}
