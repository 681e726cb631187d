//! The user's files.

use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use crate::app::seams::{Files, Stamp};
use crate::files::open::open_map;
use crate::formats::tiled::{Guests, Visited};
use crate::system::fs;
use crate::{Export, Format, Opened, Progress, Recipe, Report, Result, World};

pub struct Disk;

impl Files for Disk {
    fn open(&self, path: &Path, preset: Option<Recipe>) -> Result<Opened> {
        crate::open(path, preset)
    }

    fn visit(&self, path: &Path) -> Result<(Opened, Guests)> {
        let visited = Visited::read(path)?;
        let guests = Guests::of(&visited.map);
        Ok((open_map(visited)?, guests))
    }

    fn save(&self, export: &Export, recipe: &Recipe, path: &Path) -> Result<Report> {
        export.write_recipe(recipe, path)
    }

    fn export(
        &self,
        export: &Export,
        world: &World,
        outputs: &[(PathBuf, Format)],
        progress: Progress,
    ) -> Result<Report> {
        let outputs = outputs.iter().map(|(path, format)| (path.as_path(), *format)).collect();
        export.write_each(world, outputs, progress).map(|(report, _)| report)
    }

    fn stamp(&self, path: &Path) -> Option<Stamp> {
        let file = fs::metadata(path).ok()?;
        let modified = file.modified().ok()?.duration_since(UNIX_EPOCH).unwrap_or_default();
        Some(Stamp { modified, length: file.len() })
    }
}
