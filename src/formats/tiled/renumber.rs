//! Fits a user's layers to a map whose tilesets have other gids, or whose size has changed.

use super::cells::{self, GID};
use super::xml::Element;
use crate::formats::csv::write_csv;
use crate::geometry::place::Size;

pub(super) struct Renumbering {
    /// The old and the new first gid of each tileset, in order of the old.
    pub first_gids: Vec<[u32; 2]>,
    pub size: Size,
}

impl Renumbering {
    /// Keeps the flip flags.
    fn gid(&self, gid: u32) -> u32 {
        match self.first_gids.iter().rfind(|[old, _]| *old <= gid & GID) {
            Some([old, new]) => gid & !GID | ((gid & GID) - old + new) & GID,
            None => gid,
        }
    }

    /// A layer that needs no change stays as it is, even if it cannot be read.
    pub fn apply(&self, layer: &mut Element) -> Result<(), String> {
        for object in layer.children.iter_mut().filter(|child| child.name == "object") {
            if let Some(gid) = object.number("gid") {
                object.set("gid", self.gid(gid));
            }
        }
        let size = self.size;
        let old_size = [layer.number("width"), layer.number("height")];
        let resized = old_size != [Some(size.width), Some(size.height)];
        let renumbered = self.first_gids.iter().any(|[old, new]| old != new);
        if layer.name != "layer" || !(resized || renumbered) {
            return Ok(());
        }
        let width = old_size[0].unwrap_or(1).max(1);
        let mut gids = vec![0; size.count()];
        cells::read(layer, |cell, gid| {
            if cell % width < size.width && cell / width < size.height {
                gids[cell / width * size.width + cell % width] = self.gid(gid);
            }
        })?;
        let row = |y: usize| &gids[y * size.width..][..size.width];
        let mut text = Vec::new();
        let mut data = Element::new("data");
        let written = if layer.named("data").any(|data| data.get("compression").is_some()) {
            data = data.with("encoding", "base64").with("compression", "zlib");
            cells::write_zlib(&mut text, size, |y| {
                row(y).iter().copied().enumerate().filter(|cell| cell.1 > 0)
            })
        } else {
            data = data.with("encoding", "csv");
            write_csv(&mut text, size, b",\n", |y, gids| gids.copy_from_slice(row(y)))
        };
        written.map_err(|error| error.to_string())?;
        layer.children.retain(|child| child.name != "data");
        layer.children.push(Element { text: String::from_utf8_lossy(&text).into(), ..data });
        layer.set("width", size.width);
        layer.set("height", size.height);
        Ok(())
    }
}
