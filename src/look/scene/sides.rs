//! The map's sides: walls of soil, and water cut open.

use super::cell::{Cell, LayerKind};
use super::sprites::{SOIL_DEPTH, Scene};
use crate::geometry::place::{Area, Side, Tile};
use crate::look::art::{Edge, Sprite};

impl Scene<'_> {
    /// The sprites of the sides on the tiles of `area`, row by row.
    pub(crate) fn sides(&self, area: Area) -> Vec<(Tile, Cell)> {
        let whole = self.map.size().area();
        let mut cells = Vec::new();
        for y in area.top..area.bottom {
            let is_whole_row = y == 0 || y == whole.bottom - 1;
            let step = if is_whole_row { 1 } else { (whole.right as usize - 1).max(1) };
            let rim = (0..whole.right).step_by(step).map(|x| Tile::new(x, y));
            for tile in rim.filter(|&tile| area.contains(tile)) {
                self.sides_of(tile, |cell| cells.push((tile, cell)));
            }
        }
        cells
    }

    fn sides_of(&self, tile: Tile, mut visit: impl FnMut(Cell)) {
        let [n, e, s, w] = self.map.heights.grid().around(tile).map(i32::from);
        let on_edge = |side: Side| !self.map.size().area().contains(tile.across(side));
        let front = [
            (Side::SouthWest, w),
            (Side::SouthWest, s),
            (Side::SouthEast, s),
            (Side::SouthEast, e),
        ];
        let back = [
            (Side::NorthWest, w),
            (Side::NorthWest, n),
            (Side::NorthEast, n),
            (Side::NorthEast, e),
        ];
        let surface = self.map.water[tile].into();
        for level in -SOIL_DEPTH..n.max(e).max(s).max(w).max(surface) {
            for (kind, edge, ends) in [
                (LayerKind::Soil, Edge::soil(level), front),
                (LayerKind::WaterBack, Edge::WaterBack, back),
                (LayerKind::WaterFront, Edge::WaterFront, front),
            ] {
                let is_full = |height| match kind {
                    LayerKind::Soil => level < height,
                    _ => (height..surface).contains(&level),
                };
                let full_ends = ends.map(|(side, height)| on_edge(side) && is_full(height));
                let filled = (0..).zip(full_ends).map(|(bit, full)| u8::from(full) << bit).sum();
                if filled > 0 {
                    let sprite = self.tileset.catalog.id(Sprite::Edge { edge, filled });
                    visit(Cell { kind, level, sprite });
                }
            }
        }
    }
}
