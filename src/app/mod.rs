//! The command and its viewer. It is public only for the binary and the benchmarks.

// Each module imports only from those before it.
mod seed;

mod seams;

mod editor;

mod render;

mod ui;

pub mod shell;

pub mod cli;

#[cfg(test)]
mod tests;
