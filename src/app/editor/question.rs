//! What the editor asks the user, and what comes back.

use std::path::PathBuf;

use super::order::Order;
use crate::Recipe;

pub enum Question {
    Unsaved(Leaving),
    Recover(Box<Recipe>),
    /// Whether to write a file although that loses work, for these causes.
    Replace(Target, Vec<String>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    /// Saves, restores or replaces.
    Yes,
    /// Discards the unsaved or the recovered work.
    Discard,
    Cancel,
}

/// What would drop the recipe that is being edited.
pub enum Leaving {
    Quit,
    Open(PathBuf),
}

/// A file to write.
pub enum Target {
    Recipe(PathBuf),
    Export(PathBuf, Order),
}

/// What a file is being picked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialog {
    Open,
    Theme,
    Save,
    Export,
}

/// What a dialog gave. It has asked already, if a file to write exists under this very name.
pub enum Picked {
    Open(PathBuf),
    Theme(PathBuf),
    Save(PathBuf),
    Export(PathBuf, Order),
}
