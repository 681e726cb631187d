//! A file is replaced silently only if isogen can prove that it wrote it, nothing that only this
//! file holds is lost, and no other map changes. Otherwise it is backed up, or nothing is written.

use std::path::{Path, PathBuf};

use crate::system::fs;

/// How much a loss matters, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Worth {
    /// A seed. Its backup makes way for the next one.
    Seed,
    /// Settings. Their backup makes way only for other settings.
    Settings,
    /// Something made by hand, or by another program. Its backup stays.
    Work,
    /// Work that the user surely expects to find there again. Replacing it takes force.
    Conflict,
}

impl Worth {
    pub fn because(self, cause: impl Into<String>) -> Loss {
        Loss { worth: self, cause: cause.into() }
    }
}

/// Something that a file holds and its replacement does not.
pub(crate) struct Loss {
    pub worth: Worth,
    pub cause: String,
}

/// What a backup holds that the file beside it does not, given the two paths.
pub(crate) type Compare<'a> = &'a dyn Fn(&Path, &Path) -> Option<Worth>;

/// Where `path` is backed up: NAME.bak, NAME.2.bak and so on. It takes the place of an earlier
/// backup only if that holds no work, and nothing worth more than it does itself.
pub(super) fn backup_place(path: &Path, worth: Worth, compare: Compare) -> PathBuf {
    let makes_way = |backup: &Path| worth < Worth::Work && compare(backup, path) <= Some(worth);
    let mut backup = path.with_added_extension("bak");
    for number in 2.. {
        match fs::symlink_metadata(&backup) {
            Ok(taken) if !(taken.is_file() && makes_way(&backup)) => {
                backup = path.with_added_extension(format!("{number}.bak"));
            }
            _ => break,
        }
    }
    backup
}
