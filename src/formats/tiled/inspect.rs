//! Decodes each of isogen's layers once, for the heights and for any edit.

use std::collections::HashSet;

use super::cells::{self, GID};
use super::fingerprint::{self, Fingerprint, is_own};
use super::stored_tileset::StoredTileset;
use super::xml::Element;
use crate::bytes::pieces::in_order;
use crate::geometry::grid::Grid;
use crate::geometry::heights::Heights;
use crate::geometry::place::{Size, Tile};
use crate::geometry::slope::Slope;

/// The attributes of an object that its fingerprint covers, and its id, which is free to change.
const COVERED: [&str; 10] =
    ["id", "gid", "x", "y", "width", "height", "rotation", "name", "type", "class"];

pub(super) struct Inspection {
    /// `None` where edits have left the ground with holes or breaks.
    pub heights: Option<Heights>,
    /// The level of the water over each tile, or 0.
    pub water: Grid<u8>,
    /// Whether a river or a road is on it.
    pub crossed: Grid<bool>,
    /// What was done to isogen's layers, besides to the objects in them.
    pub edits: Option<String>,
    /// The names of its object layers that are not as it wrote them.
    pub edited_objects: Vec<String>,
    /// The first gids of the tilesets that those layers use.
    pub first_gids: HashSet<u32>,
}

pub(super) fn inspect(
    root: &Element,
    size: Size,
    tilesets: &[StoredTileset],
) -> Result<Inspection, String> {
    let layers: Vec<_> = root.layers().into_iter().filter(|layer| is_own(layer)).collect();
    let slopes: Vec<_> = tilesets.iter().map(slopes).collect();
    let mut ground = Ground { tiles: Grid::zeroed(size), count: 0 };
    let mut used = HashSet::new();
    let mut edited = Vec::new();
    let mut edited_objects = Vec::new();
    let mut water = Grid::zeroed(size);
    let mut crossed = Grid::zeroed(size);
    let decode = |index: usize| (layers[index], Decoded::of(layers[index], size, tilesets));
    in_order(layers.len(), decode, |(layer, decoded)| -> Result<(), String> {
        let Decoded { tileset, is_intact, level, cells } = decoded?;
        let kind = layer.property("kind").unwrap_or_default();
        let slopes = tileset.map_or(&[][..], |tileset| &slopes[tileset]);
        for (cell, sprite) in
            cells.into_iter().map(|[cell, sprite]| (cell as usize, sprite as usize))
        {
            match (kind, slopes.get(sprite)) {
                ("ground", Some(&Some((slope, has_river)))) => {
                    ground.put(cell, level, slope);
                    crossed.cells_mut()[cell] |= has_river;
                }
                ("water", _) => water.cells_mut()[cell] = level,
                ("river" | "road", _) => crossed.cells_mut()[cell] = true,
                _ => (),
            }
        }
        used.extend(tileset);
        if !is_intact {
            let list = if layer.name == "layer" { &mut edited } else { &mut edited_objects };
            list.push(layer.name_attribute().to_owned());
        }
        Ok(())
    })?;
    let used: Vec<_> = used.into_iter().map(|index| &tilesets[index]).collect();
    let unreadable =
        used.iter().filter(|own| own.is_unreadable()).filter_map(|own| own.file()).min();
    let edits = if let Some(file) = unreadable {
        let file = file.display();
        Some(format!("its tileset {file} cannot be read; it must be a .tsx file, or embedded"))
    } else if !edited.is_empty() {
        Some(were_edited(&edited))
    } else if root.property(fingerprint::KEY) != Some(&format!("{} layers", layers.len())) {
        Some("some of isogen's own layers were deleted or copied".into())
    } else if !layers.iter().map(|layer| layer.number::<u32>("id")).is_sorted() {
        Some("isogen's own layers were put in another order".into())
    } else {
        None
    };
    let first_gids = used.iter().map(|tileset| tileset.first_gid).collect();
    Ok(Inspection { heights: ground.heights(), water, crossed, edits, edited_objects, first_gids })
}

/// One of isogen's layers.
struct Decoded {
    /// Each uses one, so its first tile tells which.
    tileset: Option<usize>,
    is_intact: bool,
    level: u8,
    /// The place and the sprite of each cell, if they bear on the ground.
    cells: Vec<[u32; 2]>,
}

impl Decoded {
    fn of(layer: &Element, size: Size, tilesets: &[StoredTileset]) -> Result<Self, String> {
        let mut tileset = None;
        let mut sprite_of = |gid: u32| {
            tileset =
                tileset.or_else(|| tilesets.iter().rposition(|own| own.first_gid <= gid & GID));
            gid.wrapping_sub(tileset.map_or(0, |index| tilesets[index].first_gid))
        };
        let level = layer.property("level").and_then(|level| level.parse().ok());
        let bears = level.is_some()
            && layer.number("width") == Some(size.width)
            && matches!(layer.property("kind"), Some("ground" | "water" | "river" | "road"));
        let mut print = Fingerprint::default();
        let mut cells = Vec::new();
        if layer.name == "layer" {
            cells::read(layer, |cell, gid| {
                let sprite = sprite_of(gid);
                print.add(cell, sprite.into());
                cells.extend((bears && cell < size.count()).then_some([cell as u32, sprite]));
            })?;
        }
        for (number, object) in layer.named("object").enumerate() {
            add_object(
                &mut print,
                number,
                object,
                object.number("gid").map_or(u32::MAX, &mut sprite_of),
            );
        }
        let offset = ["offsetx", "offsety"].map(|axis| layer.number(axis).unwrap_or(0.0));
        let print = print.of_layer(layer.name_attribute(), offset).property().to_string();
        let is_intact = layer.property(fingerprint::KEY) == Some(&print);
        Ok(Self { tileset, is_intact, level: level.unwrap_or(0), cells })
    }
}

pub(super) fn were_edited(layers: &[String]) -> String {
    format!("isogen's own layers were edited ({})", layers.join(", "))
}

/// The slope of each tile of one of isogen's tilesets, and whether it has a river, as in 0.1.
fn slopes(tileset: &StoredTileset) -> Vec<Option<(Slope, bool)>> {
    let tiles = tileset.kind().map(|_| tileset.tiles()).unwrap_or_default();
    let slope = |id: u32| {
        let tile = tiles.get(&id)?;
        Some((
            Slope::from_mask(tile.property("slope")?.parse().ok()?)?,
            tile.property("terrain") == Some("river"),
        ))
    };
    let count = tiles.keys().max().map_or(0, |&last| last.min(u16::MAX.into()) + 1);
    (0..count).map(slope).collect()
}

pub(super) fn add_object(print: &mut Fingerprint, number: usize, object: &Element, sprite: u32) {
    let [x, y, width, height, rotation] =
        ["x", "y", "width", "height", "rotation"].map(|name| object.number(name).unwrap_or(0.0));
    let class = object.get("type").or(object.get("class")).unwrap_or_default();
    let shape = [sprite.into(), x, y, width, height, rotation];
    print.add_object(number, shape, [object.name_attribute(), class], &object.properties());
    // Whatever else Tiled has learnt to set, isogen did not write.
    for (name, value) in &object.attributes {
        let is_default = matches!((name.as_str(), value.as_str()), ("visible" | "opacity", "1"));
        if !COVERED.contains(&name.as_str()) && !is_default {
            print.add_text(number, name);
        }
    }
    for part in object.children.iter().filter(|part| part.name != "properties") {
        print.add_text(number, &part.name);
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
        if let Some(tile) = self.tiles.cells_mut().get_mut(cell) {
            *tile = [level, slope.mask() + 1];
        }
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
