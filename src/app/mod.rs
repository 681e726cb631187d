//! The command and its viewer. It is public only for the binary and the benchmarks.

pub mod cli;
pub mod viewer;
