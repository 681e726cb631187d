//! What was asked for, and what came out.

pub(crate) mod brush;
pub(crate) mod features;
pub(crate) mod footing;
pub(crate) mod map;
pub(crate) mod material;
pub(crate) mod problem;
pub(crate) mod recipe;
pub mod settings;
pub(crate) mod stats;
pub(crate) mod stroke;
pub(crate) mod vocabulary;
