//! How a map looks, and what its terrains mean to a game.

mod art;
mod detect;
pub(crate) mod file;
mod layout;
mod load;
pub(crate) mod name;
mod sheet;
mod sprites;
mod whole;
mod words;

pub(crate) use art::{GroundArt, PropArt, PropSprite, RoadArt};
pub(crate) use detect::Hints;
pub(crate) use detect::detect;
pub(crate) use file::{Pattern, Shape, WaterColours};
pub(crate) use sheet::Sheet;
pub use whole::Theme;
