//! What was asked for, and what came out.

pub(crate) mod features;
pub(crate) mod map;
pub(crate) mod material;
pub(crate) mod recipe;
pub mod settings;
pub(crate) mod stats;
pub(crate) mod stroke;
pub(crate) mod vocabulary;
