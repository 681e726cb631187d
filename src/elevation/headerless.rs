//! Bare samples: SRTM's `.hgt`, and the `.raw`, `.r16` and `.r32` of 3D tools.
//!
//! Nothing in them gives the type of sample or the width. Ground is continuous, though, and only the
//! right reading leaves neighbours alike.

use std::path::Path;

use rayon::prelude::*;

use super::geo;
use super::raster::Raster;
use crate::basics::error::{Error, InFile, Result};
use crate::bytes::images::{self, MAX_BYTES, MAX_SIDE};
use crate::geometry::grid::Grid;
use crate::geometry::place::Size;
use crate::model::settings::Image;
use crate::system::fs;

const SRTM_VOID: f32 = -32768.0;
/// About this many pairs of samples are compared to judge a reading.
const PAIRS: usize = 20_000;
/// A size is guessed only if neither side is more than this many times the other.
const MOST_OBLONG: usize = 16;
/// A guess must be at most this rough against the reading that it replaces.
const CLEARLY_SMOOTHER: f64 = 0.7;
/// At the right width, a step down is at most this many times as rough as a step along.
const MOST_GRAIN: f64 = 4.0;

#[derive(Clone, Copy)]
struct Sample {
    name: &'static str,
    bytes: usize,
    value: fn(&[u8]) -> f32,
}

const SRTM: Sample =
    Sample { name: "SRTM", bytes: 2, value: |b| i16::from_be_bytes([b[0], b[1]]).into() };
const LITTLE: Sample =
    Sample { name: "16-bit raw", bytes: 2, value: |b| u16::from_le_bytes([b[0], b[1]]).into() };
const BIG: Sample = Sample {
    name: "big-endian 16-bit raw",
    bytes: 2,
    value: |b| u16::from_be_bytes([b[0], b[1]]).into(),
};
const SIGNED: Sample = Sample {
    name: "signed 16-bit raw",
    bytes: 2,
    value: |b| i16::from_le_bytes([b[0], b[1]]).into(),
};
const SIGNED_BIG: Sample = Sample { name: "signed big-endian 16-bit raw", ..SRTM };
const BYTE: Sample = Sample { name: "8-bit raw", bytes: 1, value: |b| b[0].into() };
const FLOAT: Sample =
    Sample { name: "float raw", bytes: 4, value: |b| f32::from_le_bytes([b[0], b[1], b[2], b[3]]) };

pub(super) fn read_srtm(path: &Path, settings: &Image) -> Result<Raster> {
    let mut raster =
        Samples { bytes: &contents(path)?, sample: SRTM }.raster(settings).in_file(path)?;
    raster.erase(|value| value == SRTM_VOID);
    raster.in_metres = true;
    let size = raster.values.size();
    match south_edge(path) {
        // A tile is one degree each way, however many samples it has.
        Some(south) => {
            raster.aspect = geo::degree_width(south + 0.5) * size.height as f64 / size.width as f64
        }
        None => raster.kind += " (drawn square, as no name like N46E007 gives its latitude)",
    }
    Ok(raster)
}

pub(super) fn read_raw(path: &Path, extension: &str, settings: &Image) -> Result<Raster> {
    let bytes = &contents(path)?;
    let kinds: &[Sample] = match extension {
        "r32" => &[FLOAT],
        "r16" => &[LITTLE, BIG],
        _ => &[LITTLE, BIG, BYTE, FLOAT],
    };
    let mut best = Samples { bytes, sample: kinds[0] };
    // Bytes taken in pairs are smooth too, so 8 bits and 16 are told apart by what makes a square.
    let margin = |sample: Sample| match sample.bytes {
        1 if is_square(bytes.len()) => 1.0,
        // Each byte twice is an 8-bit image that was saved with 16.
        1 if bytes.as_chunks().0.iter().all(|[a, b]| a == b) => 0.0,
        _ => CLEARLY_SMOOTHER,
    };
    for &sample in &kinds[1..] {
        let reading = Samples { bytes, sample };
        if reading.count().is_some()
            && (best.count().is_none() || reading.noise() < margin(sample) * best.noise())
        {
            best = reading;
        }
    }
    // Read without its sign, ground leaps by the whole range wherever it crosses 0.
    let signed =
        Samples { bytes, sample: if best.sample.name == BIG.name { SIGNED_BIG } else { SIGNED } };
    if best.sample.bytes == 2 && signed.roughness(1) < CLEARLY_SMOOTHER * best.roughness(1) {
        best = signed;
    }
    best.raster(settings).in_file(path)
}

fn is_square(count: usize) -> bool {
    count.isqrt().pow(2) == count
}

