//! Carries a user's layers, tilesets and properties from a stored map into the one that replaces it.
//!
//! isogen's tilesets keep the gids that the stored map gave them, so the user's layers are copied
//! as they are, flip flags and all.

use std::collections::HashSet;

use super::stored::{StoredMap, is_layer, is_own, layers, tiles_edited};
use super::tmx::Tmx;
use super::xml::Element;
use super::{cells, fingerprint};
use crate::error::{InFile, Result};
use crate::heights::Heights;
use crate::place::{Size, Tile};

/// The bits of a gid that are not flip flags.
const GID: u32 = 0x0fff_ffff;
/// Room left for the tiles of an external tileset, whose count is not in the map.
const UNKNOWN_TILE_COUNT: u32 = 1 << 20;
/// Attributes of a map, a layer or a tileset that a user may have changed, though isogen writes them too.
const USERS_TO_SET: [&str; 1] = ["renderorder"];
/// Attributes and properties that are isogen's even where the new map leaves them out.
const NEVER_CARRIED: [&str; 4] = ["offsetx", "offsety", "stage_x", "stage_y"];

/// What a merge found.
#[derive(Default)]
pub(crate) struct Merged {
    /// The work that writing the merged map would lose.
    pub losses: Vec<String>,
    pub note: Option<String>,
}

pub(crate) fn merge(new: &mut Tmx, old: &StoredMap) -> Result<Merged> {
    let (old_own, old_users): (Vec<_>, Vec<_>) =
        layers(&old.root).into_iter().partition(|layer| is_own(layer));
    let standing = Standing::survey(new, old, &old_users).in_file(&old.path)?;
    let losses = losses(new, old, &old_own, &old_users, &standing);

    let mut fresh = std::mem::take(&mut new.root.children).into_iter();
    new.root.children.extend(fresh.next());
    carry(&old.root, &mut new.root);
    let tilesets = tilesets(fresh.by_ref().take(2).collect(), old, &mut new.first_gids);
    let others =
        old.root.children.iter().filter(|child| {
            !is_layer(child) && child.name != "tileset" && child.name != "properties"
        });
    new.root.children.splice(0..0, others.cloned());
    new.root.children.extend(tilesets);

    let user_ids: HashSet<usize> =
        old_users.iter().filter_map(|layer| layer.number("id")).collect();
    let free_ids = (1..).filter(|id| !user_ids.contains(id));
    let own: Vec<_> = fresh.zip(free_ids).map(|(layer, id)| layer.with("id", id)).collect();
    let last_layer =
        own.iter().filter_map(|layer| layer.number("id")).chain(user_ids).max().unwrap_or(0);
    let mut weaver = Weaver { own, old_left: old_own.len(), size: new.document.size() };
    let mut woven = weaver.weave(&old.root).in_file(&old.path)?;
    woven.splice(0..0, weaver.own);
    new.root.children.extend(woven);

    new.taken_ids = old_users
        .iter()
        .flat_map(|layer| layer.named("object"))
        .filter_map(|object| object.number("id"))
        .collect();
    let last_object = new
        .object_ids()
        .take(new.document.object_count())
        .chain(new.taken_ids.iter().copied())
        .max();
    new.root.set("nextlayerid", last_layer.saturating_add(1));
    new.root.set("nextobjectid", last_object.unwrap_or(0).saturating_add(1));

    let Standing { tiles, objects, .. } = standing;
    let note = format!(
        "kept {} of your layers; {tiles} of your tiles and {objects} of your objects stand where the ground moved",
        old_users.len()
    );
    Ok(Merged { losses, note: (!old_users.is_empty()).then_some(note) })
}

