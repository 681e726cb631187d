//! A TMX on disk: which parts are isogen's, whether they were changed, and the heights that they hold.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::cells;
use super::fingerprint::{self, Fingerprint};
use super::xml::Element;
use crate::basics::error::{Error, InFile, Result};
use crate::bytes::{paths, text};
use crate::geometry::grid::Grid;
use crate::geometry::heights::Heights;
use crate::geometry::place::{Size, Tile};
use crate::geometry::slope::Slope;
use crate::model::recipe::{Recipe, check_size};

/// The largest TMX that is read, in bytes.
const MAX_BYTES: u64 = 1 << 30;

/// More tiles than any tileset of isogen's has.
const MOST_TILES: u32 = 1 << 13;

pub(crate) struct StoredMap {
    pub(super) path: PathBuf,
    pub(super) root: Element,
    pub(super) size: Size,
    /// `None` where edits have left the ground with holes or breaks.
    pub heights: Option<Heights>,
    /// The names of isogen's layers that are not as it wrote them.
    pub(super) edited_layers: Vec<String>,
}

pub(super) fn is_layer(element: &Element) -> bool {
    ["layer", "objectgroup", "imagelayer", "group"].contains(&element.name.as_str())
}

/// Whether isogen wrote this layer or tileset.
pub(super) fn is_own(element: &Element) -> bool {
    element.name != "group" && element.property(fingerprint::KEY).is_some()
}

/// Every layer, in order, through any groups.
pub(super) fn layers(parent: &Element) -> Vec<&Element> {
    let children = parent.children.iter().filter(|child| is_layer(child));
    children
        .flat_map(|child| {
            std::iter::once(child).chain(if child.name == "group" {
                layers(child)
            } else {
                Vec::new()
            })
        })
        .collect()
}

/// A layer that the user duplicated has isogen's marks too, under a longer name. It is the user's.
fn disown_copies(root: &mut Element) {
    fn disown(parent: &mut Element, shortest: &HashMap<String, usize>) {
        for layer in parent.children.iter_mut().filter(|child| is_layer(child)) {
            disown(layer, shortest);
            if layer
                .property(fingerprint::KEY)
                .and_then(|print| shortest.get(print))
                .is_some_and(|&length| length < name_length(layer))
            {
                for properties in
                    layer.children.iter_mut().filter(|child| child.name == "properties")
                {
                    properties.children.retain(|property| {
                        !matches!(property.get("name"), Some("kind" | fingerprint::KEY))
                    });
                }
            }
        }
    }
    fn name_length(layer: &Element) -> usize {
        layer.get("name").map_or(0, str::len)
    }
    let mut shortest = HashMap::new();
    for (print, layer) in layers(root)
        .into_iter()
        .filter_map(|layer| Some((layer.property(fingerprint::KEY)?, layer)))
    {
        let length = shortest.entry(print.to_owned()).or_insert(usize::MAX);
        *length = name_length(layer).min(*length);
    }
    disown(root, &shortest);
}

impl StoredMap {
    /// Reads a map that isogen wrote. For any other the error says what is missing.
    pub fn read(path: &Path) -> Result<Self> {
        let mut root = Element::parse(&text::read(path, MAX_BYTES)?).in_file(path)?;
        let lacks = [
            (root.name != "map", "a map element"),
            (root.get("orientation") != Some("isometric"), "the isometric orientation"),
            (root.get("infinite") == Some("1"), "a finite size"),
            (root.property("recipe").is_none(), "the map property `recipe`"),
            (root.property("level_step").is_none(), "the map property `level_step`"),
        ];
        let lacks: Vec<_> =
            lacks.into_iter().filter_map(|(lacking, what)| lacking.then_some(what)).collect();
        if !lacks.is_empty() {
            return Err(Error::file(
                path,
                format!("this is not a map that isogen wrote: it lacks {}", lacks.join(" and ")),
            ));
        }
        let size = Size::new(root.number("width").unwrap_or(0), root.number("height").unwrap_or(0));
        check_size(size).in_file(path)?;
        disown_copies(&mut root);
        let mut map =
            Self { path: path.to_owned(), root, size, heights: None, edited_layers: Vec::new() };
        (map.heights, map.edited_layers) = map.inspect().in_file(path)?;
        Ok(map)
    }

    pub fn recipe(&self) -> Result<Recipe> {
        Recipe::parse(self.root.property("recipe").unwrap_or_default(), &self.path).map_err(
            |error| match error {
                Error::Syntax { line, column, problem, .. } => Error::file(
                    &self.path,
                    format!("in the `recipe` property, line {line}, column {column}: {problem}"),
                ),
                other => other,
            },
        )
    }

    pub fn sea_level(&self) -> u8 {
        self.root.property("sea_level").and_then(|level| level.parse().ok()).unwrap_or(0)
    }

    /// Whether it is one part of a split map.
    pub fn is_stage(&self) -> bool {
        self.root.property("stage_x").is_some()
    }

    pub fn has_user_layers(&self) -> bool {
        layers(&self.root).into_iter().any(|layer| !is_own(layer))
    }

    /// The images of isogen's tilesets.
    pub fn images(&self) -> Vec<PathBuf> {
        let images = self
            .root
            .named("tileset")
            .filter(|tileset| is_own(tileset))
            .flat_map(|tileset| tileset.named("image"));
        images.filter_map(|image| Some(paths::resolve(&self.path, image.get("source")?))).collect()
    }

