//! Measured heights, and the field that they give.

use std::sync::{Arc, Mutex, MutexGuard};

use image::imageops::{FilterType, resize};
use image::{ImageBuffer, Luma, Primitive};
use rayon::prelude::*;

use super::levels;
use super::relief::Field;
use super::shore;
use crate::geometry::grid::Grid;
use crate::geometry::heights::Heights;
use crate::geometry::place::Size;
use crate::model::recipe::{Finished, Recipe};
use crate::model::settings::Settings;

/// Where part of the file has no data, the field's values under this are kept for its sea.
const SEA_ROOM: u16 = 1024;

type Plane<T> = ImageBuffer<Luma<T>, Vec<T>>;

/// Measured heights at a file's own resolution. Clones share them.
#[derive(Clone)]
pub(crate) struct Elevation {
    /// Stretched from `floor` to the greatest `u16`, and 0 where there is no data.
    samples: Arc<Plane<u16>>,
    /// 255 where there is data and 0 elsewhere, unless there is data everywhere.
    coverage: Option<Arc<Plane<u8>>>,
    floor: u16,
    /// What a sample of `floor` stands for, in the source's units.
    lowest: f64,
    samples_per_unit: f64,
    /// The least difference that the source can express.
    precision: f64,
    /// The same heights, if they are the levels of a map's corners already.
    levels: Option<Heights>,
    /// The last two results of `averaged`, which takes long on a large file and is asked for again
    /// with every change of a setting: for the map, and for its miniature.
    averages: Arc<Mutex<Vec<Field>>>,
}

impl Elevation {
    /// `counts` are steps of `precision` above `zero`, from `low` to `high`. NaN is sea.
    pub fn new(counts: &Grid<f32>, [low, high]: [f32; 2], zero: f64, precision: f64) -> Self {
        let has_gaps = counts.cells().par_iter().any(|count| count.is_nan());
        let floor = if has_gaps { SEA_ROOM } else { 0 };
        let low = f64::from(low);
        let stretch = f64::from(u16::MAX - floor) / (f64::from(high) - low).max(1.0);
        // A cast takes NaN to 0.
        let sample = |count| ((f64::from(count) - low) * stretch + 0.5 + f64::from(floor)) as u16;
        let covered = |count: f32| if count.is_nan() { 0 } else { u8::MAX };
        Self {
            samples: plane(counts, sample),
            coverage: has_gaps.then(|| plane(counts, covered)),
            floor,
            lowest: zero + low * precision,
            samples_per_unit: stretch / precision,
            precision,
            levels: None,
            averages: Arc::default(),
        }
    }

    pub fn with_levels(self, levels: Option<Heights>) -> Self {
        Self { levels, ..self }
    }

    pub fn levels(&self) -> Option<&Grid<u8>> {
        self.levels.as_ref().map(Heights::grid)
    }

    /// The corner heights and the sea level, if the file holds levels and they fit `recipe`.
    pub fn finished(&self, recipe: &Recipe) -> Option<Finished> {
        let heights = self.levels.as_ref()?;
        let top = recipe.settings.top();
        let sea_level = (recipe.settings.image.sea.floor() + 1.0) as u8;
        let fits = heights.size() == recipe.size && heights.range()[1] <= top;
        fits.then(|| Finished::new(heights.grid().clone(), sea_level.min(top), None))
    }

    pub fn field(&self, size: Size, settings: &Settings) -> Field {
        self.with_shore(self.resampled(size, settings), settings)
    }

    pub(super) fn with_shore(&self, mut field: Field, settings: &Settings) -> Field {
        if self.coverage.is_some() {
            let land_levels = settings.land_levels() - u32::from(levels::sea_level(settings));
            shore::extend(
                &mut field,
                self.coast(settings.image.sea),
                land_levels,
                settings.terrace.steep,
            );
        }
        field
    }

    /// The data at each corner of a map, and 0 where there is none.
    pub(super) fn resampled(&self, size: Size, settings: &Settings) -> Field {
        let known = |all: MutexGuard<Vec<Field>>| {
            all.iter().find(|own| own.size() == size.corners()).cloned()
        };
        let mut field = self.averages.lock().ok().and_then(known).unwrap_or_else(|| {
            let field = self.averaged(size.corners());
            // A field as large as the file would only double the memory.
            if field.size().count() < self.samples.len()
                && let Ok(mut all) = self.averages.lock()
            {
                all.truncate(1);
                all.insert(0, field.clone());
            }
            field
        });
        if settings.image.lowlands
            && let Ok(coast) = self.coast(settings.image.sea).try_into()
        {
            self.restore_lowlands(&mut field, coast);
        }
        field
    }

    fn averaged(&self, corners: Size) -> Field {
        let width = corners.width as u32;
        let height = corners.height as u32;
        let (mut field, coverage) = rayon::join(
            || resize(&*self.samples, width, height, FilterType::Triangle).into_raw(),
            || self.coverage.as_deref().map(|all| resize(all, width, height, FilterType::Triangle)),
        );
        if let Some(coverage) = coverage {
            // A corner is the mean of its data alone, or sea if it has less data than none.
            for (value, &covered) in field.iter_mut().zip(coverage.iter()) {
                let mean = u32::from(*value) * u32::from(u8::MAX) / u32::from(covered.max(1));
                let land = mean.clamp(self.floor.into(), u16::MAX.into()) as u16;
                *value = if covered > u8::MAX / 2 { land } else { 0 };
            }
        }
        Grid::new(corners, field)
    }

    /// In a mean, one trench outweighs a whole coastal plain. This makes land again of each corner
    /// whose pixels are mostly land.
    fn restore_lowlands(&self, field: &mut Field, coast: u16) {
        let corners = field.size();
        let pixels = Size::new(self.samples.width() as usize, self.samples.height() as usize);
        // Between pixels the coast is already smooth, and this would make it square.
        if pixels.count() < corners.count() {
            return;
        }
        let span = |at: usize, corners: usize, pixels: usize| {
            at * pixels / corners..((at + 1) * pixels).div_ceil(corners)
        };
        let samples = self.samples.as_raw();
        field.update_rows(|y, row| {
            for (x, value) in row.iter_mut().enumerate().filter(|(_, value)| **value < coast) {
                let columns = span(x, corners.width, pixels.width);
                let rows = span(y, corners.height, pixels.height);
                let count = (columns.len() * rows.len()) as u64;
                let block = rows.flat_map(|y| &samples[y * pixels.width..][columns.clone()]);
                if 2 * block.clone().filter(|&&sample| sample >= coast).count() as u64 >= count {
                    *value = (block.map(|&sample| u64::from(sample.max(coast))).sum::<u64>()
                        / count) as u16;
                }
            }
        });
    }

    /// The least field value that is land, when the sea takes all at or under `sea`.
    pub fn coast(&self, sea: f64) -> u32 {
        let over_floor = (sea + self.precision / 2.0 - self.lowest) * self.samples_per_unit;
        (over_floor.ceil().max(0.0) + f64::from(self.floor)).min(65536.0) as u32
    }
}

fn plane<T: Primitive + Send>(
    counts: &Grid<f32>,
    convert: impl Fn(f32) -> T + Sync,
) -> Arc<Plane<T>> {
    let Size { width, height } = counts.size();
    let values = counts.cells().par_iter().map(|&count| convert(count)).collect();
    Arc::new(Plane::from_raw(width as u32, height as u32, values).expect("one count a pixel"))
}
