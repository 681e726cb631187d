//! What stands in for the machine in a web page.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;

use tiff_reader::TiffFile;

pub(crate) mod fs {
    pub(crate) use crate::system::memory::*;
}

/// A page has at most 4 GB for the map, its stages, its textures and its exports.
pub(crate) const MOST_TILES: Option<usize> = Some(2048 * 2048);

/// Until the page has set this, time stands still.
pub(crate) static CLOCK: OnceLock<fn() -> Duration> = OnceLock::new();

pub(crate) fn now() -> Duration {
    CLOCK.get().map_or(Duration::ZERO, |clock| clock())
}

pub(crate) fn canonical(path: &Path) -> io::Result<PathBuf> {
    Ok(fs::normal(path))
}

/// Every folder exists.
pub(crate) fn is_folder(path: &Path) -> bool {
    fs::metadata(path).is_err()
}

pub(crate) fn entries(folder: &Path) -> Vec<PathBuf> {
    fs::files_in(folder)
}

pub(crate) fn cache_folder() -> Option<PathBuf> {
    Some("/.cache".into())
}

pub(crate) fn open_tiff(path: &Path) -> tiff_reader::error::Result<TiffFile> {
    TiffFile::from_bytes(fs::read(path).unwrap_or_default())
}
