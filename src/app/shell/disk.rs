//! The user's files, on the desktop.

use std::path::Path;
use std::time::UNIX_EPOCH;

use crate::app::seams::{Files, Stamp};
use crate::{Export, Opened, Progress, Recipe, Report, Result, World};

pub struct Disk;

impl Files for Disk {
    fn open(&self, path: &Path, preset: Option<Recipe>) -> Result<Opened> {
        crate::open(path, preset)
    }

    fn save(&self, export: &Export, recipe: &Recipe, path: &Path) -> Result<Report> {
        export.write_recipe(recipe, path)
    }

    fn export(
        &self,
        export: &Export,
        world: &World,
        path: &Path,
        progress: Progress,
    ) -> Result<Report> {
        export.write(world, &[path], progress)
    }

    fn stamp(&self, path: &Path) -> Option<Stamp> {
        let file = std::fs::metadata(path).ok()?;
        let modified = file.modified().ok()?.duration_since(UNIX_EPOCH).unwrap_or_default();
        Some(Stamp { modified, length: file.len() })
    }
}
