//! From noise or an image to legal heights.

pub(super) mod basins;
pub(super) mod drainage;
pub(super) mod elevation;
mod fit;
pub(super) mod levels;
pub(super) mod relief;
mod shore;
pub(super) mod simplex;
pub(super) mod survey;
pub(super) mod terrace;
pub(super) mod valleys;
