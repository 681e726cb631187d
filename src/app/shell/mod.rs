//! Joins the editor, the picture and the panels in a window.
//!
//! `runner` and `viewer` reach the system only through the seams. The rest is the desktop's.

mod disk;
mod recovery;
mod runner;
mod tasks;
mod threads;
mod viewer;
mod window;

#[cfg(test)]
pub(super) use disk::Disk;
pub use tasks::{edit, screenshot};
// For the benchmarks.
pub use viewer::Viewer;
pub use window::in_window;

pub use super::editor::{Action, Change, Launch};
pub use super::render::ViewAction;
