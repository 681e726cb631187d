//! Copies of unsaved work, on the desktop.
//!
//! Each viewer holds a lock while it runs. A copy whose lock is free was left behind.

use std::cmp::Reverse;
use std::error::Error;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::JoinHandle;

use super::memory::data_folder;
use crate::app::seams::{Fate, Recovery};
use crate::app::seed::random_seed;
use crate::{Export, Recipe};

type Failure = Box<dyn Error + Send + Sync>;

pub struct Copies {
    folder: Option<PathBuf>,
    leftover: Option<Slot>,
    /// `None` once it has failed.
    keeper: Option<Keeper>,
}

impl Copies {
    pub fn in_data_folder() -> Self {
        Self::new(data_folder().map(|folder| folder.join("unsaved")))
    }

    fn new(folder: Option<PathBuf>) -> Self {
        let slot = folder.as_deref().ok_or(io::ErrorKind::NotFound.into()).and_then(Slot::create);
        Self { folder, leftover: None, keeper: Some(Keeper::start(slot)) }
    }
}

impl Recovery for Copies {
    fn leftover(&mut self) -> Option<Recipe> {
        let entries = fs::read_dir(self.folder.as_ref()?).ok()?.flatten();
        let mut copies: Vec<_> = entries.map(|entry| entry.path().with_extension("ron")).collect();
        copies.sort_by_cached_key(|path| {
            Reverse(fs::metadata(path).and_then(|file| file.modified()).ok())
        });
        for slot in copies.into_iter().filter_map(|path| Slot::claim(path).ok()) {
            if !slot.path.exists() {
                slot.discard();
            } else if let Ok(recipe) = Recipe::load(&slot.path) {
                self.leftover = Some(slot);
                return Some(recipe);
            }
        }
        None
    }

    fn settle(&mut self, fate: Fate) {
        let Some(slot) = self.leftover.take() else { return };
        match fate {
            Fate::Adopt => {
                self.keep(None);
                if let Some(old) = self.keeper.replace(Keeper::start(Ok(slot))) {
                    old.finish();
                }
            }
            Fate::Discard => slot.discard(),
            Fate::Leave => (),
        }
    }

    fn keep(&mut self, unsaved: Option<Recipe>) {
        if let Some(keeper) = &self.keeper {
            // A thread that has stopped tells why through `failure`.
            let _ = keeper.updates.send(unsaved);
        }
    }

    fn failure(&mut self) -> Option<String> {
        self.keeper.take_if(|keeper| keeper.thread.is_finished())?.finish()
    }
}

impl Drop for Copies {
    fn drop(&mut self) {
        if let Some(keeper) = self.keeper.take() {
            keeper.finish();
        }
    }
}

/// One viewer's place in the folder of copies.
struct Slot {
    path: PathBuf,
    _lock: File,
}

impl Slot {
    fn create(folder: &Path) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        Self::claim(folder.join(format!("{}-{}.ron", std::process::id(), random_seed())))
    }

    fn claim(path: PathBuf) -> io::Result<Self> {
        let lock = File::create(path.with_extension("lock"))?;
        lock.try_lock()?;
        Ok(Self { path, _lock: lock })
    }

    /// Writes the newest of `updates` until there are no more.
    fn follow(self, updates: Receiver<Option<Recipe>>) -> Result<(), Failure> {
        while let Ok(first) = updates.recv() {
            match updates.try_iter().last().unwrap_or(first) {
                Some(recipe) => {
                    let export =
                        Export { based_on: Recipe::load(&self.path).ok(), ..Export::default() };
                    export.write_recipe(&recipe, &self.path)?;
                }
                None if self.path.exists() => fs::remove_file(&self.path)?,
                None => (),
            }
        }
        if !self.path.exists() {
            self.discard();
        }
        Ok(())
    }

    fn discard(self) {
        // What cannot be removed is offered again, which loses nothing.
        let _ = fs::remove_file(&self.path);
        let _ = fs::remove_file(self.path.with_extension("lock"));
    }
}

/// Writes the copy on a thread of its own.
struct Keeper {
    updates: Sender<Option<Recipe>>,
    thread: JoinHandle<Result<(), Failure>>,
}

impl Keeper {
    fn start(slot: io::Result<Slot>) -> Self {
        let (updates, inbox) = channel();
        Self { updates, thread: std::thread::spawn(|| slot?.follow(inbox)) }
    }

    /// Waits for the last write, and returns what went wrong.
    fn finish(self) -> Option<String> {
        drop(self.updates);
        self.thread.join().ok()?.err().map(|failure| failure.to_string())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copy_is_offered_until_it_is_discarded_or_saved() {
        let folder = tempfile::tempdir().unwrap();
        let start = || Copies::new(Some(folder.path().into()));
        let recipe = Recipe { seed: 77, ..Recipe::default() };
        for end in [Fate::Discard, Fate::Adopt] {
            start().keep(Some(recipe.clone()));

            let mut next = start();
            assert_eq!(next.leftover().as_ref(), Some(&recipe));
            assert_eq!(start().leftover(), None, "two viewers are offered one copy");
            next.settle(Fate::Leave);

            let mut last = start();
            assert_eq!(last.leftover().as_ref(), Some(&recipe));
            last.settle(end);
            last.keep(None);
            drop((next, last));
            assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
        }
    }
}
