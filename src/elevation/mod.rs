//! Reads heights out of a file of any kind.
//!
//! Each reader gives a [`Raster`] of the file's own values, with NaN for nodata. [`Dem`] then fills
//! its voids and describes it.

mod colours;
mod dem;
mod esri;
mod exr;
mod geo;
mod geotiff;
mod headerless;
mod label;
mod nodata;
mod picture;
mod raster;
mod table;

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use image::ImageFormat;

pub(crate) use label::Label;

use self::dem::Dem;
use self::raster::Raster;
use crate::basics::error::{Error, InFile, Result};
use crate::bytes::{hash, images, paths};
use crate::generate::Origin;
use crate::model::recipe::Recipe;
use crate::model::settings::Image;

/// Every kind of file that isogen opens, for messages.
pub(crate) const KINDS: &str = "recipes (.ron), its own maps (.tmx), and heightmaps: GeoTIFF or TIFF, \
    SRTM .hgt, ESRI .asc, .raw, .r16, .r32, .csv, EXR, PNG, JPEG, WebP, BMP and TGA";

/// The settings that bear on reading a file. While they stay the same it need not be read again.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Reading(Image);

impl Reading {
    pub fn of(recipe: &Recipe) -> Self {
        Self(Image { sea: 0.0, basins: false, lowlands: false, ..recipe.settings.image })
    }
}

/// Opening a file decodes it to choose the recipe, and generating that recipe needs it again. Only
/// the recipe passes between the two, so the last file waits here until it is taken.
static PREVIEWED: Mutex<Option<Previewed>> = Mutex::new(None);

struct Previewed {
    path: PathBuf,
    reading: Reading,
    hash: u64,
    dem: Dem,
}

pub(crate) fn read(path: &Path, reading: Reading) -> Result<Origin> {
    if let Some(label) = Label::read(path)? {
        return label.finished(path);
    }
    let dem = load(path, reading)?;
    match dem.doubt {
        Some(doubt) => Err(Error::file(path, doubt)),
        None => Ok(Origin::Elevation(dem.elevation)),
    }
}

/// Reads a file that has no [`Label`], and keeps it for [`read`].
pub(crate) fn preview(path: &Path, reading: Reading) -> Result<Dem> {
    let dem = load(path, reading)?;
    let hash = hash::of_file(path).in_file(path)?;
    if let Ok(mut slot) = PREVIEWED.lock() {
        *slot = Some(Previewed { path: paths::real_path(path), reading, hash, dem: dem.clone() });
    }
    Ok(dem)
}

fn load(path: &Path, reading: Reading) -> Result<Dem> {
    let real_path = paths::real_path(path);
    let previewed =
        PREVIEWED.lock().ok().and_then(|mut slot| slot.take_if(|last| last.path == real_path));
    match previewed {
        Some(last) if last.reading == reading && hash::of_file(path).ok() == Some(last.hash) => {
            Ok(last.dem)
        }
        _ => Dem::new(decode(path, &reading.0)?, &reading.0).in_file(path),
    }
}

fn decode(path: &Path, settings: &Image) -> Result<Raster> {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    // Samples with no header can begin like any image, so the extension decides first.
    match extension.as_str() {
        "hgt" => headerless::read_srtm(path, settings),
        "raw" | "r16" | "r32" => headerless::read_raw(path, &extension, settings),
        "csv" | "tsv" => table::read(path),
        _ => match images::format(path)? {
            Some(ImageFormat::Tiff) => geotiff::read(path, settings),
            Some(ImageFormat::OpenExr) => exr::read(path, settings),
            Some(format) if picture::name(format).is_some() => {
                picture::read(path, format, settings)
            }
            _ if extension == "asc" || esri::has_header(path) => esri::read(path),
            _ => Err(Error::file(path, format!("unknown kind of file; isogen opens {KINDS}"))),
        },
    }
}
