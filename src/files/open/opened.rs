//! What a file gave.

use crate::model::recipe::Recipe;

/// What a file gave.
#[derive(Debug)]
#[non_exhaustive]
pub struct Opened {
    /// The recipe.
    pub recipe: Recipe,
    /// Something that the user should be told.
    pub note: Option<String>,
    /// Whether the file is a map with layers that the user added, which no recipe holds.
    pub has_user_layers: bool,
}
