//! What a recipe gives: ground, water, rivers, materials, props, spawns and towns.

use std::ops::RangeInclusive;
use std::sync::Arc;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::geometry::grid::{Grid, places};
use crate::geometry::heights::Heights;
use crate::geometry::place::{Area, Corner, Side, Size, Tile};
use crate::geometry::slope::Slope;
use crate::model::features::{Prop, PropSlot, River};
use crate::model::material::{Material, Terrain};

/// A finished landscape. Asking about a tile outside [`size`](Self::size) is a bug, and may panic.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Map {
    pub(crate) seed: u64,
    /// The greatest height that a corner may have.
    pub(crate) top: u8,
    /// How many levels under that the generator was to leave free.
    pub(crate) headroom: u8,
    pub(crate) sea_level: u8,
    pub(crate) altitudes: Altitudes,
    pub(crate) light: Light,
    pub(crate) heights: Heights,
    /// The surface level over each tile, or 0.
    pub(crate) water: Arc<Grid<u8>>,
    pub(crate) rivers: Arc<Grid<River>>,
    /// For each tile, a [`Side::bit`] for each side that a road crosses.
    pub(crate) roads: Arc<Grid<u8>>,
    pub(crate) materials: Arc<Grid<Material>>,
    pub(crate) props: Arc<Grid<PropSlot>>,
    pub(crate) shade: Arc<Grid<i8>>,
    pub(crate) spawns: Vec<Tile>,
    pub(crate) towns: Vec<Tile>,
}

/// The levels between which land counts as low or high. Neither strokes nor `water.rise` move them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Altitudes {
    /// The sea's level before it rose.
    pub shore: u8,
    /// The highest that the generator could have built.
    pub summit: u8,
}

impl Altitudes {
    pub fn span(self) -> u8 {
        self.summit.saturating_sub(self.shore).max(1)
    }
}

/// How a map is shaded, in hundredths.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Light {
    pub strength: u8,
    /// How much brighter the summit is than the shore.
    pub tint: u8,
}

impl Light {
    /// The steps of shade, from darkest to lightest.
    pub const SHADES: RangeInclusive<i8> = -15..=8;
    /// How much brighter each is than the one before.
    pub const STEP: f32 = 0.03;
}

impl Map {
    /// The highest level that the land was given, if its slopes could not climb all that were asked for.
    pub fn cap(&self) -> Option<u8> {
        Some(self.altitudes.summit)
            .filter(|&summit| summit < self.top.saturating_sub(self.headroom))
    }

    /// The size in tiles.
    pub fn size(&self) -> Size {
        self.heights.size()
    }

    /// The height of every corner.
    pub fn heights(&self) -> &Heights {
        &self.heights
    }

    /// The height of the drawn ground, in levels, at a point given in tiles.
    pub fn height_at(&self, x: f32, y: f32) -> f32 {
        self.heights.at(x, y)
    }

    /// The same, or the level of the water over that point.
    pub fn surface_at(&self, x: f32, y: f32) -> f32 {
        self.height_at(x, y).max(self.water.nearest(x as i32, y as i32).into())
    }

    /// The height of a tile's lowest corner.
    pub fn level(&self, tile: Tile) -> u8 {
        self.heights.tile(tile).0
    }

    /// A tile's shape.
    pub fn slope(&self, tile: Tile) -> Slope {
        self.heights.tile(tile).1
    }

    /// The level of the sea's surface, or 0 without a sea.
    pub fn sea_level(&self) -> u8 {
        self.sea_level
    }

    /// The level of the water's surface, if any covers the tile.
    pub fn water(&self, tile: Tile) -> Option<u8> {
        Some(self.water[tile]).filter(|&surface| surface > 0)
    }

    /// The side by which a river leaves the tile, if it has one.
    pub fn river(&self, tile: Tile) -> Option<Side> {
        self.rivers[tile].flow()
    }

    /// 0 without a river, or from 1 for a brook to 3 for the widest.
    pub fn river_width(&self, tile: Tile) -> u8 {
        self.rivers[tile].width()
    }

    /// Whether a road crosses this side of the tile. Over a river or water it is a bridge.
    pub fn road(&self, tile: Tile, side: Side) -> bool {
        self.roads[tile] & side.bit() != 0
    }

    /// How much darker or lighter the sun makes a tile, in steps of 3%.
    pub fn shade(&self, tile: Tile) -> i8 {
        self.shade[tile]
    }

    /// What covers the ground at a corner.
    pub fn material(&self, corner: Corner) -> Material {
        self.materials[corner]
    }

