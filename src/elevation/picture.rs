//! Ordinary images, in which a transparent pixel is nodata.

use std::path::Path;

use image::{ColorType, DynamicImage, ImageFormat};

use super::colours;
use super::raster::Raster;
use crate::basics::error::Result;
use crate::bytes::images;
use crate::geometry::grid::Grid;
use crate::geometry::place::Size;
use crate::model::settings::Image;

/// Alpha under this, out of 255, is transparent: what colour such a pixel has means nothing.
const LEAST_ALPHA: u8 = 16;
/// Floats outside this range mark missing data.
const MEASURED: std::ops::Range<f32> = -12000.0..1e9;

/// What the user is told that a format is, if it can be read.
pub(super) fn name(format: ImageFormat) -> Option<&'static str> {
    match format {
        ImageFormat::Png => Some("PNG"),
        ImageFormat::Jpeg => Some("JPEG"),
        ImageFormat::Tiff => Some("TIFF"),
        ImageFormat::WebP => Some("WebP"),
        ImageFormat::Bmp => Some("BMP"),
        ImageFormat::Tga => Some("TGA"),
        _ => None,
    }
}

pub(super) fn read(path: &Path, format: ImageFormat, settings: &Image) -> Result<Raster> {
    Ok(raster(images::open(path)?, format, settings))
}

pub(super) fn raster(image: DynamicImage, format: ImageFormat, settings: &Image) -> Raster {
    let name = name(format).unwrap_or("image");
    let size = Size::new(image.width() as usize, image.height() as usize);
    let hidden = hidden(&image, format);
    let is_hidden = |at: usize| hidden.as_ref().is_some_and(|hidden| hidden[at]);
    let mut raster = if matches!(image.color(), ColorType::Rgb32F | ColorType::Rgba32F) {
        let greens = image.into_rgb32f().pixels().map(|pixel| pixel[1]).collect();
        let mut raster = Raster::new(format!("float {name}"), Grid::new(size, greens), false);
        raster.erase(|value| !MEASURED.contains(&value));
        raster
    } else if image.color().has_color() && !settings.brightness {
        let rgb = image.to_rgb8();
        let shown = |(at, &pixel)| (!is_hidden(at)).then_some(pixel);
        let pixels = rgb.as_chunks::<3>().0.iter().enumerate().map(shown);
        match colours::meaning(pixels, settings.terrarium) {
            colours::Meaning::Packed(packing) => packing.raster(name, size, rgb.as_chunks().0),
            colours::Meaning::Grey => grey(image, name, size),
            colours::Meaning::Unknown => {
                Raster { doubt: Some(colours::DOUBT), ..grey(image, name, size) }
            }
        }
    } else {
        grey(image, name, size)
    };
    if let Some(hidden) = hidden {
        for (value, hidden) in raster.values.cells_mut().iter_mut().zip(hidden) {
            *value = if hidden { f32::NAN } else { *value };
        }
    }
    raster
}

/// Whether each pixel is transparent, if the image has alpha.
fn hidden(image: &DynamicImage, format: ImageFormat) -> Option<Vec<bool>> {
    if !image.color().has_alpha() {
        return None;
    }
    let hidden: Vec<_> =
        image.to_luma_alpha8().pixels().map(|pixel| pixel[1] < LEAST_ALPHA).collect();
    // Writers of these formats often leave the fourth byte at 0, meaning nothing by it.
    let unused = matches!(format, ImageFormat::Bmp | ImageFormat::Tga) && !hidden.contains(&false);
    (!unused).then_some(hidden)
}

fn grey(image: DynamicImage, name: &str, size: Size) -> Raster {
    let bits = 8 * image.color().bytes_per_pixel() / image.color().channel_count();
    let values = match bits {
        8 => image.into_luma8().iter().map(|&grey| grey.into()).collect(),
        _ => image.into_luma16().iter().map(|&grey| grey.into()).collect(),
    };
    Raster::new(format!("{bits}-bit {name}"), Grid::new(size, values), true)
}
