//! Turns the continuous field into whole levels, with the coast exactly on a level's boundary.

use super::relief::Field;
use super::survey::{Place, Survey};
use crate::basics::math::lerp;
use crate::geometry::grid::Grid;
use crate::model::settings::Settings;

/// The number of cliffs between the lowest land and the highest mesa.
const MESA_STEPS: f32 = 2.0;
/// Where the knee of the curve lies, as a share of the land's height.
const KNEE: f32 = 0.86;
/// A capped scale lets this share of the land climb over [`TOO_STEEP`] levels in two tiles.
const STEEP_SHARE: f64 = 0.22;
const TOO_STEEP: u8 = 4;

/// How many levels lie under the sea, on a map that has one.
pub(super) fn sea_level(settings: &Settings) -> u8 {
    (settings.land_levels() / 3).clamp(1, 4) as u8
}

type Table = [u8; 1 << 16];

/// Which level each field value gets.
#[derive(Clone, Copy)]
pub(crate) struct Scale {
    pub sea_level: u8,
    pub top: u8,
    /// The level of the lowest land.
    floor: u8,
    /// Whether flat land is won by lowering `top`, and never by leaving levels under it unused.
    is_capped: bool,
    low: f32,
    /// The least value that is land.
    coast: f32,
    /// Values above this share the top few levels, so that one freak peak does not flatten the rest.
    knee: Option<f32>,
    high: f32,
    plateaus: f32,
    /// From 0, which changes nothing, to 1, which levels all the land.
    flatten: f32,
}

impl Scale {
    /// `coast` is `None` without a sea, and `knee` for a plain linear stretch.
    pub fn new(
        settings: &Settings,
        [low, high]: [u16; 2],
        coast: Option<u32>,
        knee: Option<u32>,
    ) -> Self {
        let sea_level = coast.map_or(0, |_| sea_level(settings));
        let low = f32::from(low);
        let high = f32::from(high);
        let coast = coast.map_or(low, |coast| (coast as f32).max(low));
        let knee = knee
            .map(|knee| knee as f32)
            .filter(|&knee| lerp(coast, high, 0.3) < knee && knee < lerp(coast, high, KNEE));
        let plateaus = settings.land.plateaus as f32;
        let top = (settings.land_levels() - 1) as u8;
        let floor = (settings.land.lift as u8).min(top).max(sea_level);
        Self {
            sea_level,
            top,
            floor,
            is_capped: settings.terrace.cap,
            low,
            coast,
            knee,
            high,
            plateaus,
            flatten: 0.0,
        }
    }

    /// The same scale, flattened just enough that the survey expects `share` of the land to be flat.
    ///
    /// A tile slopes where a contour crosses it, so the only way to more flat land is less contour.
    /// Flattening moves contours uphill, where they are short, and then drops them.
    pub fn flattened(self, share: f64, survey: &Survey) -> Self {
        let land = self.land(survey);
        let enough =
            |flatten: f32| share_spanning(&Self { flatten, ..self }.table(), &land, 0) >= share;
        if share == 0.0 || enough(0.0) {
            return self;
        }
        if self.is_capped && !enough(1.0) {
            return Self { flatten: 1.0, ..self.capped(share, 1.0, survey) };
        }
        let halve = |(low, high): (f32, f32), _| match (low + high) / 2.0 {
            middle if enough(middle) => (low, middle),
            middle => (middle, high),
        };
        Self { flatten: if share >= 1.0 { 1.0 } else { (0..7).fold((0.0, 1.0), halve).1 }, ..self }
    }

    /// The same scale with no more levels than keep `share` of the land flat at this `flatten`, and
    /// most of the rest legal. Its own levels play no part in the search, so more never give less.
    pub fn capped(self, share: f64, flatten: f32, survey: &Survey) -> Self {
        if !self.is_capped {
            return self;
        }
        let land = self.land(survey);
        let flatten = if share > 0.0 { flatten } else { 0.0 };
        let can_climb = |&top: &u8| {
            let table = Self { top, flatten, ..self }.table();
            share_spanning(&table, &land, 0) >= share
                && share_spanning(&table, &land, TOO_STEEP) >= 1.0 - STEEP_SHARE
        };
        let tops: Vec<_> = (self.floor..=u8::MAX).skip(1).collect();
        let climbed = if share < 1.0 { tops.partition_point(can_climb) } else { 0 };
        Self { top: self.top.min(self.floor + climbed as u8), ..self }
    }

    fn land<'a>(&self, survey: &'a Survey) -> Vec<&'a Place> {
        survey.places.iter().filter(|place| f32::from(place.floor) >= self.coast).collect()
    }

    pub fn apply(&self, field: &Field) -> Grid<u8> {
        let table = self.table();
        Grid::from_rows(field.size(), |y, row| {
            row.iter_mut()
                .zip(field.row(y))
                .for_each(|(level, &value)| *level = table[usize::from(value)]);
        })
    }

    /// The level of each value.
    fn table(&self) -> Box<Table> {
        let mut table = Box::new([self.top; 1 << 16]);
        let mut start = 0;
        for level in 0..self.top {
            // Bisects for the least value of a higher level.
            let from = start;
            let mut end = table.len();
            while start < end {
                let middle = (start + end) / 2;
                if self.level(middle as f32) <= level { start = middle + 1 } else { end = middle }
            }
            table[from..start].fill(level);
        }
        table
    }

    fn level(&self, value: f32) -> u8 {
        let between = |from: f32, to: f32| ((value - from) / (to - from).max(1.0)).clamp(0.0, 1.0);
        if value < self.coast {
            // The square keeps the shallows narrow when the sea has one deep hole.
            let up = between(self.low, self.coast);
            return ((up * up * f32::from(self.sea_level)) as u8)
                .min(self.sea_level.saturating_sub(1));
        }
        let up = match self.knee {
            Some(knee) => {
                KNEE * between(self.coast, knee) + (1.0 - KNEE) * between(knee, self.high)
            }
            None => between(self.coast, self.high),
        };
        let lowering = if self.is_capped { 1.0 } else { 1.0 - self.flatten * self.flatten };
        let flattened = libm::powf(self.mesas(up), 1.0 + 1.2 * self.flatten) * lowering;
        let land_levels = f32::from(self.top - self.floor) + 1.0;
        self.floor.saturating_add((flattened * land_levels) as u8).min(self.top)
    }

    /// Squeezes each step's rise into a narrow band.
    fn mesas(&self, up: f32) -> f32 {
        let along = up * MESA_STEPS;
        let cliff = ((along.fract() - 0.35) / 0.14).clamp(0.0, 1.0);
        lerp(up, (along.floor() + cliff) / MESA_STEPS, self.plateaus)
    }
}

/// The share of `places` that would span at most this many levels.
fn share_spanning(table: &Table, places: &[&Place], levels: u8) -> f64 {
    let spans = places.iter().map(|place| place.span.map(|value| table[usize::from(value)]));
    let fitting = spans.filter(|[low, high]| high - low <= levels).count();
    if places.is_empty() { 1.0 } else { fitting as f64 / places.len() as f64 }
}
