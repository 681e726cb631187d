//! From the editor's world to the picture of it.

mod art;
mod bitmap;
mod camera;
mod limits;
mod overlay;
mod packing;
mod renderer;
mod shown;
mod stage;
mod texels;
mod textures;
mod view;

pub use camera::Camera;
pub use overlay::Overlay;
pub use renderer::{BACKGROUND, Renderer};
pub use shown::Shown;
pub use stage::{Damage, Stage};
pub use view::{View, ViewAction};
