//! Carries a user's layers, tilesets and properties from a stored map into the one that replaces it.
//!
//! isogen's tilesets keep the gids that the stored map gave them, so the user's layers are copied
//! as they are, flip flags and all.

use std::collections::HashSet;

use super::cells::{self, GID};
use super::document::WATER_SIDE;
use super::losses::{Standing, losses};
use super::stored::{StoredMap, is_layer, is_own, layers};
use super::tmx::Tmx;
use super::xml::Element;
use crate::geometry::place::Size;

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

pub(crate) fn merge(new: &mut Tmx, old: &StoredMap) -> Merged {
    let (old_own, old_users): (Vec<_>, Vec<_>) =
        layers(&old.root).into_iter().partition(|layer| is_own(layer));
    let standing = Standing::survey(new, old, &old_users);
    let losses = losses(new, old, &old_own, &old_users, &standing);

    // A new map's children are its properties, its two tilesets and then its layers.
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
    let mut weaver = Weaver {
        own,
        old_left: old_own.iter().rev().map(|layer| tier(layer)).collect(),
        size: new.document.size(),
    };
    let mut woven = weaver.weave(&old.root);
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
    Merged { losses, note: (!old_users.is_empty()).then_some(note) }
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
    new.children
        .iter_mut()
        .filter(|child| child.name == "properties")
        .for_each(|own| own.children.extend(properties.clone()));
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
    /// The [`tier`] of each old one that is still to come, last first.
    old_left: Vec<usize>,
    size: Size,
}

impl Weaver {
    fn weave(&mut self, parent: &Element) -> Vec<Element> {
        let mut woven = Vec::new();
        for old in parent.children.iter().filter(|child| is_layer(child)) {
            if is_own(old) {
                let same = self.own.iter().position(|new| new.get("name") == old.get("name"));
                same.into_iter().for_each(|index| carry(old, &mut self.own[index]));
                self.old_left.pop();
                // What lay over all the old ground must lie over all the new, though it has more levels.
                let count = match self.old_left.last() {
                    None => self.own.len(),
                    Some(&next) if next > tier(old) => {
                        self.own.partition_point(|new| tier(new) <= tier(old))
                    }
                    Some(_) => same.map_or(0, |index| index + 1),
                };
                woven.extend(self.own.drain(..count));
            } else if old.name == "group" {
                let mut children: Vec<_> =
                    old.children.iter().filter(|child| !is_layer(child)).cloned().collect();
                children.extend(self.weave(old));
                woven.push(Element {
                    attributes: old.attributes.clone(),
                    children,
                    ..Element::new("group")
                });
            } else {
                woven.push(resized(old, self.size).unwrap_or_else(|| old.clone()));
            }
        }
        woven
    }
}

/// Which part of the stack one of isogen's layers belongs to, from the bottom.
fn tier(layer: &Element) -> usize {
    let name = layer.get("name").unwrap_or_default();
    match layer.property("kind") {
        Some("padding") => 0,
        Some("edge") if !name.starts_with(WATER_SIDE) => 1,
        Some("ground" | "water") => 2,
        Some("edge") => 3,
        _ => 4,
    }
}

/// A tile layer cropped or padded to `size`; `None` if it needs neither, or cannot be read.
fn resized(layer: &Element, size: Size) -> Option<Element> {
    let width = layer.number("width").unwrap_or(1_usize).max(1);
    if layer.name != "layer" || (width, layer.number("height")) == (size.width, Some(size.height)) {
        return None;
    }
    let mut gids = vec![0; size.count()];
    cells::read(layer, |cell, gid| {
        if cell % width < size.width && cell / width < size.height {
            gids[cell / width * size.width + cell % width] = gid;
        }
    })
    .ok()?;
    let mut csv = Vec::new();
    cells::write_csv(&mut csv, size, b",\n", |y, row| {
        row.copy_from_slice(&gids[y * size.width..][..size.width])
    })
    .ok()?;
    let mut layer = layer.clone().with("width", size.width).with("height", size.height);
    layer.children.retain(|child| child.name != "data");
    layer.children.push(Element {
        text: String::from_utf8_lossy(&csv).into(),
        ..Element::new("data").with("encoding", "csv")
    });
    Some(layer)
}
