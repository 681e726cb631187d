//! Finds the slopes on a sheet by their silhouettes, and writes a theme for them.

use std::path::Path;

use rayon::prelude::*;

use super::VERSION;
use super::silhouette::{Silhouette, silhouettes, usual_width};
use crate::basics::colour::Colour;
use crate::basics::error::{Error, Result};
use crate::bytes::{images, paths, text};
use crate::geometry::place::{Area, Size};
use crate::geometry::slope::Slope;
use crate::look::projection::Projection;
use crate::model::settings::TileSize;

/// The greatest mean squared distance, in pixels, between a silhouette and its slope's outline.
const TOLERANCE: f32 = 1.2;

/// What cannot be told from a sheet alone.
#[derive(Clone, Debug, Default)]
pub struct Hints {
    /// The size of the cells, where sprites touch.
    pub cell: Option<Size>,
    /// The background's colour as six hex digits, where it is not transparent.
    pub key: Option<String>,
}

/// The text of a theme at `theme_path` for the sheet, and a report of what was found.
pub(crate) fn detect(sheet: &Path, hints: &Hints, theme_path: &Path) -> Result<(String, String)> {
    let key = hints.key.clone().map(Colour::try_from).transpose().map_err(Error::Invalid)?;
    let pixels = images::pixels(sheet, key)?;
    let found =
        silhouettes(&pixels, hints.cell, key.is_some()).and_then(|shapes| identify(&shapes));
    let found = found.map_err(|problem| Error::file(sheet, problem))?;
    Ok((found.theme(&paths::relative(theme_path, sheet), key), found.report()))
}

struct Found {
    tile: TileSize,
    /// Each sprite's slope, its place on the sheet and its offset.
    sprites: Vec<(Slope, Area, (i32, i32))>,
    unmatched: usize,
}

/// Tries every tile size near the shapes' width, and keeps the one that explains them best.
fn identify(shapes: &[Silhouette]) -> Result<Found, String> {
    let usual = usual_width(shapes).unwrap_or(0) as u32;
    let widths = [0, 4]
        .map(|more| usual.next_multiple_of(4) + more)
        .into_iter()
        .filter(|width| (8..=256).contains(width));
    let sizes: Vec<_> = widths
        .flat_map(|width| (1..=width / 4).map(move |step| TileSize { width, step }))
        .collect();
    let mut readings: Vec<_> = sizes.into_par_iter().map(|tile| read_as(shapes, tile)).collect();
    // Of equal readings, as for flat tiles alone, the one with the usual step comes first.
    readings.sort_by(|a, b| {
        a.0.total_cmp(&b.0).then_with(|| oddness(a.1.tile).cmp(&oddness(b.1.tile)))
    });
    let count = shapes.len();
    let advice = "If sprites touch, give --cell WxH; blocks with sides need a written theme";
    match readings.into_iter().next() {
        None => {
            Err(format!("the shapes are {usual} pixels wide, and tiles must be 8 to 256. {advice}"))
        }
        Some((_, found)) if found.unmatched * 3 > count => Err(format!(
            "only {} of {count} shapes have the outline of a slope. {advice}",
            found.sprites.len()
        )),
        Some((_, found)) if found.of(Slope::FLAT).count() == 0 => {
            Err("the sheet has slopes but no flat tile".into())
        }
        Some((_, found)) => Ok(found),
    }
}

fn oddness(tile: TileSize) -> u32 {
    tile.step.abs_diff(tile.width / 8)
}

/// The total miss and the sprites, if the shapes are slopes of this size.
fn read_as(shapes: &[Silhouette], tile: TileSize) -> (f32, Found) {
    let projection = Projection::new(tile);
    let outline = |slope| {
        let row = |u, v| projection.in_cell(slope, u, v).1;
        let across = (0..tile.width).map(|x| (x as f32 + 0.5) / tile.width as f32 * 2.0 - 1.0);
        across
            .map(|at| [row(at.max(0.0), (-at).max(0.0)), row(1.0 + at.min(0.0), 1.0 - at.max(0.0))])
            .collect()
    };
    let outlines: Vec<(Slope, Vec<_>)> =
        Slope::all().map(|slope| (slope, outline(slope))).collect();
    let mut found = Found { tile, sprites: Vec::new(), unmatched: 0 };
    let mut total = 0.0;
    for shape in shapes {
        let fits = outlines.iter().map(|(slope, outline)| (*slope, shape.fit(outline)));
        match fits.min_by(|a, b| a.1.0.total_cmp(&b.1.0)) {
            Some((slope, (miss, offset))) if miss <= TOLERANCE => {
                total += miss;
                found.sprites.push((slope, shape.bounds, offset));
            }
            _ => {
                total += 2.0 * TOLERANCE;
                found.unmatched += 1;
            }
        }
    }
    (total, found)
}

impl Found {
    fn of(&self, slope: Slope) -> impl Iterator<Item = &(Slope, Area, (i32, i32))> {
        self.sprites.iter().filter(move |sprite| sprite.0 == slope).take(slope.variants())
    }

    fn report(&self) -> String {
        let missing: Vec<_> =
            Slope::all().filter(|&slope| self.of(slope).count() == 0).map(Slope::name).collect();
        let TileSize { width, step } = self.tile;
        let (slopes, sprites) = (Slope::COUNT - missing.len(), self.sprites.len());
        let mut report = format!(
            "found {slopes} of 19 slopes in {sprites} sprites; tiles are {width}x{} with step {step}",
            width / 2
        );
        if slopes == 1 {
            report += "\nflat tiles show no step, so that is the usual one";
        }
        if !missing.is_empty() {
            report += &format!("\nisogen makes these from the flat tile: {}", missing.join(", "));
        }
        if self.unmatched > 0 {
            report += &format!("\nleft out {} shapes that match no slope", self.unmatched);
        }
        report
    }

    fn theme(&self, sheet: &str, key: Option<Colour>) -> String {
        let entry = |&(_, at, offset): &(Slope, Area, (i32, i32))| {
            format!(
                "(rect: {:?}, offset: {offset:?})",
                (at.left, at.top, at.size().width, at.size().height)
            )
        };
        let line = |slope: Slope| {
            let entries: Vec<_> = self.of(slope).map(entry).collect();
            (!entries.is_empty()).then(|| {
                format!("                \"{}\": [{}],\n", slope.name(), entries.join(", "))
            })
        };
        let slopes: String = Slope::all().filter_map(line).collect();
        let key = key.map(|key| format!("            key: \"{key}\",\n")).unwrap_or_default();
        let (TileSize { width, step }, sheet) = (self.tile, text::quoted(sheet));
        format!(
            "(
    version: {VERSION},
    // This one material draws all land. To use built-in art for the rest, add: base: \"temperate\",
    tile: (width: {width}, step: {step}),
    materials: {{
        grass: (
            sheet: {sheet},
{key}            // Slopes are named by their raised corners. A rect is (left, top, width, height).
            slopes: {{
{slopes}            }},
        ),
    }},
)
"
        )
    }
}
