//! Tiles, corners, grids and slopes: types that cannot hold a hole.

pub(crate) mod grid;
pub(crate) mod heights;
pub(crate) mod place;
pub(crate) mod regions;
pub(crate) mod slope;
pub(crate) mod symmetry;
pub(crate) mod turn;
pub(crate) mod way;