    /// isogen's tileset of tiles, and that of props.
    pub(super) fn own_tilesets(&self) -> [Option<&Element>; 2] {
        ["slope", "prop"].map(|property| {
            let holds = |tileset: &Element| {
                tileset.named("tile").any(|tile| tile.property(property).is_some())
            };
            self.root.named("tileset").find(|tileset| is_own(tileset) && holds(tileset))
        })
    }

    /// Decodes each of isogen's layers once, for the heights and for the layers that were edited.
    fn inspect(&self) -> Result<(Option<Heights>, Vec<String>), String> {
        let tilesets = self.own_tilesets();
        let [first_tile, first_prop] = tilesets
            .map(|tileset| tileset.and_then(|tileset| tileset.number("firstgid")).unwrap_or(0_u32));
        let slope = |tile: &Element| {
            Some((tile.number("id")?, Slope::from_mask(tile.property("slope")?.parse().ok()?)?))
        };
        let slopes: HashMap<u32, Slope> = tilesets[0]
            .iter()
            .flat_map(|tileset| tileset.named("tile"))
            .filter_map(slope)
            .collect();
        let slopes: Vec<_> = (0..MOST_TILES).map(|id| slopes.get(&id).copied()).collect();
        let mut ground = Ground { tiles: Grid::zeroed(self.size), count: 0 };
        let mut edited = Vec::new();
        for layer in layers(&self.root).into_iter().filter(|layer| is_own(layer)) {
            let mut print = Fingerprint::default();
            if layer.name == "layer" {
                let level = layer.property("level").and_then(|level| level.parse().ok());
                let level = level.filter(|_| {
                    layer.property("kind") == Some("ground")
                        && layer.number("width") == Some(self.size.width)
                });
                cells::read(layer, |cell, gid| {
                    let sprite = gid.wrapping_sub(first_tile);
                    print.add(cell, sprite.into());
                    if let (Some(level), Some(&Some(slope))) = (level, slopes.get(sprite as usize))
                    {
                        ground.put(cell, level, slope);
                    }
                })?;
            }
            for (number, object) in layer.named("object").enumerate() {
                let value = |name| object.number::<f64>(name).unwrap_or(0.0);
                let shape = [
                    value("gid") - f64::from(first_prop),
                    value("x"),
                    value("y"),
                    value("width"),
                    value("height"),
                    value("rotation"),
                ];
                let labels = [object.get("name"), object.get("type").or(object.get("class"))]
                    .map(Option::unwrap_or_default);
                print.add_object(number, shape, labels, &object.properties());
                object
                    .get("visible")
                    .into_iter()
                    .filter(|&visible| visible == "0")
                    .for_each(|_| print.add_text(number, "hidden"));
            }
            let (name, offset) = (
                layer.get("name").unwrap_or_default(),
                ["offsetx", "offsety"].map(|axis| layer.number(axis).unwrap_or(0.0)),
            );
            if layer.property(fingerprint::KEY)
                != Some(&print.of_layer(name, offset).property().to_string())
            {
                edited.push(name.to_owned());
            }
        }
        Ok((ground.heights(), edited))
    }
}

/// The ground tiles found so far.
struct Ground {
    /// Each cell's level, and its slope's mask plus one.
    tiles: Grid<[u8; 2]>,
    count: usize,
}

impl Ground {
    fn put(&mut self, cell: usize, level: u8, slope: Slope) {
        self.tiles
            .cells_mut()
            .get_mut(cell)
            .into_iter()
            .for_each(|tile| *tile = [level, slope.mask() + 1]);
        self.count += 1;
    }

    /// The corners, if every cell has one tile and all agree.
    fn heights(self) -> Option<Heights> {
        let size = self.tiles.size();
        if self.count != size.count() {
            return None;
        }
        let mut rises = [None; 32];
        Slope::all().for_each(|slope| rises[usize::from(slope.mask()) + 1] = Some(slope.rise()));
        let own = |tile: Tile| {
            Some(
                rises[usize::from(self.tiles[tile][1])]?
                    .map(|rise| rise.saturating_add(self.tiles[tile][0])),
            )
        };
        let mut corners = Grid::zeroed(size.corners());
        for tile in size.area().tiles() {
            tile.corners()
                .into_iter()
                .zip(own(tile)?)
                .for_each(|(corner, height)| corners[corner] = height);
        }
        let agree = size.area().tiles().all(|tile| own(tile) == Some(corners.around(tile)));
        Heights::new(corners, true).ok().filter(|_| agree)
    }
}

/// Whether one of isogen's tilesets has more in it than isogen wrote, or less.
pub(super) fn tiles_edited(tileset: &Element) -> bool {
    let mut print = Fingerprint::default();
    tileset
        .named("tile")
        .for_each(|tile| print.add_properties(tile.number("id").unwrap_or(0), &tile.properties()));
    let plain = |child: &Element| match child.name.as_str() {
        "tile" => {
            child.attributes.len() == 1
                && child.children.iter().all(|part| part.name == "properties")
        }
        name => name == "properties" || name == "image",
    };
    tileset.property(fingerprint::KEY) != Some(&print.property().to_string())
        || !tileset.children.iter().all(plain)
}
