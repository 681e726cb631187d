//! Writes a document as TMJ or Lua, in the shape of Tiled's own exports. The two differ only in details.

use std::io;
use std::ops::Range;

use super::document::{Document, Layer, TILED_VERSION};
use super::tilesets::TilesetEntry;
use crate::basics::progress::Progress;
use crate::basics::property::Properties;
use crate::formats::table_writer::{Syntax, TableWriter};

pub(crate) fn write_tables(
    out: &mut TableWriter,
    document: &Document,
    progress: Progress,
) -> io::Result<()> {
    let size = document.size();
    let projection = document.projection();

    match out.syntax {
        Syntax::Lua => out.field("version", "1.5").and_then(|()| out.field("luaversion", "5.1"))?,
        Syntax::Json => {
            out.field("type", "map")?;
            out.field("version", "1.8")?;
            out.field("infinite", false)?;
            out.field("compressionlevel", -1)?;
        }
    }
    out.field("tiledversion", TILED_VERSION)?;
    out.field("orientation", "isometric")?;
    out.field("renderorder", "right-down")?;
    out.numbers(&[
        ("width", size.width as i64),
        ("height", size.height as i64),
        ("tilewidth", projection.tile_width().into()),
        ("tileheight", projection.tile_height().into()),
        ("nextlayerid", document.layers.len() as i64 + 1),
        ("nextobjectid", document.object_count() as i64 + 1),
    ])?;
    properties(out, &document.properties)?;
    let tilesets = document.tilesets.iter().zip(document.homes);
    out.tables("tilesets", tilesets, |out, (entry, home)| {
        tileset(out, entry, &document.name_of(&home.image))
    })?;
    out.tables("layers", document.layers.iter().enumerate(), |out, (index, own)| {
        progress("writing layers", index as f32 / document.layers.len() as f32);
        layer(out, document, index, own)
    })
}

fn properties(out: &mut TableWriter, properties: &Properties) -> io::Result<()> {
    match out.syntax {
        Syntax::Lua => out.table("properties", |out| {
            properties.iter().try_for_each(|(name, value)| out.named(name, value))
        }),
        Syntax::Json if properties.is_empty() => Ok(()),
        Syntax::Json => out.tables("properties", properties, |out, (name, value)| {
            out.field("name", name.as_str())?;
            out.field("type", value.type_name())?;
            out.field("value", value.clone())
        }),
    }
}

fn tileset(out: &mut TableWriter, entry: &TilesetEntry, image: &str) -> io::Result<()> {
    let cell = entry.atlas.cell();
    let size = entry.atlas.size();
    out.field("name", entry.name().as_str())?;
    out.field("image", image)?;
    out.numbers(&[
        ("firstgid", entry.first_gid.into()),
        ("tilewidth", cell.width as i64),
        ("tileheight", cell.height as i64),
        ("spacing", 0),
        ("margin", 0),
        ("columns", entry.atlas.columns() as i64),
        ("imagewidth", size.width as i64),
        ("imageheight", size.height as i64),
        ("tilecount", entry.tile_count() as i64),
    ])?;
    if out.syntax == Syntax::Lua {
        out.field("objectalignment", "unspecified")?;
        out.table("tileoffset", |out| out.numbers(&[("x", 0), ("y", 0)]))?;
        out.table("grid", |out| {
            out.field("orientation", "orthogonal")?;
            out.numbers(&[("width", cell.width as i64), ("height", cell.height as i64)])
        })?;
        out.table("wangsets", |_| Ok(()))?;
    }
    properties(out, &entry.properties)?;
    let described = (0..).zip(&entry.tiles).filter(|(_, properties)| !properties.is_empty());
    out.tables("tiles", described, |out, (id, own)| {
        out.field("id", id).and_then(|()| properties(out, own))
    })
}

fn layer(
    out: &mut TableWriter,
    document: &Document,
    index: usize,
    layer: &Layer,
) -> io::Result<()> {
    let size = document.size();
    let lua = out.syntax == Syntax::Lua;
    let tiles = layer.content.object_count() == 0;
    out.field("type", if tiles { "tilelayer" } else { "objectgroup" })?;
    out.field("name", layer.name.as_str())?;
    out.field("visible", true)?;
    out.numbers(&[("id", index as i64 + 1), ("opacity", 1)])?;
    if tiles || !lua {
        out.numbers(&[("x", 0), ("y", 0)])?;
    }
    if layer.offset != [0, 0] || lua {
        out.numbers(&[("offsetx", layer.offset[0].into()), ("offsety", layer.offset[1].into())])?;
    }
    if lua {
        out.numbers(&[("parallaxx", 1), ("parallaxy", 1)])?;
    }
    properties(out, &layer.properties)?;
    if tiles {
        out.numbers(&[("width", size.width as i64), ("height", size.height as i64)])?;
        if lua {
            out.field("encoding", "lua")?;
        }
        return out.grid("data", size, |y, gids| document.row(layer, y, gids));
    }
    out.field("draworder", "index")?;
    let cell = document.prop_cell();
    let first_gid = document.first_prop_gid();
    let first_id = document.objects_before(layer) + 1;
    let objects = |numbers: Range<usize>| {
        ((first_id + numbers.start) as i64..).zip(document.some_objects(&layer.content, numbers))
    };
    out.many_tables("objects", layer.content.object_count(), objects, |out, (id, object)| {
        let gid = i64::from(first_gid) + i64::from(object.sprite);
        let [x, y] = object.position.map(i64::from);
        out.numbers(&[
            ("id", id),
            ("gid", gid),
            ("x", x),
            ("y", y),
            ("width", cell.width as i64),
            ("height", cell.height as i64),
            ("rotation", 0),
        ])?;
        out.word("name", &object.name)?;
        out.word("type", object.class)?;
        out.field("visible", true)?;
        if lua {
            out.field("shape", "rectangle")?;
        }
        properties(out, &object.properties)
    })
}

/// The text of the map's recipe, if this line of a TMJ, Lua or Godot file of isogen's holds it.
pub(crate) fn recipe_in_tables(line: &str) -> Option<String> {
    let starts =
        [r#"{"name":"recipe","type":"string","value":"#, r#"["recipe"] = "#, "metadata/recipe = "];
    let string = starts.into_iter().find_map(|start| line.strip_prefix(start))?;
    // A recipe needs only the escapes that Lua shares with JSON.
    serde_json::Deserializer::from_str(string).into_iter().next()?.ok()
}
