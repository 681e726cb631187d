//! A map with all that it takes to change it. This runs the stages from the strokes on, over the
//! whole map, and takes from an earlier landscape each one whose inputs are the same.

use std::sync::Arc;

use super::cover::{Biomes, Growth};
use super::foundation::{Foundation, Keep};
use super::ground::Land;
use super::light;
use super::origin::Origin;
use super::play::spawns::{self, Country};
use super::sculpture::Sculpture;
use super::water::flood;
use super::water::rivers::{Mends, Site};
use crate::basics::error::{Error, Result};
use crate::basics::progress::Stages;
use crate::geometry::grid::Grid;
use crate::geometry::heights::Heights;
use crate::geometry::place::{Tile, areas_around};
use crate::model::features::{PropSlot, River};
use crate::model::map::{Ground, Map};
use crate::model::recipe::Recipe;
use crate::model::settings::Spawns;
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
    pub(super) sculpture: Sculpture,
    pub(super) mends: Mends,
    pub(super) biomes: Arc<Biomes>,
    pub(super) growth: Arc<Growth>,
    pub(super) vocabulary: Arc<Vocabulary>,
    pub(super) spawns: Spawns,
    /// Where the spawns stand on the unedited land.
    pub(super) home_spawns: Vec<Tile>,
}

/// The ground after the strokes, with its water and rivers.
struct Watered {
    heights: Heights,
    water: Arc<Grid<u8>>,
    rivers: Arc<Grid<River>>,
    mends: Mends,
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
        let same_ground = earlier.filter(|(old, _)| old.edits == recipe.edits).map(|(_, own)| own);
        let same_materials = same_ground.filter(|own| own.biomes.is_like(&biomes));
        let has_same_rules = |own: &&Self| {
            own.biomes.is_like(&biomes) && (own.spawns, &own.vocabulary) == (spawns, vocabulary)
        };
        let same_home = earlier.map(|(_, own)| own).filter(has_same_rules);
        let same_spawns = same_ground.filter(has_same_rules);
        let same_props = same_spawns.filter(|own| own.growth.is_like(&growth));

        let sculpture = stages.run("edits", || sculpt(recipe, land, earlier));
        let watered = match same_ground {
            Some(own) => Watered::of(own),
            None => Watered::new(land, &sculpture.heights, stages),
        };
        let ground = watered.ground(land);
        let materials = match same_materials {
            Some(own) => own.map.materials.clone(),
            None => stages.run("biomes", || biomes.lay(ground).into()),
        };
        let country = Country { ground, materials: &materials, vocabulary };
        let home_spawns = match same_home {
            _ if spawns.count == 0 => Vec::new(),
            Some(own) => own.home_spawns.clone(),
            None if recipe.edits.is_empty() => {
                stages.run("spawns", || country.place_spawns(&spawns, &origin.spawns()))
            }
            None => stages.run("spawns", || {
                let bare = Watered::unedited(land);
                let ground = bare.ground(land);
                Country { ground, materials: &biomes.lay(ground), vocabulary }
                    .place_spawns(&spawns, &origin.spawns())
            }),
        };
        let placed = match same_spawns {
            Some(own) => own.map.spawns.clone(),
            None if spawns.count == 0 || recipe.edits.is_empty() => home_spawns.clone(),
            None => stages.run("spawns", || country.place_spawns(&spawns, &home_spawns)),
        };
        check_room(&placed, &spawns)?;
        let props = match same_props {
            Some(own) => own.map.props.clone(),
            None => stages.run("props", || {
                let mut props = growth.scatter(ground, &materials);
                clear(&mut props, &sculpture, &placed, spawns.plot);
                props.into()
            }),
        };

        let light = light::of(&recipe.settings);
        let shade = match same_ground.filter(|own| own.map.light == light) {
            Some(own) => own.map.shade.clone(),
            None => stages.run("light", || light::shade(ground, light).into()),
        };

        let Watered { heights, water, rivers, mends } = watered;
        let map = Map {
            seed: recipe.seed,
            top: recipe.settings.top(),
            sea_level: land.sea_level,
            altitudes: land.altitudes,
            light,
            heights,
            water,
            rivers,
            materials,
            props,
            shade,
            spawns: placed,
        };
        let vocabulary = vocabulary.clone();
        Ok(Self {
            map,
            foundation,
            sculpture,
            mends,
            biomes,
            growth,
            vocabulary,
            spawns,
            home_spawns,
        })
    }
}

/// Goes on from an earlier landscape of this land, if the recipe begins with its strokes.
fn sculpt(recipe: &Recipe, land: &Land, earlier: Option<(&Recipe, &Landscape)>) -> Sculpture {
    let resumed = earlier.and_then(|(old, own)| {
        Some((own.sculpture.clone(), recipe.edits.strip_prefix(&old.edits[..])?))
    });
    let (mut sculpture, strokes) = resumed.unwrap_or_else(|| {
        (Sculpture::new(land.heights.clone(), recipe.settings.top()), &recipe.edits)
    });
    sculpture.replay(strokes);
    sculpture
}

pub(super) fn check_room(placed: &[Tile], settings: &Spawns) -> Result<()> {
    let asked = settings.count as usize;
    if placed.len() < asked { Err(Error::NoRoom { asked, fit: placed.len() }) } else { Ok(()) }
}

/// Takes the props off the tiles that strokes have cleared, and off the plots.
fn clear(props: &mut Grid<PropSlot>, sculpture: &Sculpture, placed: &[Tile], plot: u32) {
    if let Some(cleared) = sculpture.cleared() {
        props.update_rows(|y, row| {
            for (slot, _) in row.iter_mut().zip(cleared.row(y)).filter(|(_, cleared)| **cleared) {
                *slot = PropSlot::EMPTY;
            }
        });
    }
    for tile in placed.iter().flat_map(|&spawn| spawns::plot(spawn, plot).tiles()) {
        props[tile] = PropSlot::EMPTY;
    }
}

impl Watered {
    fn unedited(land: &Land) -> Self {
        let size = land.heights.size();
        Self {
            heights: land.heights.clone(),
            water: land.water.clone().unwrap_or_else(|| Grid::zeroed(size).into()),
            rivers: land
                .rivers
                .as_ref()
                .map_or_else(|| Grid::zeroed(size).into(), |own| own.rivers.clone()),
            mends: Mends::default(),
        }
    }

    fn new(land: &Land, sculpted: &Heights, stages: &mut Stages) -> Self {
        let mut watered = Self { heights: sculpted.clone(), ..Self::unedited(land) };
        if land.water.is_none() || *sculpted == land.heights {
            return watered;
        }
        watered.water = stages.run("water", || flood::fill(sculpted, land.sea_level).into());
        if let Some(network) = &land.rivers {
            let Self { heights, water, rivers, mends } = &mut watered;
            let site = Site { network, unedited: &land.heights, sculpted, water };
            stages.run("rivers", || {
                let moved = sculpted.grid().differences(land.heights.grid());
                let flooded = land.water.iter().flat_map(|before| water.differences(before));
                mends.update(site, heights, rivers, &areas_around(moved.chain(flooded)), Vec::new())
            });
        }
        watered
    }

    fn of(Landscape { map, mends, .. }: &Landscape) -> Self {
        Self {
            heights: map.heights.clone(),
            water: map.water.clone(),
            rivers: map.rivers.clone(),
            mends: mends.clone(),
        }
    }

    fn ground(&self, land: &Land) -> Ground<'_> {
        let Self { heights, water, rivers, .. } = self;
        Ground { sea_level: land.sea_level, altitudes: land.altitudes, heights, water, rivers }
    }
}