    /// What the tile is to a game.
    pub fn terrain(&self, tile: Tile) -> Terrain {
        self.ground().terrain(&self.materials, tile)
    }

    /// The prop on a tile.
    pub fn prop(&self, tile: Tile) -> Option<Prop> {
        self.props[tile].at(tile.x, tile.y)
    }

    /// Every prop, row by row.
    pub fn props(&self) -> impl Iterator<Item = Prop> {
        self.size().area().tiles().filter_map(|tile| self.prop(tile))
    }

    /// Those of an area on the map, in the same order.
    pub(crate) fn props_in(&self, area: Area) -> impl ParallelIterator<Item = Prop> {
        (area.top..area.bottom).into_par_iter().flat_map_iter(move |y| {
            let row = &self.props.row(y as usize)[area.left as usize..area.right as usize];
            places(row, |slot| slot != PropSlot::EMPTY)
                .filter_map(move |x| row[x].at(area.left + x as i32, y))
        })
    }

    /// The middle tile of each starting plot.
    pub fn spawns(&self) -> &[Tile] {
        &self.spawns
    }

    /// The middle tile of each town.
    pub fn towns(&self) -> &[Tile] {
        &self.towns
    }

    pub(crate) fn ground(&self) -> Ground<'_> {
        let Self { sea_level, altitudes, heights, water, rivers, roads, .. } = self;
        Ground { sea_level: *sea_level, altitudes: *altitudes, heights, water, rivers, roads }
    }
}

/// A map without what lies and stands on it.
#[derive(Clone, Copy)]
pub(crate) struct Ground<'a> {
    pub sea_level: u8,
    pub altitudes: Altitudes,
    pub heights: &'a Heights,
    pub water: &'a Grid<u8>,
    pub rivers: &'a Grid<River>,
    pub roads: &'a Grid<u8>,
}

/// All that can lie over a tile's ground.
#[derive(Clone, Copy)]
pub(crate) struct Overlay {
    water: u8,
    river: River,
    road: u8,
}

/// These take no branch, so that a row of tiles vectorises.
impl Overlay {
    #[inline]
    fn is_wet(self) -> bool {
        (self.water > 0) | self.river.exists()
    }

    /// Whether it has a river or a road.
    #[inline]
    pub fn has_line(self) -> bool {
        self.river.exists() | (self.road > 0)
    }

    #[inline]
    pub fn is_none(self) -> bool {
        !self.is_wet() & (self.road == 0)
    }

    /// What `name` makes of the terrain of a tile whose corners have these `materials`.
    #[inline(always)]
    pub fn terrain<T: Copy>(self, materials: [Material; 4], name: impl Fn(Terrain) -> T) -> T {
        let mut top = name(Terrain::Land(Material::prevailing(materials)));
        let mut lay = |is_there: bool, own: Terrain| top = if is_there { name(own) } else { top };
        lay(self.river.exists(), Terrain::River);
        lay(self.water > 0, Terrain::Water);
        lay(self.road > 0, Terrain::Road);
        lay((self.road > 0) & self.is_wet(), Terrain::Bridge);
        top
    }
}

impl<'a> Ground<'a> {
    #[inline]
    fn over(&self, tile: Tile) -> Overlay {
        Overlay { water: self.water[tile], river: self.rivers[tile], road: self.roads[tile] }
    }

    /// What lies over `count` tiles, from `first` along x.
    #[inline]
    pub fn row_from(&self, first: Tile, count: usize) -> impl Iterator<Item = Overlay> + use<'a> {
        let [x, y] = [first.x as usize, first.y as usize];
        let water = &self.water.row(y)[x..][..count];
        let tiles = water.iter().zip(&self.rivers.row(y)[x..]).zip(&self.roads.row(y)[x..]);
        tiles.map(|((&water, &river), &road)| Overlay { water, river, road })
    }

    /// Whether water or a river is on the tile.
    #[inline]
    pub fn is_wet(&self, tile: Tile) -> bool {
        self.over(tile).is_wet()
    }

    /// Whether the tile has no water, river or road.
    #[inline]
    pub fn is_open(&self, tile: Tile) -> bool {
        self.over(tile).is_none()
    }

    /// What a tile is to a game, given the material of every corner.
    #[inline]
    pub fn terrain(&self, materials: &Grid<Material>, tile: Tile) -> Terrain {
        self.over(tile).terrain(materials.around(tile), |terrain| terrain)
    }
}
