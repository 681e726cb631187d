//! Keeps a copy of unsaved work, for the next start to offer after a crash.
//!
//! Each viewer holds a lock while it runs. A copy whose lock is free was left behind.

use std::fs::{self, File};
use std::io;
use std::path::PathBuf;
use std::sync::mpsc::{Sender, channel};
use std::thread::JoinHandle;

use crate::{Export, Recipe};

/// One viewer's place in the folder of copies.
pub struct Slot {
    path: PathBuf,
    _lock: File,
}

impl Slot {
    fn claim(path: PathBuf) -> io::Result<Self> {
        let lock = File::create(path.with_extension("lock"))?;
        lock.try_lock()?;
        Ok(Self { path, _lock: lock })
    }

    pub fn discard(self) {
        // What cannot be removed is offered again, which loses nothing.
        let _ = fs::remove_file(&self.path);
        let _ = fs::remove_file(self.path.with_extension("lock"));
    }
}

fn folder() -> io::Result<PathBuf> {
    let folder =
        dirs::data_local_dir().ok_or(io::ErrorKind::NotFound)?.join("isogen").join("unsaved");
    fs::create_dir_all(&folder).map(|()| folder)
}

/// The newest recipe that a viewer left unsaved.
pub fn left_behind() -> Option<(Slot, Recipe)> {
    let entries = fs::read_dir(folder().ok()?).ok()?.flatten();
    let mut copies: Vec<_> = entries.map(|entry| entry.path().with_extension("ron")).collect();
    copies.sort_by_key(|path| {
        std::cmp::Reverse(fs::metadata(path).and_then(|file| file.modified()).ok())
    });
    copies.into_iter().filter_map(|path| Slot::claim(path).ok()).find_map(|slot| {
        match slot.path.exists() {
            true => Recipe::load(&slot.path).ok().map(|recipe| (slot, recipe)),
            false => {
                slot.discard();
                None
            }
        }
    })
}

/// Writes the copy on a thread of its own.
pub struct Keeper {
    updates: Sender<Option<Recipe>>,
    thread: JoinHandle<()>,
}

impl Keeper {
    /// Takes over `slot`, or makes a new one. Failures go to `warnings`.
    pub fn start(slot: Option<Slot>, warnings: Sender<String>) -> Self {
        let (updates, inbox) = channel::<Option<Recipe>>();
        let keep = move || -> Result<(), Box<dyn std::error::Error>> {
            let name = format!("{}-{}.ron", std::process::id(), crate::app::seed::random_seed());
            let slot = slot.map_or_else(|| Slot::claim(folder()?.join(name)), Ok)?;
            while let Ok(first) = inbox.recv() {
                match inbox.try_iter().last().unwrap_or(first) {
                    Some(recipe) => {
                        let export =
                            Export { based_on: Recipe::load(&slot.path).ok(), ..Export::default() };
                        export.write_recipe(&recipe, &slot.path)?;
                    }
                    None if slot.path.exists() => fs::remove_file(&slot.path)?,
                    None => (),
                }
            }
            if !slot.path.exists() {
                slot.discard();
            }
            Ok(())
        };
        let warn = move |error| {
            drop(warnings.send(format!("Unsaved work would not survive a crash: {error}")))
        };
        Self { updates, thread: std::thread::spawn(move || keep().unwrap_or_else(warn)) }
    }

    /// `None` once nothing is unsaved.
    pub fn keep(&self, unsaved: Option<Recipe>) {
        // A thread that has stopped has sent its warning.
        let _ = self.updates.send(unsaved);
    }

    /// Removes the copy, as the viewer closes in good order.
    pub fn finish(self) {
        self.keep(None);
        drop(self.updates);
        self.thread.join().expect("the keeper does not panic");
    }
}
