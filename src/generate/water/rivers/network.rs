//! Rivers, with an order in which each tile comes after the one that it flows to.

use std::cmp::Reverse;
use std::sync::{Arc, OnceLock};

use crate::geometry::grid::Grid;
use crate::geometry::place::{Side, Tile};
use crate::model::features::River;

pub(crate) struct Network {
    pub rivers: Arc<Grid<River>>,
    pub order: Vec<Tile>,
    /// For each row, the x and the place in `order` of its tiles. Only edits need it.
    ranks: OnceLock<Vec<Vec<(u16, u32)>>>,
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
        let by_row = || {
            let mut rows = vec![Vec::new(); self.rivers.size().height];
            (0..)
                .zip(&self.order)
                .for_each(|(rank, tile)| rows[tile.y as usize].push((tile.x as u16, rank)));
            rows
        };
        let row = self.ranks.get_or_init(by_row).get(tile.y as usize)?;
        row.iter().rfind(|&&(x, _)| i32::from(x) == tile.x).map(|&(_, rank)| rank)
    }
}

/// The tiles that flow into `tile`.
pub(crate) fn feeders(rivers: &Grid<River>, tile: Tile) -> impl Iterator<Item = Tile> {
    let feeder = move |side: Side| {
        let next = tile.across(side);
        (rivers.get(next.x, next.y)?.flow()? == side.opposite()).then_some(next)
    };
    Side::ALL.into_iter().filter_map(feeder)
}

/// A river tile's place in an order in which each comes after the one that it flows to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Rank {
    /// Drawn rivers come first, since natural ones flow into them.
    Drawn {
        edit: u32,
        from_source: Reverse<u32>,
    },
    Natural(u32),
}

impl Rank {
    pub const FIRST: Self = Self::Drawn { edit: 0, from_source: Reverse(u32::MAX) };
}
