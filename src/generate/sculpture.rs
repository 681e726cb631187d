//! What the strokes do by themselves: they move ground, and clear tiles of props.

use std::collections::HashMap;
use std::sync::Arc;

use crate::geometry::grid::Grid;
use crate::geometry::heights::Heights;
use crate::geometry::place::{Corner, Tile};
use crate::model::stroke::Stroke;

#[derive(Clone)]
pub(super) struct Sculpture {
    pub heights: Heights,
    top: u8,
    /// `None` until a stroke clears a tile.
    cleared: Option<Arc<Grid<bool>>>,
    /// Where the corners that the last stroke moved were before it. However often it comes back
    /// to one, it acts on that height.
    before_last: HashMap<Corner, u8>,
}

/// What a piece of a stroke did.
#[derive(Default)]
pub(super) struct Marks {
    /// With their heights before.
    pub moved: HashMap<Corner, u8>,
    pub cleared: Vec<Tile>,
}

impl Sculpture {
    pub fn new(heights: Heights, top: u8) -> Self {
        Self { heights, top, cleared: None, before_last: HashMap::new() }
    }

    pub fn replay(&mut self, strokes: &[Stroke]) {
        let Some((last, earlier)) = strokes.split_last() else { return };
        // Only the last can be carried on, so the others need leave no marks.
        for stroke in earlier {
            let pins =
                stroke.pins(self.heights.size(), self.top, |corner| self.heights.grid()[corner]);
            self.heights.pin(&pins, |_, _| ());
            self.clear(stroke);
        }
        self.begin_stroke();
        self.carry_on(last);
    }

    pub fn begin_stroke(&mut self) {
        self.before_last = HashMap::new();
    }

    /// Applies a piece of the last stroke. The pieces give the same ground as the whole at once.
    pub fn carry_on(&mut self, piece: &Stroke) -> Marks {
        let before = |corner| {
            self.before_last.get(&corner).copied().unwrap_or_else(|| self.heights.grid()[corner])
        };
        let pins = piece.pins(self.heights.size(), self.top, before);
        let mut moved = HashMap::new();
        self.heights.pin(&pins, |corner, was| {
            moved.entry(corner).or_insert(was);
            self.before_last.entry(corner).or_insert(was);
        });
        Marks { moved, cleared: self.clear(piece) }
    }

    fn clear(&mut self, stroke: &Stroke) -> Vec<Tile> {
        if stroke.brush.moves_ground() {
            return Vec::new();
        }
        let size = self.heights.size();
        let cleared = Arc::make_mut(self.cleared.get_or_insert_with(|| Grid::zeroed(size).into()));
        let mut tiles: Vec<_> = stroke.corners(size).into_iter().flat_map(Corner::tiles).collect();
        tiles.retain(|&tile| {
            size.area().contains(tile) && !std::mem::replace(&mut cleared[tile], true)
        });
        tiles
    }

    pub fn cleared(&self) -> Option<&Grid<bool>> {
        self.cleared.as_deref()
    }
}
