//! Says what was found, and what was skipped.

use std::collections::HashSet;
use std::path::Path;

use super::Attempt;
use super::pages::Pages;
use super::reading::Reading;
use crate::basics::error::Error;
use crate::geometry::place::Size;
use crate::geometry::slope::Slope;
use crate::model::settings::TileSize;

/// How many skipped files are named for each cause.
const MAX_NAMED: usize = 8;

pub(super) fn failure(shapes: usize, cell: Option<Size>) -> String {
    if shapes == 0 && cell.is_none() {
        return "nothing as large as a tile is drawn".into();
    }
    let advice = match cell {
        Some(cell) => format!("Check that the cells are {cell}, or leave out --cell"),
        None => "If sprites touch, give --cell WxH".into(),
    };
    format!(
        "no flat tile was found among {}; it needs the outline of a slope 8 to 256 pixels wide and \
         half as high, with or without sides. {advice}",
        counted(shapes, "shape")
    )
}

pub(super) fn success(pages: &Pages, attempt: &Attempt, reading: &Reading) -> String {
    let mut lines = found(reading);
    lines.extend(attempt.how.clone());
    lines.extend(skipped_shapes(attempt, reading));
    if pages.is_folder {
        lines.extend(skipped_files(pages, attempt, reading));
    }
    lines.join("\n")
}

fn found(reading: &Reading) -> Vec<String> {
    let TileSize { width, step } = reading.tile;
    let sprites = &reading.choice.sprites;
    let mut lines = vec![format!(
        "found {} of {} slopes in {}; tiles are {width}x{} with step {step}",
        reading.slope_count(),
        Slope::COUNT,
        counted(sprites.len(), "sprite"),
        width / 2
    )];
    if reading.has_sides() {
        lines.push("they are blocks with sides, and only their tops are used".into());
    }
    if reading.slope_count() == 1 && reading.too_small == 0 {
        lines.push("flat tiles show no step, so that is the usual one".into());
    }
    let is_missing = |slope: &Slope| sprites.iter().all(|sprite| sprite.slope != *slope);
    let missing: Vec<_> = Slope::all().filter(is_missing).map(Slope::name).collect();
    if !missing.is_empty() {
        lines.push(format!("isogen makes these from the flat tile: {}", missing.join(", ")));
    }
    let unlike: Vec<_> = reading.choice.unlike.iter().map(|slope| slope.name()).collect();
    if !unlike.is_empty() {
        lines.push(format!("these differ in colour from the flat tile: {}", unlike.join(", ")));
    }
    lines
}

fn skipped_shapes(attempt: &Attempt, reading: &Reading) -> Vec<String> {
    let unmatched = attempt.shapes.len() - reading.matched.len();
    let no_slope = if reading.has_sides() {
        "with no top that is clearly one slope of one material"
    } else {
        "with no slope's outline"
    };
    let causes = [
        (unmatched, "shape", no_slope),
        (reading.too_small, "block", "whose slope is too small to be sure of"),
        (reading.choice.others, "tile", "in other colours"),
        (reading.choice.spare, "variant", "more than a theme takes"),
    ];
    let line = |(count, what, cause)| format!("skipped {} {cause}", counted(count, what));
    causes.into_iter().filter(|cause| cause.0 > 0).map(line).collect()
}

fn skipped_files(pages: &Pages, attempt: &Attempt, reading: &Reading) -> Vec<String> {
    let sprites = reading.choice.sprites.iter();
    let used: HashSet<_> = sprites.map(|sprite| attempt.shapes[sprite.shape].page).collect();
    let unused = (0..pages.images.len()).filter(|page| !used.contains(page));
    let failure = |error: &Error| match error {
        Error::File { path, problem } => format!("{} ({problem})", name(path)),
        other => other.to_string(),
    };
    let causes: [(&str, Vec<_>); 3] = [
        ("took nothing from", unused.map(|page| name(&pages.images[page].path)).collect()),
        ("could not search", pages.failures.iter().map(failure).collect()),
        ("not images", pages.strays.iter().map(|path| name(path)).collect()),
    ];
    let line = |(cause, names): (&str, Vec<String>)| match names.len() {
        0 => None,
        1..=MAX_NAMED => Some(format!("{cause}: {}", names.join(", "))),
        all => {
            Some(format!("{cause}: {} and {} more", names[..MAX_NAMED].join(", "), all - MAX_NAMED))
        }
    };
    causes.into_iter().filter_map(line).collect()
}

/// A file's name, with nothing in it that a terminal would obey.
pub(super) fn name(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.replace(char::is_control, "?")
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
