//! What a game starts from.

pub(super) mod spawns;
