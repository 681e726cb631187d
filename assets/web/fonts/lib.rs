//! egui's backend always asks for four fonts. The three that the viewer's own text never needs
//! would be a quarter of the page's download, so there they are all the first.

#[cfg(not(target_arch = "wasm32"))]
pub use fonts::*;
#[cfg(target_arch = "wasm32")]
pub use fonts::{
    UBUNTU_LIGHT, UBUNTU_LIGHT as EMOJI_ICON, UBUNTU_LIGHT as HACK_REGULAR,
    UBUNTU_LIGHT as NOTO_EMOJI_REGULAR,
};
