//! A `TileSet` whose custom data has the gameplay properties.

use std::collections::BTreeMap;
use std::io::{self, Write};

use super::values::{property, text};
use crate::basics::property::Property;
use crate::formats::seal;
use crate::formats::tiled::TilesetEntry;
use crate::look::projection::Projection;

/// The first sprite has an alternative of this number, which is solid.
pub(super) const OBSTACLE: u16 = 1;

/// Godot's numbers for the types of values.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Type {
    Any = 0,
    Bool = 1,
    Int = 2,
    Float = 3,
    String = 4,
}

impl Type {
    fn of(value: &Property) -> Self {
        match value {
            Property::Bool(_) => Self::Bool,
            Property::Int(_) => Self::Int,
            Property::Float(_) => Self::Float,
            Property::String(_) => Self::String,
        }
    }

    /// The one that holds both.
    fn or(self, other: Self) -> Self {
        match (self, other) {
            _ if self == other => self,
            (Self::Int, Self::Float) | (Self::Float, Self::Int) => Self::Float,
            _ => Self::Any,
        }
    }
}

/// `entries` are those of the tiles, and the file names each one's image as `images` does.
pub(crate) fn write_tile_set(
    out: &mut dyn Write,
    entries: &[TilesetEntry],
    images: &[String],
    projection: Projection,
) -> io::Result<()> {
    let mut types = BTreeMap::<&str, Type>::new();
    for (name, value) in entries.iter().flat_map(|entry| &entry.tiles).flatten() {
        types
            .entry(name)
            .and_modify(|own| *own = own.or(Type::of(value)))
            .or_insert(Type::of(value));
    }
    seal::write_text(out, seal::GODOT_RESOURCE, |out| {
        writeln!(out, "[gd_resource type=\"TileSet\" format=3]\n")?;
        for (source, image) in images.iter().enumerate() {
            writeln!(
                out,
                "[ext_resource type=\"Texture2D\" path={} id=\"{source}\"]",
                text(image)
            )?;
        }
        for (source, entry) in entries.iter().enumerate() {
            write_source(out, source, entry, &types, projection)?;
        }
        writeln!(out, "\n[resource]\ntile_shape = 1\ntile_layout = 5")?;
        writeln!(
            out,
            "tile_size = Vector2i({}, {})",
            projection.tile_width(),
            projection.tile_height()
        )?;
        writeln!(out, "physics_layer_0/collision_layer = 1")?;
        for (layer, (name, own)) in types.iter().enumerate() {
            writeln!(out, "custom_data_layer_{layer}/name = {}", text(name))?;
            writeln!(out, "custom_data_layer_{layer}/type = {}", *own as u8)?;
        }
        (0..entries.len()).try_for_each(|source| {
            writeln!(out, "sources/{source} = SubResource(\"tiles_{source}\")")
        })
    })
}

fn write_source(
    out: &mut dyn Write,
    source: usize,
    entry: &TilesetEntry,
    types: &BTreeMap<&str, Type>,
    projection: Projection,
) -> io::Result<()> {
    let cell = entry.atlas.cell();
    writeln!(out, "\n[sub_resource type=\"TileSetAtlasSource\" id=\"tiles_{source}\"]")?;
    writeln!(out, "texture = ExtResource(\"{source}\")")?;
    writeln!(out, "texture_region_size = Vector2i({}, {})", cell.width, cell.height)?;
    for (id, properties) in entry.tiles.iter().enumerate() {
        let tile = format!("{}:{}/0", id % entry.atlas.columns(), id / entry.atlas.columns());
        writeln!(out, "{tile} = 0\n{tile}/texture_origin = Vector2i(0, {})", projection.step())?;
        for (layer, (&name, &own)) in types.iter().enumerate() {
            let value = match properties.get(name) {
                Some(&Property::Int(number)) if own == Type::Float => {
                    Property::Float(number.into())
                }
                Some(value) => value.clone(),
                None => continue,
            };
            writeln!(out, "{tile}/custom_data_{layer} = {}", property(&value))?;
        }
    }
    if source == 0 {
        let [x, y] = [projection.tile_width() / 2, projection.tile_height() / 2];
        writeln!(out, "0:0/{OBSTACLE} = {OBSTACLE}")?;
        writeln!(
            out,
            "0:0/{OBSTACLE}/physics_layer_0/polygon_0/points = PackedVector2Array(0, -{y}, {x}, 0, 0, {y}, -{x}, 0)"
        )?;
    }
    Ok(())
}
