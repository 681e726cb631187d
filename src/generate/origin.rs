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

impl Origin {
    pub(super) fn finished(&self) -> Option<&Finished> {
        if let Self::Finished(finished) = self { Some(finished) } else { None }
    }
}
