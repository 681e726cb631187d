//! A tileset of a TMX on disk, whether the map holds it or names its file.

use std::collections::HashMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use super::carry::carry;
use super::cells::GID;
use super::fingerprint::{self, Fingerprint, is_own};
use super::tilesets::TilesetEntry;
use super::tmx;
use super::xml::{DECLARATION, Element};
use crate::basics::property::Property;
use crate::bytes::{paths, text};
use crate::system::is_file;

/// The largest tileset file that is read, in bytes.
const MAX_BYTES: u64 = 64 << 20;
/// Parts of a tileset that say nothing about any one tile, and so suit any tiles.
const GENERAL_PARTS: [&str; 4] = ["grid", "tileoffset", "transformations", "editorsettings"];

pub(crate) struct StoredTileset {
    pub(super) first_gid: u32,
    /// The element in the map.
    pub(super) reference: Element,
    /// The file that `reference` names, with its content if that is a tileset in XML.
    file: Option<(PathBuf, Option<Arc<Element>>)>,
    map: PathBuf,
    /// Where each image that was asked for is. Thousands of objects may show the same few.
    images: Mutex<HashMap<String, PathBuf>>,
}

impl StoredTileset {
    pub(super) fn new(reference: Element, map: &Path) -> Self {
        let file = reference.get("source").map(|source| {
            let file = paths::resolve(map, source);
            let xml = is_file(&file).then(|| text::read(&file, MAX_BYTES).ok()).flatten();
            (file, xml.and_then(parsed))
        });
        let first_gid = reference.number("firstgid").unwrap_or(0) & GID;
        Self { first_gid, reference, file, map: map.to_owned(), images: Mutex::default() }
    }

    /// One that no map names yet.
    pub fn in_file(file: &Path) -> Self {
        Self::new(Element::new("tileset").with("source", paths::relative(file, file)), file)
    }

    pub(super) fn content(&self) -> &Element {
        self.file.as_ref().and_then(|(_, content)| content.as_deref()).unwrap_or(&self.reference)
    }

    pub fn file(&self) -> Option<&Path> {
        self.file.as_ref().map(|(file, _)| file.as_path())
    }

    pub(super) fn is_unreadable(&self) -> bool {
        matches!(self.file, Some((_, None)))
    }

    pub fn image(&self) -> Option<PathBuf> {
        self.source_of(self.content().named("image").next()?)
    }

    /// The image that shows a tile, and the left, top, width and height of the tile in it.
    pub(super) fn sprite(&self, id: u32) -> (Option<PathBuf>, [f32; 4]) {
        let content = self.content();
        let number = |element: &Element, name| element.number::<u16>(name).map(f32::from);
        let own = || content.named("tile").find(|tile| tile.number("id") == Some(id));
        if self.image().is_none()
            && let Some(tile) = own()
            && let Some(image) = tile.named("image").next()
        {
            let part = |name| number(tile, name).or(number(image, name)).unwrap_or(0.0);
            return (self.source_of(image), ["x", "y", "width", "height"].map(part));
        }
        let [width, height, margin, spacing] = ["tilewidth", "tileheight", "margin", "spacing"]
            .map(|name| number(content, name).unwrap_or(0.0));
        let columns = content.number("columns").unwrap_or(1).max(1);
        let [column, row] = [id % columns, id / columns].map(|place| place as f32);
        (
            self.image(),
            [margin + column * (width + spacing), margin + row * (height + spacing), width, height],
        )
    }

    fn source_of(&self, image: &Element) -> Option<PathBuf> {
        let source = image.get("source")?;
        let resolve = || paths::resolve(self.file().unwrap_or(&self.map), source);
        Some(self.images.lock().ok()?.entry(source.into()).or_insert_with(resolve).clone())
    }

    /// Which of isogen's tilesets it is, if any.
    pub(super) fn kind(&self) -> Option<&str> {
        let content = Some(self.content()).filter(|content| is_own(content))?;
        content.property("kind").or_else(|| super::version1::tileset_kind(content))
    }

    pub(super) fn tiles(&self) -> HashMap<u32, &Element> {
        let tiles = self.content().named("tile");
        tiles.filter_map(|tile| Some((tile.number("id")?, tile))).collect()
    }

    /// Whether isogen wrote it with the tiles that `entry` has, whatever was added since.
    pub fn has_same_tiles(&self, entry: &TilesetEntry) -> bool {
        let written = self.content().property(fingerprint::KEY).map(Property::from);
        self.has_same_cells(entry) && written.as_ref() == entry.properties.get(fingerprint::KEY)
    }

