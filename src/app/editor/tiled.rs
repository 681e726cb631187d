//! The TMX that was last opened or written, which the user may be working on in Tiled.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::effect::Outbox;
use super::job::Job;
use crate::formats::tiled::Guests;

#[derive(Default)]
pub struct TiledMap {
    path: Option<PathBuf>,
    guests: Arc<Guests>,
    /// Whether the file may have changed since the last reading began.
    outdated: bool,
    reading: bool,
}

impl TiledMap {
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    pub fn guests(&self) -> &Arc<Guests> {
        &self.guests
    }

    pub fn is_reading(&self) -> bool {
        self.reading
    }

    pub(super) fn follow(&mut self, path: Option<PathBuf>) {
        if path != self.path {
            self.guests = Arc::default();
        }
        self.path = path;
        self.outdated = true;
    }

    pub(super) fn changed(&mut self) {
        self.outdated = true;
    }

    pub(super) fn read_if_outdated(&mut self, out: &mut Outbox) {
        if let Some(path) = self.path.clone().filter(|_| self.outdated && !self.reading) {
            self.outdated = false;
            self.reading = true;
            out.run(Job::Visit(path));
        }
    }

    /// Ends a reading. Returns whether it is still of use.
    pub(super) fn finish_reading(&mut self) -> bool {
        self.reading = false;
        !self.outdated
    }

    pub(super) fn show(&mut self, guests: Guests) {
        self.guests = Arc::new(guests);
    }
}
