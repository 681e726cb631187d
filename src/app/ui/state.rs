//! What every panel reads, and what it gives back.

use crate::app::editor::{Action, Editor};
use crate::app::render::{Stage, View, ViewAction};

#[derive(Clone, Copy)]
pub struct State<'a> {
    pub editor: &'a Editor,
    pub stage: &'a Stage,
    pub view: &'a View,
}

#[derive(Default)]
pub struct Actions {
    pub editor: Vec<Action>,
    pub view: Vec<ViewAction>,
}

impl Actions {
    pub fn edit(&mut self, action: Action) {
        self.editor.push(action);
    }

    pub fn look(&mut self, action: ViewAction) {
        self.view.push(action);
    }
}
