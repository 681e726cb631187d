//! Applies one stroke to a landscape in place. Each stage is redone only where the one before changed.

use std::collections::HashMap;
use std::sync::Arc;

use super::landscape::{Landscape, check_room};
use super::play::spawns::{Country, plot};
use super::sculpture::Marks;
use super::water::refill::refill;
use super::water::rivers::Site;
use super::{cover, light};
use crate::basics::error::Result;
use crate::geometry::place::{Area, Corner, Tile, areas_around};
use crate::model::features::PropSlot;
use crate::model::stroke::Stroke;

impl Landscape {
    /// Like [`extend_stroke`](Self::extend_stroke), for the first piece of a new stroke.
    pub fn begin_stroke(&mut self, piece: &Stroke) -> Result<Vec<Tile>> {
        self.sculpture.begin_stroke();
        self.extend_stroke(piece)
    }

    /// Returns the tiles that changed, in order. After an error the spawns and the props are out of date.
    pub fn extend_stroke(&mut self, piece: &Stroke) -> Result<Vec<Tile>> {
        let Marks { moved, cleared } = self.sculpture.carry_on(piece);
        let mut changed: Vec<_> = moved.keys().flat_map(|corner| corner.tiles()).collect();
        changed.extend(self.follow_with_water(&moved));
        changed.extend(self.follow_with_rivers(moved.into_keys().collect(), &changed));
        self.tidy(&mut changed);
        let reshaded = light::follow(&mut self.map, &changed);
        let near = self.near(&changed);
        changed.extend(self.follow_with_materials(&near));
        self.tidy(&mut changed);
        changed.extend(self.follow_with_spawns(&changed)?);
        changed.extend(cleared);
        let whole = self.map.size().area();
        let swayed = near.iter().flat_map(|area| area.within(whole).tiles()).chain(changed.clone());
        changed.extend(self.follow_with_props(swayed));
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
    fn near(&self, changed: &[Tile]) -> Vec<Area> {
        let corners = self.map.size().corners().area();
        let areas = areas_around(changed.iter().copied()).into_iter();
        areas.map(|area| area.grown(cover::REACH).within(corners)).collect()
    }

    fn follow_with_water(&mut self, moved: &HashMap<Corner, u8>) -> Vec<Tile> {
        if self.foundation.land.water.is_none() {
            return Vec::new();
        }
        let changes = refill(&self.sculpture.heights, &self.map.water, self.map.sea_level, moved);
        for &(tile, surface) in &changes {
            Arc::make_mut(&mut self.map.water)[tile] = surface;
        }
        changes.into_iter().map(|(tile, _)| tile).collect()
    }

    /// Also brings the map's ground up to date, since a river may have cut into it.
    fn follow_with_rivers(&mut self, moved: Vec<Corner>, changed: &[Tile]) -> Vec<Tile> {
        let Self { map, foundation, sculpture, mends, .. } = self;
        let sculpted = &sculpture.heights;
        let Some(network) = &foundation.land.rivers else {
            map.heights.restore(sculpted, moved);
            return Vec::new();
        };
        let site =
            Site { network, unedited: &foundation.land.heights, sculpted, water: &map.water };
        let areas = areas_around(changed.iter().copied());
        mends.update(site, &mut map.heights, &mut map.rivers, &areas, moved)
    }

    fn follow_with_materials(&mut self, near: &[Area]) -> Vec<Tile> {
        let mut relaid = Vec::new();
        for &corners in near {
            self.biomes.lay_area(self.map.ground(), corners, |corner, material| {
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
    fn follow_with_spawns(&mut self, changed: &[Tile]) -> Result<Vec<Tile>> {
        let Self { map, vocabulary, spawns, home_spawns, .. } = self;
        let country = Country { ground: map.ground(), materials: &map.materials, vocabulary };
        let are_home = map.spawns == *home_spawns;
        if spawns.count == 0
            || changed.is_empty()
            || (are_home && country.spares(home_spawns, spawns.plot, changed))
        {
            return Ok(Vec::new());
        }
        let placed = country.place_spawns(spawns, home_spawns);
        check_room(&placed, spawns)?;
        let earlier = std::mem::replace(&mut map.spawns, placed);
        let moved = earlier.iter().zip(&map.spawns).filter(|(from, to)| from != to);
        Ok(moved
            .flat_map(|(&from, &to)| [from, to])
            .flat_map(|spawn| plot(spawn, spawns.plot).tiles())
            .collect())
    }

    fn follow_with_props(&mut self, tiles: impl Iterator<Item = Tile>) -> Vec<Tile> {
        let mut changed = Vec::new();
        for tile in tiles {
            let is_clear = self.sculpture.cleared().is_some_and(|cleared| cleared[tile])
                || self
                    .map
                    .spawns
                    .iter()
                    .any(|&spawn| plot(spawn, self.spawns.plot).contains(tile));
            let mut slot = [PropSlot::EMPTY];
            if !is_clear {
                self.growth.scatter_row(self.map.ground(), &self.map.materials, tile, &mut slot);
            }
            if self.map.props[tile] != slot[0] {
                Arc::make_mut(&mut self.map.props)[tile] = slot[0];
                changed.push(tile);
            }
        }
        changed
    }
}