fn losses(
    new: &Tmx,
    old: &StoredMap,
    old_own: &[&Element],
    old_users: &[&Element],
    standing: &Standing,
) -> Vec<String> {
    let mut losses = Vec::new();
    if !old.edited_layers.is_empty() {
        losses.push(format!("isogen's own layers were edited ({})", old.edited_layers.join(", ")));
    } else if old.root.property(fingerprint::KEY) != Some(&format!("{} layers", old_own.len())) {
        losses.push("some of isogen's own layers were deleted or copied".into());
    }
    for tileset in old.own_tilesets().into_iter().flatten().filter(|tileset| tiles_edited(tileset))
    {
        losses.push(format!(
            "the tiles of `{}` were edited",
            tileset.get("name").unwrap_or_default()
        ));
    }
    let scale = |map: &Element| {
        let [width, height, tile_width, tile_height] =
            ["width", "height", "tilewidth", "tileheight"].map(|name| map.get(name).unwrap_or("?"));
        format!("{width}x{height} tiles of {tile_width}x{tile_height} pixels")
    };
    if !old_users.is_empty() && scale(&old.root) != scale(&new.root) {
        losses.push(format!(
            "the size changes from {} to {} under your layers",
            scale(&old.root),
            scale(&new.root)
        ));
    }
    if standing.changed_sprites > 0 {
        losses.push(format!(
            "{} of your tiles use sprites of isogen's that mean something else in this theme",
            standing.changed_sprites
        ));
    }
    for layer in old_own.iter().filter(|old| {
        new.root
            .children
            .iter()
            .all(|new| new.layer.is_none() || new.get("name") != old.get("name"))
    }) {
        let own_property = |property: &Element| {
            matches!(property.get("name"), Some("kind" | "level" | fingerprint::KEY))
        };
        if !layer.property_elements().all(own_property) {
            losses.push(format!(
                "the layer `{}` has properties of yours, and the new map has no such layer",
                layer.get("name").unwrap_or_default()
            ));
        }
    }
    losses
}

/// Copies the attributes and properties that the user gave to one of isogen's elements.
fn carry(old: &Element, new: &mut Element) {
    for (name, value) in
        old.attributes.iter().filter(|(name, _)| !NEVER_CARRIED.contains(&name.as_str()))
    {
        if new.get(name).is_none() || USERS_TO_SET.contains(&name.as_str()) {
            new.set(name, value);
        }
    }
    let users = |property: &&Element| {
        property
            .get("name")
            .is_some_and(|name| new.property(name).is_none() && !NEVER_CARRIED.contains(&name))
    };
    let properties: Vec<_> = old.property_elements().filter(users).cloned().collect();
    new.children[0].children.extend(properties);
}

/// The old tilesets with isogen's two replaced by `own`, whose `first_gids` follow.
fn tilesets(own: Vec<Element>, old: &StoredMap, first_gids: &mut [u32; 2]) -> Vec<Element> {
    let first_gid = |tileset: &Element| tileset.number("firstgid").unwrap_or(0_u32) & GID;
    let mut all: Vec<_> = old.root.named("tileset").cloned().collect();
    for ((mut tileset, stored), gid) in own.into_iter().zip(old.own_tilesets()).zip(first_gids) {
        // A tileset that has grown would run into the next one's gids.
        let in_place = stored
            .filter(|stored| stored.number::<u32>("tilecount") >= tileset.number("tilecount"));
        *gid = in_place.map_or_else(
            || all.iter().map(first_gid).max().map_or(1, |last| last + UNKNOWN_TILE_COUNT),
            first_gid,
        );
        tileset.set("firstgid", *gid);
        if let Some(stored) = stored {
            carry(stored, &mut tileset);
            all.retain(|other| !is_own(other) || first_gid(other) != first_gid(stored));
        }
        all.push(tileset);
    }
    all.sort_by_key(first_gid);
    all
}

/// Puts the new layers where the old ones were among the user's.
struct Weaver {
    /// The new layers that have no place yet.
    own: Vec<Element>,
    /// How many of the old ones are still to come.
    old_left: usize,
    size: Size,
}

impl Weaver {
    fn weave(&mut self, parent: &Element) -> Result<Vec<Element>, String> {
        let mut woven = Vec::new();
        for old in parent.children.iter().filter(|child| is_layer(child)) {
            if is_own(old) {
                let same = self.own.iter().position(|new| new.get("name") == old.get("name"));
                same.into_iter().for_each(|index| carry(old, &mut self.own[index]));
                self.old_left -= 1;
                let count = if self.old_left == 0 {
                    self.own.len()
                } else {
                    same.map_or(0, |index| index + 1)
                };
                woven.extend(self.own.drain(..count));
            } else if old.name == "group" {
                let mut children: Vec<_> =
                    old.children.iter().filter(|child| !is_layer(child)).cloned().collect();
                children.extend(self.weave(old)?);
                woven.push(Element {
                    attributes: old.attributes.clone(),
                    children,
                    ..Element::new("group")
                });
            } else {
                woven.push(if old.name == "layer" {
                    resized(old, self.size)?
                } else {
                    old.clone()
                });
            }
        }
        Ok(woven)
    }
}

