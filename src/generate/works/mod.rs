//! What is built on the sculpted ground: plots, drawn rivers, fords, footings and roads.
//!
//! Each work keeps all that came before it whole, whatever the land, or says where it cannot.

mod course;
mod footing;
mod ford;
mod grade;
mod journal;
mod plot;
mod river;
pub(super) mod road;
mod site;
mod work;

pub(super) use journal::Journal;
pub(super) use site::{Change, Plan, Value, Worksite};
pub(super) use work::{Orders, Work};
