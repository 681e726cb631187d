//! A stored map with all that the user's work in Tiled asks of a recipe.

use std::path::Path;

use super::handwork;
use super::inspect::were_edited;
use super::standing::OldGround;
use super::stored::StoredMap;
use crate::basics::error::Result;
use crate::model::footing::{self, Footing};
use crate::model::stroke::Stroke;

pub(crate) struct Visited {
    pub map: StoredMap,
    pub footings: Vec<Footing>,
    /// What was done to isogen's props and flags.
    pub edits: Vec<Stroke>,
    /// What was done to isogen's layers that no edit can hold.
    pub(super) damage: Option<String>,
}

impl Visited {
    pub fn read(path: &Path) -> Result<Self> {
        StoredMap::read(path).map(Self::new)
    }

    pub fn new(map: StoredMap) -> Self {
        let mut footings = OldGround::of(&map).map(|ground| ground.footings()).unwrap_or_default();
        if !footings.is_empty()
            && let Ok(recipe) = map.recipe()
        {
            footing::keep_levels(&mut footings, &recipe.footings);
        }
        let edited = &map.inspection.edited_objects;
        let edits = if edited.is_empty() { Some(Vec::new()) } else { handwork::edits(&map) };
        let damage =
            map.inspection.edits.clone().or_else(|| edits.is_none().then(|| were_edited(edited)));
        Self { footings, edits: edits.unwrap_or_default(), damage, map }
    }
}
