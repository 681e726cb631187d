//! Seeds that nobody chose.

use std::hash::{BuildHasher, RandomState};

pub fn random_seed() -> u64 {
    // Six digits are easy to read out and to type.
    RandomState::new().hash_one(0) % 1_000_000
}
