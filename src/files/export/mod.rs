//! Writes a world's files without ever destroying a user's work.

mod batch;
mod contents;
mod format;
mod job;
mod maps;
mod options;
mod stages;
mod themes;
mod tilesets;

use std::path::{Path, PathBuf};

pub use format::Format;
pub use options::Export;
pub(crate) use themes::{detect_theme, export_theme};

use self::job::Job;
use self::maps::Maps;
use crate::basics::error::Result;
use crate::basics::progress::{Progress, QUIET};
use crate::formats::csv::write_csv;
use crate::formats::png_file::{self, Png};
use crate::formats::table_writer::Syntax;
use crate::formats::{data, heightmap, seal};
use crate::geometry::place::Size;
use crate::look::picture::Picture;
use crate::model::recipe::Recipe;

use crate::store::staging::Report;
use crate::world::World;

impl Export {
    /// Writes all of `paths` or none. If one is a TMX to which the user has added, all get ground that
    /// keeps that work on its footing.
    pub fn write(
        &self,
        world: &World,
        paths: &[impl AsRef<Path>],
        progress: Progress,
    ) -> Result<Report> {
        let mut outputs = Vec::new();
        for path in paths {
            outputs.push((path.as_ref(), self.format_of(path.as_ref())?));
        }
        self.write_each(world, outputs, progress).map(|(report, _)| report)
    }

    /// The same with a format for each path. Also returns the world that was written, if the user's
    /// work in a TMX among them asked for other ground than that of `world`.
    pub(crate) fn write_each(
        &self,
        world: &World,
        outputs: Vec<(&Path, Format)>,
        progress: Progress,
    ) -> Result<(Report, Option<World>)> {
        let mut job = Job::new(self, None, world.files());
        let other = self.stage_all(&mut job, world, outputs, progress)?;
        Ok((job.commit()?, other))
    }

    fn stage_all(
        &self,
        job: &mut Job,
        world: &World,
        mut outputs: Vec<(&Path, Format)>,
        progress: Progress,
    ) -> Result<Option<World>> {
        job.recipe = Some(world.recipe().clone());
        let maps: Vec<_> = outputs.extract_if(.., |(_, format)| format.has_tilesets()).collect();
        let other = if maps.is_empty() { None } else { Maps::write(job, world, &maps, progress)? };
        for (path, format) in outputs {
            self.stage(job, other.as_ref().unwrap_or(world), path, format, progress)?;
        }
        Ok(other)
    }

    /// Writes a recipe without generating its map.
    pub fn write_recipe(&self, recipe: &Recipe, path: &Path) -> Result<Report> {
        recipe.check()?;
        let mut job = Job::new(self, Some(recipe), recipe.files());
        job.write(path, Format::Ron, |out| out.write_all(recipe.to_ron(path).as_bytes()))?;
        job.commit()
    }

    /// Writes RGBA bytes as a PNG, unless that would replace one of `sources`.
    pub(crate) fn write_image(
        &self,
        sources: &[PathBuf],
        path: &Path,
        size: Size,
        rgba: &[u8],
    ) -> Result<Report> {
        let fill = |top: usize, band: &mut [u8]| {
            band.copy_from_slice(&rgba[top * size.width * 4..][..band.len()])
        };
        let mut job = Job::new(self, None, sources.to_vec());
        job.write(path, Format::Png, |out| Png::rgba(size).write(out, QUIET, fill))?;
        job.commit()
    }

    /// Stages an output that is one file.
    fn stage(
        &self,
        job: &mut Job,
        world: &World,
        path: &Path,
        format: Format,
        progress: Progress,
    ) -> Result<()> {
        let corners = world.map().heights().grid();
        match format {
            Format::Png => {
                let picture = Picture::new(world.scene(), self.scale.unwrap_or(1.0))?;
                let fill = |top, band: &mut [u8]| {
                    picture.draw_band(top / Picture::BAND, png_file::pixels(band))
                };
                job.write(path, format, |out| Png::rgba(picture.size()).write(out, progress, fill))
            }
            Format::Ron => {
                job.write(path, format, |out| out.write_all(world.recipe().to_ron(path).as_bytes()))
            }
            Format::Csv => job.write(path, format, |out| {
                write_csv(out, corners.size(), b"\n", data::rows_of(corners, |height| height))
            }),
            Format::Heightmap => {
                job.write(path, format, |out| heightmap::write_png(out, world, path))
            }
            Format::R16 => {
                let size = corners.size();
                job.staging.note(format!("{}: {size} samples, low byte first", path.display()));
                job.write(path, format, |out| heightmap::write_r16(out, world.map()))
            }
            Format::Openttd => {
                let (write, advice) = heightmap::for_openttd(world.map())?;
                job.staging.note(advice);
                job.write(path, format, write)
            }
            Format::Data => job.write(path, format, |out| {
                seal::write_tables(out, Syntax::Json, |out| data::write(out, world))
            }),
            Format::Tmx | Format::Tmj | Format::Lua | Format::Tscn => {
                unreachable!("maps are staged together")
            }
        }
    }
}
