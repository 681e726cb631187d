//! A TMX on disk: which parts are isogen's, and which the user's.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::carry::users_properties;
use super::cells::{self, GID};
use super::document::{ADOPTED, USED_TILES};
use super::fingerprint::{self, is_own};
use super::inspect::{Inspection, inspect};
use super::sheets::Tiles;
use super::stored_tileset::StoredTileset;
use super::tilesets::TilesetEntry;
use super::version1;
use super::xml::Element;
use crate::basics::error::{Error, InFile, Result};
use crate::bytes::text;
use crate::geometry::heights::Heights;
use crate::geometry::place::{Area, Size, Tile};
use crate::look::projection::Projection;
use crate::model::map::Altitudes;
use crate::model::recipe::{Recipe, StoredFeatures};
use crate::model::settings::{Settings, TileSize};
use crate::model::stroke::Stroke;

/// The largest TMX that is read, in bytes.
const MAX_BYTES: u64 = 1 << 30;

pub(crate) struct StoredMap {
    pub(super) path: PathBuf,
    /// Without its tilesets.
    pub(super) root: Element,
    pub(super) size: Size,
    /// In order of their gids.
    pub(super) tilesets: Vec<StoredTileset>,
    pub(super) has_comments: bool,
    pub(super) inspection: Inspection,
}

impl StoredMap {
    /// Reads a map that isogen wrote. For any other the error says what is missing.
    pub fn read(path: &Path) -> Result<Self> {
        let xml = text::read(path, MAX_BYTES)?;
        let mut root = Element::parse(&xml).in_file(path)?;
        check_is_isogens(&root).in_file(path)?;
        let size = Size::new(root.number("width").unwrap_or(0), root.number("height").unwrap_or(0));
        size.check().in_file(path)?;
        disown_copies(&mut root);
        let references = root.children.extract_if(.., |child| child.name == "tileset");
        let mut tilesets: Vec<_> = references.map(|own| StoredTileset::new(own, path)).collect();
        tilesets.sort_by_key(|tileset| tileset.first_gid);
        let inspection = inspect(&root, size, &tilesets).in_file(path)?;
        let has_comments = xml.contains("<!--");
        Ok(Self { path: path.to_owned(), root, size, tilesets, has_comments, inspection })
    }

    pub fn recipe(&self) -> Result<Recipe> {
        let ron = self.root.property("recipe").unwrap_or_default();
        Recipe::parse(ron, &self.path).map_err(|error| match error {
            Error::Syntax { line, column, problem, .. } => Error::file(
                &self.path,
                format!("in the `recipe` property, line {line}, column {column}: {problem}"),
            ),
            other => other,
        })
    }

    /// Its recipe as it was given to the export, and the edits that this took over from Tiled.
    pub fn given_recipe(&self) -> Result<(Recipe, Vec<Stroke>)> {
        let mut recipe = self.recipe()?;
        let count = self.root.property(ADOPTED).and_then(|count| count.parse().ok()).unwrap_or(0);
        let adopted = recipe.edits.split_off(recipe.edits.len().saturating_sub(count));
        Ok((recipe, adopted))
    }

    /// `None` where edits have left the ground with holes or breaks.
    pub fn heights(&self) -> Option<&Heights> {
        self.inspection.heights.as_ref()
    }

    pub fn sea_level(&self) -> u8 {
        self.root.property("sea_level").and_then(|level| level.parse().ok()).unwrap_or(0)
    }

    /// What its heights alone would not give again. `settings` are those of its recipe.
    pub fn features(&self, settings: &Settings) -> Option<StoredFeatures> {
        if let Some(ron) = self.root.property("isogen features") {
            return text::parse_ron(ron, &self.path, 1).ok();
        }
        let tileset = self.own_tileset("tiles")?;
        let rivers =
            version1::rivers(&self.root, tileset.content(), tileset.first_gid, self.heights()?)?;
        let altitudes = Altitudes { shore: self.sea_level(), summit: settings.top() };
        Some(StoredFeatures::new(&rivers, settings.rivers, &self.spawns(), altitudes))
    }

    fn spawns(&self) -> Vec<Tile> {
        let spawn = |flag: &Element| {
            let [x, y] = ["tile_x", "tile_y"].map(|axis| flag.property(axis)?.parse().ok());
            Some(Tile::new(x?, y?))
        };
        self.own_objects("markers").filter_map(spawn).collect()
    }

