//! A map with all that it takes to change it. This runs the stages from the strokes on, over the
//! whole map, and takes from an earlier landscape each one whose inputs are the same.

use std::sync::Arc;

use super::claims::Claims;
use super::cover::{Biomes, Growth};
use super::foundation::{Foundation, Keep};
use super::groundwork::{Groundwork, Surface};
use super::light;
use super::origin::Origin;
use super::play::{Deposits, Homeland, at_home};
use super::strokes::Decor;
use super::works::road::{self, Survey};
use super::works::{Orders, Work};
use crate::basics::error::Result;
use crate::basics::progress::Stages;
use crate::geometry::place::Tile;
use crate::model::brush::Brush;
use crate::model::features::PropSlot;
use crate::model::map::Map;
use crate::model::problem::Problem;
use crate::model::recipe::{Recipe, SpawnWish};
use crate::model::vocabulary::Vocabulary;

/// All that decides a map, once its files are read.
#[derive(Clone, Copy)]
pub(crate) struct Inputs<'a> {
    pub recipe: &'a Recipe,
    pub origin: &'a Arc<Origin>,
    pub vocabulary: &'a Arc<Vocabulary>,
}

#[derive(Clone)]
pub(crate) struct Landscape {
    pub map: Map,
    pub(super) foundation: Foundation,
    pub(super) groundwork: Groundwork,
    pub(super) decor: Decor,
    pub(super) biomes: Arc<Biomes>,
    pub(super) growth: Arc<Growth>,
    pub(super) vocabulary: Arc<Vocabulary>,
    pub(super) homeland: Arc<Homeland>,
    pub(super) remedies: Remedies,
    pub(super) deposits: Deposits,
    pub passes: Passes,
}

/// Finding passes looks over the whole map, so a drag may put that off.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Passes {
    Prompt,
    MayWait,
    /// They may be out of date until the next landscape is made from this one.
    Owed,
}

/// What it has taken to keep the spawns on plots and within reach of each other.
#[derive(Clone, Default)]
pub(super) struct Remedies {
    pub works: Vec<Work>,
    /// A spawn that is cut off all the same.
    pub stranded: Option<Tile>,
}

impl Landscape {
    pub fn new(
        Inputs { recipe, origin, vocabulary }: Inputs,
        earlier: Option<(&Recipe, &Self)>,
        keep: Keep,
        stages: &mut Stages,
    ) -> Result<Self> {
        let earlier_foundation = earlier.map(|(old, own)| (old, &own.foundation));
        let (mut foundation, bare) =
            Foundation::new(recipe, origin, earlier_foundation, keep, stages)?;
        let biomes =
            Arc::new(Biomes::new(recipe, bare.altitudes, vocabulary, foundation.climate.clone()));
        let growth = Arc::new(Growth::new(recipe, vocabulary, foundation.climate.clone()));

        let earlier = earlier.filter(|(_, own)| {
            own.foundation.land.as_ref().is_some_and(|land| Arc::ptr_eq(land, &bare))
        });
        let has_same_cover =
            |(_, own): &(_, &Self)| own.biomes.is_like(&biomes) && own.vocabulary == *vocabulary;
        let same_homeland = earlier.filter(|pair @ (old, _)| {
            Homeland::inputs(old) == Homeland::inputs(recipe)
                && (Homeland::spawn_count(recipe) == 0 || has_same_cover(pair))
        });
        let same_ground = same_homeland
            .filter(|(old, _)| (&old.edits, &old.footings) == (&recipe.edits, &recipe.footings));
        let same_materials = same_ground.filter(has_same_cover);
        let same_props = same_materials.filter(|(old, own)| {
            own.growth.is_like(&growth)
                && own.passes != Passes::Owed
                && old.settings.resources == recipe.settings.resources
        });

        let mut homeland: Arc<_> = match same_homeland {
            Some((_, own)) => own.homeland.clone(),
            None => stages
                .run("sites", || {
                    Homeland::new(recipe, &bare, origin.finished(), &biomes, vocabulary)
                })?
                .into(),
        };
        // Edits start from the homeland, so they need no land that it has reshaped.
        foundation.land =
            Some(bare).filter(|bare| keep == Keep::All || Arc::ptr_eq(bare, &homeland.land));
        let (mut groundwork, surface) = match same_ground {
            Some((_, own)) => (own.groundwork.clone(), Surface::of(&own.map)),
            None => Groundwork::new(recipe, &homeland.land, orders(recipe, &homeland, &[]), stages),
        };
        // Towns leave three versions of the ground. Without edits or spawns, only the last is of use.
        if keep == Keep::Map
            && !homeland.works.is_empty()
            && recipe.spawn_wishes().is_empty()
            && let Some(homeland) = Arc::get_mut(&mut homeland)
        {
            foundation.land = None;
            homeland.land = groundwork.set_for_good(&surface, &homeland.land).into();
        }
        let land = &*homeland.land;
        let ground = surface.ground(land);
        let symmetry = recipe.settings.land.symmetry;
        let decor = stages.run("edits", || Decor::new(recipe, vocabulary));
        let materials = match same_materials {
            Some((_, own)) => own.map.materials.clone(),
            None => stages.run("biomes", || {
                let mut materials = biomes.lay(ground);
                decor.paint_over(&mut materials);
                symmetry.copy(materials, |material, _| material).into()
            }),
        };
        let props = match same_props {
            Some((_, own)) => own.map.props.clone(),
            None => stages.run("props", || {
                let mut props = growth.scatter(ground, &materials);
                if !recipe.edits.is_empty() || !recipe.footings.is_empty() {
                    props.update_rows(|y, row| {
                        for (tile, slot) in (0..).map(|x| Tile::new(x, y as i32)).zip(row) {
                            *slot = decor.prop(
                                ground,
                                tile,
                                *slot,
                                groundwork.plan.claims[tile].contains(Claims::CLEAR),
                            );
                        }
                    });
                }
                symmetry.copy(props, PropSlot::moved).into()
            }),
        };
        let light = light::of(&recipe.settings);
        let shade = match same_ground.filter(|(_, own)| own.map.light == light) {
            Some((_, own)) => own.map.shade.clone(),
            None => stages.run("light", || light::shade(ground, light).into()),
        };
        let Surface { heights, water, rivers, roads } = surface;
        let map = Map {
            seed: recipe.seed,
            top: recipe.settings.top(),
            headroom: recipe.settings.land.headroom as u8,
            sea_level: land.sea_level,
            altitudes: land.altitudes,
            light,
            heights,
            water,
            rivers,
            roads,
            materials,
            props,
            shade,
            spawns: same_ground.map_or_else(
                || {
                    at_home(&recipe.spawn_wishes(), &homeland.spawns)
                        .into_iter()
                        .flatten()
                        .collect()
                },
                |(_, own)| own.map.spawns.clone(),
            ),
            towns: homeland.towns.clone(),
        };
        let remedies = same_ground.map(|(_, own)| own.remedies.clone()).unwrap_or_default();
        let deposits = same_props.map(|(_, own)| own.deposits.clone()).unwrap_or_default();
        let vocabulary = vocabulary.clone();
        let mut landscape = Self {
            map,
            foundation,
            groundwork,
            decor,
            biomes,
            growth,
            vocabulary,
            homeland,
            remedies,
            deposits,
            passes: Passes::Prompt,
        };
        if same_props.is_none() {
            stages.run("spawns", || landscape.furnish(recipe));
        }
        Ok(landscape)
    }

