//! What a recipe gives: ground, water, rivers, materials, props and spawns.

use std::sync::Arc;

use crate::geometry::grid::Grid;
use crate::geometry::heights::Heights;
use crate::geometry::place::{Area, Corner, Side, Size, Tile};
use crate::geometry::slope::Slope;
use crate::model::features::{Prop, PropSlot, River};
use crate::model::material::{Material, Terrain};
use crate::model::stroke::{Brush, Stroke};

/// A finished landscape. Asking about a tile outside [`size`](Self::size) is a bug, and may panic.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Map {
    pub(crate) seed: u64,
    /// The greatest height that a corner may have.
    pub(crate) top: u8,
    pub(crate) sea_level: u8,
    pub(crate) heights: Heights,
    /// The surface level over each tile, or 0.
    pub(crate) water: Arc<Grid<u8>>,
    pub(crate) rivers: Arc<Grid<River>>,
    pub(crate) materials: Grid<Material>,
    pub(crate) props: Grid<PropSlot>,
    pub(crate) spawns: Vec<Tile>,
}

impl Map {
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

    /// What covers the ground at a corner.
    pub fn material(&self, corner: Corner) -> Material {
        self.materials[corner]
    }

    /// What the tile is to a game.
    pub fn terrain(&self, tile: Tile) -> Terrain {
        match (self.water(tile), self.river(tile)) {
            (Some(_), _) => Terrain::Water,
            (_, Some(_)) => Terrain::River,
            _ => Terrain::of(self.materials.around(tile)),
        }
    }

    /// The prop on a tile.
    pub fn prop(&self, tile: Tile) -> Option<Prop> {
        self.props[tile].at(tile.x, tile.y)
    }

    /// Every prop, row by row.
    pub fn props(&self) -> impl Iterator<Item = Prop> {
        self.size().area().tiles().filter_map(|tile| self.prop(tile))
    }

    /// The middle tile of each starting plot.
    pub fn spawns(&self) -> &[Tile] {
        &self.spawns
    }

    /// Shows part of a stroke at once, and returns the area that changed. `before` is the ground
    /// when the stroke began.
    ///
    /// The ground is exact. Lakes, rivers and biomes are right only once the stroke has gone
    /// through [`World::edit`](crate::World::edit).
    pub fn preview(&mut self, stroke: &Stroke, before: &Heights) -> Area {
        let mut moved = Vec::new();
        if stroke.brush == Brush::ClearProps {
            moved = self.clear_props(stroke);
        } else {
            self.heights.pin(&stroke.pins(before, self.top), |corner, _| moved.push(corner));
            let whole = self.size().area();
            for tile in
                moved.iter().flat_map(|corner| corner.tiles()).filter(|&tile| whole.contains(tile))
            {
                let surface = self.water[tile].max(self.sea_level);
                Arc::make_mut(&mut self.water)[tile] =
                    if self.heights.tile(tile).0 < surface { surface } else { 0 };
                Arc::make_mut(&mut self.rivers)[tile] = River::NONE;
                if self.water[tile] > 0 {
                    self.props[tile] = PropSlot::EMPTY;
                }
            }
        }
        moved
            .into_iter()
            .map(Area::around)
            .fold(Area::default(), Area::union)
            .within(self.size().area())
    }

    /// Empties the tiles around the stroke's corners, and returns those corners.
    pub(crate) fn clear_props(&mut self, stroke: &Stroke) -> Vec<Corner> {
        let (corners, whole) = (stroke.corners(self.size()), self.size().area());
        for tile in
            corners.iter().flat_map(|corner| corner.tiles()).filter(|&tile| whole.contains(tile))
        {
            self.props[tile] = PropSlot::EMPTY;
        }
        corners
    }

    /// The tiles that differ in any way from those of `other`, a map of the same size, in order.
    pub(crate) fn differences(&self, other: &Self) -> Vec<Tile> {
        let corners = self
            .heights
            .grid()
            .differences(other.heights.grid())
            .chain(self.materials.differences(&other.materials));
        let mut tiles: Vec<_> = corners.flat_map(|at| Corner(at.x, at.y).tiles()).collect();
        tiles.extend(
            self.water.differences(&other.water).chain(self.props.differences(&other.props)),
        );
        // A river's sprite, and that of the water at its mouth, depend on the tiles beside it.
        tiles.extend(
            self.rivers.differences(&other.rivers).flat_map(|tile| tile.area().grown(1).tiles()),
        );
        tiles.retain(|&tile| self.size().area().contains(tile));
        tiles.sort_unstable();
        tiles.dedup();
        tiles
    }
}
