//! Rivers: routed down the drainage, carved into the ground, and settled again after edits.

mod carve;
mod route;
mod settle;

pub(super) use carve::carve;
pub(super) use route::route;
pub(super) use settle::settle;

use crate::features::River;
use crate::grid::Grid;
use crate::place::Tile;

/// Where rivers are meant to run.
pub(super) struct Plan {
    rivers: Grid<River>,
    /// Each river tile, after the one that it flows to.
    order: Vec<Tile>,
}

impl Plan {
    pub fn tiles(&self) -> &[Tile] {
        &self.order
    }
}
