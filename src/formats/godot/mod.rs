//! Godot 4's text formats: a scene, its tile set and its script.

mod scene;
mod tile_set;
mod values;

use std::io::{self, Write};

pub(crate) use scene::{Parts, write_scene};
pub(crate) use tile_set::write_tile_set;

use super::seal;

/// Every scene names the same script.
pub(crate) const SCRIPT_NAME: &str = "isogen_map.gd";

pub(crate) fn write_script(out: &mut dyn Write) -> io::Result<()> {
    seal::write_text(out, seal::GODOT_SCRIPT, |out| {
        out.write_all(include_bytes!("../../../assets/godot/isogen_map.gd"))
    })
}
