//! Rivers: routed down the drainage, carved into the ground, and settled again after edits.

mod carve;
mod route;
mod settle;

pub(crate) use carve::carve;
pub(crate) use route::route;
pub(crate) use settle::settle;

use crate::geometry::grid::Grid;
use crate::geometry::place::Tile;
use crate::model::features::River;

/// Where rivers are meant to run.
pub(crate) struct Plan {
    rivers: Grid<River>,
    /// Each river tile, after the one that it flows to.
    order: Vec<Tile>,
}

impl Plan {
    pub fn tiles(&self) -> &[Tile] {
        &self.order
    }
}
