//! Carries a user's layers, tilesets and properties from a stored map into the one that replaces it.

use std::collections::HashSet;

use super::carry::{carry, users_properties};
use super::fingerprint;
use super::renumber::Renumbering;
use super::resettle::Resettlement;
use super::stored::StoredMap;
use super::tmx::{Tmx, numbered};
use super::visited::Visited;
use super::weave::weave;
use super::xml::Element;
use crate::bytes::paths;

/// What a merge found.
#[derive(Default)]
pub(crate) struct Merged {
    /// Work that the user would expect to find in the merged map, and would not.
    pub conflicts: Vec<String>,
    /// Lesser things that it lacks.
    pub dropped: Vec<String>,
    pub notes: Vec<String>,
}

pub(crate) fn merge(new: &mut Tmx, visited: &Visited) -> Merged {
    let old = &visited.map;
    let mut merged = Merged::default();
    merged.conflicts.extend(visited.damage.clone());
    merged.compare(&new.root, old);
    let mut resettlement =
        Resettlement::new(old, new.document.world.map(), extent(&old.root) == extent(&new.root));
    let fresh: Vec<_> = new.root.children.extract_if(.., |child| child.name == "tileset").collect();
    let mut own: Vec<_> = new.root.children.extract_if(.., |child| child.is_layer()).collect();
    // The old map has the layer for the user, unless the user has done away with it.
    own.retain(fingerprint::is_own);
    carry(&old.root, &mut new.root);
    let others =
        old.root.children.iter().filter(|child| !child.is_layer() && child.name != "properties");
    new.root.children.splice(0..0, others.cloned());

    merged.add_own_tilesets(new, fresh, old);
    let renumbering = merged.add_users_tilesets(new, old);

    let user_ids: HashSet<usize> =
        old.users_layers().filter_map(|layer| layer.number("id")).collect();
    let free_ids = (1..).filter(|id| !user_ids.contains(id));
    let own: Vec<_> =
        own.into_iter().zip(free_ids).map(|(layer, id)| layer.with("id", id)).collect();
    let last_layer = own.iter().filter_map(|layer| layer.number("id")).chain(user_ids).max();
    let (layers, problems) = weave(own, old, &renumbering, &mut resettlement);
    merged.conflicts.extend(problems);
    new.root.children.extend(layers);

    let objects = old.users_layers().flat_map(|layer| layer.named("object"));
    new.taken_ids = objects.filter_map(|object| object.number("id")).collect();
    let own_ids = new.object_ids().take(new.document.object_count());
    let last_object = own_ids.chain(new.taken_ids.iter().copied()).max();
    new.root.set("nextlayerid", last_layer.unwrap_or(0).saturating_add(1));
    new.root.set("nextobjectid", last_object.unwrap_or(0).saturating_add(1));

    if old.has_user_layers() {
        merged.notes.push(format!("kept {} of your layers", old.users_layers().count()));
    }
    let (notes, conflicts) = resettlement.finish();
    merged.notes.extend(notes);
    merged.conflicts.extend(conflicts);
    merged
}

impl Merged {
    /// Notes what no merge can keep.
    fn compare(&mut self, new: &Element, old: &StoredMap) {
        let [before, after] = [&old.root, new].map(extent);
        if old.has_user_layers() && before != after {
            self.conflicts
                .push(format!("the size changes from {before} to {after} under your layers"));
        }
        if old.is_stage() && new.property("stage_x").is_none() {
            let advice = "export with --split under the map's own name";
            self.conflicts.push(format!("it is one stage of a split map; {advice}"));
        }
        let names: HashSet<_> = new.layers().into_iter().map(Element::name_attribute).collect();
        for layer in old.own_layers().filter(|layer| !names.contains(layer.name_attribute())) {
            let name = layer.name_attribute();
            let gone = |what| {
                format!("the layer `{name}` has {what} of yours, and the new map has no such layer")
            };
            if users_properties(layer).next().is_some() {
                self.conflicts.push(gone("properties"));
            } else if ["opacity", "tintcolor", "class", "parallaxx", "parallaxy", "mode"]
                .iter()
                .any(|name| layer.get(name).is_some())
            {
                self.dropped.push(gone("settings"));
            }
        }
        if old.has_comments {
            self.dropped.push("a map is saved without its comments".into());
        }
    }

    fn add_own_tilesets(&mut self, new: &mut Tmx, fresh: Vec<Element>, old: &StoredMap) {
        let tilesets = new.document.tilesets.iter().zip(fresh).zip(new.document.homes);
        for ((entry, fresh), home) in tilesets {
            let element = match (old.own_tileset(&entry.kind), &home.file) {
                (None, _) | (_, Some(_)) => fresh,
                (Some(stored), None) => {
                    self.conflicts.extend(stored.conflict(entry));
                    stored.updated(entry, &home.image, &old.path)
                }
            };
            new.root.children.push(numbered(element, entry.first_gid));
        }
    }

    /// They follow isogen's, and keep their gids unless those are taken.
    fn add_users_tilesets(&mut self, new: &mut Tmx, old: &StoredMap) -> Renumbering {
        let entries = new.document.tilesets;
        let mut free = 1 + entries.iter().map(|entry| entry.tile_count() as u32).sum::<u32>();
        let mut first_gids = Vec::new();
        for (index, (tileset, stays)) in old.tilesets.iter().zip(old.staying(entries)).enumerate() {
            if !stays {
                let successor = old.successor(tileset, entries);
                first_gids
                    .extend(successor.map(|entry| [tileset.first_gid, entries[entry].first_gid]));
                continue;
            }
            let mut element = tileset.reference.clone();
            if let Some(image) = tileset.image().filter(|_| old.owns(tileset)) {
                element = tileset.moved(&image, &old.path).with("name", "earlier isogen tiles");
                element.remove_properties(&["kind", fingerprint::KEY]);
                self.notes.push(format!(
                    "you placed tiles that the new tileset lacks, so {} stays for them",
                    paths::relative(&old.path, &image)
                ));
            }
            let first_gid = tileset.first_gid.max(free);
            // Not every tileset tells how many gids it has, but it had room for them.
            let room =
                old.tilesets.get(index + 1).map_or(0, |next| next.first_gid - tileset.first_gid);
            free = first_gid.saturating_add(room);
            first_gids.push([tileset.first_gid, first_gid]);
            new.root.children.push(numbered(element, first_gid));
        }
        Renumbering { first_gids, size: new.document.size() }
    }
}

/// All that decides where on the ground a user's tile or object lies.
fn extent(map: &Element) -> String {
    let [width, height, tile_width, tile_height] =
        ["width", "height", "tilewidth", "tileheight"].map(|name| map.get(name).unwrap_or("?"));
    let step = map.property("level_step").unwrap_or("?");
    let origin = match ["stage_x", "stage_y"].map(|axis| map.property(axis).unwrap_or("0")) {
        ["0", "0"] => String::new(),
        [x, y] => format!(" at ({x}, {y})"),
    };
    format!("{width}x{height} tiles{origin} of {tile_width}x{tile_height} pixels with step {step}")
}