    /// Whether an image that was painted for it suits `entry` too.
    pub fn has_same_layout(&self, entry: &TilesetEntry) -> bool {
        let tiles = self.tiles();
        self.has_same_cells(entry)
            && (0..entry.tile_count() as u32).all(|id| self.means_the_same(&tiles, id, entry))
    }

    fn has_same_cells(&self, entry: &TilesetEntry) -> bool {
        let cell = entry.atlas.cell();
        let own = ["tilewidth", "tileheight", "columns", "tilecount"];
        let theirs = [cell.width, cell.height, entry.atlas.columns(), entry.tile_count()];
        own.map(|name| self.content().number(name)) == theirs.map(Some)
    }

    /// Whether the tile `id`, out of its `tiles`, shows the same thing in `entry`.
    pub(super) fn means_the_same(
        &self,
        tiles: &HashMap<u32, &Element>,
        id: u32,
        entry: &TilesetEntry,
    ) -> bool {
        let names = ["slope", "terrain", "prop"];
        let before = names.map(|name| Some(tiles.get(&id)?.property(name)?.to_owned()));
        let after = names.map(|name| Some(entry.tiles.get(id as usize)?.get(name)?.to_string()));
        // A tile that has no name is known only by its place.
        let has_name = before.iter().any(Option::is_some);
        before == after
            && (has_name || self.content().number("tilecount") == Some(entry.tile_count()))
    }

    /// Whether its tiles have more than isogen gave them, or less.
    pub fn is_edited(&self) -> bool {
        let mut print = Fingerprint::default();
        for tile in self.content().named("tile") {
            print.add_properties(tile.number("id").unwrap_or(0), &tile.properties());
        }
        let is_plain = |part: &Element| match part.name.as_str() {
            "tile" => {
                part.attributes.len() == 1
                    && part.children.iter().all(|child| child.name == "properties")
            }
            "properties" | "image" => true,
            other => GENERAL_PARTS.contains(&other),
        };
        self.content().property(fingerprint::KEY) != Some(&print.property().to_string())
            || !self.content().children.iter().all(is_plain)
    }

    /// The work that is lost if `entry` takes its place.
    pub fn conflict(&self, entry: &TilesetEntry) -> Option<String> {
        let name = self.content().name_attribute();
        (!self.has_same_tiles(entry) && self.is_edited())
            .then(|| format!("the tiles of `{name}` were edited, and the new map has other tiles"))
    }

    /// `entry` with all of the user's that still suits it, for the file at `home`.
    pub(super) fn updated(&self, entry: &TilesetEntry, image: &Path, home: &Path) -> Element {
        let old = self.content();
        if self.has_same_tiles(entry) && (self.is_edited() || self.file.is_some()) {
            return self.moved(image, home);
        }
        let mut new = tmx::tileset(entry, &paths::relative(home, image));
        carry(old, &mut new);
        let images = new.children.iter_mut().filter(|child| child.name == "image");
        for (old, new) in old.named("image").zip(images) {
            carry(old, new);
        }
        let general = old.children.iter().filter(|part| GENERAL_PARTS.contains(&&*part.name));
        new.children.splice(0..0, general.cloned());
        new
    }

    /// Its content with `image`, for the file at `home`.
    pub(super) fn moved(&self, image: &Path, home: &Path) -> Element {
        let mut moved = self.content().clone();
        for element in moved.children.iter_mut().filter(|child| child.name == "image") {
            element.set("source", paths::relative(home, image));
        }
        moved
    }

    /// Writes its own file again.
    pub fn write_updated(
        &self,
        out: &mut dyn Write,
        entry: &TilesetEntry,
        image: &Path,
    ) -> io::Result<()> {
        writeln!(out, "{DECLARATION}")?;
        self.updated(entry, image, self.file().unwrap_or(&self.map)).write(out, 0, &|_, _| Ok(()))
    }
}

/// The thousands of stages of a map name the same few files, so the last of those are kept.
fn parsed(xml: String) -> Option<Arc<Element>> {
    const KEPT: usize = 8;
    static LAST: Mutex<Vec<(String, Arc<Element>)>> = Mutex::new(Vec::new());
    let mut last = LAST.lock().ok()?;
    if let Some((_, known)) = last.iter().find(|(text, _)| *text == xml) {
        return Some(known.clone());
    }
    let element = Arc::new(Element::parse(&xml).ok()?);
    last.insert(0, (xml, element.clone()));
    last.truncate(KEPT);
    Some(element)
}
