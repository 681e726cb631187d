//! Where files wait until all of them are complete, in a page. Nothing else runs there meanwhile.

use std::io;
use std::path::{Path, PathBuf};

use crate::system::{entries, fs};

pub(super) struct Guard;

pub(super) fn uninterrupted() -> Guard {
    Guard
}

pub(super) struct Scratch {
    folder: PathBuf,
    names_given: usize,
}

impl Scratch {
    pub fn new(parent: &Path) -> io::Result<Self> {
        Ok(Self { folder: parent.join(".isogen"), names_given: 0 })
    }

    pub fn unused_path(&mut self) -> PathBuf {
        self.names_given += 1;
        self.folder.join(self.names_given.to_string())
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        entries(&self.folder).into_iter().for_each(|file| _ = fs::remove_file(file));
    }
}
