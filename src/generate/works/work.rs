//! The works that a recipe asks for, in the order to build them.

use super::site::Worksite;
use super::{footing, ford, plot, river, road};
use crate::generate::claims::Claims;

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
        edit: Option<usize>,
        area: Area,
        claims: Claims,
    },
    /// Raises the bed of the water along these tiles.
    Ford(Vec<Tile>),
    River {
        edit: usize,
        stroke: Stroke,
    },
    Road {
        edit: usize,
        stops: Vec<Tile>,
    },
    /// A road through what cuts a spawn off. If it cannot be built, another is tried.
    Pass {
        from: Tile,
        to: Tile,
    },
    /// The streets on a town's plot.
    Streets(Area),
    /// A road that keeps near the tiles of `guide`, as far as the roads that lead to `to`.
    Link {
        from: Tile,
        guide: Vec<Tile>,
        to: Tile,
    },
}

/// Works, in the order to build them.
pub(crate) struct Orders {
    /// Water and natural rivers follow these.
    pub earthworks: Vec<Work>,
    /// These follow the water and the rivers, and change neither.
    pub roadworks: Vec<Work>,
}

impl Orders {
    /// Those of the recipe's edits and footings, between the generator's `first` and `last`.
    pub fn new(recipe: &Recipe, first: impl Iterator<Item = Work>, last: &[Work]) -> Self {
        let batches = || recipe.footings.chunks(BATCH).map(<[Footing]>::to_vec);
        let mut works: Vec<_> =
            batches().map(Work::Reserve).chain(batches().map(Work::Drain)).collect();
        works.extend(first);
        let wishes = recipe.spawn_wishes();
        for (edit, stroke) in recipe.edits.iter().enumerate() {
            works.extend(match stroke.brush {
                Brush::Plot => Some(Work::Plot {
                    edit: Some(edit),
                    area: stroke.rectangle(),
                    claims: Claims::empty(),
                }),
                Brush::Road => Some(Work::Road {
                    edit,
                    stops: stroke.path.iter().map(|at| at.tile()).collect(),
                }),
                Brush::River => Some(Work::River { edit, stroke: stroke.clone() }),
                Brush::Spawn(index) => match wishes.get(usize::from(index)) {
                    Some(&SpawnWish::At { tile, edit: last }) if last == edit => {
                        Some(Work::spawn_plot(Some(edit), recipe.settings.spawn_plot(tile)))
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
        works.extend_from_slice(last);
        let is_road = |work: &Work| {
            matches!(
                work,
                Work::Road { .. } | Work::Pass { .. } | Work::Streets(_) | Work::Link { .. }
            )
        };
        let (roadworks, earthworks) = works.into_iter().partition(is_road);
        Self { earthworks, roadworks }
    }
}

impl Work {
    pub fn spawn_plot(edit: Option<usize>, area: Area) -> Self {
        Self::Plot { edit, area, claims: Claims::PRIVATE | Claims::BUILDABLE }
    }

    pub fn build(&self, site: &mut Worksite) -> Vec<Problem> {
        match self {
            Self::Reserve(footings) => footing::reserve(site, footings),
            Self::Drain(footings) => footing::drain(site, footings),
            // Whoever exports over the user's map checks its footings.
            Self::Footing { tiles, level } => {
                _ = plot::level(site, tiles, Claims::PRIVATE, Some(*level))
            }
            Self::Ford(tiles) => ford::raise(site, tiles),
            &Self::Pass { from, to } => _ = road::link(site, from, &[], to),
            Self::Streets(plot) => road::lay_streets(site, *plot),
            Self::Link { from, guide, to } => {
                let failure = road::link(site, *from, guide, *to);
                return failure
                    .into_iter()
                    .map(|(tile, cause)| Problem { edit: None, tile, cause })
                    .collect();
            }
            &Self::Plot { edit, area, claims } => {
                let tiles: Vec<_> = area.within(site.area()).tiles().collect();
                if !plot::level(site, &tiles, claims, None) {
                    let tile = tiles[0];
                    let cause = format!(
                        "the plot at {tile} cannot be flat and dry, since your tiles hold the ground beside it"
                    );
                    return vec![Problem { edit, tile, cause }];
                }
            }
            Self::River { edit, stroke } => river::dig(site, *edit, stroke),
            Self::Road { edit, stops } => {
                let problem = |(tile, cause)| Problem { edit: Some(*edit), tile, cause };
                return road::build(site, stops).into_iter().map(problem).collect();
            }
        }
        Vec::new()
    }
}
