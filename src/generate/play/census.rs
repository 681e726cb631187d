//! Figures by which to choose between maps.

use multiversion::multiversion;
use rayon::prelude::*;

use super::country::{Country, NEARBY};
use super::distances::distances;
use crate::geometry::grid::BAND;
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
