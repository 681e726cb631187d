//! The machine's own files and clock.

pub(crate) use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use tiff_reader::TiffFile;

/// The most tiles that a map may have, if that is fewer than its sides allow.
pub(crate) const MOST_TILES: Option<usize> = None;

/// The time since any fixed moment.
pub(crate) fn now() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}

/// The absolute path with links followed, if it exists.
pub(crate) fn canonical(path: &Path) -> io::Result<PathBuf> {
    dunce::canonicalize(path)
}

pub(crate) fn is_folder(path: &Path) -> bool {
    path.is_dir()
}

/// What is in a folder, in order.
pub(crate) fn entries(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

pub(crate) fn cache_folder() -> Option<PathBuf> {
    dirs::cache_dir()
}

pub(crate) fn open_tiff(path: &Path) -> tiff_reader::error::Result<TiffFile> {
    TiffFile::open(path)
}
