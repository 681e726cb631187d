//! A raster made ready for terrain, and the line that says what it held.

use super::nodata;
use super::raster::Raster;
use crate::generate::Elevation;
use crate::geometry::place::Size;
use crate::model::settings::Image;

/// Values that are not integers are rounded to this many steps.
const STEPS: f64 = 65535.0;
/// The longer side of [`Dem::proportions`] where pixels are not square.
const FINE_SIDE: f64 = 16384.0;

/// A digital elevation model.
#[derive(Clone)]
pub(crate) struct Dem {
    pub elevation: Elevation,
    /// A size in the proportions of the ground that it covers.
    pub proportions: Size,
    /// The lowest and the highest ground, if the unit is known.
    pub metres: Option<[f64; 2]>,
    /// The kind, the range and the share of nodata.
    pub summary: String,
    /// Why it should not be used with these settings.
    pub doubt: Option<&'static str>,
}

impl Dem {
    pub(super) fn new(mut raster: Raster, settings: &Image) -> Result<Self, String> {
        let (range, markers) = nodata::erase_markers(&mut raster, settings.markers)
            .ok_or("it holds no heights: every pixel is nodata or transparent")?;
        let [low, high] = range.map(|value| raster.zero + f64::from(value) * raster.unit);
        let size = raster.values.size();
        let mut summary = format!("{}, {size}, {}", raster.kind, span(low, high, raster.in_metres));

        let range = if raster.whole { range } else { count_steps(&mut raster, range) };
        let gaps = nodata::fill_voids(&mut raster.values);
        summary += &match gaps.filled + gaps.sea {
            0 => ", no nodata".to_owned(),
            all => format!(", {} nodata ({})", share(all, size), treatment(&gaps, size)),
        };
        for marker in markers {
            summary += &format!("; took {marker} for nodata, which image.markers=false stops");
        }
        let elevation = Elevation::new(&raster.values, range, raster.zero, raster.unit);
        Ok(Self {
            elevation: elevation.with_levels(raster.levels),
            proportions: proportions(size, raster.aspect),
            metres: raster.in_metres.then_some([low, high]),
            summary,
            doubt: raster.doubt,
        })
    }
}

/// Turns the values into whole steps over the lowest, and returns their new range.
fn count_steps(raster: &mut Raster, range: [f32; 2]) -> [f32; 2] {
    let [low, high] = range.map(f64::from);
    let step = (high - low).max(1e-9) / STEPS;
    let count = |value: f32| match value.is_nan() {
        true => value,
        false => ((f64::from(value) - low) / step) as u32 as f32,
    };
    raster.values.update_rows(|_, row| row.iter_mut().for_each(|value| *value = count(*value)));
    raster.zero += low * raster.unit;
    raster.unit *= step;
    range.map(count)
}

fn proportions(pixels: Size, aspect: f64) -> Size {
    if aspect == 1.0 || !aspect.is_normal() {
        return pixels;
    }
    let width = pixels.width as f64 * aspect.abs();
    let height = pixels.height as f64;
    let side = |own: f64| ((own / width.max(height) * FINE_SIDE).round() as usize).max(1);
    Size::new(side(width), side(height))
}

fn span(low: f64, high: f64, in_metres: bool) -> String {
    // Three figures of the difference, as far as they are decimals.
    let decimals = [100.0, 10.0, 1.0].iter().filter(|&&least| high - low < least).count();
    let power = [1.0, 10.0, 100.0, 1000.0][decimals];
    // Adding 0 drops the sign of -0.
    let [low, high] = [low, high].map(|value| (value * power).round() / power + 0.0);
    if in_metres { format!("{low} to {high} m") } else { format!("values {low} to {high}") }
}

fn share(pixels: usize, size: Size) -> String {
    match 100.0 * pixels as f64 / size.count() as f64 {
        percent if percent < 0.1 => "under 0.1%".to_owned(),
        percent if percent < 10.0 => format!("{percent:.1}%"),
        percent => format!("{percent:.0}%"),
    }
}

fn treatment(gaps: &nodata::Gaps, size: Size) -> String {
    match (gaps.filled, gaps.sea) {
        (_, 0) => "filled".to_owned(),
        (0, _) => "sea".to_owned(),
        (filled, _) => format!("{} filled, the rest sea", share(filled, size)),
    }
}
