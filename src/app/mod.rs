//! The command and its viewer. It is public only for the binary and the benchmarks.

pub mod cli;
mod seed;
pub mod shell;
