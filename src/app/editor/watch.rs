//! Notices when files change.

use std::collections::HashMap;
use std::path::PathBuf;
use std::time::Duration;

use crate::app::seams::{Files, Stamp};

const INTERVAL: Duration = Duration::from_millis(250);

/// Polls, since editors that save by renaming slip past a watch on the file itself.
#[derive(Default)]
pub struct Watch {
    seen: HashMap<PathBuf, Option<Stamp>>,
    next_look: Duration,
}

impl Watch {
    /// Whether it is time for a look. If so, the wait for the next one starts.
    pub fn is_due(&mut self, now: Duration) -> bool {
        let due = now >= self.next_look;
        if due {
            self.next_look = now + INTERVAL;
        }
        due
    }

    /// Whether any of `paths` changed since the last look. One not seen before has not.
    pub fn changed(&mut self, files: &dyn Files, paths: impl IntoIterator<Item = PathBuf>) -> bool {
        let mut changed = false;
        for path in paths {
            let stamp = files.stamp(&path);
            changed |= self.seen.insert(path, stamp).is_some_and(|before| before != stamp);
        }
        changed
    }
}
