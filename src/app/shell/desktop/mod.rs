//! The window, the threads and the folders of the desktop.

mod memory;
mod recovery;
mod tasks;
mod threads;
mod window;

pub use tasks::{edit, screenshot};
pub use window::in_window;
