//! Proves that isogen wrote a file whose format has no room to say so, by a hash in the user's cache.

use std::path::{Path, PathBuf};

use twox_hash::XxHash3_64;

use crate::bytes::hash;
use crate::bytes::paths::real_path;
use crate::system::{cache_folder, fs};

/// Notes the file as it is now. Without the note it only gets a backup that it would not have needed.
pub(crate) fn record(path: &Path) {
    if let (Some(entry), Some(hash)) = (entry(path), hash(path)) {
        let _ = fs::create_dir_all(entry.with_file_name("")).and_then(|()| fs::write(entry, hash));
    }
}

/// Whether the file is as it was when it was last recorded.
pub(crate) fn knows(path: &Path) -> bool {
    let recorded = entry(path).and_then(|entry| fs::read_to_string(entry).ok());
    recorded.is_some() && recorded == hash(path)
}

fn entry(path: &Path) -> Option<PathBuf> {
    let name = XxHash3_64::oneshot(real_path(path).as_os_str().as_encoded_bytes());
    Some(cache_folder()?.join("isogen").join("written").join(format!("{name:016x}")))
}

fn hash(path: &Path) -> Option<String> {
    Some(format!("{:016x}", hash::of_file(path).ok()?))
}
