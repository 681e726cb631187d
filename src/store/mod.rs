//! Where bytes are kept, and the one rule for replacing them.

pub(crate) mod ledger;
pub(crate) mod rule;
pub(crate) mod scratch;
pub(crate) mod staging;
mod swap;
pub(crate) mod users;
