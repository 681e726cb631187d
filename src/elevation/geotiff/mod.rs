//! TIFF, with or without the tags that place it on the Earth.

mod bands;
mod tags;

use std::path::Path;

use image::{DynamicImage, ImageFormat, RgbImage, RgbaImage};
use tiff_reader::{ExtraSample, Ifd, TiffFile};

use super::picture;
use super::raster::Raster;
use crate::basics::error::{Error, InFile, Result};
use crate::bytes::images;
use crate::geometry::place::Size;
use crate::model::settings::Image;
use crate::system::open_tiff;

const SUBFILE_TYPE: u16 = 254;
const ORIENTATION: u16 = 274;
/// The subfile type of a full-size transparency mask.
const MASK: u32 = 4;
/// The photometric interpretations in which a sample is a plain number.
const BLACK_IS_ZERO: u16 = 1;
const PALETTE: u16 = 3;
const RGB: u16 = 2;
/// The compressions of faxes and photographs.
const FOR_PICTURES: [u16; 5] = [2, 3, 4, 6, 7];

pub(super) fn read(path: &Path, settings: &Image) -> Result<Raster> {
    let file = match open_tiff(path) {
        Ok(file) => file,
        // `image` reads only the first page, so it forgives more.
        Err(error) => {
            let damaged = |_| Error::file(path, format!("the TIFF is damaged: {error}"));
            return picture::read(path, ImageFormat::Tiff, settings).map_err(damaged);
        }
    };
    let page = file.ifd(0).in_file(path)?;
    let bits = page.bits_per_sample().in_file(path)?.first().copied().unwrap_or(1);
    let bytes_per_pixel = usize::from(bits.div_ceil(8)) * usize::from(page.samples_per_pixel());
    images::check_size(size(page), bytes_per_pixel).in_file(path)?;

    let mut raster = if holds_numbers(page) && bits > 1 {
        numbers(&file, page).in_file(path)?
    } else {
        // `image` knows more kinds of picture, but fewer compressions.
        let image = images::open(path).or_else(|error| rgb(&file, page).ok_or(error))?;
        picture::raster(image, ImageFormat::Tiff, settings)
    };
    if let Some(nodata) = tags::nodata(page) {
        raster.erase(|value| value == nodata);
    }
    if let Some(mask) = file.ifds().iter().find(|other| is_mask_of(other, page)) {
        hide(&mut raster, &file, mask, 0).in_file(path)?;
    }
    tags::place(&mut raster, page, settings.georeference);
    Ok(raster)
}

fn size(page: &Ifd) -> Size {
    Size::new(page.width() as usize, page.height() as usize)
}

fn holds_numbers(page: &Ifd) -> bool {
    let upright = page.tag(ORIENTATION).is_none_or(|tag| tag.value.as_u16() == Some(1));
    let plain = matches!(page.photometric_interpretation(), None | Some(BLACK_IS_ZERO))
        // In a GeoTIFF a palette only colours the heights.
        || page.photometric_interpretation() == Some(PALETTE) && tags::is_placed(page);
    upright && plain && !FOR_PICTURES.contains(&page.compression())
}

fn is_mask_of(other: &Ifd, page: &Ifd) -> bool {
    size(other) == size(page)
        && other.tag(SUBFILE_TYPE).is_some_and(|tag| tag.value.as_u32() == Some(MASK))
}

/// The first band, without the pixels that an alpha band hides.
fn numbers(file: &TiffFile, page: &Ifd) -> Result<Raster, String> {
    let mut raster = bands::read(file, page, 0)?;
    let extras = page.extra_samples().map_err(|error| error.to_string())?;
    let is_alpha = |extra: &ExtraSample| {
        matches!(extra, ExtraSample::AssociatedAlpha | ExtraSample::UnassociatedAlpha)
    };
    let bands = usize::from(page.samples_per_pixel());
    match extras.iter().rev().position(is_alpha) {
        Some(from_last) => hide(&mut raster, file, page, bands.saturating_sub(from_last + 1))?,
        None if bands > 1 => raster.kind = format!("band 1 of {bands} of a {}", raster.kind),
        None => (),
    }
    Ok(raster)
}

/// Makes nodata of the pixels at which a band of `page` is 0.
fn hide(raster: &mut Raster, file: &TiffFile, page: &Ifd, band: usize) -> Result<(), String> {
    let mask = bands::read(file, page, band)?;
    for (value, &shown) in raster.values.cells_mut().iter_mut().zip(mask.values.cells()) {
        *value = if shown > 0.0 { *value } else { f32::NAN };
    }
    Ok(())
}

fn rgb(file: &TiffFile, page: &Ifd) -> Option<DynamicImage> {
    if page.photometric_interpretation() != Some(RGB)
        || page.raster_layout().ok()?.bits_per_sample != 8
    {
        return None;
    }
    let bytes = file.read_image_bytes_from_ifd(page).ok()?;
    match page.samples_per_pixel() {
        3 => RgbImage::from_raw(page.width(), page.height(), bytes).map(Into::into),
        4 => RgbaImage::from_raw(page.width(), page.height(), bytes).map(Into::into),
        _ => None,
    }
}
