//! Generates maps off the UI thread. The newest request wins.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use crate::{Area, Map, Projection, QUIET, Recipe, Scene, Stats, World};

use super::camera::Turn;
use super::texels::{Art, Texels};

/// Runs `work` on a thread with a pool of its own, so that the UI's parallel work never queues behind it.
pub fn in_background<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> JoinHandle<T> {
    std::thread::spawn(|| {
        rayon::ThreadPoolBuilder::new().build().expect("threads can be started").install(work)
    })
}

/// A map as the window shows it.
pub struct Shown {
    /// Already turned.
    pub map: Map,
    pub turn: Turn,
    pub art: Arc<Art>,
    pub texels: Texels,
    pub stats: Stats,
    /// The greatest height of ground or water.
    pub peak: u8,
    pub generation_time: Duration,
    pub files: Vec<PathBuf>,
}

impl Shown {
    pub fn scene(&self) -> Scene<'_> {
        Scene::new(&self.map, &self.art.tileset)
    }

    pub fn projection(&self) -> Projection {
        self.art.tileset.projection()
    }

    /// The pixels of the ground, with room for a prop on the back corner.
    pub fn bounds(&self) -> Area {
        let bounds = self.scene().bounds();
        Area { top: bounds.top - self.projection().tile_width(), ..bounds }
    }
}

struct Request {
    number: u64,
    recipe: Recipe,
    turn: Turn,
    /// Whether the theme and the image must be read again.
    reread: bool,
}

pub struct Worker {
    requests: Sender<Request>,
    results: Receiver<(u64, crate::Result<Shown>)>,
    asked: u64,
    answered: u64,
}

impl Worker {
    pub fn start() -> Self {
        let ((requests, inbox), (outbox, results)) = (channel::<Request>(), channel());
        in_background(move || {
            let mut last = None;
            while let Ok(first) = inbox.recv() {
                let newest = inbox.try_iter().fold(first, |older, newer| Request {
                    reread: older.reread || newer.reread,
                    ..newer
                });
                if outbox.send((newest.number, generate(newest, &mut last))).is_err() {
                    return;
                }
            }
        });
        Self { requests, results, asked: 0, answered: 0 }
    }

    pub fn request(&mut self, recipe: Recipe, turn: Turn, reread: bool) {
        self.asked += 1;
        self.requests
            .send(Request { number: self.asked, recipe, turn, reread })
            .expect("the worker outlives its handle");
    }

    pub fn is_busy(&self) -> bool {
        self.answered < self.asked
    }

    /// The newest map that is finished, after waiting up to `patience` for one.
    pub fn result(&mut self, patience: Duration) -> Option<crate::Result<Shown>> {
        let first = self.results.recv_timeout(patience).ok()?;
        let (number, result) = self.results.try_iter().last().unwrap_or(first);
        self.answered = number;
        Some(result)
    }
}

fn generate(
    Request { recipe, turn, reread, .. }: Request,
    last: &mut Option<(World, Arc<Art>)>,
) -> crate::Result<Shown> {
    let start = Instant::now();
    last.take_if(|_| reread);
    let world = World::generate_with(recipe, last.as_ref().map(|last| &last.0), QUIET)?;
    let generation_time = start.elapsed();
    let same_art =
        last.take().map(|last| last.1).filter(|art| Arc::ptr_eq(&art.tileset, world.tileset()));
    let art = same_art.unwrap_or_else(|| Arc::new(Art::new(&world)));
    let map = world.map().turned(turn.quarters());
    let (texels, stats) = (Texels::new(&map, &art), map.stats());
    let peak = stats.heights[1].max(map.sea_level());
    let shown = Shown {
        map,
        turn,
        art: art.clone(),
        texels,
        stats,
        peak,
        generation_time,
        files: world.files(),
    };
    *last = Some((world, art));
    Ok(shown)
}
