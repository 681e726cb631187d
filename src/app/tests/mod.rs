//! The editor with real files and no window. Each test decides when background jobs finish.

mod files;
mod large_maps;
mod rig;
mod strokes;
mod tools;
