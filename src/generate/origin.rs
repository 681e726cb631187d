//! What heights are made from, once any file has been read.

use super::land::elevation::Elevation;
use crate::geometry::grid::Grid;

/// A recipe's [`Source`](crate::Source), loaded.
pub(crate) enum Origin {
    Noise,
    Elevation(Elevation),
    /// Corner heights that skip every stage that moves ground.
    Finished {
        corners: Grid<u8>,
        sea_level: u8,
    },
}
