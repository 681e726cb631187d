//! Turns the props and flags that were deleted, moved or copied in Tiled into edits.

use std::collections::{BTreeMap, HashMap};

use super::document::{Document, Object};
use super::fingerprint::{self, Fingerprint};
use super::inspect::add_object;
use super::sheets::Sheets;
use super::standing::OldGround;
use super::stored::StoredMap;
use super::things::Stance;
use super::xml::Element;
use crate::geometry::place::{Corner, Tile};
use crate::model::brush::Brush;

use crate::model::settings::MOST_SPAWNS;
use crate::model::stroke::Stroke;
use crate::world::World;

/// What has happened to the objects of one layer.
struct Changes {
    gone: Vec<Object>,
    /// The tile of each new one, and the object that it is a copy of.
    come: Vec<(Tile, Object)>,
}

/// `None` if anything else was done to them, or the recipe no longer tells what they were.
pub(super) fn edits(map: &StoredMap) -> Option<Vec<Stroke>> {
    let world = World::generate(map.recipe().ok()?).ok()?;
    let stage = map.is_stage().then(|| map.area());
    let sheets = Sheets::new(&world, map.tiles());
    let document = Document::of_objects(&world, &sheets, stage);
    let stroke = |brush: Brush, path: Vec<Corner>| Stroke { brush, radius: 0, path };
    let mut edits = Vec::new();

    let Changes { gone, come } = changes(map, &document, "props")?;
    edits.extend(
        (!gone.is_empty())
            .then(|| stroke(Brush::Erase, gone.iter().map(|old| old.tile.corner()).collect())),
    );
    let mut placed = BTreeMap::<_, Vec<_>>::new();
    for (tile, like) in come {
        let name = prop_name(&document, like.sprite)?;
        placed.entry(name).or_default().push(tile.corner());
    }
    edits.extend(placed.into_iter().map(|(name, path)| stroke(Brush::Place(name), path)));

    let Changes { mut gone, come } = changes(map, &document, "markers")?;
    let indices = world.recipe().spawn_indices();
    let index_of = |flag: &Object| {
        Some(indices[world.map().spawns().iter().position(|&spawn| spawn == flag.tile)?])
    };
    let mut free = *indices.last()?..MOST_SPAWNS;
    for (tile, like) in come {
        let moved =
            gone.iter().position(|old| old.name == like.name).map(|place| gone.remove(place));
        let index = match moved {
            Some(old) => index_of(&old)?,
            None => index_of(&like).and(free.next())?,
        };
        edits.push(stroke(Brush::Spawn(index), vec![tile.corner()]));
    }
    for old in gone {
        edits.push(stroke(Brush::Spawn(index_of(&old)?), Vec::new()));
    }
    Some(edits)
}

/// What a tile of the props' tileset shows, unless that is a marker.
fn prop_name(document: &Document, id: u16) -> Option<String> {
    let name = document.tilesets.last()?.tiles.get(usize::from(id))?.get("prop")?.to_string();
    document.world.theme().prop(&name).map(|_| name)
}

fn changes(map: &StoredMap, document: &Document, kind: &str) -> Option<Changes> {
    let Some(stored) = map.own_layers().find(|layer| layer.property("kind") == Some(kind)) else {
        return Some(Changes { gone: Vec::new(), come: Vec::new() });
    };
    let print = stored.property(fingerprint::KEY)?.into();
    let written = document
        .layers
        .iter()
        .find(|layer| layer.properties.get(fingerprint::KEY) == Some(&print))?;
    if stored.name_attribute() != written.name
        || Stance::OF_THE_MAP.within(stored).offset != [0.0; 2]
    {
        return None;
    }
    // All that can be said of an object, but for its place.
    let look = |object: &Object| {
        let mut print = Fingerprint::default();
        document.add_object(&mut print, 0, &Object { position: [0; 2], ..object.clone() });
        print
    };
    let first_gid = map.own_tileset("props")?.first_gid;
    let look_of = |element: &Element| {
        let mut print = Fingerprint::default();
        let sprite = element.number::<u32>("gid")?.checked_sub(first_gid)?;
        add_object(&mut print, 0, &element.clone().with("x", 0).with("y", 0), sprite);
        Some(print)
    };
    let objects: Vec<_> = document.objects(&written.content).collect();
    let any_prop = (0..document.world.tileset().flag())
        .filter(|&id| kind == "props" && prop_name(document, id).is_some())
        .map(Object::of_sprite);
    let models: HashMap<_, _> =
        objects.iter().cloned().chain(any_prop).map(|own| (look(&own), own)).collect();
    let mut gone: HashMap<_, _> =
        objects.into_iter().map(|own| ((look(&own), own.position), own)).collect();
    let ground = OldGround::of(map)?;
    let mut come = Vec::new();
    for element in stored.named("object") {
        let look = look_of(element)?;
        let position = element.number("x").zip(element.number("y"));
        if position.and_then(|position| gone.remove(&(look, position.into()))).is_none() {
            let tile =
                ground.tile_under(&map.object(element, Stance::OF_THE_MAP, ground.projection))?;
            come.push((map.on_whole_map(tile), models.get(&look)?.clone()));
        }
    }
    let mut gone: Vec<_> = gone.into_values().collect();
    gone.sort_by_key(|old| old.tile);
    Some(Changes { gone, come })
}