/// A tile layer cropped or padded to `size`.
fn resized(layer: &Element, size: Size) -> Result<Element, String> {
    let width = layer.number("width").unwrap_or(1_usize).max(1);
    if (width, layer.number("height")) == (size.width, Some(size.height)) {
        return Ok(layer.clone());
    }
    let mut gids = vec![0; size.count()];
    cells::read(layer, |cell, gid| {
        if cell % width < size.width && cell / width < size.height {
            gids[cell / width * size.width + cell % width] = gid;
        }
    })?;
    let mut csv = Vec::new();
    cells::write_csv(&mut csv, size, b",\n", |y, row| {
        row.copy_from_slice(&gids[y * size.width..][..size.width])
    })
    .map_err(|error| error.to_string())?;
    let mut layer = layer.clone().with("width", size.width).with("height", size.height);
    layer.children.retain(|child| child.name != "data");
    layer.children.push(Element {
        text: String::from_utf8_lossy(&csv).into(),
        ..Element::new("data").with("encoding", "csv")
    });
    Ok(layer)
}

/// What becomes of the things on the user's layers.
#[derive(Default)]
struct Standing {
    /// Tiles on ground that moves.
    tiles: usize,
    /// Objects on ground that moves.
    objects: usize,
    /// Tiles from isogen's tileset whose slope or terrain changes.
    changed_sprites: usize,
}

impl Standing {
    fn survey(new: &Tmx, old: &StoredMap, user_layers: &[&Element]) -> Result<Self, String> {
        let (document, projection) = (new.document, new.document.projection());
        let moved = |tile: Tile| {
            let corners = |heights: &Heights, tile: Tile| {
                heights.size().area().contains(tile).then(|| heights.grid().around(tile))
            };
            let in_whole = Tile::new(
                tile.x.saturating_add(document.area.left),
                tile.y.saturating_add(document.area.top),
            );
            old.heights.as_ref().is_some_and(|before| {
                corners(before, tile) != corners(document.world.map().heights(), in_whole)
            })
        };
        let changed = changed_gids(new, old);
        let mut standing = Self::default();
        for &layer in user_layers {
            if layer.name == "layer" {
                cells::read(layer, |cell, gid| {
                    standing.tiles += usize::from(moved(Tile::new(
                        (cell % old.size.width) as i32,
                        (cell / old.size.width) as i32,
                    )));
                    standing.changed_sprites += usize::from(changed.contains(&(gid & GID)));
                })?;
            }
            for object in layer.named("object") {
                // Objects are placed by eye, so the ground under one is what is drawn behind it.
                let [x, y] = ["x", "y"].map(|axis| {
                    object.number(axis).unwrap_or(0.0) / projection.tile_height() as f32
                });
                let [left, down] =
                    ["offsetx", "offsety"].map(|axis| layer.number(axis).unwrap_or(0.0_f32));
                let (pixel_x, pixel_y) = projection.project(x, y, 0.0);
                let (x, y) = old
                    .heights
                    .as_ref()
                    .and_then(|heights| projection.pick(heights, pixel_x + left, pixel_y + down))
                    .unwrap_or((x, y));
                standing.objects +=
                    usize::from(moved(Tile::new(x.floor() as i32, y.floor() as i32)));
                standing.changed_sprites +=
                    usize::from(changed.contains(&(object.number("gid").unwrap_or(0) & GID)));
            }
        }
        Ok(standing)
    }
}

/// The old gids of isogen's tiles that would get another slope or terrain.
fn changed_gids(new: &Tmx, old: &StoredMap) -> HashSet<u32> {
    let Some(tileset) = old.own_tilesets()[0] else { return HashSet::new() };
    let changed = |tile: &Element| {
        let id: u32 = tile.number("id")?;
        let now =
            |name| Some(new.document.tilesets[0].tiles.get(id as usize)?.get(name)?.to_string());
        ["slope", "terrain"]
            .into_iter()
            .any(|name| now(name).as_deref() != tile.property(name))
            .then(|| id.checked_add(tileset.number("firstgid")?))?
    };
    tileset.named("tile").filter_map(changed).collect()
}
