//! The works that a recipe asks for, in the order to build them.

use super::site::Worksite;
use super::{footing, plot, river, road};
use crate::generate::claims::Claims;
use crate::generate::play::spawns;
use crate::geometry::place::{Area, Tile};
use crate::model::brush::Brush;
use crate::model::footing::Footing;
use crate::model::problem::Problem;
use crate::model::recipe::{Recipe, SpawnWish};
use crate::model::stroke::Stroke;

/// How many footings are one work. They come row by row, so those lie near each other.
const BATCH: usize = 16;

#[derive(Clone, PartialEq)]
pub(crate) enum Work {
    /// Holds the ground under the user's tiles, and keeps all else off the user's objects.
    Reserve(Vec<Footing>),
    /// Drains held ground that lies in a hollow.
    Drain(Vec<Footing>),
    /// Levels the ground under one of the user's objects.
    Footing {
        tiles: Vec<Tile>,
        level: u8,
    },
    Plot {
        edit: usize,
        area: Area,
    },
    River {
        edit: usize,
        stroke: Stroke,
    },
    Road {
        edit: usize,
        stops: Vec<Tile>,
    },
}

/// The works that water and natural rivers then follow.
pub(crate) fn earthworks(recipe: &Recipe) -> Vec<Work> {
    let batches = || recipe.footings.chunks(BATCH).map(<[Footing]>::to_vec);
    let mut works: Vec<_> =
        batches().map(Work::Reserve).chain(batches().map(Work::Drain)).collect();
    let wishes = recipe.spawn_wishes();
    for (edit, stroke) in recipe.edits.iter().enumerate() {
        works.extend(match stroke.brush {
            Brush::Plot => Some(Work::Plot { edit, area: stroke.rectangle() }),
            Brush::River => Some(Work::River { edit, stroke: stroke.clone() }),
            Brush::Spawn(index) => match wishes.get(usize::from(index)) {
                Some(&SpawnWish::At { tile, edit: last }) if last == edit => {
                    Some(Work::Plot { edit, area: spawns::plot(tile, recipe.settings.spawns.plot) })
                }
                _ => None,
            },
            _ => None,
        });
    }
    // Last, so that an object on a plot leaves that as it is.
    for footing in &recipe.footings {
        if let Footing::Flat { tiles, level } = footing {
            works.push(Work::Footing {
                tiles: tiles.iter().map(|at| at.tile()).collect(),
                level: *level,
            });
        }
    }
    works
}

/// The works that follow the water and the rivers, and change neither.
pub(crate) fn roadworks(recipe: &Recipe) -> Vec<Work> {
    let roads = recipe.edits.iter().enumerate().filter(|(_, stroke)| stroke.brush == Brush::Road);
    let stops = |stroke: &Stroke| stroke.path.iter().map(|at| at.tile()).collect();
    roads.map(|(edit, stroke)| Work::Road { edit, stops: stops(stroke) }).collect()
}

impl Work {
    pub fn build(&self, site: &mut Worksite) -> Vec<Problem> {
        match self {
            Self::Reserve(footings) => footing::reserve(site, footings),
            Self::Drain(footings) => footing::drain(site, footings),
            // Whoever exports over the user's map checks its footings.
            Self::Footing { tiles, level } => {
                _ = plot::level(site, tiles, Claims::PRIVATE, Some(*level))
            }
            &Self::Plot { edit, area } => {
                let tiles: Vec<_> = area.within(site.area()).tiles().collect();
                if !plot::level(site, &tiles, Claims::empty(), None) {
                    let tile = tiles[0];
                    let cause = format!(
                        "the plot at {tile} cannot be flat and dry, since your tiles hold the ground beside it"
                    );
                    return vec![Problem { edit, tile, cause }];
                }
            }
            Self::River { edit, stroke } => river::dig(site, *edit, stroke),
            Self::Road { edit, stops } => {
                let problem = |(tile, cause)| Problem { edit: *edit, tile, cause };
                return road::build(site, stops).into_iter().map(problem).collect();
            }
        }
        Vec::new()
    }
}
