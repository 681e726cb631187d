//! The hidden folders in which files wait until all of them are complete.
//!
//! An export holds a lock in its folder. One whose lock is free was left by a killed process.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::TempDir;

const PREFIX: &str = ".isogen-";
const LOCK: &str = "lock";
/// Written once the lock is held. It tells these folders from anyone else's.
const MARK: &[u8] = b"isogen is writing here";

/// This process's folders.
static IN_USE: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// While the guard lives, [`abandon`] waits.
pub(super) fn uninterrupted() -> MutexGuard<'static, Vec<PathBuf>> {
    IN_USE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes every unfinished file, and ends the process.
#[cfg(feature = "cli")]
pub(crate) fn abandon(status: i32) -> ! {
    let folders = uninterrupted();
    for folder in folders.iter() {
        // What cannot be removed now is swept up by the next export.
        let _ = fs::remove_dir_all(folder);
    }
    std::process::exit(status)
}

pub(super) struct Scratch {
    // Windows cannot remove a folder with an open file in it, so the lock is dropped first.
    _lock: File,
    folder: TempDir,
    names_given: usize,
}

impl Scratch {
    /// A new folder in `parent`, from which a file can be renamed into `parent`.
    pub fn new(parent: &Path) -> io::Result<Self> {
        sweep(parent);
        let mut in_use = uninterrupted();
        let folder = tempfile::Builder::new().prefix(PREFIX).tempdir_in(parent)?;
        in_use.push(folder.path().to_owned());
        let mut lock = File::create_new(folder.path().join(LOCK))?;
        // Where a file system has no locks, the folder stays unmarked and is never swept.
        if lock.try_lock().is_ok() {
            lock.write_all(MARK)?;
        }
        Ok(Self { _lock: lock, folder, names_given: 0 })
    }

    pub fn unused_path(&mut self) -> PathBuf {
        self.names_given += 1;
        self.folder.path().join(self.names_given.to_string())
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        uninterrupted().retain(|folder| folder != self.folder.path());
    }
}

/// Removes the folders in `parent` that killed exports left.
fn sweep(parent: &Path) {
    let is_abandoned = |folder: &Path| {
        let lock = folder.join(LOCK);
        fs::read(&lock).is_ok_and(|mark| mark == MARK)
            && File::open(&lock).is_ok_and(|lock| lock.try_lock().is_ok())
    };
    for entry in fs::read_dir(parent).into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().starts_with(PREFIX) && is_abandoned(&entry.path()) {
            // Tidying up must not stop an export.
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}
