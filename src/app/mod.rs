//! The command and its viewer, on the library's public API.

pub mod cli;
pub mod viewer;
