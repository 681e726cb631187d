//! What heights are made from, once any file has been read.

use super::land::elevation::Elevation;
use crate::model::recipe::Finished;

/// A recipe's [`Source`](crate::Source), loaded.
pub(crate) enum Origin {
    Noise,
    Elevation(Elevation),
    /// Corner heights that skip every stage that moves ground.
    Finished(Finished),
}
