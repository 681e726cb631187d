//! From a map to pixels: the theme, its sprites, the scene and the picture.

pub(crate) mod art;
pub(crate) mod kit;
pub(crate) mod picture;
pub(crate) mod projection;
pub(crate) mod scene;
pub(crate) mod theme;
