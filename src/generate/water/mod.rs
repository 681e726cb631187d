//! The sea, the lakes and the rivers.

pub(super) mod flood;
pub(super) mod lakes;
pub(super) mod refill;
pub(super) mod rivers;
