//! The tests that use isogen from outside: as a library, a command and a window.
//!
//! They are one crate, since each further one would cost another link. Those that need Tiled, a
//! display or a browser are ignored, and fail if their tool is missing.
#![expect(clippy::unwrap_used, reason = "a test fails by panicking")]

mod bad_input;
mod batches;
mod command;
mod designing;
mod desktop;
mod detours;
mod docs;
mod drawing;
mod edits;
mod elevation;
mod engines;
mod footings;
mod godot;
mod heightmaps;
mod interruptions;
mod layout;
mod legality;
mod light;
mod links;
mod overwriting;
mod playing;
mod presets;
mod reexport;
mod reopening;
mod rules;
mod saving;
mod sharing;
mod sprite_sets;
mod stability;
mod support;
mod symmetry;
mod terrain;
mod themes;
mod tiled_maps;
mod tools;
mod viewer;
mod vocabulary;
mod waters;
