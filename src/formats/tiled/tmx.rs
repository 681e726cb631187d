//! Writes a document as TMX.

use std::collections::HashSet;
use std::io::{self, Write};

use super::cells;
use super::document::{Content, Document, Layer, TILED_VERSION};
use super::tilesets::TilesetEntry;
use super::xml::{DECLARATION, Element};
use crate::basics::progress::Progress;
use crate::bytes::pieces::in_order;
use crate::formats::csv::write_csv;

/// Up to this many tiles, layers are CSV unless asked otherwise.
const LARGEST_CSV: usize = 256 * 256;

/// How many objects are written as one job.
const OBJECTS_AT_ONCE: usize = 4096;
/// The name of the empty layer that a new map has on top.
const USERS_LAYER: &str = "My objects";

/// How a TMX stores its tile layers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Encoding {
    /// Compressed, for large maps.
    Zlib,
    /// Plain numbers, which everything reads.
    Csv,
}

/// A document as a tree, to which a merge may add. Cells and objects stay in the document until
/// they are written, so memory does not grow with the number of layers.
pub(crate) struct Tmx<'a> {
    pub(super) document: &'a Document<'a>,
    pub(super) root: Element,
    /// Ids that the user's objects have.
    pub(super) taken_ids: HashSet<usize>,
}

impl<'a> Tmx<'a> {
    pub fn new(document: &'a Document<'a>) -> Self {
        let size = document.size();
        let projection = document.projection();

        let mut root = Element::new("map")
            .with("version", "1.8")
            .with("tiledversion", TILED_VERSION)
            .with("orientation", "isometric")
            .with("renderorder", "right-down")
            .with("width", size.width)
            .with("height", size.height)
            .with("tilewidth", projection.tile_width())
            .with("tileheight", projection.tile_height())
            .with("infinite", 0)
            .with("nextlayerid", document.layers.len() + 2)
            .with("nextobjectid", document.object_count() + 1)
            .with_properties(&document.properties);
        for (entry, home) in document.tilesets.iter().zip(document.homes) {
            let element = match &home.file {
                Some(file) => Element::new("tileset").with("source", document.name_of(file)),
                None => tileset(entry, &document.name_of(&home.image)),
            };
            root.children.push(numbered(element, entry.first_gid));
        }
        root.children.extend(
            document.layers.iter().enumerate().map(|(index, own)| layer(document, index, own)),
        );
        root.children.push(
            Element::new("objectgroup")
                .with("id", document.layers.len() + 1)
                .with("name", USERS_LAYER),
        );
        Self { document, root, taken_ids: HashSet::new() }
    }

