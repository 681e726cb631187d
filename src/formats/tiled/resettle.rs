//! Moves the user's objects up or down with the ground, and tells what became of them.

use super::standing::{OldGround, tile_at};
use super::stored::StoredMap;
use super::things::{GROUNDED, Stance};
use super::xml::Element;
use crate::geometry::place::Tile;
use crate::geometry::slope::Slope;
use crate::model::map::Map;

/// How many objects a message names.
const MOST_NAMED: usize = 8;

pub(super) struct Resettlement<'a> {
    old: &'a StoredMap,
    /// `None` if the old ground tells nothing about the new.
    ground: Option<OldGround<'a>>,
    new: &'a Map,
    moved: Vec<String>,
    unsettled: Vec<String>,
}

impl<'a> Resettlement<'a> {
    /// `is_alike` if both maps have the same extent and projection.
    pub fn new(old: &'a StoredMap, new: &'a Map, is_alike: bool) -> Self {
        let ground = OldGround::of(old).filter(|_| is_alike);
        Self { old, ground, new, moved: Vec::new(), unsettled: Vec::new() }
    }

    /// Moves the objects of one of the old map's layers.
    pub fn apply(&mut self, layer: &mut Element, stance: Stance) {
        let Some(ground) = self.ground.as_ref().filter(|_| stance.is_grounded) else { return };
        for object in layer.children.iter_mut().filter(|child| child.name == "object") {
            let Some(stand) = ground.stand(&self.old.object(object, stance, ground.projection))
            else {
                continue;
            };
            let origin = self.old.on_whole_map(Tile::new(0, 0));
            let (x, y) = (stand.point.0 + origin.x as f32, stand.point.1 + origin.y as f32);
            let at = tile_at((x, y));
            let rise = self.new.surface_at(x, y) - stand.height;
            let name = ["name", "type", "class"]
                .into_iter()
                .find_map(|key| object.get(key).filter(|own| !own.is_empty()));
            let name = format!("{} at {at}", name.unwrap_or("an object"));
            let is_fit = |&tile: &Tile| {
                let tile = self.old.on_whole_map(tile);
                self.new.slope(tile) == Slope::FLAT && self.new.ground().is_open(tile)
            };
            if !stand.flat.iter().all(is_fit) {
                self.unsettled.push(name.clone());
            }
            // Hundredths of a pixel keep it on its point through any number of exports.
            let pixels = (f64::from(rise) * f64::from(ground.projection.step()) * 100.0).round();
            if pixels != 0.0 {
                for axis in ["x", "y"] {
                    let along = object.number(axis).unwrap_or(0.0_f64);
                    object.set(axis, (along * 1e6 - pixels * 1e4).round() / 1e6);
                }
                self.moved.push(format!(
                    "{name} {} {}",
                    if rise > 0.0 { "up" } else { "down" },
                    (rise.abs() * 10.0).round() / 10.0
                ));
            }
        }
    }

    /// What to tell the user, and what of theirs has lost its footing.
    pub fn finish(self) -> (Vec<String>, Vec<String>) {
        let mut notes = Vec::new();
        let mut conflicts = Vec::new();
        let opt_out =
            format!("a layer with the property `{GROUNDED}` set to false leaves the ground alone");
        if !self.moved.is_empty() {
            notes.push(format!(
                "moved {} of your objects with the ground, in levels: {}",
                self.moved.len(),
                list(&self.moved)
            ));
        }
        if !self.unsettled.is_empty() {
            conflicts.push(format!(
                "the ground would not be flat and dry under {}; {opt_out}",
                list(&self.unsettled)
            ));
        }
        let Some(ground) = &self.ground else { return (notes, conflicts) };
        let held: Vec<_> = ground.held().into_iter().map(|(y, x)| Tile::new(x, y)).collect();
        let those = |test: &dyn Fn(Tile, Tile) -> bool| -> Vec<_> {
            let pairs = held.iter().map(|&old| (old, self.old.on_whole_map(old)));
            pairs.filter(|&(old, new)| test(old, new)).map(|(_, new)| new.to_string()).collect()
        };
        let moved = those(&|old, new| {
            ground.heights.grid().around(old) != self.new.heights().grid().around(new)
        });
        let flooded = those(&|old, new| ground.is_open(old) && self.new.water(new).is_some());
        if !moved.is_empty() {
            conflicts.push(format!("the ground under your tiles would move at {}, since there are too few levels; {opt_out}", list(&moved)));
        } else if !held.is_empty() {
            notes.push(format!(
                "held the ground of {} tiles under your tile layers; {opt_out}",
                held.len()
            ));
        }
        if !flooded.is_empty() {
            notes.push(format!(
                "water now covers the ground under your tiles at {}",
                list(&flooded)
            ));
        }
        (notes, conflicts)
    }
}

fn list(names: &[String]) -> String {
    match names.split_at_checked(MOST_NAMED) {
        Some((first, rest @ [_, ..])) => format!("{}, and {} more", first.join(", "), rest.len()),
        _ => names.join(", "),
    }
}
