//! Measured heights, and the field that they give.

use image::imageops::{FilterType, resize};
use image::{ImageBuffer, Luma};

use super::relief::Field;
use crate::geometry::grid::Grid;
use crate::geometry::place::Size;

/// Measured heights at an image's own resolution.
pub(crate) struct Elevation {
    /// Stretched over the whole range of `u16`.
    samples: ImageBuffer<Luma<u16>, Vec<u16>>,
    /// What a sample of 0 stands for, in the source's units.
    lowest: f64,
    samples_per_unit: f64,
    /// The least difference that the source can express.
    precision: f64,
}

impl Elevation {
    /// `counts` are whole steps of `precision` above `zero`, row by row.
    pub fn new(
        size: Size,
        counts: impl Iterator<Item = u32> + Clone,
        zero: f64,
        precision: f64,
    ) -> Self {
        let (low, high) = counts
            .clone()
            .fold((u32::MAX, 0), |(low, high), count| (low.min(count), high.max(count)));
        let stretch = 65535.0 / f64::from((high - low).max(1));
        let samples = counts.map(|count| (f64::from(count - low) * stretch + 0.5) as u16).collect();
        Self {
            samples: ImageBuffer::from_raw(size.width as u32, size.height as u32, samples)
                .expect("one count a pixel"),
            lowest: zero + f64::from(low) * precision,
            samples_per_unit: stretch / precision,
            precision,
        }
    }

    pub(crate) fn field(&self, size: Size) -> Field {
        let corners = size.corners();
        let resized = resize(
            &self.samples,
            corners.width as u32,
            corners.height as u32,
            FilterType::Triangle,
        );
        Grid::new(corners, resized.into_raw())
    }

    /// The least field value that is land, when the sea takes all at or under `sea`.
    pub(crate) fn coast(&self, sea: f64) -> u32 {
        ((sea + self.precision / 2.0 - self.lowest) * self.samples_per_unit)
            .ceil()
            .clamp(0.0, 65536.0) as u32
    }
}
