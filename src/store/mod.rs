//! Where bytes are kept, and the one rule for replacing them.

pub(crate) mod ledger;
pub(crate) mod rule;
#[cfg_attr(target_arch = "wasm32", path = "scratch_in_memory.rs")]
pub(crate) mod scratch;
pub(crate) mod staging;
mod swap;
pub(crate) mod users;
