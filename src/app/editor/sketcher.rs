//! Makes a miniature of a large map whenever its settings change, to show until the map is ready.

use super::effect::{Effect, Outbox};
use super::job::Job;
use crate::settings::Settings;
use crate::{Recipe, Result, Size, Source, ThemeSource, World};

/// A map of up to this many tiles is itself ready soon enough.
const QUICK: usize = 1024 * 1024;
/// The most tiles a side in a miniature.
const SIDE: usize = 512;

/// All of a recipe but its edits, whose changes a miniature would hardly show.
type Subject = (u64, Size, Source, ThemeSource, Settings);

#[derive(Default)]
pub struct Sketcher {
    /// That of the newest map, or miniature, that was asked for.
    subject: Option<Subject>,
    is_busy: bool,
    last: Option<World>,
}

pub fn is_large(recipe: &Recipe) -> bool {
    recipe.size.count() > QUICK
}

impl Sketcher {
    pub fn is_busy(&self) -> bool {
        self.is_busy
    }

    /// It has read the theme and the heightmap, which the map itself then need not.
    pub fn last(&self) -> Option<&World> {
        self.last.as_ref()
    }

    pub fn forget_files(&mut self) {
        self.last = None;
    }

    /// `world` is one whose files may be used again.
    pub fn follow(&mut self, recipe: &Recipe, world: Option<&World>, out: &mut Outbox) {
        let Recipe { seed, size, source, theme, settings, .. } = recipe;
        let subject = Some((*seed, *size, source.clone(), theme.clone(), *settings));
        if self.is_busy || subject == self.subject {
            return;
        }
        self.subject = subject;
        if let Some(recipe) = is_large(recipe).then(|| recipe.miniature(SIDE)).flatten() {
            self.is_busy = true;
            out.run(Job::Sketch { recipe, earlier: self.last().or(world).cloned() });
        }
    }

    /// If it has failed, the map itself will tell why.
    pub fn sketched(&mut self, world: Result<Box<World>>, out: &mut Outbox) {
        self.is_busy = false;
        self.last = world.ok().map(|world| *world);
        if let Some(world) = self.last.clone() {
            out.push(Effect::ShowSketch(Box::new(world)));
        }
    }
}
