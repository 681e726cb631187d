//! An edit or a setting that cannot do all that it says on this land.

use crate::geometry::place::Tile;

/// Where an edit falls short, and why. The map is legal all the same.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// The edit's place in [`Recipe::edits`](crate::Recipe::edits), unless a setting asked for it.
    pub edit: Option<usize>,
    /// Where it happens.
    pub tile: Tile,
    /// What happens, in a sentence that names the place.
    pub cause: String,
}

impl std::fmt::Display for Problem {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.edit {
            Some(edit) => write!(f, "edit {}: {}", edit + 1, self.cause),
            None => self.cause.fmt(f),
        }
    }
}
