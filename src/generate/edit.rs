//! Applies one stroke to a landscape in place. Each stage is redone only where the one before changed.

use std::sync::Arc;

use super::claims::Claims;
use super::landscape::Landscape;
use super::play::spawns::{Country, at_home, plot};
use super::strokes::Sculpture;
use super::{cover, light};
use crate::basics::error::Result;
use crate::geometry::place::{Area, Tile, areas_around};
use crate::model::brush::Brush;
use crate::model::features::PropSlot;
use crate::model::recipe::{Recipe, SpawnWish};
use crate::model::stroke::Stroke;

/// What has happened to the last stroke of a recipe.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Dab {
    Added,
    /// Its path has one more point.
    Extended,
    /// Its path ends elsewhere.
    Bent,
}

impl Landscape {
    /// Follows a change to the last stroke of `recipe`, and returns the tiles that changed, in order.
    /// After an error the spawns and the props are out of date.
    pub fn edit(&mut self, recipe: &Recipe, dab: Dab) -> Result<Vec<Tile>> {
        let Some(stroke) = recipe.edits.last() else { return Ok(Vec::new()) };
        let Self { map, foundation, groundwork, decor, vocabulary, .. } = self;
        // For these, the pieces of a stroke give the same as the whole at once.
        let acts_in_pieces = !matches!(stroke.brush, Brush::Hill(_) | Brush::Ramp | Brush::Plot);
        let piece = (dab == Dab::Extended && acts_in_pieces).then(|| Stroke {
            brush: stroke.brush.clone(),
            radius: stroke.radius,
            path: stroke.path[stroke.path.len().saturating_sub(2)..].into(),
        });
        let sculpt = |sculpture: &mut Sculpture| match (&piece, dab) {
            (Some(piece), _) => sculpture.carry_on(piece),
            (None, Dab::Added) => sculpture.begin(stroke),
            (None, _) => sculpture.replace_last(stroke),
        };
        let decorated = match (&piece, dab) {
            (Some(piece), _) => decor.carry_on(piece, vocabulary),
            (None, Dab::Added) => decor.begin(stroke, vocabulary),
            (None, _) => decor.replace_last(stroke, vocabulary),
        };
        let mut changed =
            groundwork.edit(map, &foundation.land, stroke.brush.builds().then_some(recipe), sculpt);
        self.tidy(&mut changed);
        let reshaded = light::follow(&mut self.map, &changed);
        let near = self.near(changed.iter().chain(&decorated).copied());
        changed.extend(self.follow_with_materials(&near));
        self.tidy(&mut changed);
        changed.extend(self.follow_with_spawns(recipe, &changed)?);
        self.tidy(&mut changed);
        let whole = self.map.size().area();
        let swayed = near.iter().flat_map(|area| area.within(whole).tiles()).chain(changed.clone());
        changed.extend(self.follow_with_props(swayed, recipe.settings.spawns.plot));
        changed.extend(reshaded);
        self.tidy(&mut changed);
        Ok(changed)
    }

    fn tidy(&self, tiles: &mut Vec<Tile>) {
        let whole = self.map.size().area();
        tiles.retain(|&tile| whole.contains(tile));
        tiles.sort_unstable();
        tiles.dedup();
    }

    /// The corners whose material, and the tiles whose prop, may depend on the tiles `changed`.
    fn near(&self, changed: impl Iterator<Item = Tile>) -> Vec<Area> {
        let corners = self.map.size().corners().area();
        let areas = areas_around(changed).into_iter();
        areas.map(|area| area.grown(cover::REACH).within(corners)).collect()
    }

    fn follow_with_materials(&mut self, near: &[Area]) -> Vec<Tile> {
        let mut relaid = Vec::new();
        for &corners in near {
            self.biomes.lay_area(self.map.ground(), corners, |corner, material| {
                let material = self.decor.paint(corner).unwrap_or(material);
                if self.map.materials[corner] != material {
                    relaid.push((corner, material));
                }
            });
        }
        for &(corner, material) in &relaid {
            Arc::make_mut(&mut self.map.materials)[corner] = material;
        }
        relaid.into_iter().flat_map(|(corner, _)| corner.tiles()).collect()
    }

    /// Returns the tiles of the plots that were left or taken.
    fn follow_with_spawns(&mut self, recipe: &Recipe, changed: &[Tile]) -> Result<Vec<Tile>> {
        let Self { map, vocabulary, home_spawns, .. } = self;
        let side = recipe.settings.spawns.plot;
        let puts_a_spawn =
            recipe.edits.last().is_some_and(|last| matches!(last.brush, Brush::Spawn(_)));
        if map.spawns.is_empty() && !puts_a_spawn {
            return Ok(Vec::new());
        }
        let wishes = recipe.spawn_wishes();
        let country = Country { ground: map.ground(), materials: &map.materials, vocabulary };
        let home = at_home(&wishes, home_spawns);
        let free = wishes.iter().zip(&home).filter(|(wish, _)| **wish == SpawnWish::Anywhere);
        let good_so_far: Option<Vec<_>> =
            free.map(|(_, home)| home.filter(|home| map.spawns.contains(home))).collect();
        let placed = match good_so_far {
            Some(free) if country.spares(&free, side, changed) => {
                home.into_iter().flatten().collect()
            }
            _ => country.place_spawns(&wishes, side, home_spawns)?,
        };
        let earlier = std::mem::replace(&mut map.spawns, placed);
        let moved = earlier
            .iter()
            .chain(&map.spawns)
            .filter(|spawn| earlier.contains(spawn) != map.spawns.contains(spawn));
        Ok(moved.flat_map(|&spawn| plot(spawn, side).tiles()).collect())
    }

    fn follow_with_props(
        &mut self,
        tiles: impl Iterator<Item = Tile>,
        plot_side: u32,
    ) -> Vec<Tile> {
        let mut changed = Vec::new();
        for tile in tiles {
            let kept_clear = self.groundwork.plan.claims[tile].contains(Claims::CLEAR)
                || self.map.spawns.iter().any(|&spawn| plot(spawn, plot_side).contains(tile));
            let mut natural = [PropSlot::EMPTY];
            self.growth.scatter_row(self.map.ground(), &self.map.materials, tile, &mut natural);
            let slot = self.decor.prop(self.map.ground(), tile, natural[0], kept_clear);
            if self.map.props[tile] != slot {
                Arc::make_mut(&mut self.map.props)[tile] = slot;
                changed.push(tile);
            }
        }
        changed
    }
}
