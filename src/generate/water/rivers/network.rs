//! Rivers, with an order in which each tile comes after the one that it flows to.

use std::sync::{Arc, OnceLock};

use rayon::prelude::*;

use crate::geometry::grid::Grid;
use crate::geometry::place::{Side, Tile};
use crate::model::features::River;

pub(crate) struct Network {
    pub rivers: Arc<Grid<River>>,
    pub order: Vec<Tile>,
    /// Each tile with its place in `order`, sorted. Only edits need it.
    ranks: OnceLock<Vec<(Tile, u32)>>,
}

impl Network {
    pub fn new(rivers: Grid<River>, order: Vec<Tile>) -> Self {
        Self { rivers: Arc::new(rivers), order, ranks: OnceLock::new() }
    }

    /// Orders `rivers` from their mouths up. Any that run in a circle are left out of the order.
    pub fn traced(rivers: Grid<River>) -> Self {
        let flow = |tile: Tile| rivers.get(tile.x, tile.y)?.flow();
        let is_mouth =
            |&tile: &Tile| flow(tile).is_some_and(|side| flow(tile.across(side)).is_none());
        let mut order: Vec<_> = rivers.size().area().tiles().filter(is_mouth).collect();
        let mut next = 0;
        while let Some(&tile) = order.get(next) {
            next += 1;
            order.extend(feeders(&rivers, tile));
        }
        Self::new(rivers, order)
    }

    /// A tile's place in the order, if it has a river.
    pub fn rank(&self, tile: Tile) -> Option<u32> {
        self.rivers.get(tile.x, tile.y)?.flow()?;
        let ranks = self.ranks.get_or_init(|| {
            let mut ranks: Vec<_> = self.order.iter().copied().zip(0..).collect();
            ranks.par_sort_unstable();
            ranks
        });
        let found = ranks.binary_search_by_key(&tile, |&(tile, _)| tile).ok()?;
        Some(ranks[found].1)
    }
}

/// The tiles that flow into `tile`.
pub(super) fn feeders(rivers: &Grid<River>, tile: Tile) -> impl Iterator<Item = Tile> {
    let feeder = move |side: Side| {
        let next = tile.across(side);
        (rivers.get(next.x, next.y)?.flow()? == side.opposite()).then_some(next)
    };
    Side::ALL.into_iter().filter_map(feeder)
}
