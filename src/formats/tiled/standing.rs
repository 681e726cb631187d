//! How many of the things on the user's layers stand on ground that moves.

use super::cells;
use super::document::Document;
use super::stored::StoredMap;
use crate::geometry::heights::Heights;
use crate::geometry::place::Tile;

#[derive(Default)]
pub(super) struct Standing {
    pub tiles: usize,
    pub objects: usize,
}

impl Standing {
    pub fn survey(new: &Document, old: &StoredMap) -> Self {
        let mut standing = Self::default();
        let Some(before) = old.heights() else { return standing };
        let projection = new.projection();
        let corners = |heights: &Heights, tile: Tile| {
            heights.size().area().contains(tile).then(|| heights.grid().around(tile))
        };
        let moved = |tile: Tile| {
            let x = tile.x.saturating_add(new.area.left);
            let y = tile.y.saturating_add(new.area.top);
            usize::from(
                corners(before, tile) != corners(new.world.map().heights(), Tile::new(x, y)),
            )
        };
        for layer in old.users_layers() {
            if layer.name == "layer" {
                let width = old.size.width;
                // A layer that cannot be read is still copied as it is.
                let _ = cells::read(layer, |cell, _| {
                    standing.tiles +=
                        moved(Tile::new((cell % width) as i32, (cell / width) as i32));
                });
            }
            let [left, down] = ["offsetx", "offsety"].map(|axis| layer.number(axis).unwrap_or(0.0));
            for object in layer.named("object") {
                // Objects are placed by eye, so the ground under one is what is drawn behind it.
                let in_tiles =
                    |axis| object.number(axis).unwrap_or(0.0) / projection.tile_height() as f32;
                let [x, y] = ["x", "y"].map(in_tiles);
                let (pixel_x, pixel_y) = projection.project(x, y, 0.0);
                let (x, y) =
                    projection.pick(before, pixel_x + left, pixel_y + down).unwrap_or((x, y));
                standing.objects += moved(Tile::new(x.floor() as i32, y.floor() as i32));
            }
        }
        standing
    }
}
