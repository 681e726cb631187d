//! From a recipe to a map. Nothing here reads or writes a file.
//!
//! [`ground`] runs the stages of [`land`] and [`water`] that move ground. [`Generator::map`] then applies the user's edits and
//! runs the stages that only follow the ground, so an edit changes nothing that it has no bearing on.

mod cover;
mod ground;
mod land;
mod origin;
mod play;
mod water;

use std::sync::LazyLock;

pub(crate) use land::elevation::Elevation;
pub(crate) use origin::Origin;

use self::cover::climate::Climate;
use self::cover::{biomes, props};
use self::ground::Land;
use self::play::spawns;
use self::water::{flood, rivers};
use crate::basics::error::{Error, Result};
use crate::basics::progress::Stages;
use crate::geometry::grid::Grid;
use crate::geometry::heights::Heights;
use crate::geometry::place::{Size, Tile};
use crate::model::features::PropSlot;
use crate::model::map::Map;
use crate::model::material::Blends;
use crate::model::recipe::Recipe;
use crate::model::stroke::{Brush, Stroke};

/// All that a recipe gives before its edits, kept so that a new stroke costs little.
pub(crate) struct Generator {
    land: Land,
    climate: Option<Climate>,
    /// Where the spawns stand on the unedited land.
    spawns: Vec<Tile>,
}

impl Generator {
    pub fn new(recipe: &Recipe, origin: &Origin, stages: &mut Stages) -> Result<Self> {
        let climate = LazyLock::new(|| Climate::new(recipe));
        let land = Land::new(recipe, origin, &|| _ = LazyLock::force(&climate), stages)?;
        let climate = stages.run("biomes", || LazyLock::force_mut(&mut { climate }).take());
        let mut generator = Self { land, climate, spawns: Vec::new() };
        if recipe.settings.spawns.count > 0 {
            let bare = generator.watered(recipe, generator.land.heights.clone(), stages);
            let stored = if let Origin::Finished(finished) = origin {
                finished.spawns()
            } else {
                Vec::new()
            };
            generator.spawns =
                stages.run("spawns", || spawns::place(&bare, &recipe.settings.spawns, &stored));
        }
        Ok(generator)
    }

    /// The map for `recipe`, which may differ from the one given to `new` only in its edits and art.
    ///
    /// `earlier` is another map of this generator with its strokes, which saves replaying those.
    pub fn map(
        &self,
        recipe: &Recipe,
        blends: &Blends,
        earlier: Option<(&Map, &[Stroke])>,
        stages: &mut Stages,
    ) -> Result<Map> {
        let (settings, climate) = (&recipe.settings, self.climate.as_ref());
        let heights = stages.run("edits", || self.sculpted(recipe, earlier));
        let mut map = self.watered(recipe, heights, stages);
        let wet = self.land.water.is_some();
        map.materials = stages
            .run("biomes", || biomes::materials(&map, climate, &settings.biomes, blends, wet));
        map.props = match climate.filter(|_| settings.props.density > 0.0) {
            Some(climate) => stages.run("props", || props::scatter(&map, climate, settings)),
            None => Grid::zeroed(recipe.size),
        };
        for stroke in recipe.edits.iter().filter(|stroke| stroke.brush == Brush::ClearProps) {
            map.clear_props(stroke);
        }
        map.spawns.clone_from(&self.spawns);
        if settings.spawns.count > 0 && !recipe.edits.is_empty() {
            map.spawns =
                stages.run("spawns", || spawns::place(&map, &settings.spawns, &self.spawns));
        }
        if map.spawns.len() < settings.spawns.count as usize {
            return Err(Error::NoRoom {
                asked: settings.spawns.count as usize,
                fit: map.spawns.len(),
            });
        }
        for tile in
            map.spawns.iter().flat_map(|&spawn| spawns::plot(spawn, settings.spawns.plot).tiles())
        {
            map.props[tile] = PropSlot::EMPTY;
        }
        Ok(map)
    }

    fn sculpted(&self, recipe: &Recipe, earlier: Option<(&Map, &[Stroke])>) -> Heights {
        let resumed = earlier
            .filter(|_| self.land.rivers.is_none())
            .and_then(|(map, strokes)| Some((&map.heights, recipe.edits.strip_prefix(strokes)?)));
        let (start, strokes) = resumed.unwrap_or((&self.land.heights, &recipe.edits));
        let mut heights = start.clone();
        for stroke in strokes {
            heights.pin(&stroke.pins(&heights, recipe.settings.top()), |_, _| ());
        }
        heights
    }

    /// A map of `heights` with its water and rivers, and nothing on it yet.
    fn watered(&self, recipe: &Recipe, mut heights: Heights, stages: &mut Stages) -> Map {
        let (size, sea_level) = (recipe.size, self.land.sea_level);
        let water = match &self.land.water {
            None => Grid::zeroed(size).into(),
            Some(water) if heights == self.land.heights => water.clone(),
            Some(_) => stages.run("water", || flood::fill(&heights, sea_level).into()),
        };
        let unedited = &self.land.heights;
        let mut rivers = self
            .land
            .rivers
            .as_ref()
            .map_or_else(|| Grid::zeroed(size).into(), |network| network.rivers.clone());
        if let Some(network) = self.land.rivers.as_ref().filter(|_| heights != *unedited) {
            let sculpted = &heights.clone();
            let site = rivers::Site { network, unedited, sculpted, water: &water };
            stages.run("rivers", || {
                rivers::Mends::default().update(site, (&mut heights, &mut rivers), size.area(), &[])
            });
        }
        let (materials, props) = (Grid::zeroed(Size::new(0, 0)), Grid::zeroed(Size::new(0, 0)));
        let (seed, top) = (recipe.seed, recipe.settings.top());
        Map { seed, top, sea_level, heights, water, rivers, materials, props, spawns: Vec::new() }
    }
}
