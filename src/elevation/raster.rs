//! What every reader gives.

use rayon::prelude::*;

use crate::geometry::grid::Grid;
use crate::geometry::heights::Heights;

/// A file's own values, row by row from the north, and what they mean.
pub(super) struct Raster {
    /// The kind of file, as the user is told.
    pub kind: String,
    /// NaN where there is no data.
    pub values: Grid<f32>,
    /// Whether the values are integers, so that a step of 1 is the finest.
    pub whole: bool,
    /// A value stands for the height `zero + value * unit`.
    pub zero: f64,
    pub unit: f64,
    pub in_metres: bool,
    /// A pixel's width on the ground, over its height.
    pub aspect: f64,
    /// The same values, if they are the levels of a map's corners.
    pub levels: Option<Heights>,
    /// Why the values may not be heights at all, with the setting that settles it.
    pub doubt: Option<&'static str>,
}

impl Raster {
    /// Square pixels, with no unit.
    pub fn new(kind: impl Into<String>, values: Grid<f32>, whole: bool) -> Self {
        Self {
            kind: kind.into(),
            values,
            whole,
            zero: 0.0,
            unit: 1.0,
            in_metres: false,
            aspect: 1.0,
            levels: None,
            doubt: None,
        }
    }

    /// For text, which has no type of sample.
    pub fn of_numbers(kind: &str, values: Grid<f32>) -> Self {
        let whole = values.cells().iter().all(|value| !value.is_finite() || value.fract() == 0.0);
        Self::new(kind, values, whole)
    }

    /// Makes nodata of each value that passes `test`.
    pub fn erase(&mut self, test: impl Fn(f32) -> bool + Sync) {
        self.values.update_rows(|_, row| {
            for value in row {
                *value = if test(*value) { f32::NAN } else { *value };
            }
        });
    }

    /// The least and the greatest of the values that pass `test`, if any does.
    pub fn range_of(&self, test: impl Fn(f32) -> bool + Sync) -> Option<[f32; 2]> {
        const EMPTY: [f32; 2] = [f32::INFINITY, f32::NEG_INFINITY];
        // `min` and `max` pass over NaN.
        let join = |a: [f32; 2], b: [f32; 2]| [a[0].min(b[0]), a[1].max(b[1])];
        let of_row = |row: &[f32]| {
            row.iter().filter(|&&value| test(value)).map(|&value| [value; 2]).fold(EMPTY, join)
        };
        let [low, high] = self.values.par_rows().map(of_row).reduce(|| EMPTY, join);
        (low <= high).then_some([low, high])
    }
}

/// A number as text files spell it, with a decimal point or comma. `nan` and `NA` are nodata.
pub(super) fn number(word: &str) -> Option<f64> {
    let other_spelling = || match word.to_lowercase().as_str() {
        "na" | "n/a" | "#n/a" | "null" => Some(f64::NAN),
        _ => word.replace(',', ".").replace('−', "-").parse().ok(),
    };
    word.parse().ok().or_else(other_spelling)
}

/// The start of a word from a file, for a message.
pub(super) fn excerpt(word: &str) -> String {
    word.chars().take(24).flat_map(char::escape_debug).collect()
}
