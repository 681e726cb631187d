//! Reads heights out of an image.

mod label;

use std::path::Path;

pub(crate) use label::Label;

use image::{ColorType, DynamicImage};

use crate::basics::error::{Error, Result};
use crate::bytes::images;
use crate::generate::{Elevation, Origin};
use crate::geometry::place::Size;

/// An image whose channels differ by more than this on average, out of 255, is a picture.
const MOST_COLOUR: u64 = 12;

pub(crate) fn read(path: &Path, brightness: bool) -> Result<Origin> {
    if let Some(label) = Label::read(path)? {
        return label.finished(path);
    }
    let image = images::open(path)?;
    let size = Size::new(image.width() as usize, image.height() as usize);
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
