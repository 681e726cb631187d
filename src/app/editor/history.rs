//! The recipe being edited, with the steps that undo and redo take.

use super::hand::Dab;
use crate::Recipe;
use crate::model::footing::Footing;

pub struct History {
    recipe: Recipe,
    undo: Vec<Step>,
    redo: Vec<Step>,
    /// Whether adjustments still add to the last step, as during a slider's drag.
    in_gesture: bool,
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
        let shared_strokes = other.shared_strokes(current);
        other.edits = other.edits.split_off(shared_strokes);
        other.footings = Vec::new();
        Self { shared_strokes, rest: other }
    }

    fn recipe(mut self, current: &Recipe) -> Recipe {
        self.rest.edits.splice(0..0, current.edits[..self.shared_strokes].iter().cloned());
        self.rest.footings.clone_from(&current.footings);
        self.rest
    }
}

impl History {
    pub fn new(recipe: Recipe) -> Self {
        Self { recipe, undo: Vec::new(), redo: Vec::new(), in_gesture: false, revision: 0 }
    }

    /// Forgets every step.
    pub fn restart(&mut self, recipe: Recipe) {
        *self = Self { revision: self.revision + 1, ..Self::new(recipe) };
    }

    pub fn recipe(&self) -> &Recipe {
        &self.recipe
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn in_gesture(&self) -> bool {
        self.in_gesture
    }

    /// A change that is one step together with all others until [`end_gesture`](Self::end_gesture).
    pub fn adjust(&mut self, change: impl FnOnce(&mut Recipe)) {
        let mut before = self.recipe.clone();
        change(&mut self.recipe);
        if self.recipe == before {
            return;
        }
        if self.in_gesture
            && let Some(start) = self.undo.pop()
        {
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

    /// A stroke is one step, from its start on.
    pub fn dab(&mut self, dab: Dab) {
        let corner = match dab {
            Dab::Start(stroke) => return self.change(|recipe| recipe.edits.push(stroke)),
            Dab::Extend(corner) | Dab::MoveEnd(corner) => corner,
        };
        if let Some(stroke) = self.recipe.edits.last_mut() {
            stroke.path.pop_if(|_| matches!(dab, Dab::MoveEnd(_)));
            stroke.path.push(corner);
            self.revision += 1;
        }
    }

    /// They belong to the user's work in Tiled, so this is no step, and no step takes it back.
    pub fn set_footings(&mut self, footings: Vec<Footing>) {
        if self.recipe.footings != footings {
            self.recipe.footings = footings;
            self.revision += 1;
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    pub fn undo(&mut self) {
        if let Some(step) = self.undo.pop() {
            let back = self.go_to(step);
            self.redo.push(back);
        }
    }

    pub fn redo(&mut self) {
        if let Some(step) = self.redo.pop() {
            let back = self.go_to(step);
            self.undo.push(back);
        }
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
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::{Brush, Corner, Stroke};

    #[test]
    fn one_drag_is_one_step() {
        let mut history = History::new(Recipe::default());
        for share in [0.3, 0.4, 0.5] {
            history.adjust(|recipe| recipe.settings.water.share = share);
        }
        history.end_gesture();
        history.undo();
        assert!(*history.recipe() == Recipe::default() && !history.can_undo());
        history.redo();
        assert_eq!(history.recipe().settings.water.share, 0.5);
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn undo_and_redo_retrace_every_recipe(actions in prop::collection::vec((0..5, 0..3, 0..3), 1..12)) {
            let mut history = History::new(Recipe::default());
            let mut recipes = vec![Recipe::default()];
            for (action, x, y) in actions {
                match action {
                    0 => history.change(|recipe| recipe.seed += 1),
                    1 => history.change(|recipe| recipe.edits.clear()),
                    _ => {
                        history.dab(Dab::Start(Stroke { brush: Brush::Raise, radius: 2, path: vec![Corner(x, y)] }));
                        history.dab(Dab::Extend(Corner(y, x)));
                    }
                }
                recipes.push(history.recipe().clone());
            }
            recipes.dedup();
            for expected in recipes.iter().rev().skip(1) {
                history.undo();
                prop_assert_eq!(history.recipe(), expected);
            }
            prop_assert!(!history.can_undo());
            for expected in &recipes[1..] {
                history.redo();
                prop_assert_eq!(history.recipe(), expected);
            }
        }
    }
}