    pub fn tiles(&self) -> Tiles {
        if self.root.property(USED_TILES).is_some() { Tiles::Used } else { Tiles::All }
    }

    /// Whether it is one part of a split map.
    pub fn is_stage(&self) -> bool {
        self.root.property("stage_x").is_some()
    }

    /// The part of the whole map that it holds.
    pub fn area(&self) -> Area {
        let origin = |axis| {
            self.root.property(axis).and_then(|text| text.parse::<u16>().ok()).map_or(0, i32::from)
        };
        let [left, top] = ["stage_x", "stage_y"].map(origin);
        Area {
            left,
            top,
            right: left + self.size.width as i32,
            bottom: top + self.size.height as i32,
        }
    }

    pub(super) fn on_whole_map(&self, tile: Tile) -> Tile {
        let area = self.area();
        Tile::new(area.left + tile.x, area.top + tile.y)
    }

    /// `None` if the user has made it one that isogen cannot have.
    pub(super) fn projection(&self) -> Option<Projection> {
        let tile = TileSize {
            width: self.root.number("tilewidth")?,
            step: self.root.property("level_step")?.parse().ok()?,
        };
        tile.checked().ok().map(Projection::new)
    }

    pub(super) fn own_objects(&self, kind: &str) -> impl Iterator<Item = &Element> {
        let layers = self.own_layers().filter(move |layer| layer.property("kind") == Some(kind));
        layers.flat_map(|layer| layer.named("object"))
    }

    /// How far a prop's sprite reaches under its foot, for which the padding makes room.
    pub(super) fn below_foot(&self) -> f32 {
        let padding = self.own_layers().filter(|layer| layer.property("kind") == Some("padding"));
        padding.filter_map(|layer| layer.number("offsety")).fold(0.0, f32::max)
    }

    pub(super) fn own_layers(&self) -> impl Iterator<Item = &Element> {
        self.root.layers().into_iter().filter(|layer| is_own(layer))
    }

    pub(super) fn users_layers(&self) -> impl Iterator<Item = &Element> {
        self.root.layers().into_iter().filter(|layer| !is_own(layer))
    }

    pub fn has_user_layers(&self) -> bool {
        self.users_layers().any(|layer| !is_blank(layer))
    }

    pub fn images(&self) -> impl Iterator<Item = PathBuf> {
        self.tilesets.iter().filter_map(StoredTileset::image)
    }

    /// Of several, the one that isogen's layers use.
    pub fn own_tileset(&self, kind: &str) -> Option<&StoredTileset> {
        let all = self.tilesets.iter().rev().filter(|tileset| tileset.kind() == Some(kind));
        all.max_by_key(|tileset| self.inspection.first_gids.contains(&tileset.first_gid))
    }

    pub(super) fn owns(&self, tileset: &StoredTileset) -> bool {
        let own = tileset.kind().and_then(|kind| self.own_tileset(kind));
        own.is_some_and(|own| std::ptr::eq(own, tileset))
    }

    /// The entry that takes the place of `tileset`, if that is isogen's.
    pub(super) fn successor(
        &self,
        tileset: &StoredTileset,
        entries: &[TilesetEntry],
    ) -> Option<usize> {
        entries.iter().position(|entry| self.owns(tileset) && tileset.kind() == Some(&entry.kind))
    }

    /// For each tileset, whether it must stay as it is when the map gets these `entries`: it is the
    /// user's, or the user placed tiles of it that they do not have.
    pub(super) fn staying(&self, entries: &[TilesetEntry]) -> Vec<bool> {
        let mut placed = HashSet::new();
        for layer in self.users_layers() {
            if layer.name == "layer" {
                // A layer that cannot be read is still copied as it is.
                let _ = cells::read(layer, |_, gid| _ = placed.insert(gid & GID));
            }
            let objects = layer.named("object").filter_map(|object| object.number::<u32>("gid"));
            placed.extend(objects.map(|gid| gid & GID));
        }
        let stays = |(index, tileset): (usize, &StoredTileset)| {
            let successor = self.successor(tileset, entries).map(|entry| &entries[entry]);
            if successor.is_some_and(|entry| tileset.has_same_tiles(entry)) {
                return false;
            }
            let end = self.tilesets.get(index + 1).map_or(GID, |next| next.first_gid);
            let tiles = tileset.tiles();
            let is_lost =
                |id| !successor.is_some_and(|entry| tileset.means_the_same(&tiles, id, entry));
            let mut own = placed.iter().filter(|gid| (tileset.first_gid..end).contains(gid));
            !self.owns(tileset) || own.any(|gid| is_lost(gid - tileset.first_gid))
        };
        self.tilesets.iter().enumerate().map(stays).collect()
    }

