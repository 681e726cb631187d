//! What heights are made from, once any file has been read.

use super::land::elevation::Elevation;
use crate::geometry::place::Tile;
use crate::model::recipe::Finished;

/// A recipe's [`Source`](crate::Source), loaded.
pub(crate) enum Origin {
    Noise,
    Elevation(Elevation),
    /// Corner heights that skip every stage that moves ground.
    Finished(Finished),
}

impl Origin {
    /// Where the spawns stood when the heights were stored.
    pub(super) fn spawns(&self) -> Vec<Tile> {
        if let Self::Finished(finished) = self { finished.spawns() } else { Vec::new() }
    }
}
