//! What is missing between two stops, given the roads that are there.

use std::collections::VecDeque;
use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::survey::Survey;
use crate::geometry::place::{Area, Side, Tile};

/// One tile of new road is worth this many of road that is there.
const NEW_ROAD: u32 = 2;
/// How far roads are followed from a stop, besides twice the distance to the other. In tiles.
const REACH: u32 = 16;

/// The tiles of some roads, each with its distance along them from one stop.
type Roads = FxHashMap<Tile, u32>;

pub(super) struct Leg {
    pub from: Tile,
    pub to: Tile,
    /// Tiles to pass near, of which the last is `to`.
    pub guide: Vec<Tile>,
    /// Those that lead to `to`. The leg ends on the first that it meets.
    onward: Roads,
}

impl Leg {
    /// `None` if roads join the stops well enough already.
    pub fn between(survey: &mut Survey, from: Tile, to: Tile) -> Option<Self> {
        let distance = from.steps_to(to);
        let onward = follow(survey, to, 2 * distance + REACH);
        match onward.get(&from) {
            Some(&round) if 2 * round <= 3 * distance => None,
            // It is a short cut.
            Some(_) => Some(Self { from, to, guide: vec![to], onward: Roads::default() }),
            None => {
                let behind = follow(survey, from, 2 * distance + REACH);
                let from = turn_off(survey, &behind, turn_off(survey, &onward, from));
                let to = turn_off(survey, &onward, from);
                Some(Self { from, to, guide: vec![to], onward })
            }
        }
    }

    /// `None` if any roads join the stops already. The last of `guide` is where to meet those of `to`.
    pub fn guided(survey: &mut Survey, from: Tile, guide: &[Tile], to: Tile) -> Option<Self> {
        let (&junction, guide) = guide.split_last().unwrap_or((&to, &[]));
        let onward = follow(survey, to, 2 * junction.steps_to(to) + REACH);
        let behind = follow(survey, from, REACH);
        if behind.keys().any(|tile| onward.contains_key(tile)) {
            return None;
        }
        let on_land = onward.keys().filter(|&&tile| !survey.is_wet(tile));
        let to =
            on_land.min_by_key(|&&tile| (tile.steps_to(junction), tile)).copied().unwrap_or(to);
        let guide = [guide, &[to]].concat();
        Some(Self { from: turn_off(survey, &behind, guide[0]), to, guide, onward })
    }

    pub fn ends_at(&self, survey: &Survey, tile: Tile) -> bool {
        tile == self.to
            || (survey.roads[tile] > 0 && !survey.is_wet(tile) && self.onward.contains_key(&tile))
    }
}

/// The roads within `reach` of `stop`, which is among them even if it has none.
fn follow(survey: &mut Survey, stop: Tile, reach: u32) -> Roads {
    let mut roads = Roads::from_iter([(stop, 0)]);
    let mut frontier = VecDeque::from([(stop, 0)]);
    while let Some((tile, distance)) =
        frontier.pop_front().filter(|&(_, distance)| distance < reach)
    {
        for side in Side::ALL.into_iter().filter(|side| survey.roads[tile] & side.bit() != 0) {
            if let Entry::Vacant(entry) = roads.entry(tile.across(side)) {
                entry.insert(distance + 1);
                frontier.push_back((tile.across(side), distance + 1));
            }
        }
    }
    survey.seen = survey.seen.union(Area::holding(roads.keys().copied()));
    roads
}

/// Where best to leave `roads` for `goal`.
fn turn_off(survey: &Survey, roads: &Roads, goal: Tile) -> Tile {
    let on_land = roads.iter().filter(|&(&tile, _)| !survey.is_wet(tile));
    let costs = on_land
        .map(|(&tile, along)| (along + NEW_ROAD * tile.steps_to(goal), tile.steps_to(goal), tile));
    costs.min().map_or(goal, |(.., tile)| tile)
}
