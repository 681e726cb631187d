//! Stages Godot's scenes and Tiled's maps, those whole or split and with the user's work carried over.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::format::Format;
use super::job::Job;
use super::stages;
use super::tilesets::Tilesets;
use crate::basics::error::{Error, Result};
use crate::basics::progress::Progress;
use crate::bytes::paths::{real_path, relative};
use crate::bytes::text;
use crate::formats::godot::{self, Parts};
use crate::formats::seal;
use crate::formats::table_writer::Syntax;
use crate::formats::tiled::{Document, Sheets, Tiles, Tmx, merge, write_tables};
use crate::generate::Keep;
use crate::geometry::place::Area;
use crate::store::rule::Worth;
use crate::system::{fs, is_file};
use crate::world::World;
use std::sync::Arc;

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
        let Some(stage) = job.options.split.filter(|_| format.is_tiled()) else {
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
    is_file(path) && fs::read(path).is_ok_and(names_it)
}

fn sheets(job: &mut Job, world: &World) -> Result<Arc<Sheets>> {
    let is_shared = job.options.tilesets.is_some();
    let had_used_tiles = std::mem::take(&mut job.had_used_tiles) && !is_shared;
    match job.options.tiles.unwrap_or(if had_used_tiles { Tiles::Used } else { Tiles::All }) {
        Tiles::Used if is_shared => Err(Error::Invalid(
            "--tilesets shares all the tiles between maps, so it cannot go with --tiles used"
                .into(),
        )),
        Tiles::Used => Ok(Sheets::new(world, Tiles::Used).into()),
        Tiles::All => {
            Ok(job.sheets.get_or_insert_with(|| Sheets::new(world, Tiles::All).into()).clone())
        }
    }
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
        job.adopted = 0;
        for output in outputs.iter().filter(|output| output.format == Format::Tmx) {
            output.maps.iter().for_each(|(path, _)| job.adopt_work(path, &mut recipe));
        }
        let is_other = recipe != *world.recipe();
        let other = is_other
            .then(|| World::build(recipe.clone(), Some(world), Keep::ForEdits, progress))
            .transpose()?;
        let world = other.as_ref().unwrap_or(world);
        job.recipe = Some(recipe);
        let sheets = sheets(job, world)?;
        let tilesets = Tilesets::new(
            &sheets,
            world,
            job.options,
            outputs.iter().flat_map(Output::replaces).collect(),
        )?;
        let mut maps = Maps { job, world, tilesets, progress };
        outputs.iter().try_for_each(|output| maps.write_output(output))?;
        Ok(other)
    }

    fn write_output(&mut self, output: &Output) -> Result<()> {
        self.mention_users_layers(output);
        if output.format == Format::Tscn {
            return self.write_scene(&output.path);
        }
        let count = output.maps.len();
        let progress = self.progress;
        for (done, (path, area)) in output.maps.iter().enumerate() {
            let of_all =
                &|doing: &str, share: f32| progress(doing, (done as f32 + share) / count as f32);
            self.write_map(output, path, *area, of_all)?;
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
            Format::Tscn => "add them to the scene that instances this one",
            Format::Tmx => "to carry them, copy the map there first and export over the copy",
            _ => "Tiled's own export (File > Export As) carries them",
        };
        self.job.staging.note(format!(
            "{}: the layers that you added to the opened map are not copied; {remedy}",
            path.display()
        ));
    }

    fn write_map(
        &mut self,
        output: &Output,
        path: &Path,
        area: Area,
        progress: Progress,
    ) -> Result<()> {
        let Self { job, world, tilesets, .. } = self;
        let stored = job.weigh(path, output.format);
        let homes = tilesets.place(
            &mut job.staging,
            &output.path,
            path,
            output.format,
            stored.as_ref().map(|own| &own.map),
        )?;
        let stage = job.options.split.map(|_| area);
        let document =
            Document::new(world, tilesets.sheets(), &homes, stage, path).with_adopted(job.adopted);
        let syntax = match output.format {
            Format::Tmj => Syntax::Json,
            Format::Lua => Syntax::Lua,
            _ => {
                let mut tmx = Tmx::new(&document);
                if let Some(stored) = &stored {
                    let merged = merge(&mut tmx, stored);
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

    fn write_scene(&mut self, path: &Path) -> Result<()> {
        let Self { job, world, tilesets, .. } = self;
        let sheets = tilesets.sheets();
        let homes = tilesets.place(&mut job.staging, path, path, Format::Tscn, None)?;
        let (tiles, props) = homes.split_at(homes.len() - 1);
        let tile_set =
            tilesets.place_text(job, &tiles[0].image.with_extension("tres"), |out, file| {
                let images: Vec<_> = tiles.iter().map(|home| relative(file, &home.image)).collect();
                godot::write_tile_set(
                    out,
                    &sheets.entries[..tiles.len()],
                    &images,
                    world.projection(),
                )
            })?;
        let script =
            tilesets.place_text(job, &tile_set.with_file_name(godot::SCRIPT_NAME), |out, _| {
                godot::write_script(out)
            })?;
        [&tile_set, &script].into_iter().for_each(|path| job.staging.name(path));
        let parts = Parts { tile_set: &tile_set, props: &props[0].image, script: &script };
        job.write(path, Format::Tscn, |out| godot::write_scene(out, world, sheets, parts, path))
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
