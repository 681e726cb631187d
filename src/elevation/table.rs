//! A table of heights with a line for each row, as isogen or a spreadsheet writes it.

use std::path::Path;

use super::raster::{Raster, excerpt, number};
use crate::basics::error::{InFile, Result};
use crate::bytes::images::{self, MAX_SIDE};
use crate::bytes::text;
use crate::geometry::grid::Grid;
use crate::geometry::heights::Heights;
use crate::geometry::place::Size;

/// Three columns of more rows than this are points, and no grid.
const MOST_NARROW_ROWS: usize = 8;
/// A first row or column that counts this far is an index, and no ground.
const SHORTEST_INDEX: usize = 4;

const POINTS: &str =
    "three columns look like x, y and z; isogen needs a grid, with a line for each row";

pub(super) fn read(path: &Path) -> Result<Raster> {
    let values = parse(&text::read(path, images::MAX_BYTES)?).in_file(path)?;
    // Any edge of a map may count upwards, so an index is looked for only in what is no map.
    let values = if levels(&values).is_some() { values } else { without_index(values) };
    let levels = levels(&values);
    if levels.is_none() && values.size().width == 3 && values.size().height > MOST_NARROW_ROWS {
        return Err(POINTS).in_file(path);
    }
    Ok(Raster { levels, ..Raster::of_numbers("CSV", values) })
}

fn parse(text: &str) -> Result<Grid<f32>, String> {
    // A title could hold any mark, so the last row decides.
    let last = text.split(['\n', '\r']).rfind(|line| line.contains(|c: char| c.is_ascii_digit()));
    let last = last.unwrap_or_default().trim();
    let delimiter =
        [b';', b'\t', b'|', b',', b' '].into_iter().find(|mark| last.as_bytes().contains(mark));
    let delimiter = delimiter.unwrap_or(b',');
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());

    let mut values = Vec::new();
    let mut size = Size::new(0, 0);
    let mut record = csv::StringRecord::new();
    while reader.read_record(&mut record).map_err(|error| error.to_string())? {
        let line = record.position().map_or(0, csv::Position::line);
        let cells =
            || record.iter().map(str::trim).filter(|cell| delimiter != b' ' || !cell.is_empty());
        let is_heading = size.height == 0 && cells().all(|cell| number(cell).is_none());
        if is_heading || cells().all(str::is_empty) {
            continue;
        }
        let width = cells().count();
        if size.height > 0 && width != size.width {
            return Err(format!(
                "line {line} has {width} values, but the rows before it have {}",
                size.width
            ));
        }
        size = Size::new(width, size.height + 1);
        if size.width.max(size.height) > MAX_SIDE {
            let limit = format!("line {line}: the limit is {MAX_SIDE} rows and columns");
            return Err(if width == 3 { POINTS.into() } else { limit });
        }
        for (column, cell) in (1..).zip(cells()) {
            let value = height(cell, delimiter)
                .map_err(|problem| format!("line {line}, column {column}: {problem}"))?;
            values.push(value);
        }
    }
    if size.width.min(size.height) < 2 {
        return Err("a table of heights needs at least 2 rows of 2 numbers".to_owned());
    }
    Ok(without_empty_columns(Grid::new(size, values)))
}

/// An empty cell is nodata.
fn height(cell: &str, delimiter: u8) -> Result<f32, String> {
    if cell.is_empty() {
        return Ok(f32::NAN);
    }
    if delimiter == b',' && cell.split_once(',').is_some_and(|(_, after)| after.len() == 3) {
        return Err(format!(
            "the comma in `{}` could mark decimals or thousands; save plain numbers",
            excerpt(cell)
        ));
    }
    number(cell)
        .map(|value| value as f32)
        .ok_or_else(|| format!("`{}` is not a number", excerpt(cell)))
}

/// Spreadsheets keep empty columns on either side of a table.
fn without_empty_columns(values: Grid<f32>) -> Grid<f32> {
    let used = values.bounds(|value| !value.is_nan());
    match (used.left as usize, used.right as usize) {
        (left, right) if left < right && right - left < values.size().width => {
            part(&values, left..right, 0)
        }
        _ => values,
    }
}

/// Drops the numbers that pandas and R give to columns and rows.
fn without_index(values: Grid<f32>) -> Grid<f32> {
    let counts = |line: &[f32]| {
        line.len() >= SHORTEST_INDEX
            && (line[0] == 0.0 || line[0] == 1.0)
            && line.windows(2).all(|pair| pair[1] == pair[0] + 1.0)
    };
    let first_row = values.row(0);
    let top = usize::from(counts(&first_row[usize::from(first_row[0].is_nan())..]));
    let first_column: Vec<_> = (top..values.size().height).map(|y| values.row(y)[0]).collect();
    let left = usize::from(counts(&first_column) && first_row.len() > 1);
    if left + top == 0 { values } else { part(&values, left..first_row.len(), top) }
}

fn part(values: &Grid<f32>, columns: std::ops::Range<usize>, top: usize) -> Grid<f32> {
    let size = Size::new(columns.len(), values.size().height - top);
    Grid::from_rows(size, |y, row| row.copy_from_slice(&values.row(top + y)[columns.clone()]))
}

/// The values as a map's corners, if isogen could have written them.
fn levels(values: &Grid<f32>) -> Option<Heights> {
    let sides = [values.size().width, values.size().height];
    if !sides.iter().all(|side| (2..=Size::MAX_SIDE + 1).contains(side)) {
        return None;
    }
    let level = |&value: &f32| Some(value as u8).filter(|&level| f32::from(level) == value);
    let levels = values.cells().iter().map(level).collect::<Option<_>>()?;
    Heights::new(Grid::new(values.size(), levels), true).ok()
}
