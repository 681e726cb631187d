//! What the tags of GeoTIFF and GDAL say about a TIFF's values and its place.

use tiff_reader::Ifd;

use crate::elevation::geo;
use crate::elevation::raster::{Raster, number};
use crate::geometry::grid::Grid;

const PIXEL_SCALE: u16 = 33550;
const TIE_POINT: u16 = 33922;
const TRANSFORMATION: u16 = 34264;
const GEO_KEYS: u16 = 34735;
const GDAL_METADATA: u16 = 42112;
const GDAL_NODATA: u16 = 42113;

const MODEL_TYPE_KEY: u16 = 1024;
const GEOGRAPHIC: u16 = 2;
const VERTICAL_UNITS_KEY: u16 = 4099;
/// The codes of the international foot and the US survey foot.
const FEET: [u16; 2] = [9002, 9003];
const METRES_PER_FOOT: f64 = 0.3048;

pub(super) fn nodata(page: &Ifd) -> Option<f32> {
    number(text(page, GDAL_NODATA)?.trim_matches([' ', '\0'])).map(|value| value as f32)
}

pub(super) fn is_placed(page: &Ifd) -> bool {
    [PIXEL_SCALE, TRANSFORMATION, GEO_KEYS].iter().any(|&tag| page.tag(tag).is_some())
}

/// Gives `raster` its proportions and, if `georeference`, its unit and its direction.
pub(super) fn place(raster: &mut Raster, page: &Ifd, georeference: bool) {
    if is_placed(page) {
        raster.kind = raster.kind.replace("TIFF", "GeoTIFF");
    }
    // Packed colours have a unit of their own.
    if georeference && !raster.in_metres {
        apply_unit(raster, page);
        raster.in_metres = is_placed(page);
    }
    let Some([[x_by_column, x_by_row, x], [y_by_column, y_by_row, y]]) = transform(page) else {
        return;
    };
    let size = raster.values.size();
    let latitude = y + (y_by_column * size.width as f64 + y_by_row * size.height as f64) / 2.0;
    let in_degrees = match geo_key(page, MODEL_TYPE_KEY) {
        Some(model) => model == GEOGRAPHIC,
        None => geo::seems_in_degrees([x, latitude], y_by_row.abs()),
    };
    let squeeze = if in_degrees { geo::degree_width(latitude) } else { 1.0 };
    raster.aspect =
        libm::hypot(x_by_column * squeeze, y_by_column) / libm::hypot(x_by_row * squeeze, y_by_row);
    // Rows that run north, as those from NetCDF do, would give a mirror image.
    if georeference && x_by_column > 0.0 && y_by_row > 0.0 {
        raster.values = Grid::from_rows(size, |y, row| {
            row.copy_from_slice(raster.values.row(size.height - 1 - y))
        });
    }
}

fn apply_unit(raster: &mut Raster, page: &Ifd) {
    let factor = |role| metadata(page, role).and_then(number).filter(|factor| factor.is_normal());
    let unit = metadata(page, "unittype").unwrap_or_default().to_lowercase();
    let in_feet = ["ft", "foot", "feet"].iter().any(|name| unit.contains(name))
        || geo_key(page, VERTICAL_UNITS_KEY).is_some_and(|code| FEET.contains(&code));
    let metres = if in_feet { METRES_PER_FOOT } else { 1.0 };
    let scale = factor("scale").unwrap_or(1.0);
    raster.zero = factor("offset").unwrap_or(0.0) * metres;
    raster.unit = scale.abs() * metres;
    if scale < 0.0 {
        raster.values.update_rows(|_, row| row.iter_mut().for_each(|value| *value = -*value));
    }
}

/// For x and for y: the change with each column, the change with each row, and the first pixel's.
fn transform(page: &Ifd) -> Option<[[f64; 3]; 2]> {
    let numbers = |tag| page.tag(tag).and_then(|tag| tag.value.as_f64_vec()).unwrap_or_default();
    if let [a, b, _, x, c, d, _, y, ..] = numbers(TRANSFORMATION)[..] {
        return Some([[a, b, x], [c, d, y]]);
    }
    let [width, height, ..] = numbers(PIXEL_SCALE)[..] else { return None };
    let [column, row, _, x, y, ..] = numbers(TIE_POINT)[..] else { return None };
    Some([[width, 0.0, x - column * width], [0.0, -height, y + row * height]])
}

/// Keys come in fours after a header of four: the key, 0 if its value is here, a count, the value.
fn geo_key(page: &Ifd, key: u16) -> Option<u16> {
    let entries = page.tag(GEO_KEYS)?.value.as_u16_slice()?.as_chunks::<4>().0;
    entries.iter().skip(1).find(|entry| entry[..2] == [key, 0]).map(|entry| entry[3])
}

/// The text of the first band's `<Item ... role="ROLE">`.
fn metadata<'a>(page: &'a Ifd, role: &str) -> Option<&'a str> {
    let mut items =
        text(page, GDAL_METADATA)?.split("<Item ").filter_map(|item| item.split_once('>'));
    let role = format!("role=\"{role}\"");
    let (_, rest) =
        items.find(|(names, _)| names.contains(&role) && names.contains("sample=\"0\""))?;
    rest.split('<').next().map(str::trim)
}

fn text(page: &Ifd, tag: u16) -> Option<&str> {
    page.tag(tag)?.value.as_str()
}
