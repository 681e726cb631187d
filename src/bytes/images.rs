//! Reads the images that users give: heightmaps, textures and sheets.

use std::io::{self, BufReader};
use std::path::Path;

use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, Limits};

use crate::basics::colour::{Colour, Pixel};
use crate::basics::error::{InFile, Result};
use crate::geometry::grid::Grid;
use crate::geometry::place::Size;
use crate::system::fs::File;

/// The most pixels a side in any image that is read.
pub(crate) const MAX_SIDE: usize = 16384;
/// The most bytes in any image once decoded.
pub(crate) const MAX_BYTES: u64 = 1 << 30;

/// Refuses an image, or any grid of heights, that is empty or past the limits.
pub(crate) fn check_size(size: Size, bytes_per_pixel: usize) -> Result<(), String> {
    let fits = [size.width, size.height].iter().all(|side| (1..=MAX_SIDE).contains(side));
    if fits && size.count() as u64 * bytes_per_pixel as u64 <= MAX_BYTES {
        return Ok(());
    }
    let limit = format!("the limit is {MAX_SIDE} a side and {} MB decoded", MAX_BYTES >> 20);
    Err(format!("the image is {size} pixels; {limit}"))
}

fn reader(path: &Path) -> io::Result<ImageReader<BufReader<File>>> {
    let mut reader = ImageReader::new(BufReader::new(File::open(path)?));
    if let Ok(format) = ImageFormat::from_path(path) {
        reader.set_format(format);
    }
    reader.with_guessed_format()
}

/// Reads no more than the header, and refuses an image past the limits.
fn decoder(path: &Path) -> Result<impl ImageDecoder> {
    let mut reader = reader(path).in_file(path)?;
    let mut limits = Limits::default();
    limits.max_alloc = Some(MAX_BYTES);
    reader.limits(limits);
    let decoder = reader.into_decoder().in_file(path)?;
    let (width, height) = decoder.dimensions();
    let size = Size::new(width as usize, height as usize);
    check_size(size, decoder.color_type().bytes_per_pixel().into()).in_file(path)?;
    Ok(decoder)
}

/// The format that the file's first bytes name or, failing that, its extension.
pub(crate) fn format(path: &Path) -> Result<Option<ImageFormat>> {
    Ok(reader(path).in_file(path)?.format())
}

/// The size that [`open`] would give.
pub(crate) fn size(path: &Path) -> Result<Size> {
    let mut decoder = decoder(path)?;
    let (width, height) = decoder.dimensions();
    // Exif numbers the orientations that swap the sides from 5 up.
    let on_its_side = decoder.orientation().in_file(path)?.to_exif() >= 5;
    let (width, height) = if on_its_side { (height, width) } else { (width, height) };
    Ok(Size::new(width as usize, height as usize))
}

pub(crate) fn open(path: &Path) -> Result<DynamicImage> {
    let mut decoder = decoder(path)?;
    let orientation = decoder.orientation().in_file(path)?;
    let mut image = DynamicImage::from_decoder(decoder).in_file(path)?;
    image.apply_orientation(orientation);
    Ok(image)
}

/// An image's pixels, with those of the `key` colour made transparent.
pub(crate) fn pixels(path: &Path, key: Option<Colour>) -> Result<Grid<Pixel>> {
    let image = open(path)?.into_rgba8();
    let size = Size::new(image.width() as usize, image.height() as usize);
    let mut pixels = Grid::new(size, bytemuck::cast_vec(image.into_raw()));
    if let Some(key) = key.map(Colour::opaque) {
        pixels
            .cells_mut()
            .iter_mut()
            .filter(|pixel| **pixel == key)
            .for_each(|pixel| *pixel = [0; 4]);
    }
    Ok(pixels)
}

/// The text that a PNG holds under `keyword`, if it is a PNG and has any.
pub(crate) fn png_text(path: &Path, keyword: &str) -> Option<String> {
    let file = BufReader::new(File::open(path).ok()?);
    let reader = png::Decoder::new(file).read_info().ok()?;
    let found =
        reader.info().uncompressed_latin1_text.iter().find(|chunk| chunk.keyword == keyword)?;
    Some(found.text.clone())
}
