//! Work that takes too long for a frame.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use super::flag::Flag;
use crate::app::seams::Files;
use crate::formats::tiled::Guests;
use crate::{
    Export, Format, Opened, Picture, Progress, QUIET, Recipe, Report, Result, Size, World,
};

/// In pixels, at most.
pub const THUMBNAIL_WIDTH: usize = 392;

pub enum Job {
    Generate {
        recipe: Recipe,
        earlier: Option<World>,
        stale: Flag,
    },
    /// Generates a [`Recipe::miniature`].
    Sketch {
        recipe: Recipe,
        earlier: Option<World>,
    },
    Thumbnail {
        recipe: Recipe,
        earlier: Option<World>,
    },
    Open(PathBuf),
    /// Reads a TMX that the user works on in Tiled.
    Visit(PathBuf),
    Export {
        recipe: Recipe,
        export: Export,
        outputs: Vec<(PathBuf, Format)>,
        meter: Meter,
    },
}

pub enum Outcome {
    /// `None` if it went stale first.
    Generated(Option<Result<Box<World>>>),
    Sketched(Result<Box<World>>),
    Thumbnail(Box<Recipe>, Result<Thumbnail>),
    Opened(Result<Box<Opened>>),
    Visited(PathBuf, Result<Box<(Opened, Guests)>>),
    Exported(Result<Report>),
}

pub struct Thumbnail {
    pub size: Size,
    pub rgba: Vec<u8>,
}

impl Job {
    pub fn run(self, files: &dyn Files) -> Outcome {
        match self {
            Self::Generate { recipe, earlier, stale } => {
                let world =
                    stale.unless_raised(|progress| generate(recipe, earlier.as_ref(), progress));
                Outcome::Generated(world.map(|world| world.map(Box::new)))
            }
            Self::Sketch { recipe, earlier } => {
                Outcome::Sketched(generate(recipe, earlier.as_ref(), QUIET).map(Box::new))
            }
            Self::Thumbnail { recipe, earlier } => {
                let world = generate(recipe.clone(), earlier.as_ref(), QUIET);
                Outcome::Thumbnail(Box::new(recipe), world.and_then(|world| thumbnail(&world)))
            }
            Self::Open(path) => Outcome::Opened(files.open(&path, None).map(Box::new)),
            Self::Visit(path) => {
                let visit = files.visit(&path).map(Box::new);
                Outcome::Visited(path, visit)
            }
            Self::Export { recipe, export, outputs, meter } => {
                let progress = &|doing: &str, share| meter.set(doing, share);
                // The editor's world may lag behind the recipe and its files.
                let world = World::generate_with(recipe, None, progress);
                Outcome::Exported(
                    world.and_then(|world| files.export(&export, &world, &outputs, progress)),
                )
            }
        }
    }
}

fn generate(recipe: Recipe, earlier: Option<&World>, progress: Progress) -> Result<World> {
    let world = World::generate_with(recipe, earlier, progress)?;
    // The art is drawn on first use. Drawn now, it is shared by every clone and every later world.
    world.tileset();
    Ok(world)
}

fn thumbnail(world: &World) -> Result<Thumbnail> {
    let scene = world.scene();
    let scale = THUMBNAIL_WIDTH as f64 / scene.bounds().size().width as f64;
    let picture = Picture::new(scene, scale.min(1.0))?;
    Ok(Thumbnail { size: picture.size(), rgba: picture.image() })
}

/// What a job is doing, and how far along it is.
#[derive(Clone)]
pub struct Meter(Arc<Mutex<(String, f32)>>);

impl Meter {
    pub fn new(doing: &str) -> Self {
        Self(Arc::new(Mutex::new((doing.to_owned(), 0.0))))
    }

    pub fn read(&self) -> (String, f32) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    fn set(&self, doing: &str, share: f32) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = (doing.to_owned(), share);
    }
}
