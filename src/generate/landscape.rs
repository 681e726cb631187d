//! A map with all that it takes to change it. This runs the stages from the strokes on, over the
//! whole map, and takes from an earlier landscape each one whose inputs are the same.

use std::sync::Arc;

use super::claims::Claims;
use super::cover::{Biomes, Growth};
use super::foundation::{Foundation, Keep};
use super::groundwork::{Groundwork, Surface};
use super::light;
use super::origin::Origin;
use super::play::spawns::{self, Country};
use super::strokes::Decor;
use super::works::road::{self, Survey};
use crate::basics::error::Result;
use crate::basics::progress::Stages;
use crate::geometry::place::Tile;
use crate::model::brush::Brush;
use crate::model::features::PropSlot;
use crate::model::map::Map;
use crate::model::problem::Problem;
use crate::model::recipe::Recipe;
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
    /// Where the spawns stand on the unedited land.
    pub(super) home_spawns: Vec<Tile>,
}

impl Landscape {
    pub fn new(
        Inputs { recipe, origin, vocabulary }: Inputs,
        earlier: Option<(&Recipe, &Self)>,
        keep: Keep,
        stages: &mut Stages,
    ) -> Result<Self> {
        let spawns = recipe.settings.spawns;
        let earlier_foundation = earlier.map(|(old, own)| (old, &own.foundation));
        let foundation = Foundation::new(recipe, origin, earlier_foundation, keep, stages)?;
        let land = &*foundation.land;
        let biomes =
            Arc::new(Biomes::new(recipe, land.altitudes, vocabulary, foundation.climate.clone()));
        let growth = Arc::new(Growth::new(recipe, vocabulary, foundation.climate.clone()));

        let earlier =
            earlier.filter(|(_, own)| Arc::ptr_eq(&own.foundation.land, &foundation.land));
        let has_same_cover =
            |(_, own): &(_, &Self)| own.biomes.is_like(&biomes) && own.vocabulary == *vocabulary;
        let has_same_spawns = |(old, _): &(&Recipe, _)| old.settings.spawns == spawns;
        // A spawn that was put somewhere by hand levels its plot.
        let moves_no_plot =
            !recipe.edits.iter().any(|stroke| matches!(stroke.brush, Brush::Spawn(_)));
        let same_ground = earlier.filter(|pair @ (old, _)| {
            (&old.edits, &old.footings) == (&recipe.edits, &recipe.footings)
                && (moves_no_plot || has_same_spawns(pair))
        });
        let same_materials = same_ground.filter(has_same_cover);
        let same_home = earlier.filter(has_same_cover).filter(has_same_spawns);
        let same_spawns = same_materials.filter(has_same_spawns);
        let same_props = same_spawns.filter(|(_, own)| own.growth.is_like(&growth));

        let (groundwork, surface) = match same_ground {
            Some((_, own)) => (own.groundwork.clone(), Surface::of(&own.map)),
            None => Groundwork::new(recipe, land, stages),
        };
        let ground = surface.ground(land);
        let decor = stages.run("edits", || Decor::new(recipe.size, &recipe.edits, vocabulary));
        let materials = match same_materials {
            Some((_, own)) => own.map.materials.clone(),
            None => stages.run("biomes", || {
                let mut materials = biomes.lay(ground);
                decor.paint_over(&mut materials);
                materials.into()
            }),
        };

        let country = Country { ground, materials: &materials, vocabulary };
        let is_unedited = recipe.edits.is_empty() && recipe.footings.is_empty();
        let home_spawns = match same_home {
            _ if spawns.count == 0 => Vec::new(),
            Some((_, own)) => own.home_spawns.clone(),
            None if is_unedited => {
                stages.run("spawns", || country.home_spawns(&spawns, &origin.spawns()))
            }
            None => stages.run("spawns", || {
                let bare = Surface::unedited(land);
                let ground = bare.ground(land);
                Country { ground, materials: &biomes.lay(ground), vocabulary }
                    .home_spawns(&spawns, &origin.spawns())
            }),
        };
        let placed = match same_spawns {
            Some((_, own)) => own.map.spawns.clone(),
            None if is_unedited && home_spawns.len() == spawns.count as usize => {
                home_spawns.clone()
            }
            None => stages.run("spawns", || {
                country.place_spawns(&recipe.spawn_wishes(), spawns.plot, &home_spawns)
            })?,
        };

        let props = match same_props {
            Some((_, own)) => own.map.props.clone(),
            None => stages.run("props", || {
                let mut props = growth.scatter(ground, &materials);
                let plots = placed.iter().flat_map(|&spawn| {
                    spawns::plot(spawn, spawns.plot).within(recipe.size.area()).tiles()
                });
                if !is_unedited {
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
                plots
                    .for_each(|tile| props[tile] = decor.prop(ground, tile, PropSlot::EMPTY, true));
                props.into()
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
            spawns: placed,
        };
        let vocabulary = vocabulary.clone();
        Ok(Self { map, foundation, groundwork, decor, biomes, growth, vocabulary, home_spawns })
    }

    /// Where the edits of `recipe`, which is its own, fall short.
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
                Problem { edit, tile, cause }
            }));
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
