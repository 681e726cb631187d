//! Thumbnails of other seeds with the present settings, drawn one after another.

use std::sync::Arc;

use super::effect::Outbox;
use super::job::{Job, Thumbnail};
use crate::{Recipe, Result, World};

pub struct Seeds {
    /// The recipe of the first thumbnail. The others have the seeds after it.
    first: Recipe,
    thumbnails: Vec<Result<Arc<Thumbnail>>>,
    drawing: bool,
}

impl Seeds {
    pub const COUNT: usize = 12;

    pub(super) fn new(recipe: &Recipe, first_seed: u64) -> Self {
        Self { first: with_seed(recipe, first_seed), thumbnails: Vec::new(), drawing: false }
    }

    pub fn first_seed(&self) -> u64 {
        self.first.seed
    }

    /// Those that are finished, from the first seed on.
    pub fn thumbnails(&self) -> &[Result<Arc<Thumbnail>>] {
        &self.thumbnails
    }

    pub(super) fn is_drawing(&self) -> bool {
        self.drawing
    }

    /// Starts again if the recipe has changed in more than its seed.
    pub(super) fn follow(&mut self, recipe: &Recipe) {
        if with_seed(recipe, self.first.seed) != self.first {
            *self = Self::new(recipe, self.first.seed);
        }
    }

    pub(super) fn draw_next(&mut self, earlier: Option<&World>, out: &mut Outbox) {
        if !self.drawing && self.thumbnails.len() < Self::COUNT {
            self.drawing = true;
            out.run(Job::Thumbnail { recipe: self.next_recipe(), earlier: earlier.cloned() });
        }
    }

    pub(super) fn drawn(&mut self, recipe: &Recipe, thumbnail: Result<Thumbnail>) {
        if *recipe == self.next_recipe() {
            self.drawing = false;
            self.thumbnails.push(thumbnail.map(Arc::new));
        }
    }

    fn next_recipe(&self) -> Recipe {
        with_seed(&self.first, self.first.seed + self.thumbnails.len() as u64)
    }
}

fn with_seed(recipe: &Recipe, seed: u64) -> Recipe {
    Recipe { seed, ..recipe.clone() }
}
