//! What lies and grows on the ground. Each corner and tile depends only on those near it.

mod biomes;
pub(super) mod climate;
mod patches;
mod props;
mod shape;

pub(super) use biomes::Biomes;
pub(super) use props::Growth;
pub(super) use shape::REACH;
