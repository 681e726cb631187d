//! A map as sprites in stacked layers. The viewer, the picture and every export draw from this.

mod cell;
mod layers;
mod sides;
mod sprites;

pub use cell::{Cell, LayerKind};
pub use layers::Layer;
pub(crate) use sprites::SOIL_DEPTH;
pub use sprites::{Figure, Scene};
