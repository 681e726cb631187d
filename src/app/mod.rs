//! The command and its viewer. It is public only for the binary and the benchmarks.

// Each module imports only from those before it.
mod seed;

#[cfg(target_arch = "wasm32")]
mod page;

mod seams;

mod editor;

mod render;

mod ui;

pub mod shell;

#[cfg(not(target_arch = "wasm32"))]
pub mod cli;

#[cfg(test)]
mod tests;
