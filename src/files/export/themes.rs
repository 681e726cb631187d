//! Writes theme files: for a sheet that exists, or with a sheet for an artist to repaint.

use std::path::Path;

use crate::basics::error::{InFile, Result};
use crate::formats::png_file::Png;
use crate::look::kit::Kit;
use crate::look::theme::{self, Hints, Theme};
use crate::model::recipe::ThemeSource;
use crate::store::staging::{Report, Staging};
use crate::system::fs;

const TAKEN: &str = "the file exists";

/// Finds the slopes on `sheet`, an image or a folder of them, and writes a theme for them at `path`.
pub fn detect_theme(sheet: &Path, hints: &Hints, path: &Path, force: bool) -> Result<Report> {
    let found = theme::detect(sheet, hints, path)?;
    let mut staging = Staging::protecting(found.sources);
    staging.write_unless_taken(path, found.ron.as_bytes(), TAKEN)?;
    staging.note(found.report);
    staging.commit(force)
}

/// Writes a theme into `folder` as `theme.ron`, `ground.png`, `props.png` and `roads.png`.
pub fn export_theme(source: &ThemeSource, folder: &Path, force: bool) -> Result<Report> {
    let theme = Theme::load(source)?;
    let kit = Kit::new(&theme);
    fs::create_dir_all(folder).in_file(folder)?;
    let mut staging = Staging::protecting(theme.files().to_vec());
    for (name, atlas) in &kit.sheets {
        staging.write_unless_taken(&folder.join(name), &Png::of_atlas(atlas, || None), TAKEN)?;
    }
    staging.write_unless_taken(&folder.join("theme.ron"), kit.ron.as_bytes(), TAKEN)?;
    staging.commit(force)
}
