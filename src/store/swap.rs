//! Puts several files in place: all of them, or none.

use std::io;
use std::path::{Path, PathBuf};

use crate::basics::error::{Error, Result};
use crate::system::fs;

pub(super) struct Swap {
    pub destination: PathBuf,
    /// The file to move there; `None` to leave nothing there.
    pub new: Option<PathBuf>,
    /// A twin of what is there now, if anything is.
    pub old: Option<PathBuf>,
}

/// Gives a file a second name, or a copy where the file system has no links.
pub(super) fn twin(file: &Path, twin: &Path) -> io::Result<()> {
    fs::hard_link(file, twin).or_else(|_| fs::copy(file, twin).map(drop))
}

pub(super) fn all_or_none(swaps: &[Swap]) -> Result<()> {
    for (done, swap) in swaps.iter().enumerate() {
        let Err(error) = put(swap.new.as_deref(), &swap.destination) else { continue };
        // Backups come first, so they stay if the file that they are for cannot be put back.
        for earlier in swaps[..done].iter().rev() {
            if let Err(stuck) = put(earlier.old.as_deref(), &earlier.destination) {
                let changed = earlier.destination.display();
                let problem = format!("{error}; and {changed} could not be put back: {stuck}");
                return Err(Error::file(&swap.destination, problem));
            }
        }
        return Err(Error::file(&swap.destination, format!("{error}; nothing was written")));
    }
    Ok(())
}

fn put(file: Option<&Path>, destination: &Path) -> io::Result<()> {
    match file {
        Some(file) => fs::rename(file, destination),
        None => fs::remove_file(destination),
    }
}
