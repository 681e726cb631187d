//! The panels around the map, and input on the map itself. They read state, and only emit actions.

mod canvas;
mod dialogs;
mod edit_list;
mod guests;
mod icons;
mod input;
mod interface;
mod keys;
mod link;
mod marks;
mod minimap;
mod notices;
mod palette;
mod panel;
mod screen;
mod seeds;
mod status;
mod style;
mod toolbar;
mod tools;

pub use interface::Interface;
pub use link::{Actions, State};
pub use style::set_style;
