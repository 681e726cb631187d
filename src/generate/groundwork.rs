//! The stages between the unedited land and its cover: strokes, water, earthworks, the repair of
//! rivers, and roads. The same code runs them over a whole map, and around one edit.

use std::sync::Arc;

use super::ground::Land;
use super::strokes::{Moves, Sculpture};
use super::water::flood;
use super::water::refill::refill;
use super::water::rivers::{Mends, Site};
use super::works::{Change, Journal, Orders, Plan, Value, Worksite};
use crate::basics::progress::Stages;
use crate::geometry::grid::Grid;
use crate::geometry::heights::Heights;
use crate::geometry::place::{Area, Corner, Tile, areas_around};
use crate::model::features::River;
use crate::model::map::{Ground, Map};
use crate::model::problem::Problem;
use crate::model::recipe::Recipe;

#[derive(Clone)]
pub(super) struct Groundwork {
    /// Its heights also hold the earthworks.
    pub sculpture: Sculpture,
    /// The rivers before their repair.
    planned: Arc<Grid<River>>,
    pub plan: Plan,
    earthworks: Journal,
    mends: Mends,
    roadworks: Journal,
}

/// What those stages give, before there is a map to hold it.
#[derive(Clone)]
pub(super) struct Surface {
    pub heights: Heights,
    pub water: Arc<Grid<u8>>,
    pub rivers: Arc<Grid<River>>,
    pub roads: Arc<Grid<u8>>,
}

/// The same parts, of a surface or of a map.
pub(super) struct Parts<'a> {
    heights: &'a mut Heights,
    water: &'a mut Arc<Grid<u8>>,
    rivers: &'a mut Arc<Grid<River>>,
    roads: &'a mut Arc<Grid<u8>>,
}

impl Groundwork {
    pub fn new(
        recipe: &Recipe,
        land: &Land,
        orders: Orders,
        stages: &mut Stages,
    ) -> (Self, Surface) {
        let top = recipe.settings.top();
        let sculpture =
            stages.run("edits", || Sculpture::new(land.heights.clone(), top, &recipe.edits));
        let mut surface = Surface { heights: sculpture.heights.clone(), ..Surface::unedited(land) };
        let plan = plan(recipe, land);
        let mut groundwork = Self {
            sculpture,
            planned: surface.rivers.clone(),
            plan,
            earthworks: Journal::default(),
            mends: Mends::default(),
            roadworks: Journal::default(),
        };
        if recipe.edits.is_empty() && orders.earthworks.is_empty() {
            return (groundwork, surface);
        }
        let mut changed = Vec::new();
        if let Some(unedited) = land.water.as_ref().filter(|_| surface.heights != land.heights) {
            surface.water =
                stages.run("water", || flood::fill(&surface.heights, land.sea_level).into());
            let moved = surface.heights.grid().differences(land.heights.grid());
            changed = areas_around(moved.chain(surface.water.differences(unedited)));
        }

        stages.run("works", || {
            groundwork.build(&mut surface.parts(), land, Some(orders), changed, Vec::new(), |_| ());
        });
        (groundwork, surface)
    }

    /// Changes the ground of `map` by `sculpt`, and builds on it again. `orders` are given if the
    /// works have changed. Returns the tiles that may have changed, some of them off the map.
    pub fn edit(
        &mut self,
        map: &mut Map,
        land: &Land,
        orders: Option<Orders>,
        sculpt: impl FnOnce(&mut Sculpture) -> Moves,
    ) -> Vec<Tile> {
        let Map { heights, water, rivers, roads, .. } = map;
        let mut parts = Parts { heights, water, rivers, roads };
        self.roadworks.take_back(&mut parts.site(&mut self.plan));
        self.earthworks.take_back(
            &mut parts.under_repairs(&mut self.sculpture, &mut self.planned).site(&mut self.plan),
        );
        let moved = sculpt(&mut self.sculpture);
        let mut changed: Vec<_> = moved.keys().flat_map(|corner| corner.tiles()).collect();
        if self.plan.has_water {
            for (tile, level) in
                refill(&self.sculpture.heights, parts.water, land.sea_level, &moved).0
            {
                Arc::make_mut(parts.water)[tile] = level;
                changed.push(tile);
            }
        }
        let areas = areas_around(changed.iter().copied());
        self.build(&mut parts, land, orders, areas, moved.into_keys().collect(), |area| {
            changed.extend(area.tiles())
        });
        changed
    }

