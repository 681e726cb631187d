//! Seeds that nobody chose.

use std::hash::{BuildHasher, RandomState};

use crate::system::now;

pub fn random_seed() -> u64 {
    // Six digits are easy to read out and to type. In a page, only the time is random.
    RandomState::new().hash_one(now()) % 1_000_000
}
