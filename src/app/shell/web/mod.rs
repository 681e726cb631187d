//! The viewer in a web page.

mod downloads;
mod frames;
mod queue;
mod storage;

pub use frames::main;
