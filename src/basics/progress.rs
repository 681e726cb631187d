//! Tells a caller how long work is going, and times the stages of generation.

use std::time::Duration;

use crate::system::now;

/// Hears what is being done, and roughly what share of it is finished.
pub type Progress<'a> = &'a (dyn Fn(&str, f32) + Sync);

/// A [`Progress`] that does not listen.
pub const QUIET: Progress<'static> = &|_, _| ();

/// The stages of generation, in the order in which they first run.
const STAGES: [&str; 18] = [
    "noise", "image", "shape", "erosion", "valleys", "drainage", "levels", "terrace", "water",
    "rivers", "climate", "sites", "edits", "works", "biomes", "spawns", "props", "light",
];

/// Runs the stages of generation under a stopwatch.
pub(crate) struct Stages<'a> {
    progress: Progress<'a>,
    furthest: usize,
    pub timings: Vec<(&'static str, Duration)>,
}

impl<'a> Stages<'a> {
    pub fn new(progress: Progress<'a>) -> Self {
        Self { progress, furthest: 0, timings: Vec::new() }
    }

    /// Adds the time that `work` takes to that of `stage`.
    pub fn run<T>(&mut self, stage: &'static str, work: impl FnOnce() -> T) -> T {
        self.furthest =
            self.furthest.max(STAGES.iter().position(|&known| known == stage).unwrap_or(0));
        (self.progress)("generating", self.furthest as f32 / STAGES.len() as f32);
        let start = now();
        let result = work();
        match self.timings.iter_mut().find(|timing| timing.0 == stage) {
            Some(timing) => timing.1 += now() - start,
            None => self.timings.push((stage, now() - start)),
        }
        result
    }
}