    pub fn write(
        &self,
        out: &mut dyn Write,
        encoding: Option<Encoding>,
        progress: Progress,
    ) -> io::Result<()> {
        let document = self.document;
        let size = self.document.size();
        let encoding = encoding.unwrap_or(if size.count() <= LARGEST_CSV {
            Encoding::Csv
        } else {
            Encoding::Zlib
        });
        writeln!(out, "{DECLARATION}")?;
        self.root.write(out, 0, &|out, index| {
            progress("writing layers", index as f32 / document.layers.len() as f32);
            let layer = &document.layers[index];
            let row = |y, gids: &mut [u32]| document.row(layer, y, gids);
            match (&layer.content, encoding) {
                (Content::Props(_) | Content::Markers(_), _) => {
                    return self.write_objects(out, layer);
                }
                (_, Encoding::Csv) => writeln!(out, r#"  <data encoding="csv">"#)
                    .and_then(|()| write_csv(out, size, b",\n", row))?,
                (_, Encoding::Zlib) => {
                    write!(out, r#"  <data encoding="base64" compression="zlib">"#).and_then(
                        |()| cells::write_zlib(out, size, |y| document.filled(layer, y)),
                    )?
                }
            }
            writeln!(out, "</data>")
        })
    }

    /// The ids that isogen's objects get, in order.
    pub(super) fn object_ids(&self) -> impl Iterator<Item = usize> {
        (1..).filter(|id| !self.taken_ids.contains(id))
    }

    fn write_objects(&self, out: &mut dyn Write, layer: &Layer) -> io::Result<()> {
        let cell = self.document.prop_cell();
        let first_gid = self.document.first_prop_gid();
        let extent = format!("\" width=\"{}\" height=\"{}\"", cell.width, cell.height);
        let count = layer.content.object_count();
        let ids: Vec<_> =
            self.object_ids().skip(self.document.objects_before(layer)).take(count).collect();
        let part = |part: usize| -> io::Result<Vec<u8>> {
            let numbers = part * OBJECTS_AT_ONCE..count.min((part + 1) * OBJECTS_AT_ONCE);
            let mut out = Vec::new();
            let mut digits = itoa::Buffer::new();
            for (&id, object) in
                ids[numbers.clone()].iter().zip(self.document.some_objects(&layer.content, numbers))
            {
                // There may be millions, so no element is built for them.
                let gid = first_gid + u32::from(object.sprite);
                let [x, y] = object.position.map(i64::from);
                for (before, number) in [
                    ("  <object id=\"", id as i64),
                    ("\" gid=\"", gid.into()),
                    ("\" x=\"", x),
                    ("\" y=\"", y),
                ] {
                    out.write_all(before.as_bytes())?;
                    out.write_all(digits.format(number).as_bytes())?;
                }
                out.write_all(extent.as_bytes())?;
                if object.name.is_empty() {
                    out.write_all(b"/>\n")?;
                } else {
                    writeln!(out, r#" name="{}" type="{}">"#, object.name, object.class)?;
                    Element::default().with_properties(&object.properties).children[0].write(
                        &mut out,
                        3,
                        &|_, _| Ok(()),
                    )?;
                    writeln!(out, "  </object>")?;
                }
            }
            Ok(out)
        };
        in_order(count.div_ceil(OBJECTS_AT_ONCE), part, |text| out.write_all(&text?))
    }
}

impl TilesetEntry {
    /// Writes it as a file of its own, which names its `image` so.
    pub fn write_tsx(&self, out: &mut dyn Write, image: &str) -> io::Result<()> {
        writeln!(out, "{DECLARATION}")?;
        tileset(self, image).with("version", "1.8").with("tiledversion", TILED_VERSION).write(
            out,
            0,
            &|_, _| Ok(()),
        )
    }
}

/// A tileset as a map holds it.
pub(super) fn numbered(mut tileset: Element, first_gid: u32) -> Element {
    tileset.attributes.retain(|(name, _)| name != "firstgid");
    tileset.attributes.insert(0, ("firstgid".into(), first_gid.to_string()));
    tileset
}

pub(super) fn tileset(entry: &TilesetEntry, image: &str) -> Element {
    let cell = entry.atlas.cell();
    let size = entry.atlas.size();
    let mut tileset = Element::new("tileset")
        .with("name", entry.name())
        .with("tilewidth", cell.width)
        .with("tileheight", cell.height)
        .with("tilecount", entry.tile_count())
        .with("columns", entry.atlas.columns())
        .with_properties(&entry.properties);
    tileset.children.push(
        Element::new("image")
            .with("source", image)
            .with("width", size.width)
            .with("height", size.height),
    );
    let described = entry.tiles.iter().enumerate().filter(|(_, properties)| !properties.is_empty());
    tileset.children.extend(
        described.map(|(id, properties)| {
            Element::new("tile").with("id", id).with_properties(properties)
        }),
    );
    tileset
}

fn layer(document: &Document, index: usize, layer: &Layer) -> Element {
    let start = |tag| {
        Element { layer: Some(index), ..Element::new(tag) }
            .with("id", index + 1)
            .with("name", &layer.name)
    };
    let mut element = match layer.content.object_count() {
        0 => start("layer")
            .with("width", document.size().width)
            .with("height", document.size().height)
            .with("locked", 1),
        _ => start("objectgroup").with("draworder", "index"),
    };
    if layer.offset != [0, 0] {
        element = element.with("offsetx", layer.offset[0]).with("offsety", layer.offset[1]);
    }
    element.with_properties(&layer.properties)
}
