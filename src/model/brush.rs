//! What an edit does.

use serde::{Deserialize, Serialize};

/// What a stroke does to the ground that it covers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Brush {
    /// Up by one level.
    Raise,
    /// Down by one level.
    Lower,
    /// To this height.
    Level(u8),
    /// To the mean of their surroundings.
    Smooth,
    /// Up by as much as this along the path, with peaks and spurs, and by nothing at the radius.
    /// Under 0 it digs.
    Hill(i8),
    /// An even slope between the heights of the path's ends.
    Ramp,
    /// Lays the theme's material of this name.
    Paint(String),
    /// A natural scatter of the theme's prop of this name.
    Scatter(String),
    /// One such prop on each tile that the path lists.
    Place(String),
    /// Removes the props on the tiles around the corners that it covers.
    ClearProps,
    /// Removes the prop on each tile that the path lists.
    Erase,
    /// A river along the path, from its source, and on to water or the map's edge. A radius of 1 to
    /// 3 is its width; at 0 it widens as it goes.
    River,
    /// A road through the tiles that the path lists, by the best way between them.
    Road,
    /// Makes the rectangle between the path's first and last corners flat, dry and clear.
    Plot,
    /// Puts the spawn with this index, from 0, on the path's last tile. An empty path removes it.
    Spawn(u8),
    /// An edit that is switched off.
    Off(Box<Brush>),
}

impl Brush {
    /// Whether finished heights, with their rivers, already hold all that it does.
    pub(crate) fn is_in_the_heights(&self) -> bool {
        self.sculpts() || *self == Self::River
    }

    /// Whether it moves ground in its turn, before anything is built.
    pub(crate) fn sculpts(&self) -> bool {
        use Brush::*;
        matches!(self, Raise | Lower | Level(_) | Smooth | Hill(_) | Ramp)
    }

    /// Whether it is built on the ground that all the sculpting has left.
    pub(crate) fn builds(&self) -> bool {
        matches!(self, Self::River | Self::Road | Self::Plot | Self::Spawn(_))
    }

    /// Whether its path names tiles, each by its N corner.
    pub(crate) fn takes_tiles(&self) -> bool {
        use Brush::*;
        matches!(self.when_on(), Place(_) | Erase | River | Road | Spawn(_))
    }

    /// What it does when it is not switched off.
    pub fn when_on(&self) -> &Self {
        if let Self::Off(brush) = self { brush.when_on() } else { self }
    }

    /// The same brush, switched on or off.
    pub fn switched(&self, on: bool) -> Self {
        let brush = self.when_on().clone();
        if on { brush } else { Self::Off(Box::new(brush)) }
    }
}
