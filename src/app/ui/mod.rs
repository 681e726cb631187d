//! The panels around the map, and input on the map itself. They read state, and only emit actions.

mod canvas;
#[cfg_attr(target_arch = "wasm32", path = "dialogs_in_page.rs")]
mod dialogs;
mod edit_list;
mod export_options;
mod guests;
mod icons;
mod input;
mod interface;
mod keys;
mod marks;
mod minimap;
mod notices;
mod overview;
mod palette;
mod panel;
mod pinch;
mod screen;
mod seeds;
mod sketch;
mod state;
mod status;
mod style;
mod toolbar;
mod tools;

pub use interface::Interface;
pub use state::{Actions, State};
pub use style::set_style;
