//! Reads heights out of an image.

use std::path::Path;

use image::{ColorType, DynamicImage};

use crate::basics::error::{Error, Result};
use crate::bytes::images;
use crate::generate::{Elevation, Origin};
use crate::geometry::grid::Grid;
use crate::geometry::place::Size;
use crate::model::recipe::{Recipe, ThemeSource};

/// An image whose channels differ by more than this on average, out of 255, is a picture.
const MOST_COLOUR: u64 = 12;

/// What a heightmap that isogen wrote says about itself, in a PNG text chunk.
pub(crate) struct Label {
    pub sea_level: u8,
    pub recipe: Recipe,
}

impl Label {
    pub const KEYWORD: &str = "isogen heights";

    pub fn text(recipe: &Recipe, sea_level: u8) -> String {
        // The heights hold the source and the edits already, and a path would not survive a move.
        let mut plain = Recipe {
            seed: recipe.seed,
            size: recipe.size,
            settings: recipe.settings,
            ..Recipe::default()
        };
        if let ThemeSource::BuiltIn(_) = recipe.theme {
            plain.theme = recipe.theme.clone();
        }
        format!("sea level {sea_level}\n{}", plain.to_ron(Path::new("")))
    }

    pub fn read(path: &Path) -> Result<Option<Self>> {
        let Some(text) = images::png_text(path, Self::KEYWORD) else { return Ok(None) };
        let parts = text.strip_prefix("sea level ").and_then(|text| text.split_once('\n'));
        let parts = parts.and_then(|(sea_level, ron)| Some((sea_level.parse().ok()?, ron)));
        let (sea_level, ron) =
            parts.ok_or_else(|| Error::file(path, "its isogen text chunk is damaged"))?;
        let label = Self { sea_level, recipe: Recipe::parse(ron, path)? };
        // An editor that resizes an image may keep its text.
        Ok((images::size(path)? == label.recipe.size.corners()).then_some(label))
    }
}

pub(crate) fn read(path: &Path, brightness: bool) -> Result<Origin> {
    let image = images::open(path)?;
    let size = Size::new(image.width() as usize, image.height() as usize);
    if let Some(Label { sea_level, recipe }) = Label::read(path)? {
        let level = |&grey: &u16| {
            ((u32::from(grey) * u32::from(recipe.settings.top()) + 32767) / 65535) as u8
        };
        return Ok(Origin::Finished {
            corners: Grid::new(size, image.into_luma16().iter().map(level).collect()),
            sea_level,
        });
    }
    let floats = matches!(image.color(), ColorType::Rgb32F | ColorType::Rgba32F);
    if image.color().has_color() && !brightness && !floats {
        let rgb = image.to_rgb8();
        let pixels = rgb.as_chunks::<3>().0;
        let colour: u64 =
            pixels.iter().map(|&[r, g, b]| u64::from(r.max(g).max(b) - r.min(g).min(b))).sum();
        // Terrain-RGB has red 1 at sea level and 2 on the highest peaks.
        if colour > 0 && matches!(pixels.iter().map(|pixel| pixel[0]).max(), Some(1 | 2)) {
            let decimetres = pixels.iter().map(|&[r, g, b]| u32::from_be_bytes([0, r, g, b]));
            return Ok(Origin::Elevation(Elevation::new(size, decimetres, -10000.0, 0.1)));
        }
        if colour > MOST_COLOUR * size.count() as u64 {
            let problem =
                "the image is strongly coloured, so its brightness is probably not height";
            return Err(Error::file(
                path,
                format!("{problem}; to read it so anyway, use --set image.brightness=true"),
            ));
        }
    }
    Ok(Origin::Elevation(if floats { from_floats(&image, size) } else { from_grey(image, size) }))
}

fn from_grey(image: DynamicImage, size: Size) -> Elevation {
    match image.color().bytes_per_pixel() == image.color().channel_count() {
        true => Elevation::new(size, image.into_luma8().iter().map(|&grey| grey.into()), 0.0, 1.0),
        false => {
            Elevation::new(size, image.into_luma16().iter().map(|&grey| grey.into()), 0.0, 1.0)
        }
    }
}

/// Values are taken as they are. Those that mark missing data count as the lowest.
fn from_floats(image: &DynamicImage, size: Size) -> Elevation {
    let rgb = image.to_rgb32f();
    let values = rgb.as_chunks::<3>().0.iter().map(|pixel| f64::from(pixel[1]));
    let measured = values.clone().filter(|value| (-12000.0..1e9).contains(value));
    let (low, high) =
        measured.fold((f64::MAX, f64::MIN), |(low, high), value| (low.min(value), high.max(value)));
    let precision = (high - low).max(1e-9) / 65535.0;
    Elevation::new(
        size,
        values.map(|value| if value <= high { ((value - low) / precision) as u32 } else { 0 }),
        low,
        precision,
    )
}
