//! Roads, which lie on flats and straight ramps and cross water on straight bridges.
//!
//! A road moves no corner of water, a river, a plot or an earlier road, so it spoils none of them.

mod lay;
mod leg;
mod search;
mod streets;
mod survey;

pub(crate) use lay::{build, link, route};
pub(crate) use streets::lay_streets;
pub(crate) use survey::Survey;