    /// Runs the stages after the water. That, or the sculpted ground, has changed in the areas
    /// `dirty`, and the corners `moved` are still to be copied from it. `changed` hears what else changes.
    fn build(
        &mut self,
        parts: &mut Parts,
        land: &Land,
        orders: Option<Orders>,
        mut dirty: Vec<Area>,
        mut moved: Vec<Corner>,
        mut changed: impl FnMut(Area),
    ) {
        let (earthworks, roadworks) = orders.map(|own| (own.earthworks, own.roadworks)).unzip();
        let mut under = parts.under_repairs(&mut self.sculpture, &mut self.planned);
        let mut dug = Vec::new();
        self.earthworks
            .build(earthworks, &mut under.site(&mut self.plan), &dirty, |change| dug.push(change));
        let mut replanned = Vec::new();
        for change in &dug {
            match change.after {
                Value::Height(_) => moved.push(change.tile.corner()),
                Value::River(_) => replanned.push(change.tile),
                _ => (),
            }
        }
        dirty.extend(areas_around(dug.iter().map(|change| change.tile)));

        let site = Site {
            planned: &self.planned,
            network: land.rivers.as_deref(),
            drawn: &self.plan.drawn,
            claims: &self.plan.claims,
            unedited: &land.heights,
            sculpted: &self.sculpture.heights,
            water: parts.water,
        };
        let mended = self.mends.update(site, parts.heights, parts.rivers, &dirty, moved, replanned);
        dirty.extend(areas_around(mended.iter().copied()));

        self.roadworks.build(roadworks, &mut parts.site(&mut self.plan), &dirty, |change| {
            changed(change.area())
        });
        dug.iter().map(Change::area).chain(mended.into_iter().map(Tile::area)).for_each(changed);
    }

    /// Lets go of all ground but `surface`, after which no edit would come out right. Returns the
    /// land to put in the place of `land`.
    pub fn set_for_good(&mut self, surface: &Surface, land: &Land) -> Land {
        self.sculpture.heights = surface.heights.clone();
        self.planned = surface.rivers.clone();
        Land { heights: surface.heights.clone(), water: None, rivers: None, ..*land }
    }

    pub fn problems(&self) -> impl Iterator<Item = &Problem> {
        self.earthworks.problems().chain(self.roadworks.problems())
    }
}

/// One in which nothing is claimed yet.
pub(super) fn plan(recipe: &Recipe, land: &Land) -> Plan {
    Plan {
        claims: Grid::zeroed(recipe.size).into(),
        drawn: Default::default(),
        sea_level: land.sea_level,
        top: recipe.settings.top(),
        has_water: land.water.is_some(),
        is_finished: land.is_finished,
    }
}

impl Parts<'_> {
    /// With the heights and the rivers that the repairs start from.
    fn under_repairs<'a>(
        &'a mut self,
        sculpture: &'a mut Sculpture,
        planned: &'a mut Arc<Grid<River>>,
    ) -> Parts<'a> {
        Parts {
            heights: &mut sculpture.heights,
            water: self.water,
            rivers: planned,
            roads: self.roads,
        }
    }

    pub fn site<'a>(&'a mut self, plan: &'a mut Plan) -> Worksite<'a> {
        let Self { heights, water, rivers, roads } = self;
        Worksite { heights, water, rivers, roads, plan, log: Vec::new(), seen: Area::default() }
    }
}

impl Surface {
    pub fn unedited(land: &Land) -> Self {
        let size = land.heights.size();
        Self {
            heights: land.heights.clone(),
            water: land.water.clone().unwrap_or_else(|| Grid::zeroed(size).into()),
            rivers: land
                .rivers
                .as_ref()
                .map_or_else(|| Grid::zeroed(size).into(), |own| own.rivers.clone()),
            roads: Grid::zeroed(size).into(),
        }
    }

    pub fn of(map: &Map) -> Self {
        Self {
            heights: map.heights.clone(),
            water: map.water.clone(),
            rivers: map.rivers.clone(),
            roads: map.roads.clone(),
        }
    }

    pub fn parts(&mut self) -> Parts<'_> {
        let Self { heights, water, rivers, roads } = self;
        Parts { heights, water, rivers, roads }
    }

    pub fn ground(&self, land: &Land) -> Ground<'_> {
        let Self { heights, water, rivers, roads } = self;
        Ground {
            sea_level: land.sea_level,
            altitudes: land.altitudes,
            heights,
            water,
            rivers,
            roads,
        }
    }
}
