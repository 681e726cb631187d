//! Stages Tiled maps, whole or split, with the user's work carried over.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::format::Format;
use super::job::Job;
use super::stages;
use super::tilesets::Tilesets;
use crate::basics::error::{Error, Result};
use crate::basics::progress::Progress;
use crate::bytes::paths::{real_path, relative};
use crate::bytes::text;
use crate::formats::seal;
use crate::formats::table_writer::Syntax;
use crate::formats::tiled::{Document, Tmx, merge, tileset_entries, write_tables};
use crate::generate::Keep;
use crate::geometry::place::Area;
use crate::store::rule::Worth;
use crate::world::World;

/// One `-o`, and the files that it stands for.
struct Output {
    path: PathBuf,
    format: Format,
    maps: Vec<(PathBuf, Area)>,
    /// Stages of an earlier split that this one does not have.
    left_over: Vec<PathBuf>,
}

impl Output {
    fn new(job: &Job, world: &World, path: &Path, format: Format) -> Result<Self> {
        // A map's other files belong beside the map, and not beside a link to it.
        let path = if path.is_symlink() { real_path(path) } else { path.to_owned() };
        if !text::fits_xml(&path.file_name().unwrap_or_default().to_string_lossy()) {
            let problem = "the name holds a control character, which a map cannot refer to";
            return Err(Error::file(&path, problem));
        }
        let whole = world.map().size();
        let Some(stage) = job.options.split else {
            let maps = vec![(path.clone(), whole.area())];
            return Ok(Self { path, format, maps, left_over: Vec::new() });
        };
        let maps = stages::split(&path, whole, stage)?;
        let names: HashSet<_> = maps.iter().map(|(path, _)| path).collect();
        let mut left_over = stages::existing(&path);
        left_over.retain(|old| !names.contains(old) && is_stage(old));
        Ok(Self { path, format, maps, left_over })
    }

    fn replaces(&self) -> impl Iterator<Item = PathBuf> {
        self.maps.iter().map(|(path, _)| path).chain(&self.left_over).map(|path| real_path(path))
    }
}

/// Every format names this property in quotes.
fn is_stage(path: &Path) -> bool {
    let names_it = |bytes: Vec<u8>| memchr::memmem::find(&bytes, b"\"stage_x\"").is_some();
    path.is_file() && fs::read(path).is_ok_and(names_it)
}

pub(super) struct Maps<'a, 'job> {
    job: &'a mut Job<'job>,
    world: &'a World,
    tilesets: Tilesets<'a>,
    progress: Progress<'a>,
}

impl Maps<'_, '_> {
    /// Returns the world that was written, if the work in the old maps asked for another.
    pub fn write(
        job: &mut Job,
        world: &World,
        outputs: &[(&Path, Format)],
        progress: Progress,
    ) -> Result<Option<World>> {
        let outputs = outputs.iter().map(|&(path, format)| Output::new(job, world, path, format));
        let outputs = outputs.collect::<Result<Vec<_>>>()?;
        let mut recipe = world.recipe().clone();
        for output in outputs.iter().filter(|output| output.format == Format::Tmx) {
            output.maps.iter().for_each(|(path, _)| job.adopt_work(path, &mut recipe));
        }
        let is_other = recipe != *world.recipe();
        let other = is_other
            .then(|| World::build(recipe.clone(), Some(world), Keep::ForEdits, progress))
            .transpose()?;
        let world = other.as_ref().unwrap_or(world);
        job.recipe = Some(recipe);
        let entries = tileset_entries(world);
        let tilesets = Tilesets::new(&entries, outputs.iter().flat_map(Output::replaces).collect());
        let mut maps = Maps { job, world, tilesets, progress };
        outputs.iter().try_for_each(|output| maps.write_output(output))?;
        Ok(other)
    }

    fn write_output(&mut self, output: &Output) -> Result<()> {
        self.mention_users_layers(output);
        for (path, area) in &output.maps {
            self.write_map(output, path, *area)?;
        }
        self.remove_left_over(output)?;
        let world_file = output.path.with_extension("world");
        // Of one map in several formats, the world places the first.
        if self.job.options.split.is_none() || self.job.staging.has(&world_file) {
            return Ok(());
        }
        let whole = self.world.map().size();
        let projection = self.world.projection();
        self.job.write(&world_file, Format::Tmj, |out| {
            seal::write_tables(out, Syntax::Json, |out| {
                stages::write_world(out, &output.maps, whole, projection)
            })
        })
    }

    fn mention_users_layers(&mut self, Output { path, format, .. }: &Output) {
        let opened = self.job.options.user_layers_in.as_deref();
        if opened.is_none_or(|opened| real_path(opened) == real_path(path)) {
            return;
        }
        let remedy = match format {
            Format::Tmx => "to carry them, copy the map there first and export over the copy",
            _ => "Tiled's own export (File > Export As) carries them",
        };
        self.job.staging.note(format!(
            "{}: the layers that you added to the opened map are not copied; {remedy}",
            path.display()
        ));
    }

    fn write_map(&mut self, output: &Output, path: &Path, area: Area) -> Result<()> {
        let Self { job, world, tilesets, progress } = self;
        let stored = job.weigh(path, output.format);
        let homes = tilesets.place(
            &mut job.staging,
            &output.path,
            path,
            stored.as_ref().map(|own| &own.map),
        )?;
        let images = homes.iter().map(|home| relative(path, &home.image)).collect();
        let stage = job.options.split.map(|_| area);
        let document = Document::new(world, tilesets.entries(), images, stage, path);
        let syntax = match output.format {
            Format::Tmj => Syntax::Json,
            Format::Lua => Syntax::Lua,
            _ => {
                let mut tmx = Tmx::new(&document);
                if let Some(stored) = &stored {
                    let merged = merge(&mut tmx, stored, &homes);
                    for conflict in merged.conflicts {
                        job.staging.lose(path, Worth::Conflict.because(conflict));
                    }
                    for dropped in merged.dropped {
                        job.staging.lose(path, Worth::Work.because(dropped));
                    }
                    for note in merged.notes {
                        job.staging.note(format!("{}: {note}", path.display()));
                    }
                    for image in stored.map.images() {
                        job.staging.keep_with(path, &image);
                    }
                }
                let encoding = job.options.encoding;
                return job.staging.write(path, |out| tmx.write(out, encoding, progress));
            }
        };
        job.staging.write(path, |out| {
            seal::write_tables(out, syntax, |out| write_tables(out, &document, progress))
        })
    }

    fn remove_left_over(&mut self, output: &Output) -> Result<()> {
        for path in &output.left_over {
            let stored = self.job.weigh(path, output.format);
            if stored.is_some_and(|stored| stored.map.has_users_work()) {
                let cause = "it holds work of yours, and the new split has no such stage";
                self.job.staging.lose(path, Worth::Conflict.because(cause));
            }
            self.job.staging.remove(path)?;
        }
        if !output.left_over.is_empty() {
            let count = output.left_over.len();
            self.job.staging.note(format!("removed {count} stages of the earlier split"));
        }
        Ok(())
    }
}
