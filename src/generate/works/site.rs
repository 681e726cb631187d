//! The ground as a work sees it. Every change is logged, so that it can be taken back or made again.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::generate::claims::Claims;
use crate::generate::water::refill::{refill, surface};
use crate::generate::water::rivers::Rank;
use crate::geometry::grid::Grid;
use crate::geometry::heights::Heights;
use crate::geometry::place::{Area, Corner, Tile};
use crate::model::features::River;

/// What the works know that no map shows.
#[derive(Clone)]
pub(crate) struct Plan {
    pub claims: Arc<Grid<Claims>>,
    /// The tiles of the drawn rivers.
    pub drawn: FxHashMap<Tile, Rank>,
    pub sea_level: u8,
    pub top: u8,
    /// Whether a pit would fill.
    pub has_water: bool,
    /// Whether the heights were stored with their works in them.
    pub is_finished: bool,
}

pub(crate) struct Worksite<'a> {
    pub heights: &'a mut Heights,
    pub water: &'a mut Arc<Grid<u8>>,
    pub rivers: &'a mut Arc<Grid<River>>,
    pub roads: &'a mut Arc<Grid<u8>>,
    pub plan: &'a mut Plan,
    pub log: Vec<Change>,
    /// The tiles that the outcome depends on, besides those that changed.
    pub seen: Area,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Value {
    /// Of the tile's N corner.
    Height(u8),
    Water(u8),
    River(River),
    Road(u8),
    Claims(Claims),
    Drawn(Option<Rank>),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Change {
    pub tile: Tile,
    pub before: Value,
    pub after: Value,
}

impl Change {
    /// The tiles that may look or behave otherwise for it.
    pub fn area(&self) -> Area {
        match self.after {
            Value::Height(_) => Area::around(self.tile.corner()),
            // The sprites of rivers and bridges depend on the tiles beside them.
            _ => self.tile.area().grown(1),
        }
    }
}

impl Worksite<'_> {
    pub fn area(&self) -> Area {
        self.heights.size().area()
    }

    pub fn see(&mut self, area: Area) {
        self.seen = self.seen.union(area);
    }

    /// The level of the water over a corner, or its own height.
    pub fn surface(&self, corner: Corner) -> u8 {
        surface(self.heights, self.water, corner)
    }

    /// Those of a tile outside the map are empty.
    pub fn claims(&self, tile: Tile) -> Claims {
        self.plan.claims.get(tile.x, tile.y).unwrap_or(Claims::empty())
    }

    pub fn river(&self, tile: Tile) -> River {
        self.rivers.get(tile.x, tile.y).unwrap_or_default()
    }

    pub fn is_dry(&self, tile: Tile) -> bool {
        self.water.get(tile.x, tile.y) == Some(0)
    }

    /// Puts these values on their tiles without logging them.
    pub fn replay(&mut self, values: impl Iterator<Item = (Tile, Value)>) {
        let mut others = Vec::new();
        // Nearly all are heights, which are many times quicker together.
        self.heights.replay(values.filter_map(|(tile, value)| {
            let Value::Height(height) = value else {
                others.push((tile, value));
                return None;
            };
            Some((tile.corner(), height))
        }));
        others.into_iter().for_each(|(tile, value)| _ = self.swap(tile, value));
    }

    /// Returns what was there.
    fn swap(&mut self, tile: Tile, value: Value) -> Value {
        fn swap<T: Clone>(grid: &mut Arc<Grid<T>>, tile: Tile, value: T) -> T {
            std::mem::replace(&mut Arc::make_mut(grid)[tile], value)
        }
        match value {
            Value::Height(_) => unreachable!("heights are pinned or replayed"),
            Value::Water(level) => Value::Water(swap(self.water, tile, level)),
            Value::River(river) => Value::River(swap(self.rivers, tile, river)),
            Value::Road(links) => Value::Road(swap(self.roads, tile, links)),
            Value::Claims(claims) => Value::Claims(swap(&mut self.plan.claims, tile, claims)),
            Value::Drawn(Some(rank)) => Value::Drawn(self.plan.drawn.insert(tile, rank)),
            Value::Drawn(None) => Value::Drawn(self.plan.drawn.remove(&tile)),
        }
    }

    /// Sets a tile and its images. Heights are set by [`pin`](Self::pin), and a road adds to any that is there.
    pub fn set(&mut self, tile: Tile, value: Value) {
        for &motion in self.heights.symmetry().motions() {
            let tile = motion.cell(self.heights.size(), tile);
            let after = match value {
                Value::River(river) => Value::River(river.moved(motion)),
                Value::Road(links) => Value::Road(self.roads[tile] | motion.sides(links)),
                other => other,
            };
            let before = self.swap(tile, after);
            self.log.extend((before != after).then_some(Change { tile, before, after }));
        }
    }

    pub fn claim(&mut self, tile: Tile, claims: Claims) {
        if self.area().contains(tile) {
            self.set(tile, Value::Claims(self.claims(tile) | claims));
        }
    }

    /// See [`Heights::pin`]. Returns the corners that moved.
    pub fn pin(&mut self, pins: &[(Corner, u8)]) -> Vec<Corner> {
        let mut moves = Vec::new();
        self.heights.pin(pins, |corner, was| moves.push((corner, was)));
        // A corner may have moved twice, and its first move tells where it was.
        moves.sort_by_key(|&(corner, _)| corner);
        moves.dedup_by_key(|&mut (corner, _)| corner);
        moves.retain(|&(corner, was)| self.heights.grid()[corner] != was);
        for &(corner, was) in &moves {
            let after = Value::Height(self.heights.grid()[corner]);
            self.log.push(Change { tile: corner.tile(), before: Value::Height(was), after });
        }
        moves.into_iter().map(|(corner, _)| corner).collect()
    }

    /// The same, but nothing moves if held ground would.
    pub fn pin_unless_held(&mut self, pins: &[(Corner, u8)]) -> Vec<Corner> {
        let before = self.log.len();
        let moved = self.pin(pins);
        if moved.iter().any(|&corner| self.touches(corner, Claims::HELD)) {
            self.undo_to(before);
            return Vec::new();
        }
        moved
    }

    /// Whether a tile that shares `corner` has any of `claims`.
    pub fn touches(&self, corner: Corner, claims: Claims) -> bool {
        corner.tiles().into_iter().any(|tile| self.claims(tile).intersects(claims))
    }

    /// Takes back all but the first `kept` changes.
    pub fn undo_to(&mut self, kept: usize) {
        let undone = self.log.split_off(kept);
        self.see(Area::holding(undone.iter().map(|change| change.tile)));
        self.replay(undone.iter().rev().map(|change| (change.tile, change.before)));
    }

    /// Lets the water follow the ground that has moved since the log had `since` changes. Returns
    /// the tiles whose water changed.
    pub fn refill(&mut self, since: usize) -> Vec<Tile> {
        if !self.plan.has_water {
            return Vec::new();
        }
        let mut moved = FxHashMap::default();
        for change in &self.log[since..] {
            if let Value::Height(was) = change.before {
                moved.entry(change.tile.corner()).or_insert(was);
            }
        }
        let (changes, seen) = refill(self.heights, self.water, self.plan.sea_level, &moved);
        self.see(seen);
        changes.iter().for_each(|&(tile, level)| self.set(tile, Value::Water(level)));
        changes.into_iter().map(|(tile, _)| tile).collect()
    }
}
