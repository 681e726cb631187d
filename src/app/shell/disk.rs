//! The user's files, on the desktop.

use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use crate::app::seams::{Files, Memory, Stamp};
use crate::formats::tiled::{Guests, StoredMap};
use crate::{Export, Format, Opened, Progress, Recipe, Report, Result, World};

pub struct Disk;

impl Files for Disk {
    fn open(&self, path: &Path, preset: Option<Recipe>) -> Result<Opened> {
        crate::open(path, preset)
    }

    fn guests(&self, path: &Path) -> Result<Guests> {
        StoredMap::read(path).map(|map| Guests::of(&map))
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
        let file = std::fs::metadata(path).ok()?;
        let modified = file.modified().ok()?.duration_since(UNIX_EPOCH).unwrap_or_default();
        Some(Stamp { modified, length: file.len() })
    }
}

/// A list that cannot be read or written is only a convenience that is missing.
impl Memory for Disk {
    fn themes(&self) -> Vec<PathBuf> {
        let text =
            theme_list().and_then(|list| std::fs::read_to_string(list).ok()).unwrap_or_default();
        text.lines().map(PathBuf::from).filter(|theme| theme.is_file()).collect()
    }

    fn set_themes(&self, themes: &[PathBuf]) {
        let text: String = themes.iter().map(|theme| format!("{}\n", theme.display())).collect();
        let _ = theme_list().map(|list| std::fs::write(list, text));
    }
}

pub fn data_folder() -> Option<PathBuf> {
    dirs::data_local_dir().map(|data| data.join("isogen"))
}

fn theme_list() -> Option<PathBuf> {
    data_folder().map(|folder| folder.join("themes.txt"))
}
