//! From noise or an image to legal heights.

pub(super) mod basins;
pub(super) mod drainage;
pub(super) mod elevation;
pub(super) mod erosion;
mod fit;
pub(super) mod hollows;
pub(super) mod levels;
mod nodes;
pub(super) mod relief;
mod shore;
pub(super) mod simplex;
pub(super) mod survey;
pub(super) mod terrace;
pub(super) mod valleys;
