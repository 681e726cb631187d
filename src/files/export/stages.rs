//! The files of a split map.

use std::io;
use std::path::{Path, PathBuf};

use crate::basics::error::{Error, Result};
use crate::formats::table_writer::TableWriter;
use crate::geometry::place::{Area, Size, Tile};
use crate::look::projection::Projection;
use crate::system::entries;

const MAX_STAGES: usize = 4096;

/// NAME_X_Y for each stage of the map NAME, with its part of the map, from back to front.
pub(super) fn split(path: &Path, whole: Size, stage: Size) -> Result<Vec<(PathBuf, Area)>> {
    stage.check().map_err(|problem| Error::Invalid(format!("split: {problem}")))?;
    let stages = Size::new(whole.width.div_ceil(stage.width), whole.height.div_ceil(stage.height));
    if stages.count() > MAX_STAGES {
        let count = stages.count();
        return Err(Error::Invalid(format!(
            "splitting {whole} by {stage} gives {count} stages; the limit is {MAX_STAGES}"
        )));
    }
    let Area { right: width, bottom: height, .. } = stage.area();
    let stage = |Tile { x, y }| {
        let left = x * width;
        let top = y * height;
        let area = Area { left, top, right: left + width, bottom: top + height };
        (stage_path(path, x, y), area.within(whole.area()))
    };
    Ok(stages.area().tiles().map(stage).collect())
}

fn stage_path(path: &Path, x: i32, y: i32) -> PathBuf {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let extension = path.extension().unwrap_or_default().to_string_lossy();
    path.with_file_name(format!("{stem}_{x}_{y}.{extension}"))
}

/// The files that are named like stages of the map at `path`.
pub(super) fn existing(path: &Path) -> Vec<PathBuf> {
    let as_stage = |found: PathBuf| {
        let mut numbers = found.file_stem()?.to_str()?.rsplit('_').map(str::parse);
        let y = numbers.next()?.ok()?;
        let x = numbers.next()?.ok()?;
        Some(stage_path(path, x, y)).filter(|stage| stage.file_name() == found.file_name())
    };
    entries(&path.with_file_name("").join(".")).into_iter().filter_map(as_stage).collect()
}

/// Writes the Tiled world that places the stages.
pub(super) fn write_world(
    out: &mut TableWriter,
    stages: &[(PathBuf, Area)],
    whole: Size,
    projection: Projection,
) -> io::Result<()> {
    let half_width = projection.tile_width() / 2;
    let half_height = projection.tile_height() / 2;
    out.field("type", "world")?;
    out.tables("maps", stages, |out, (path, area)| {
        let span = (area.size().width + area.size().height) as i32;
        out.field("fileName", &*path.file_name().unwrap_or_default().to_string_lossy())?;
        out.field("x", (area.left - area.bottom + whole.height as i32) * half_width)?;
        out.field("y", (area.left + area.top) * half_height)?;
        out.field("width", span * half_width)?;
        out.field("height", span * half_height)
    })
}
