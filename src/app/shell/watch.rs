//! Notices when files change on disk.

use std::collections::HashMap;
use std::path::PathBuf;
use std::time::{Duration, Instant, SystemTime};

const INTERVAL: Duration = Duration::from_millis(250);

/// Polls, since editors that save by renaming slip past a watch on the file itself.
pub struct Watch {
    seen: HashMap<PathBuf, Option<(SystemTime, u64)>>,
    last_look: Instant,
}

impl Watch {
    pub fn new() -> Self {
        Self { seen: HashMap::new(), last_look: Instant::now() }
    }

    /// Whether any of `paths` changed since the last look. One not seen before has not.
    pub fn changed(&mut self, paths: impl IntoIterator<Item = PathBuf>) -> bool {
        if self.last_look.elapsed() < INTERVAL && !self.seen.is_empty() {
            return false;
        }
        self.last_look = Instant::now();
        let mut changed = false;
        for path in paths {
            let now =
                std::fs::metadata(&path).and_then(|file| Ok((file.modified()?, file.len()))).ok();
            changed |= self.seen.insert(path, now).is_some_and(|before| before != now);
        }
        changed
    }
}