    /// Where `recipe`, which is its own, falls short.
    pub fn problems(&self, recipe: &Recipe) -> Vec<Problem> {
        let mut problems: Vec<_> = self.groundwork.problems().cloned().collect();
        for (edit, stroke) in recipe.edits.iter().enumerate() {
            let Brush::Place(name) = &stroke.brush else { continue };
            let is_lost =
                |&tile: &Tile| self.decor.is_placed(tile) && self.map.prop(tile).is_none();
            problems.extend(stroke.tiles(recipe.size).find(is_lost).map(|tile| {
                let cause = format!(
                    "the {name} at {tile} is left out, since water, a river or a road is there"
                );
                Problem { edit: Some(edit), tile, cause }
            }));
        }
        problems.extend(self.remedies.stranded.map(|tile| Problem {
            edit: None,
            tile,
            cause: format!("no pass or ford can reach the spawn at {tile}"),
        }));
        let [asked, fit] = [recipe.settings.towns.count as usize, self.map.towns.len()];
        if fit < asked {
            let tile = self.map.towns.last().copied().unwrap_or(Tile::new(0, 0));
            problems.push(Problem {
                edit: None,
                tile,
                cause: format!("only {fit} towns fit on this land, where towns.count is {asked}"),
            });
        }
        problems.sort_by_key(|problem| problem.edit);
        problems
    }

    /// Whether the last stroke would have gone over the top level.
    pub fn meets_top(&self) -> bool {
        self.groundwork.sculpture.meets_top
    }

    /// The tiles that a road between two stops would take, if one could be built.
    pub fn road_between(&self, from: Tile, to: Tile) -> Option<Vec<Tile>> {
        let Map { heights, water, rivers, roads, .. } = &self.map;
        road::route(
            &mut Survey::new(heights, water, rivers, roads, &self.groundwork.plan),
            from,
            to,
        )
    }
}

/// All the works of a recipe on this land.
pub(super) fn orders(recipe: &Recipe, homeland: &Homeland, remedies: &[Work]) -> Orders {
    let plots = if homeland.holds_plots { home_plots(recipe, homeland) } else { Vec::new() };
    Orders::new(recipe, plots.into_iter().chain(homeland.works.iter().cloned()), remedies)
}

/// Those of the spawns that no edit has moved.
pub(super) fn home_plots(recipe: &Recipe, homeland: &Homeland) -> Vec<Work> {
    let spawns = recipe
        .spawn_wishes()
        .into_iter()
        .zip(&homeland.spawns)
        .step_by(recipe.settings.land.symmetry.order());
    spawns
        .filter(|&(wish, _)| wish == SpawnWish::Anywhere)
        .map(|(_, &spawn)| Work::spawn_plot(None, recipe.settings.spawn_plot(spawn)))
        .collect()
}
