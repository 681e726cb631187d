//! The ground that things added in Tiled stand on.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use crate::geometry::place::{Area, Corner, Size};

/// Ground that must stay fit for something of the user's. Opening a TMX, or exporting over one,
/// finds these anew.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum Footing {
    /// These tiles stay flat, dry and clear, at this level if the ground still allows it.
    Flat { tiles: Vec<Corner>, level: u8 },
    /// A run of tiles along x keeps the heights of its back and front corners. If it is `clear`,
    /// it stays so, and dry.
    Held { from: Corner, back: Vec<u8>, front: Vec<u8>, clear: bool },
}

impl Footing {
    /// The least area that holds its tiles.
    pub fn area(&self) -> Area {
        match self {
            Self::Flat { tiles, .. } => Area::holding(tiles.iter().map(|at| at.tile())),
            Self::Held { from, back, .. } => {
                Area { right: from.0 + back.len() as i32 - 1, ..from.tile().area() }
            }
        }
    }

    pub fn check(&self) -> Result<(), String> {
        let on_a_map =
            |at: &Corner| Size::new(Size::MAX_SIDE, Size::MAX_SIDE).area().contains(at.tile());
        let is_whole = match self {
            Self::Flat { tiles, .. } => tiles.iter().all(on_a_map),
            Self::Held { from, back, front, .. } => {
                on_a_map(from) && back.len() == front.len() && back.len() <= Size::MAX_SIDE + 1
            }
        };
        if is_whole {
            Ok(())
        } else {
            Err("a footing is damaged; delete the `footings` list".into())
        }
    }
}

/// Gives each object that has not moved the level that it asked for `earlier`. The same recipe
/// then gives the same ground, and an object goes back to its level when the land does.
pub(crate) fn keep_levels(footings: &mut [Footing], earlier: &[Footing]) {
    let mut levels = HashMap::new();
    for footing in earlier {
        if let Footing::Flat { tiles, level } = footing {
            levels.insert(tiles, *level);
        }
    }
    for footing in footings {
        if let Footing::Flat { tiles, level } = footing {
            *level = levels.get(tiles).copied().unwrap_or(*level);
        }
    }
}
