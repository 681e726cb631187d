//! Tells heights packed into red, green and blue from grey, and from a mere picture.

use super::raster::Raster;
use crate::geometry::grid::Grid;
use crate::geometry::place::Size;

pub(super) const DOUBT: &str = "the image is strongly coloured, so its brightness is probably not height; \
    to read it so anyway, use --set image.brightness=true, or for a Terrarium tile --set image.terrarium=true";

/// An image whose channels differ by more than this on average, out of 255, is not grey.
const MOST_COLOUR: u64 = 12;
/// Terrarium's red from the deepest trench to the highest peak.
const TERRARIUM_RED: std::ops::RangeInclusive<u8> = 84..=162;
/// Where red rises by one, packed green falls by at least this on average, as it has wrapped round.
const LEAST_WRAP: i64 = 32;

pub(super) enum Meaning {
    Grey,
    Packed(Packing),
    Unknown,
}

/// The three bytes are one number, of which each unit is `unit` metres over `zero`.
pub(super) struct Packing {
    name: &'static str,
    zero: f64,
    unit: f64,
}

const TERRAIN_RGB: Packing = Packing { name: "Terrain-RGB", zero: -10000.0, unit: 0.1 };
const TERRARIUM: Packing = Packing { name: "Terrarium", zero: -32768.0, unit: 1.0 / 256.0 };

impl Packing {
    pub fn raster(&self, format: &str, size: Size, pixels: &[[u8; 3]]) -> Raster {
        // An f32 holds 24 bits exactly.
        let values = pixels.iter().map(|&[r, g, b]| u32::from_be_bytes([0, r, g, b]) as f32);
        let kind = format!("{} {format}", self.name);
        let raster = Raster::new(kind, Grid::new(size, values.collect()), true);
        Raster { zero: self.zero, unit: self.unit, in_metres: true, ..raster }
    }
}

/// `pixels` come row by row, and are `None` where transparent.
pub(super) fn meaning(
    pixels: impl Iterator<Item = Option<[u8; 3]>> + Clone,
    is_terrarium: bool,
) -> Meaning {
    let shown = pixels.flatten();
    let spread = |[r, g, b]: [u8; 3]| u64::from(r.max(g).max(b) - r.min(g).min(b));
    let colour: u64 = shown.clone().map(spread).sum();
    // Terrain-RGB has red 1 at sea level and 2 on the highest peaks.
    let is_terrain_rgb = colour > 0 && matches!(shown.clone().map(|[r, ..]| r).max(), Some(1 | 2));
    if is_terrarium {
        Meaning::Packed(TERRARIUM)
    } else if is_terrain_rgb {
        Meaning::Packed(TERRAIN_RGB)
    } else if colour <= MOST_COLOUR * shown.clone().count() as u64 {
        Meaning::Grey
    } else if looks_like_terrarium(shown) {
        Meaning::Packed(TERRARIUM)
    } else {
        Meaning::Unknown
    }
}

/// Packed channels count like the digits of a number: one wraps round as the one before it steps.
fn looks_like_terrarium(pixels: impl Iterator<Item = [u8; 3]> + Clone) -> bool {
    if !pixels.clone().all(|[red, ..]| TERRARIUM_RED.contains(&red)) {
        return false;
    }
    let changes = pixels.clone().zip(pixels.skip(1)).map(|(from, to)| {
        [0, 1, 2].map(|channel| i64::from(to[channel]) - i64::from(from[channel]))
    });
    let wraps = |channel: usize| {
        let steps = changes.clone().filter(|change| change[channel].abs() == 1);
        let fall: i64 = steps.clone().map(|change| -change[channel] * change[channel + 1]).sum();
        fall > LEAST_WRAP * steps.count() as i64
    };
    let varies = |channel: usize| changes.clone().any(|change| change[channel] != 0);
    if varies(0) {
        return wraps(0);
    }
    // All within 256 m. Blue is then a fraction of a metre, which wraps many times a row, or unused.
    let jumps = changes.clone().filter(|change| change[2].abs() >= 128).count();
    !varies(2) || wraps(1) || jumps * 10 > changes.count()
}
