//! What the viewer needs from the system that it runs on.
//!
//! The clock has no trait: the window tells the editor the time in each frame.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::time::Duration;

use crate::formats::tiled::Guests;
use crate::{Export, Format, Opened, Progress, Recipe, Report, Result, World};

pub const IN_PAGE: bool = cfg!(target_arch = "wasm32");

/// Where the user's files are.
pub trait Files: Send + Sync {
    /// A heightmap takes its settings from `preset`, if given.
    fn open(&self, path: &Path, preset: Option<Recipe>) -> Result<Opened>;

    /// Whether a `.ron` file is a theme, and not a recipe.
    fn is_theme(&self, path: &Path) -> bool {
        crate::files::open::is_theme(path)
    }
    /// Opens a TMX, with the user's own layers.
    fn visit(&self, path: &Path) -> Result<(Opened, Guests)>;

    fn save(&self, export: &Export, recipe: &Recipe, path: &Path) -> Result<Report>;

    fn export(
        &self,
        export: &Export,
        world: &World,
        outputs: &[(PathBuf, Format)],
        progress: Progress,
    ) -> Result<Report>;

    /// `None` if there is no such file.
    fn stamp(&self, path: &Path) -> Option<Stamp>;
}

/// Differs once a file has been written again.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Stamp {
    pub modified: Duration,
    pub length: u64,
}

/// Keeps a copy of unsaved work, for the next start to offer after a crash.
pub trait Recovery {
    /// The newest copy that an earlier viewer left. Nobody else is offered it until it is settled.
    fn leftover(&mut self) -> Option<Recipe>;

    fn settle(&mut self, fate: Fate);

    /// `None` once nothing is unsaved.
    fn keep(&mut self, unsaved: Option<Recipe>);

    /// Why copies are no longer kept. It is told once.
    fn failure(&mut self) -> Option<String>;
}

/// Keeps what one start of the viewer should know of the last.
pub trait Memory {
    fn themes(&self) -> Vec<PathBuf>;

    fn set_themes(&self, themes: &[PathBuf]);
}

/// What becomes of a leftover copy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// It is this viewer's copy from now on.
    Adopt,
    Discard,
    /// The next start offers it again.
    Leave,
}

/// Runs long work without stopping the frames.
pub trait Jobs {
    fn start(&self, work: Box<dyn FnOnce() + Send>);

    /// Gives the work up to `patience`. Returns whether any has finished since the last call.
    fn wait(&self, patience: Duration) -> bool;
}

/// The result of work that has been started.
pub struct Pending<T>(Receiver<T>);

impl<T: Send + 'static> Pending<T> {
    pub fn start(jobs: &dyn Jobs, work: impl FnOnce() -> T + Send + 'static) -> Self {
        let (done, result) = channel();
        // Sending fails only if nobody wants the result any more.
        jobs.start(Box::new(move || drop(done.send(work()))));
        Self(result)
    }

    /// The result, if it is ready. It can be taken once.
    pub fn take(&self) -> Option<T> {
        match self.0.try_recv() {
            Ok(result) => Some(result),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => panic!("background work has panicked"),
        }
    }
}
