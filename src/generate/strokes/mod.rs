//! The edits that act in their turn: those that move ground, and those that paint and plant.

mod decor;
mod hill;
mod sculpture;

pub(super) use decor::Decor;
pub(super) use sculpture::{Moves, Sculpture};
