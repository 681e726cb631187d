//! Figures by which to choose between maps.

use multiversion::multiversion;
use rayon::prelude::*;

use super::country::{Country, Mark, NEARBY};
use crate::geometry::grid::{BAND, Grid};
use crate::geometry::place::Tile;
use crate::model::features::{PropKind, PropSlot};
use crate::model::map::Map;
use crate::model::material::Terrain;
use crate::model::vocabulary::Vocabulary;

/// What a map holds for a game.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Census {
    /// Each of the theme's terrains, with its share of the tiles.
    pub terrains: Vec<(Terrain, f64)>,
    /// Each of the theme's props, with its number.
    pub props: Vec<(PropKind, usize)>,
    /// One for each spawn.
    pub spawns: Vec<Prospects>,
}

/// What a spawn has to start with.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Prospects {
    /// The buildable tiles within 20 tiles.
    pub buildable: usize,
    /// Each resource, with its props that are within 20 tiles and nearer to no other spawn.
    pub resources: Vec<(PropKind, usize)>,
    /// The fewest steps on foot to each spawn, if there is a way.
    pub distances: Vec<Option<u32>>,
}

impl Census {
    pub(crate) fn of(map: &Map, vocabulary: &Vocabulary) -> Self {
        let country = Country::of(map, vocabulary);
        let terrains = vocabulary.all_terrains();
        let count_band = |top: usize| {
            let mut counts = vec![0; terrains.len() + vocabulary.props.len()];
            let (of_terrains, of_props) = counts.split_at_mut(terrains.len());
            let mut row = vec![0; map.size().width];
            for y in top..map.size().height.min(top + BAND) {
                country.terrain_row(y, &mut row);
                tally(&row, of_terrains);
                number_props(map.props.row(y), &mut row);
                tally(&row, of_props);
            }
            counts
        };
        let bands: Vec<_> =
            (0..map.size().height).into_par_iter().step_by(BAND).map(count_band).collect();
        let total = |place: usize| bands.iter().map(|counts| counts[place]).sum::<usize>();
        let distances = distances(country, &map.spawns);
        Self {
            props: vocabulary
                .all_props()
                .map(|kind| (kind, total(terrains.len() + kind.index())))
                .collect(),
            terrains: terrains
                .iter()
                .map(|&own| (own, total(own.index()) as f64 / map.size().count() as f64))
                .collect(),
            spawns: map
                .spawns
                .iter()
                .zip(distances)
                .map(|(&spawn, distances)| prospects(map, country, spawn, distances))
                .collect(),
        }
    }
}

/// The index of each tile's prop, or the greatest byte.
#[multiversion(targets = "simd")]
fn number_props(slots: &[PropSlot], indices: &mut [u8]) {
    indices
        .iter_mut()
        .zip(slots)
        .for_each(|(index, slot)| *index = slot.kind().map_or(u8::MAX, |kind| kind.0));
}

/// A pass for each value vectorises, where one pass for all would not.
#[multiversion(targets = "simd")]
fn tally(indices: &[u8], counts: &mut [usize]) {
    for (value, count) in (0..).zip(counts) {
        *count += usize::from(indices.iter().map(|&index| u16::from(index == value)).sum::<u16>());
    }
}

fn prospects(map: &Map, country: Country, spawn: Tile, distances: Vec<Option<u32>>) -> Prospects {
    let nearby = || spawn.disc(NEARBY).filter(|&tile| country.area().contains(tile));
    let is_own = |tile: &Tile| {
        map.spawns
            .iter()
            .all(|other| other.squared_distance(*tile) >= spawn.squared_distance(*tile))
    };
    let count = |kind: PropKind| {
        (kind, nearby().filter(|&tile| map.props[tile].kind() == Some(kind)).filter(is_own).count())
    };
    Prospects {
        buildable: nearby().filter(|&tile| country.mark(tile).is_buildable()).count(),
        resources: country.vocabulary.resources().map(count).collect(),
        distances,
    }
}

fn distances(country: Country, spawns: &[Tile]) -> Vec<Vec<Option<u32>>> {
    if spawns.len() < 2 {
        return vec![vec![Some(0)]; spawns.len()];
    }
    let marks = country.marks();
    let to_later: Vec<_> =
        (0..spawns.len()).into_par_iter().map(|first| walk(&marks, &spawns[first..])).collect();
    let between = |a: usize, b: usize| to_later[a.min(b)][a.abs_diff(b)];
    (0..spawns.len()).map(|a| (0..spawns.len()).map(|b| between(a, b)).collect()).collect()
}

/// The steps from the first of `spawns` to each.
fn walk(marks: &Grid<Mark>, spawns: &[Tile]) -> Vec<Option<u32>> {
    let mut steps = vec![None; spawns.len()];
    steps[0] = Some(0);
    if spawns.len() == 1 {
        return steps;
    }
    // A bit for each tile, so that a large map stays in the cache, and a border that is closed.
    let stride = (marks.size().width + 1).next_multiple_of(64);
    let place = |tile: Tile| (tile.y as usize + 1) * stride + tile.x as usize;
    let mut open = vec![0_u64; (marks.size().height + 2) * stride / 64];
    for (y, words) in open.chunks_mut(stride / 64).skip(1).take(marks.size().height).enumerate() {
        for (word, marks) in words.iter_mut().zip(marks.row(y).chunks(64)) {
            *word = marks.iter().rfold(0, |word, mark| word << 1 | u64::from(mark.is_walkable()));
        }
    }
    let mut frontier = vec![place(spawns[0])];
    let mut next = Vec::new();
    for count in 1.. {
        next.resize(4 * frontier.len() + 1, 0);
        let mut length = 0;
        for near in frontier.iter().flat_map(|at| [at - stride, at - 1, at + 1, at + stride]) {
            next[length] = near;
            length += (open[near / 64] >> (near % 64) & 1) as usize;
            open[near / 64] &= !(1 << (near % 64));
        }
        next.truncate(length);
        std::mem::swap(&mut frontier, &mut next);
        for (steps, &spawn) in steps.iter_mut().zip(spawns) {
            let is_reached = marks[spawn].is_walkable()
                && open[place(spawn) / 64] >> (place(spawn) % 64) & 1 == 0;
            *steps = steps.or(is_reached.then_some(count));
        }
        if frontier.is_empty() || steps.iter().all(Option::is_some) {
            break;
        }
    }
    steps
}
