//! The world of the recipe being edited: strokes change it at once, and all else in the background.

use super::effect::{Effect, Offer, Outbox};
use super::flag::Flag;
use super::hand::Dab;
use super::job::Job;
use super::sketcher::{Sketcher, is_large};
use crate::app::seams::IN_PAGE;
use crate::model::settings::MOST_LEVELS;
use crate::{Recipe, Result, Tile, World};

impl Dab {
    fn apply(self, world: &mut World) -> Result<Vec<Tile>> {
        match self {
            Self::Start(stroke) => world.edit(stroke),
            Self::Extend(corner) => world.extend(corner),
            Self::MoveEnd(corner) => world.move_end(corner),
        }
    }
}

pub struct LiveWorld {
    /// The last good one.
    world: Option<World>,
    /// Why the last recipe gave no world.
    error: Option<String>,
    /// Whether the recipe or its files have changed since the last generation began.
    outdated: bool,
    /// One at a time, so that all changes made meanwhile collapse into the next.
    generating: Option<Generating>,
    sketcher: Sketcher,
    /// Rises whenever the theme or the heightmap changes on disk.
    files_version: u64,
    /// The version that `world` has read.
    files_read: u64,
    /// The same for the last miniature.
    files_sketched: u64,
}

struct Generating {
    files_version: u64,
    /// Made since it began, and applied to the world that it gives.
    dabs: Vec<Dab>,
    /// `None` for a map that is quick enough to be worth finishing.
    stale: Option<Flag>,
}

impl LiveWorld {
    pub fn new() -> Self {
        Self {
            world: None,
            error: None,
            outdated: true,
            generating: None,
            files_version: 0,
            files_read: 0,
            files_sketched: 0,
            sketcher: Sketcher::default(),
        }
    }

    pub fn world(&self) -> Option<&World> {
        self.world.as_ref()
    }

    /// The world, if a new one may take from it what it has read.
    pub fn reusable(&self) -> Option<&World> {
        self.world().filter(|_| self.files_read == self.files_version)
    }

    pub fn error(&self) -> Option<&str> {
        self.error.as_deref()
    }

    pub fn is_generating(&self) -> bool {
        self.generating.is_some() || self.outdated
    }

    pub fn recipe_changed(&mut self) {
        self.outdated = true;
    }

    pub fn files_changed(&mut self) {
        self.files_version += 1;
        self.outdated = true;
    }

    /// Unless this fails, the caller must add the dab to the recipe.
    pub fn dab(&mut self, dab: Dab, out: &mut Outbox) -> Result<()> {
        let is_current = !self.outdated && self.error.is_none();
        match (&mut self.generating, &mut self.world) {
            (Some(generating), _) => generating.dabs.push(dab),
            (None, Some(world)) if is_current => {
                world.let_passes_wait();
                out.push(Effect::ShowTiles(dab.apply(world)?));
                if world.meets_top() && world.recipe().settings.levels < MOST_LEVELS {
                    out.offer("The ground has met the top level.", Offer::MoreLevels);
                }
            }
            (None, _) => self.outdated = true,
        }
        Ok(())
    }

    /// Takes up what a stroke has put off.
    pub fn end_stroke(&mut self) {
        self.outdated |= self.generating.is_none()
            && self.error.is_none()
            && self.world().is_some_and(World::owes_passes);
    }

    /// `is_sliding` says that more changes are to be expected.
    pub fn generate_if_outdated(&mut self, recipe: &Recipe, is_sliding: bool, out: &mut Outbox) {
        if !self.outdated {
            return;
        }
        if let Some(Generating { stale: Some(flag), .. }) = &self.generating {
            flag.raise();
        }
        if !self.sketcher.is_busy() && self.files_sketched != self.files_version {
            self.sketcher.forget_files();
            self.files_sketched = self.files_version;
        }
        let world = self.world.as_ref().filter(|_| self.files_read == self.files_version);
        self.sketcher.follow(recipe, world, out);
        // In a page, the whole map would stop the slider for as long as it takes.
        let must_wait = self.sketcher.is_busy() || (IN_PAGE && is_sliding && is_large(recipe));
        if self.generating.is_none() && !must_wait {
            let earlier = world.or(self.sketcher.last()).cloned();
            let stale = Flag::default();
            self.outdated = false;
            self.generating = Some(Generating {
                files_version: self.files_version,
                dabs: Vec::new(),
                stale: is_large(recipe).then(|| stale.clone()),
            });
            out.run(Job::Generate { recipe: recipe.clone(), earlier, stale });
        }
    }

    pub fn sketched(&mut self, world: Result<Box<World>>, out: &mut Outbox) {
        self.sketcher.sketched(world, out);
    }

    /// An outdated world is shown too, so that the map follows a slider.
    pub fn generated(&mut self, result: Option<Result<Box<World>>>, out: &mut Outbox) {
        let (Some(Generating { files_version, dabs, .. }), Some(result)) =
            (self.generating.take(), result)
        else {
            return;
        };
        match result {
            Ok(mut world) => {
                // The recipe has these dabs, so the next generation makes up for any left out here.
                if !self.outdated {
                    self.outdated = dabs.into_iter().any(|dab| dab.apply(&mut world).is_err());
                }
                if let Some(old) = self.world.replace(*world) {
                    out.push(Effect::Free(Box::new(old)));
                }
                self.files_read = files_version;
                self.error = None;
                out.push(Effect::ShowWorld);
            }
            Err(error) => {
                self.outdated |= !dabs.is_empty();
                self.error = Some(error.to_string());
            }
        }
    }
}
