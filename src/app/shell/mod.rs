//! Joins the editor, the picture and the panels in a window.
//!
//! `runner` and `viewer` reach files, jobs and stored work only through the seams, which `desktop` and `web` fill.

#[cfg(not(target_arch = "wasm32"))]
mod desktop;
mod disk;
mod runner;
mod viewer;
#[cfg(target_arch = "wasm32")]
pub mod web;

#[cfg(not(target_arch = "wasm32"))]
pub use desktop::{edit, in_window, screenshot};
#[cfg(test)]
pub(super) use disk::Disk;

// For the benchmarks.
pub use viewer::Viewer;

pub use super::editor::{Action, Change, Launch};
pub use super::render::ViewAction;
