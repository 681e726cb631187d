//! Small things that everything uses: errors, numbers, colours and randomness.

pub(crate) mod colour;
pub(crate) mod error;
pub(crate) mod math;
pub(crate) mod progress;
pub(crate) mod property;
pub(crate) mod seed;