fn contents(path: &Path) -> Result<Vec<u8>> {
    if fs::metadata(path).in_file(path)?.len() > MAX_BYTES {
        let limit = format!("the limit is {MAX_SIDE} samples a side and {} MB", MAX_BYTES >> 20);
        return Err(Error::file(path, format!("the file is too large; {limit}")));
    }
    fs::read(path).in_file(path)
}

/// The latitude in a name such as `N46E007.hgt`.
fn south_edge(path: &Path) -> Option<f64> {
    let name = path.file_name()?.to_string_lossy().to_uppercase();
    name.as_bytes().windows(4).find_map(|part| match *part {
        [side @ (b'N' | b'S'), tens @ b'0'..=b'8', ones @ b'0'..=b'9', b'E' | b'W' | b'_'] => {
            let degrees = f64::from((tens - b'0') * 10 + ones - b'0');
            Some(if side == b'N' { degrees } else { -degrees })
        }
        _ => None,
    })
}

/// One way to read a file.
#[derive(Clone, Copy)]
struct Samples<'a> {
    bytes: &'a [u8],
    sample: Sample,
}

impl Samples<'_> {
    /// How many there are, if the file ends with a whole one.
    fn count(self) -> Option<usize> {
        let whole = !self.bytes.is_empty() && self.bytes.len().is_multiple_of(self.sample.bytes);
        whole.then_some(self.bytes.len() / self.sample.bytes)
    }

    /// The mean difference between samples that are `gap` apart.
    fn roughness(self, gap: usize) -> f64 {
        let value =
            |at: usize| f64::from((self.sample.value)(&self.bytes[at * self.sample.bytes..]));
        let starts = self.count().unwrap_or(0).saturating_sub(gap) as u64;
        // Steps of the golden ratio fall evenly, and in time with no width.
        let start = |pair: usize| {
            ((u64::from((pair as u32).wrapping_mul(0x9e37_79b9)) * starts) >> 32) as usize
        };
        let pairs =
            (0..PAIRS).take_while(|_| starts > 0).map(start).map(|at| [value(at), value(at + gap)]);
        let measured = pairs
            .filter(|pair| pair.iter().all(|&value| value.is_finite() && value > SRTM_VOID.into()));
        measured.map(|[a, b]| (a - b).abs()).sum::<f64>() / PAIRS as f64
    }

    /// Near 0 where neighbours are alike, and near 1 where they differ as much as distant samples.
    fn noise(self) -> f64 {
        let count = self.count().unwrap_or(0);
        // Two distances, since one might be a whole number of periods of the bytes in a sample.
        let distant = self.roughness(count / 3).max(self.roughness(count / 3 + 1));
        if distant > 0.0 { self.roughness(1) / distant } else { 1.0 }
    }

    /// The width at which each row is most like the next, if there is a clear one.
    fn width(self, count: usize) -> Option<usize> {
        let widths = (2..=count / 2).take_while(|width| width * width <= count * MOST_OBLONG);
        let mut widths: Vec<_> = widths
            .filter(|&width| count.is_multiple_of(width) && count / width <= width * MOST_OBLONG)
            .map(|width| (self.roughness(width), width))
            .collect();
        widths.sort_by(|a, b| a.0.total_cmp(&b.0));
        let &(roughness, smoothest) = widths.first()?;
        let continuous = roughness <= MOST_GRAIN * self.roughness(1);
        match widths.iter().find(|(_, width)| width * width == count) {
            Some(&(of_square, side))
                if !continuous || roughness >= CLEARLY_SMOOTHER * of_square =>
            {
                Some(side)
            }
            _ => {
                // In a file that is cut short, a width that is one out can be the best that divides it.
                let beats = |other: usize| roughness <= self.roughness(other);
                (continuous && beats(smoothest - 1) && beats(smoothest + 1)).then_some(smoothest)
            }
        }
    }

    fn raster(self, settings: &Image) -> Result<Raster, String> {
        let Sample { name, bytes, value } = self.sample;
        let length = self.bytes.len();
        let count = self.count().ok_or_else(|| {
            format!("{length} bytes are not {}-bit samples; is the file cut short?", 8 * bytes)
        })?;
        let width = match settings.width as usize {
            0 => self.width(count).ok_or_else(|| format!(
                "its {count} samples make no square, and show no clear width; unless the file is cut short, give it with --set image.width=N"
            ))?,
            width if count.is_multiple_of(width) => width,
            width => return Err(format!("its {count} samples do not fill rows of image.width={width}")),
        };
        let size = Size::new(width, count / width);
        images::check_size(size, bytes)?;
        let values = self.bytes.par_chunks_exact(bytes).map(value).collect();
        Ok(Raster::new(name, Grid::new(size, values), bytes < FLOAT.bytes))
    }
}
