//! Rivers: routed down the drainage, carved into the ground, settled on the finished land, and
//! mended where edits break them.

mod bed;
mod carve;
mod detour;
mod estuary;
mod mends;
mod network;
mod repair;
mod route;
mod settle;
mod width;

pub(crate) use bed::{runs, toll};
pub(crate) use carve::{bed_for, carve};
pub(crate) use estuary::open_estuaries;
pub(crate) use mends::Mends;
pub(crate) use network::{Network, Rank, feeders};
pub(crate) use repair::Site;
pub(crate) use route::route;
pub(crate) use settle::{Manner, settle, settle_stored};
