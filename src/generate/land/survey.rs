//! A sample of the field, which predicts the water and the flat land before any height is rounded.

use rayon::prelude::*;

use super::relief::Field;
use crate::geometry::place::{Area, Corner};

/// About this many places are sampled, whatever the map's size.
const PLACES: usize = 8192;

pub(crate) struct Survey {
    pub places: Vec<Place>,
}

pub(crate) struct Place {
    pub corner: Corner,
    /// The tile's lowest corner, which decides whether it is wet.
    pub floor: u16,
    /// The least and greatest value on the 2x2 tiles from here. The share of these that are level
    /// is a little under the share of tiles in flat patches.
    pub span: [u16; 2],
}

impl Survey {
    pub fn new(field: &Field) -> Self {
        let width = field.size().width - 1;
        let height = field.size().height - 1;
        let tiles = width * height;
        let count = tiles.min(PLACES);
        let place = |n: usize| {
            // Even steps through the rows, and the golden ratio along them, so no pattern is missed.
            let y = (n as u64 * tiles as u64 / count as u64) as usize / width;
            let along = (n as u32).wrapping_mul(0x9e37_79b9);
            let x = if count == tiles {
                n % width
            } else {
                ((u64::from(along) * width as u64) >> 32) as usize
            };
            let (x, y) = (x as i32, y as i32);
            let span = |side: i32| {
                let window = Area { left: x, top: y, right: x + side + 1, bottom: y + side + 1 };
                let values = window.tiles().map(|at| field.nearest(at.x, at.y));
                values.fold([u16::MAX, 0], |[low, high], value| [low.min(value), high.max(value)])
            };
            Place { corner: Corner(x, y), floor: span(1)[0], span: span(2) }
        };
        Self { places: (0..count).into_par_iter().with_min_len(2048).map(place).collect() }
    }

    /// The share of tiles with a corner under `value`.
    pub fn share_under(&self, value: u32) -> f64 {
        self.places.iter().filter(|place| u32::from(place.floor) < value).count() as f64
            / self.places.len() as f64
    }

    /// The value under which `share` of the tiles have a corner, counting those in a lake as under.
    pub fn threshold(&self, share: f64, in_lake: impl Fn(Corner) -> bool) -> u32 {
        let floor = |place: &Place| if in_lake(place.corner) { 0 } else { place.floor };
        let mut floors: Vec<u16> = self.places.iter().map(floor).collect();
        match (share * floors.len() as f64).round() as usize {
            0 => 0,
            under if under >= floors.len() => 65536,
            under => (*floors.select_nth_unstable(under).1).into(),
        }
    }
}
