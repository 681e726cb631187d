//! The page's files are in memory, and whatever is saved or exported is also a download.

use std::collections::BTreeSet;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::app::page;
use crate::app::seams::{Files, Stamp};
use crate::app::shell::disk::Disk;
use crate::basics::error::InFile;
use crate::bytes::paths::has_extension;
use crate::formats::tiled::Guests;
use crate::system::fs;
use crate::{Export, Format, Opened, Progress, Recipe, Report, Result, World};

pub struct Downloads;

impl Files for Downloads {
    fn open(&self, path: &Path, preset: Option<Recipe>) -> Result<Opened> {
        Disk.open(path, preset)
    }

    fn visit(&self, path: &Path) -> Result<(Opened, Guests)> {
        Disk.visit(path)
    }

    fn save(&self, export: &Export, recipe: &Recipe, path: &Path) -> Result<Report> {
        download(Disk.save(export, recipe, path)?, path)
    }

    fn export(
        &self,
        export: &Export,
        world: &World,
        outputs: &[(PathBuf, Format)],
        progress: Progress,
    ) -> Result<Report> {
        download(Disk.export(export, world, outputs, progress)?, &outputs[0].0)
    }

    fn stamp(&self, path: &Path) -> Option<Stamp> {
        Disk.stamp(path)
    }
}

/// Several files go into a zip that is named after `first`.
fn download(report: Report, first: &Path) -> Result<Report> {
    let name = |path: &Path| fs::normal(path).to_string_lossy().trim_start_matches('/').to_owned();
    let names: BTreeSet<_> =
        report.written.iter().chain(&report.named).map(|path| name(path)).collect();
    if names.len() == 1 {
        page::tell("download", &name(first), &fs::read(first).in_file(first)?);
    } else {
        let archive = first.with_extension("zip");
        page::tell("download", &name(&archive), &zipped(&names).in_file(&archive)?);
    }
    Ok(report)
}

fn zipped(names: &BTreeSet<String>) -> zip::result::ZipResult<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for name in names {
        let method = if has_extension(name.as_ref(), "png") {
            CompressionMethod::Stored
        } else {
            CompressionMethod::Deflated
        };
        zip.start_file(name, SimpleFileOptions::default().compression_method(method))?;
        zip.write_all(&fs::read(name)?)?;
    }
    Ok(zip.finish()?.into_inner())
}
