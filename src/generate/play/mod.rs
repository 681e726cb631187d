//! What a game starts from: spawns, towns, the ways between them, and resources.

mod census;
mod chart;
mod clearings;
mod country;
mod deposits;
mod distances;
mod homeland;
mod network;
mod passes;
mod plots;
mod spread;
mod starts;
mod towns;

pub use census::{Census, Prospects};
pub use country::Path;
pub(crate) use country::{Country, Mark, NEARBY};
pub(super) use deposits::Deposits;
pub(super) use homeland::Homeland;
pub(super) use passes::next_pass;
pub(super) use plots::at_home;
pub(super) use towns::house;
