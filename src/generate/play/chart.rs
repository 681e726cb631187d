//! The land in coarse cells, for choices that look over all of it.

use crate::geometry::grid::Grid;
use crate::geometry::place::{Size, Tile};
use crate::model::map::Ground;

/// A map of up to this many tiles has cells of the first side, and a larger one of the second. A
/// bridge can span any water that lies between the middles of two.
const SMALL: usize = 256 * 256;
const SIDES: [usize; 2] = [3, 8];

pub(crate) struct Chart {
    /// Of a cell, in tiles.
    pub side: i32,
    map: Size,
    /// The level of each cell's middle tile, if that is dry.
    pub levels: Grid<Option<u8>>,
}

impl Chart {
    pub fn new(ground: Ground) -> Self {
        let map = ground.heights.size();
        let side = SIDES[usize::from(map.count() > SMALL)];
        let level = |x: usize, y: usize| {
            let tile = middle(map, side as i32, Tile::new(x as i32, y as i32));
            (ground.water[tile] == 0).then(|| ground.heights.tile(tile).0)
        };
        Self {
            side: side as i32,
            map,
            levels: Grid::from_fn(
                Size::new(map.width.div_ceil(side), map.height.div_ceil(side)),
                level,
            ),
        }
    }

    pub fn middle(&self, cell: Tile) -> Tile {
        middle(self.map, self.side, cell)
    }

    pub fn cell(&self, tile: Tile) -> Tile {
        Tile::new(tile.x / self.side, tile.y / self.side)
    }

    pub fn level(&self, cell: Tile) -> Option<u8> {
        self.levels.get(cell.x, cell.y).flatten()
    }
}

fn middle(map: Size, side: i32, cell: Tile) -> Tile {
    let along = |cell: i32, tiles: usize| (cell * side + side / 2).min(tiles as i32 - 1);
    Tile::new(along(cell.x, map.width), along(cell.y, map.height))
}
