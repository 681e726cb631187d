//! What replacing a stored map would do to the user's work in it.

use std::collections::HashSet;

use super::cells::{self, GID};
use super::fingerprint;
use super::stored::{StoredMap, tiles_edited};
use super::tmx::Tmx;
use super::xml::Element;
use crate::geometry::heights::Heights;
use crate::geometry::place::Tile;

/// Each piece of work that the merge cannot keep.
pub(super) fn losses(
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
        format!(
            "{width}x{height} tiles of {tile_width}x{tile_height} pixels with step {}",
            map.property("level_step").unwrap_or("?")
        )
    };
    if !old_users.is_empty() && scale(&old.root) != scale(&new.root) {
        losses.push(format!(
            "the size changes from {} to {} under your layers",
            scale(&old.root),
            scale(&new.root)
        ));
    }
    if old.is_stage() && new.root.property("stage_x").is_none() {
        losses.push(
            "it is one stage of a split map; export with --split under the map's own name".into(),
        );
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

/// What becomes of the things on the user's layers.
#[derive(Default)]
pub(super) struct Standing {
    /// Tiles on ground that moves.
    pub tiles: usize,
    /// Objects on ground that moves.
    pub objects: usize,
    /// Tiles from isogen's tileset whose slope or terrain changes.
    changed_sprites: usize,
}

impl Standing {
    pub fn survey(new: &Tmx, old: &StoredMap, user_layers: &[&Element]) -> Self {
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
                // A layer that cannot be read is still copied as it is.
                let _ = cells::read(layer, |cell, gid| {
                    standing.tiles += usize::from(moved(Tile::new(
                        (cell % old.size.width) as i32,
                        (cell / old.size.width) as i32,
                    )));
                    standing.changed_sprites += usize::from(changed.contains(&(gid & GID)));
                });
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
        standing
    }
}

/// The old gids of isogen's tiles that would get another slope or terrain.
fn changed_gids(new: &Tmx, old: &StoredMap) -> HashSet<u32> {
    let Some(tileset) = old.own_tilesets()[0] else { return HashSet::new() };
    // A tileset that has grown moves to other gids.
    let moves = tileset.number("tilecount") < Some(new.document.tilesets[0].tile_count());
    let changed = |tile: &Element| {
        let id: u32 = tile.number("id")?;
        let now =
            |name| Some(new.document.tilesets[0].tiles.get(id as usize)?.get(name)?.to_string());
        ["slope", "terrain"]
            .into_iter()
            .any(|name| moves || now(name).as_deref() != tile.property(name))
            .then(|| id.checked_add(tileset.number("firstgid")?))?
    };
    tileset.named("tile").filter_map(changed).collect()
}
