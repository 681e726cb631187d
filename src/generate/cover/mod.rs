//! What lies and grows on the ground.

pub(super) mod biomes;
pub(super) mod blend;
pub(super) mod climate;
pub(super) mod props;
