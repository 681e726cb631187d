//! From a recipe to a map. Nothing here reads or writes a file.
//!
//! | Stage | In | Gives |
//! |---|---|---|
//! | Relief | [`land`] | A field, from noise or an image |
//! | Draft | [`draft`] | That field with its coasts, gullies and valleys, and where its water flows |
//! | Land | [`ground`] | Legal heights, with the sea, lakes and rivers carved in |
//! | Sites | [`play`] | Places for spawns and towns, with flats for them |
//! | Strokes | [`strokes`] | The user's edits to those |
//! | Works | [`works`] | Plots, drawn rivers and roads |
//! | Water | [`water`] | Lakes and rivers that suit the edited ground |
//! | Cover | [`cover`] | Materials and props |
//! | Light | [`light`] | Shade |
//! | Wake | [`wake`] | Passes, houses and deposits |
//!
//! [`foundation`] runs the stages before the sites, and [`landscape`] the rest. Those only follow
//! the ground, so [`edit`] can redo them around one stroke.

mod claims;
mod cover;
mod draft;
mod edit;
mod foundation;
mod ground;
mod groundwork;
mod land;
mod landscape;
mod light;
mod origin;
mod play;
mod strokes;
mod turning;
mod wake;
mod water;
mod works;

pub(crate) use edit::Dab;
pub(crate) use foundation::Keep;
pub(crate) use land::elevation::Elevation;
pub(crate) use landscape::{Inputs, Landscape, Passes};
pub(crate) use origin::Origin;
pub use play::{Census, Path, Prospects};
pub(crate) use play::{Country, Mark};
