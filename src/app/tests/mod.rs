//! The editor with real files and no window. Each test decides when background jobs finish.

mod files;
mod rig;
mod strokes;
mod tools;
