//! Keeps track of the repairs to a map's rivers, so that an edit redoes only those near it.
//!
//! Repairs that looked at no common ground cannot have swayed each other. Redoing some of them
//! therefore gives the same rivers as redoing all.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::repair::{Site, Traces, repair};
use crate::geometry::grid::Grid;
use crate::geometry::heights::Heights;
use crate::geometry::place::{Area, Corner, Tile};
use crate::model::features::River;

/// The side of the squares by which ground is told apart, in tiles.
const SQUARE: i32 = 8;
/// How far a repair looks past the tiles that it searches or changes.
const SIGHT: i32 = 3;

/// A square of the map, counted in squares.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Square(i32, i32);

impl Square {
    fn of(tile: Tile) -> Self {
        Self(tile.x.div_euclid(SQUARE), tile.y.div_euclid(SQUARE))
    }

    fn covering(area: Area) -> impl Iterator<Item = Self> {
        let first = Self::of(Tile::new(area.left, area.top));
        let last = Self::of(Tile::new(area.right - 1, area.bottom - 1));
        (first.1..=last.1).flat_map(move |y| (first.0..=last.0).map(move |x| Self(x, y)))
    }

    /// Itself, and the squares that hold its images.
    fn images(self, heights: &Heights) -> impl Iterator<Item = Self> {
        let Area { left, top, right, bottom } = self.area();
        let ends = heights
            .images(Tile::new(left, top))
            .zip(heights.images(Tile::new(right - 1, bottom - 1)));
        ends.flat_map(|(first, last)| Self::covering(Area::holding([first, last])))
    }

    fn area(self) -> Area {
        let [left, top] = [self.0, self.1].map(|at| at * SQUARE);
        Area { left, top, right: left + SQUARE, bottom: top + SQUARE }
    }
}

/// What the repairs changed in one square.
#[derive(Clone, Default)]
struct Changes {
    rewritten: Vec<Tile>,
    lowered: Vec<Corner>,
}

/// Every square that a repair has looked at. Those that touch are redone together.
#[derive(Clone, Default)]
pub(crate) struct Mends(FxHashMap<Square, Changes>);

impl Mends {
    /// Brings `heights` and `rivers` up to date after the site changed in `areas`, where the
    /// sculpted ground has `moved` and rivers were `replanned`.
    /// Returns the tiles on which either may have changed.
    pub fn update(
        &mut self,
        site: Site,
        heights: &mut Heights,
        rivers: &mut Arc<Grid<River>>,
        areas: &[Area],
        moved: Vec<Corner>,
        replanned: Vec<Tile>,
    ) -> Vec<Tile> {
        let whole = rivers.size().area();
        let mut zone: FxHashSet<_> = areas
            .iter()
            .flat_map(|area| Square::covering(area.grown(SIGHT).within(whole)))
            .collect();
        let mut undone = Changes { rewritten: replanned, lowered: moved };
        let mut changed = Vec::new();
        loop {
            self.take_overlapping(&mut zone, &mut undone, site.sculpted);
            changed.extend(undone.tiles());
            std::mem::take(&mut undone).undo(site, heights, rivers);

            let tiles = zone.iter().flat_map(|square| square.area().within(whole).tiles());
            let suspects: Vec<_> = tiles.filter(|&tile| site.planned[tile].exists()).collect();
            if suspects.is_empty() {
                return changed;
            }
            let Traces { rewritten, lowered, searched } =
                repair(site, heights, Arc::make_mut(rivers), &suspects);
            let done = Changes { rewritten, lowered };
            let seen = searched
                .into_iter()
                .flat_map(|tile| site.sculpted.images(tile))
                .chain(done.tiles());
            let seen: FxHashSet<_> =
                seen.flat_map(|tile| Square::covering(tile.area().grown(SIGHT))).collect();
            if seen.iter().any(|square| self.0.contains_key(square)) {
                zone.extend(seen);
                undone = done;
                continue;
            }
            changed.extend(done.tiles());
            self.record(seen, done);
            return changed;
        }
    }

    /// Forgets the repairs in `zone` and those that touch them, and widens `zone` by their squares.
    fn take_overlapping(
        &mut self,
        zone: &mut FxHashSet<Square>,
        taken: &mut Changes,
        heights: &Heights,
    ) {
        let mut frontier: Vec<_> = zone.iter().flat_map(|square| square.images(heights)).collect();
        while let Some(square) = frontier.pop() {
            if let Some(changes) = self.0.remove(&square) {
                taken.rewritten.extend(changes.rewritten);
                taken.lowered.extend(changes.lowered);
                zone.insert(square);
                frontier
                    .extend(Square::covering(square.area().grown(1)).chain(square.images(heights)));
            }
        }
    }

    fn record(&mut self, seen: FxHashSet<Square>, done: Changes) {
        self.0.extend(seen.into_iter().map(|square| (square, Changes::default())));
        for tile in done.rewritten {
            self.0.entry(Square::of(tile)).or_default().rewritten.push(tile);
        }
        for corner in done.lowered {
            self.0.entry(Square::of(corner.tile())).or_default().lowered.push(corner);
        }
    }
}

impl Changes {
    fn tiles(&self) -> impl Iterator<Item = Tile> {
        // A river's sprite, and that of the water at its mouth, depend on the tiles beside it.
        let rewritten = self.rewritten.iter().flat_map(|tile| tile.area().grown(1).tiles());
        rewritten.chain(self.lowered.iter().flat_map(|corner| corner.tiles()))
    }

    fn undo(self, site: Site, heights: &mut Heights, rivers: &mut Arc<Grid<River>>) {
        heights.restore(site.sculpted, self.lowered);
        for tile in self.rewritten {
            Arc::make_mut(rivers)[tile] = site.planned[tile];
        }
    }
}
