//! The ESRI ASCII grid: lines of `key value`, then the heights from the north.

use std::io::Read;
use std::path::Path;

use super::geo;
use super::raster::{Raster, excerpt, number};
use crate::basics::error::{InFile, Result, unknown};
use crate::bytes::{images, text};
use crate::geometry::grid::Grid;
use crate::geometry::place::Size;
use crate::system::fs;

const KEYS: [&str; 10] = [
    "ncols",
    "nrows",
    "xllcorner",
    "yllcorner",
    "xllcenter",
    "yllcenter",
    "cellsize",
    "dx",
    "dy",
    "nodata_value",
];
/// The header lies within this many bytes of the start.
const HEADER_BYTES: u64 = 4096;

/// Whether a file of any name begins like a grid.
pub(super) fn has_header(path: &Path) -> bool {
    start(path).is_ok_and(|start| start.trim_start().to_lowercase().starts_with("ncols"))
}

pub(super) fn read(path: &Path) -> Result<Raster> {
    let header = Header::parse(&start(path)?).in_file(path)?;
    let size = header.size().in_file(path)?;
    let values =
        heights(&text::read(path, images::MAX_BYTES)?, header.lines, size).in_file(path)?;
    let mut raster = Raster::of_numbers("ESRI grid", values);
    if let Some(nodata) = header.get("nodata_value") {
        raster.erase(|value| value == nodata as f32);
    }
    let projection = ["prj", "PRJ"].iter().find_map(|name| start(&path.with_extension(name)).ok());
    Ok(Raster { in_metres: true, aspect: header.aspect(size, projection), ..raster })
}

fn start(path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    fs::File::open(path)
        .and_then(|file| file.take(HEADER_BYTES).read_to_end(&mut bytes))
        .in_file(path)?;
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

/// Lines that end in LF, CRLF or CR alone.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split(if text.contains('\n') { '\n' } else { '\r' })
}

struct Header {
    entries: Vec<(String, f64)>,
    /// How many lines it takes.
    lines: usize,
}

impl Header {
    fn parse(text: &str) -> Result<Self, String> {
        let mut header = Self { entries: Vec::new(), lines: 0 };
        for line in lines(text) {
            let mut words = line.split_whitespace();
            if let Some(key) = words.next() {
                if !key.starts_with(char::is_alphabetic) || number(key).is_some() {
                    break;
                }
                let key = key.to_lowercase();
                let place = format!("line {}", header.lines + 1);
                if !KEYS.contains(&key.as_str()) {
                    return Err(format!(
                        "{place}: {}",
                        unknown("ESRI grid key", &excerpt(&key), &KEYS)
                    ));
                }
                let value = words.next().and_then(number).filter(|_| words.next().is_none());
                let value = value.ok_or_else(|| format!("{place}: {key} takes one number"))?;
                header.entries.push((key, value));
            }
            header.lines += 1;
        }
        Ok(header)
    }

    fn get(&self, key: &str) -> Option<f64> {
        self.entries.iter().find(|entry| entry.0 == key).map(|entry| entry.1)
    }

    fn size(&self) -> Result<Size, String> {
        let side = |key: &str| match self.get(key) {
            Some(side) if side >= 1.0 && side.fract() == 0.0 => Ok(side as usize),
            Some(side) => Err(format!("{key} must be a whole number from 1, not {side}")),
            None => Err(format!("an ESRI grid begins with ncols and nrows, and this has no {key}")),
        };
        let size = Size::new(side("ncols")?, side("nrows")?);
        images::check_size(size, size_of::<f32>()).map(|()| size)
    }

    /// `projection` is the text of the `.prj` file beside the grid.
    fn aspect(&self, size: Size, projection: Option<String>) -> f64 {
        let either = |key, other| self.get(key).or(self.get(other));
        let cell_width = either("dx", "cellsize").unwrap_or(1.0);
        let cell_height = either("dy", "cellsize").unwrap_or(1.0);
        let west = either("xllcorner", "xllcenter").unwrap_or(0.0);
        let south = either("yllcorner", "yllcenter").unwrap_or(0.0);
        let latitude = south + cell_height * size.height as f64 / 2.0;
        let in_degrees = match projection.map(|text| text.to_uppercase()) {
            Some(text) => text.trim_start().starts_with("GEOG") || text.contains("GEOGRAPHIC"),
            None => geo::seems_in_degrees([west, latitude], cell_height),
        };
        cell_width / cell_height * if in_degrees { geo::degree_width(latitude) } else { 1.0 }
    }
}

/// Writers may wrap a row over several lines, so only the count is checked.
fn heights(text: &str, header_lines: usize, size: Size) -> Result<Grid<f32>, String> {
    let mut values = Vec::new();
    for (line_number, line) in (1..).zip(lines(text)).skip(header_lines) {
        // DOS ends a file with Ctrl+Z.
        for word in line.trim_end_matches('\x1a').split_whitespace() {
            let value = number(word).ok_or_else(|| {
                format!("line {line_number}: `{}` is not a number", excerpt(word))
            })?;
            if values.len() == size.count() {
                return Err(format!(
                    "line {line_number}: there are more heights than the header's {size}"
                ));
            }
            values.push(value as f32);
        }
    }
    if values.len() < size.count() {
        return Err(format!(
            "the header's {size} needs {} heights, but the file ends after {}",
            size.count(),
            values.len()
        ));
    }
    Ok(Grid::new(size, values))
}
