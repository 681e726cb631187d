//! The recipe being edited, and how it stands to the files that hold recipes.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::history::History;
use crate::bytes::paths::real_path;
use crate::{FileKind, Opened, Recipe, Source};

/// What the viewer starts with.
pub struct Launch {
    /// The recipe to show.
    pub recipe: Recipe,
    /// The recipe before flags changed it.
    pub stored: Recipe,
    /// The file that it came from.
    pub opened: Option<PathBuf>,
    /// Whether the opened file is a map with layers of the user's.
    pub has_user_layers: bool,
}

pub struct Document {
    history: History,
    /// The recipe as its file has it.
    stored: Recipe,
    /// The recipe file that saving writes to.
    path: Option<PathBuf>,
    /// The opened map, if it has layers of the user's.
    user_layers_in: Option<PathBuf>,
    /// The recipe last read from or written to each file, by its real path.
    known: HashMap<PathBuf, Recipe>,
}

impl Document {
    pub fn new(Launch { recipe, stored, opened, has_user_layers }: Launch) -> Self {
        let known = opened.iter().map(|path| (real_path(path), stored.clone())).collect();
        let path = opened.clone().filter(|path| is_recipe(path));
        // Flags that change a file's recipe are unsaved changes; without a file there is nothing to lose yet.
        let stored = if path.is_some() { stored } else { recipe.clone() };
        let user_layers_in = opened.filter(|_| has_user_layers);
        Self { history: History::new(recipe), stored, path, user_layers_in, known }
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    pub fn history_mut(&mut self) -> &mut History {
        &mut self.history
    }

    pub fn recipe(&self) -> &Recipe {
        self.history.recipe()
    }

    pub fn stored(&self) -> &Recipe {
        &self.stored
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    pub fn user_layers_in(&self) -> Option<&Path> {
        self.user_layers_in.as_deref()
    }

    pub fn is_unsaved(&self) -> bool {
        *self.recipe() != self.stored
    }

    /// The recipe that the user knows to be in a file, and so gives up on purpose by writing there.
    pub fn known_in(&self, path: &Path) -> Option<Recipe> {
        self.known.get(&real_path(path)).cloned()
    }

    /// Starts on another file. Its history starts too, or an undo would put this file's recipe into that one.
    pub fn open(&mut self, path: PathBuf, opened: Opened) {
        self.known.insert(real_path(&path), opened.recipe.clone());
        self.history.restart(opened.recipe.clone());
        self.stored = opened.recipe;
        self.user_layers_in = opened.has_user_layers.then(|| path.clone());
        self.path = is_recipe(&path).then_some(path);
    }

    pub fn mark_saved(&mut self, path: PathBuf) {
        self.stored = self.recipe().clone();
        self.known.insert(real_path(&path), self.stored.clone());
        self.path = Some(path);
    }

    /// `reopens` tells whether opening the file gives the recipe back.
    pub fn mark_exported(&mut self, path: &Path, recipe: Recipe, reopens: bool) {
        let path = real_path(path);
        // While a recipe file is open, only that file counts as the saved one.
        if reopens && self.path().is_none_or(|own| real_path(own) == path) {
            self.stored = recipe.clone();
        }
        self.known.insert(path, recipe);
    }

    /// Takes what the open file now holds, and keeps the unsaved strokes. This can be undone.
    pub fn reload(&mut self, file: Recipe) {
        let own = self.recipe();
        let mut reloaded = file.clone();
        if file.edits == self.stored.edits {
            reloaded.edits.clone_from(&own.edits);
        } else {
            let saved = own.shared_strokes(&self.stored).max(own.shared_strokes(&file));
            reloaded.edits.extend_from_slice(&own.edits[saved..]);
        }
        self.history.change(|own| *own = reloaded);
        if let Some(path) = &self.path {
            self.known.insert(real_path(path), file.clone());
        }
        self.stored = file;
    }

    /// Takes what has changed in a TMX since it was last read or written, and keeps all else.
    /// Returns whether that was more than its footings.
    pub fn follow_map(
        &mut self,
        path: &Path,
        Opened { recipe: mut file, has_user_layers, .. }: Opened,
    ) -> bool {
        let known = self.known_in(path).unwrap_or_else(|| file.clone());
        // Opening freezes a map whose heightmap has changed since. Here its recipe is at hand.
        let is_frozen = |recipe: &Recipe| matches!(recipe.source, Source::Heights(_));
        if is_frozen(&file) && !is_frozen(&known) {
            file = Recipe { footings: file.footings, ..known.clone() };
        }
        self.known.insert(real_path(path), file.clone());
        let was_saved = !self.is_unsaved() && self.path.is_none();
        let revision = self.history.revision();
        self.history.change(|own| {
            let shared = known.shared_strokes(&file);
            for gone in &known.edits[shared..] {
                if let Some(place) = own.edits.iter().rposition(|stroke| stroke == gone) {
                    own.edits.remove(place);
                }
            }
            own.edits.extend_from_slice(&file.edits[shared..]);
            let bare = |recipe: &Recipe| Recipe {
                edits: Vec::new(),
                footings: Vec::new(),
                ..recipe.clone()
            };
            if bare(&file) != bare(&known) {
                *own = Recipe {
                    edits: std::mem::take(&mut own.edits),
                    footings: own.footings.clone(),
                    ..bare(&file)
                };
            }
        });
        let has_changed = self.history.revision() != revision;
        self.history.set_footings(file.footings);
        self.user_layers_in = has_user_layers.then(|| path.to_owned());
        if was_saved {
            self.stored = self.recipe().clone();
        }
        has_changed
    }

    /// Takes up work that a crash left unsaved.
    pub fn restore(&mut self, recipe: Recipe) {
        self.history.set_footings(recipe.footings.clone());
        self.history.change(|own| *own = recipe);
        // It may have belonged to another file than the one that is open.
        self.path = None;
        self.user_layers_in = None;
        self.known.clear();
    }
}

pub fn is_recipe(path: &Path) -> bool {
    FileKind::of(path) == FileKind::Recipe
}