    /// Whether the user's layers will still need `image` when the map gets these `entries`.
    pub fn keeps_for_user(&self, image: &Path, entries: &[TilesetEntry]) -> bool {
        let mut tilesets = self.tilesets.iter().zip(self.staying(entries));
        tilesets.any(|(tileset, stays)| stays && tileset.image().as_deref() == Some(image))
    }

    /// Whether the user has added anything, or changed anything of isogen's.
    pub fn has_users_work(&self) -> bool {
        self.is_edited() || !self.additions().is_empty()
    }

    /// Whether it has all that the user put into `earlier`.
    pub fn holds_work_of(&self, earlier: &Self) -> bool {
        let [own, others] = [self, earlier]
            .map(|map| map.additions().into_iter().map(at_any_height).collect::<Vec<_>>());
        !earlier.is_edited() && others.iter().all(|part| own.contains(part))
    }

    fn is_edited(&self) -> bool {
        self.has_comments
            || self.inspection.edits.is_some()
            || !self.inspection.edited_objects.is_empty()
    }

    fn additions(&self) -> Vec<&Element> {
        let mut parts: Vec<_> =
            self.users_layers().filter(|layer| layer.name != "group" && !is_blank(layer)).collect();
        let groups = self.users_layers().filter(|layer| layer.name == "group");
        parts.extend(groups.flat_map(Element::property_elements));
        parts.extend(self.own_layers().chain([&self.root]).flat_map(users_properties));
        for tileset in &self.tilesets {
            match tileset.kind() {
                Some(_) if !tileset.is_edited() => {
                    parts.extend(users_properties(tileset.content()))
                }
                _ => parts.push(&tileset.reference),
            }
        }
        parts
    }
}

/// Leaves out how high the objects of a layer are drawn, since they move with the ground.
fn at_any_height(part: &Element) -> Element {
    let mut part = part.clone();
    for object in part.children.iter_mut().filter(|child| child.name == "object") {
        let [x, y] = ["x", "y"].map(|axis| object.number(axis).unwrap_or(0.0_f64));
        object.set("x", (x - y).round() as i64);
        object.set("y", 0);
    }
    part
}

/// Whether it is an object layer with nothing in it, like the one that a new map has for the user.
fn is_blank(layer: &Element) -> bool {
    layer.name == "objectgroup" && layer.children.is_empty()
}

fn check_is_isogens(root: &Element) -> Result<(), String> {
    let needs = [
        (root.name == "map", "a map element"),
        (root.get("orientation") == Some("isometric"), "the isometric orientation"),
        (root.property("recipe").is_some(), "the map property `recipe`"),
        (root.property("level_step").is_some(), "the map property `level_step`"),
    ];
    let lacks: Vec<_> = needs.into_iter().filter(|(has, _)| !has).map(|(_, what)| what).collect();
    if !lacks.is_empty() {
        return Err(format!(
            "this is not a map that isogen wrote: it lacks {}",
            lacks.join(" and ")
        ));
    }
    if root.get("infinite") == Some("1") {
        return Err(
            "the map is infinite; in Tiled, untick Infinite under Map > Map Properties".into()
        );
    }
    Ok(())
}

/// A layer that the user duplicated has isogen's marks too, under a longer name. It is the user's.
fn disown_copies(root: &mut Element) {
    fn disown(parent: &mut Element, shortest: &HashMap<String, usize>) {
        for layer in parent.children.iter_mut().filter(|child| child.is_layer()) {
            disown(layer, shortest);
            let original = layer.property(fingerprint::KEY).and_then(|print| shortest.get(print));
            if original.is_some_and(|&length| length < layer.name_attribute().len()) {
                layer.remove_properties(&["kind", fingerprint::KEY]);
            }
        }
    }
    let mut shortest = HashMap::new();
    for layer in root.layers() {
        if let Some(print) = layer.property(fingerprint::KEY) {
            let length = shortest.entry(print.to_owned()).or_insert(usize::MAX);
            *length = layer.name_attribute().len().min(*length);
        }
    }
    disown(root, &shortest);
}
