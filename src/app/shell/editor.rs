//! The recipe being edited, with its history. Nothing here needs a window.

use std::path::PathBuf;

use crate::{Recipe, Stroke};

pub struct Editor {
    recipe: Recipe,
    undo: Vec<Step>,
    redo: Vec<Step>,
    /// Whether changes still add to the last step, as during a drag.
    in_gesture: bool,
    /// The recipe as its file has it.
    stored: Recipe,
    /// The recipe file that saving writes to.
    pub path: Option<PathBuf>,
    /// Rises with every change.
    revision: u64,
}

/// Another state of the recipe. The strokes that it shares with its neighbour in the history are
/// left out, so the history does not grow with the square of their number.
struct Step {
    shared_strokes: usize,
    rest: Recipe,
}

impl Step {
    fn new(mut other: Recipe, current: &Recipe) -> Self {
        let shared_strokes =
            other.edits.iter().zip(&current.edits).take_while(|(a, b)| a == b).count();
        other.edits = other.edits.split_off(shared_strokes);
        Self { shared_strokes, rest: other }
    }

    fn recipe(mut self, current: &Recipe) -> Recipe {
        self.rest.edits.splice(0..0, current.edits[..self.shared_strokes].iter().cloned());
        self.rest
    }
}

impl Editor {
    pub fn new(recipe: Recipe, stored: Recipe, path: Option<PathBuf>) -> Self {
        Self {
            recipe,
            undo: Vec::new(),
            redo: Vec::new(),
            in_gesture: false,
            stored,
            path,
            revision: 0,
        }
    }

    pub fn recipe(&self) -> &Recipe {
        &self.recipe
    }

    pub fn stored(&self) -> &Recipe {
        &self.stored
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn is_unsaved(&self) -> bool {
        self.recipe != self.stored
    }

    /// Notes that `recipe` is safe in a file.
    pub fn mark_stored(&mut self, recipe: Recipe) {
        self.stored = recipe;
    }

    /// A change that is one step together with all others until [`end_gesture`](Self::end_gesture).
    pub fn adjust(&mut self, change: impl FnOnce(&mut Recipe)) {
        let mut before = self.recipe.clone();
        change(&mut self.recipe);
        if self.recipe == before {
            return;
        }
        if let Some(start) = self.undo.pop_if(|_| self.in_gesture) {
            before = start.recipe(&before);
        }
        self.undo.push(Step::new(before, &self.recipe));
        self.redo.clear();
        self.in_gesture = true;
        self.revision += 1;
    }

    pub fn end_gesture(&mut self) {
        self.in_gesture = false;
    }

    /// A change that is a step of its own.
    pub fn change(&mut self, change: impl FnOnce(&mut Recipe)) {
        self.end_gesture();
        self.adjust(change);
        self.end_gesture();
    }

    pub fn add_stroke(&mut self, stroke: Stroke) {
        self.change(|recipe| recipe.edits.push(stroke));
    }

    /// Starts on another file. Its history starts too, or an undo would put this file's recipe into that one.
    pub fn open(&mut self, recipe: Recipe) {
        *self = Self { revision: self.revision + 1, ..Self::new(recipe.clone(), recipe, None) };
    }

    /// Takes what the open file now holds. Unsaved strokes stay, unless the file's own changed. This
    /// can be undone.
    pub fn reload(&mut self, recipe: Recipe) {
        let mut reloaded = recipe.clone();
        if recipe.edits == self.stored.edits {
            reloaded.edits.clone_from(&self.recipe.edits);
        }
        self.change(|own| *own = reloaded);
        self.stored = recipe;
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    pub fn undo(&mut self) {
        let back = self.undo.pop().map(|step| self.go_to(step));
        self.redo.extend(back);
    }

    pub fn redo(&mut self) {
        let back = self.redo.pop().map(|step| self.go_to(step));
        self.undo.extend(back);
    }

    /// Returns the step that leads back.
    fn go_to(&mut self, step: Step) -> Step {
        let target = step.recipe(&self.recipe);
        self.end_gesture();
        self.revision += 1;
        Step::new(std::mem::replace(&mut self.recipe, target), &self.recipe)
    }
}

#[cfg(test)]
mod tests {
    use crate::{Brush, Corner, Size, World};
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn editor() -> Editor {
        let mut recipe = Recipe::preset("hills").unwrap();
        recipe.size = Size::new(32, 24);
        Editor::new(recipe.clone(), recipe, None)
    }

    #[test]
    fn one_drag_is_one_step() {
        let mut editor = editor();
        for share in [0.3, 0.4, 0.5] {
            editor.adjust(|recipe| recipe.settings.water.share = share);
        }
        editor.end_gesture();
        assert!(editor.is_unsaved());
        editor.undo();
        assert!(!editor.is_unsaved() && !editor.can_undo());
        editor.redo();
        assert_eq!(editor.recipe().settings.water.share, 0.5);
    }

    #[test]
    fn a_reload_over_unsaved_changes_can_be_undone() {
        let mut editor = editor();
        editor.change(|recipe| recipe.seed = 99);
        editor.reload(Recipe::default());
        assert!(!editor.is_unsaved());
        editor.undo();
        assert!(editor.is_unsaved() && editor.recipe().seed == 99);
    }

    #[test]
    fn unsaved_strokes_outlast_a_reload_but_not_another_file() {
        let mut editor = editor();
        editor.add_stroke(Stroke { brush: Brush::Raise, radius: 1, path: vec![Corner(3, 3)] });
        editor.reload(Recipe::default());
        assert!(
            editor.is_unsaved()
                && editor.recipe().edits.len() == 1
                && editor.recipe().size == Recipe::default().size
        );
        editor.open(Recipe::default());
        assert!(!editor.is_unsaved() && !editor.can_undo());
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 32, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn undo_and_redo_retrace_every_map(actions in prop::collection::vec((0..7_usize, 0..32, 0..24), 1..12)) {
            let mut editor = editor();
            let map = |editor: &Editor| World::generate(editor.recipe().clone()).unwrap().map().clone();
            let mut maps = vec![map(&editor)];
            for (action, x, y) in actions {
                let revision = editor.revision();
                match [Brush::Raise, Brush::Lower, Brush::Level(9), Brush::Smooth, Brush::ClearProps].get(action) {
                    Some(&brush) => editor.add_stroke(Stroke { brush, radius: 2, path: vec![Corner(x, y), Corner(y, x)] }),
                    None if action == 5 => editor.change(|recipe| recipe.seed += 1),
                    None => editor.change(|recipe| recipe.edits.clear()),
                }
                maps.extend((editor.revision() > revision).then(|| map(&editor)));
            }
            for expected in maps.iter().rev().skip(1) {
                editor.undo();
                prop_assert!(map(&editor) == *expected);
            }
            prop_assert!(!editor.can_undo());
            for expected in &maps[1..] {
                editor.redo();
                prop_assert!(map(&editor) == *expected);
            }
        }
    }
}
