//! From noise or an image to legal heights.

pub(super) mod drainage;
pub(super) mod elevation;
pub(super) mod levels;
pub(super) mod relief;
pub(super) mod simplex;
pub(super) mod survey;
pub(super) mod terrace;
pub(super) mod valleys;
