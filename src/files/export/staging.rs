//! Writes a set of files whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::basics::error::{Error, InFile, Result};
use crate::bytes::paths::real_path;

/// What an export did.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Report {
    /// The files that it wrote.
    pub written: Vec<PathBuf>,
    /// What else the user should know.
    pub notes: Vec<String>,
}

/// Files are written beside their destinations, and renamed into place only when all are complete.
#[derive(Default)]
pub(super) struct Staging {
    /// Files that the map is made from, which nothing may replace.
    sources: Vec<PathBuf>,
    /// Each temporary file with its real destination.
    staged: Vec<(TempPath, PathBuf)>,
    /// Each file whose replacement would lose work, and why.
    losses: Vec<(PathBuf, String)>,
    /// Files that may be replaced, but hold something worth a backup.
    to_back_up: Vec<PathBuf>,
    report: Report,
}

impl Staging {
    pub fn protecting(sources: impl IntoIterator<Item = PathBuf>) -> Self {
        Self {
            sources: sources.into_iter().map(|source| real_path(&source)).collect(),
            ..Self::default()
        }
    }

    pub fn has(&self, path: &Path) -> bool {
        let destination = real_path(path);
        self.staged.iter().any(|staged| staged.1 == destination)
    }

    pub fn write(
        &mut self,
        path: &Path,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        let (destination, existing) = (real_path(path), fs::metadata(path).ok());
        let refusals = [
            (
                self.sources.contains(&destination),
                "the map is made from this file, so it is never overwritten",
            ),
            (self.has(path), "two outputs have this name"),
            (
                existing.as_ref().is_some_and(|existing| !existing.is_file()),
                "this is not a regular file",
            ),
            (
                existing.as_ref().is_some_and(|existing| existing.permissions().readonly()),
                "the file is read-only",
            ),
        ];
        if let Some((_, problem)) = refusals.into_iter().find(|refusal| refusal.0) {
            return Err(Error::file(path, problem));
        }
        if !destination.with_file_name("").is_dir() {
            return Err(Error::file(path.parent().unwrap_or(path), "no such folder"));
        }
        let stage = || -> io::Result<TempPath> {
            let mut builder = tempfile::Builder::new();
            // An ordinary file, since a temporary one is private to its owner.
            let (file, temporary) = builder
                .prefix(".isogen-")
                .make_in(destination.with_file_name(""), |path| File::create_new(path))?
                .into_parts();
            let mut out = BufWriter::with_capacity(1 << 16, file);
            write(&mut out)?;
            let file = out.into_inner()?;
            if let Some(existing) = existing {
                file.set_permissions(existing.permissions())?;
                file.sync_data()?;
            }
            Ok(temporary)
        };
        self.staged.push((stage().in_file(path)?, destination));
        self.report.written.push(path.to_owned());
        Ok(())
    }

    /// Writes `bytes`. Replacing other bytes counts as a loss, for the `cause` given.
    pub fn write_unless_taken(&mut self, path: &Path, bytes: &[u8], cause: &str) -> Result<()> {
        self.write(path, |out| out.write_all(bytes))?;
        if path.exists() && !holds(path, bytes) {
            self.would_lose(path, cause);
        }
        Ok(())
    }

    pub fn would_lose(&mut self, path: &Path, cause: impl Into<String>) {
        self.losses.push((path.to_owned(), cause.into()));
    }

    pub fn keep_backup(&mut self, path: &Path, cause: &str) {
        self.note(format!("{}: {cause}", path.display()));
        self.to_back_up.push(path.to_owned());
    }

    pub fn note(&mut self, note: String) {
        self.report.notes.push(note);
    }

    /// Moves every file into place. If that loses work it takes `force`, and leaves backups.
    pub fn commit(mut self, force: bool) -> Result<Report> {
        if !self.losses.is_empty() && !force {
            return Err(Error::WouldLoseWork(
                self.losses
                    .iter()
                    .map(|(path, cause)| format!("{}: {cause}", path.display()))
                    .collect(),
            ));
        }
        self.to_back_up.extend(self.losses.into_iter().map(|loss| loss.0));
        self.to_back_up.sort();
        self.to_back_up.dedup();
        for path in &self.to_back_up {
            let backup = back_up(path).in_file(path)?;
            self.report.notes.push(format!(
                "the earlier {} is now {}",
                path.display(),
                backup.display()
            ));
        }
        for (temporary, destination) in self.staged {
            temporary.persist(&destination).in_file(&destination)?;
        }
        Ok(self.report)
    }
}

/// Whether writing `path` would replace anything.
pub(super) fn has_content(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() > 0)
}

/// Whether the file has exactly these bytes.
pub(super) fn holds(path: &Path, bytes: &[u8]) -> bool {
    fs::metadata(path).is_ok_and(|file| file.len() == bytes.len() as u64)
        && fs::read(path).is_ok_and(|own| own == bytes)
}

/// Copies the file to NAME.bak, or to NAME.2.bak and so on, so that no earlier backup is lost.
fn back_up(path: &Path) -> io::Result<PathBuf> {
    let mut backup = path.with_added_extension("bak");
    for number in 2.. {
        if !backup.exists() {
            break;
        }
        backup = path.with_added_extension(format!("{number}.bak"));
    }
    fs::copy(path, &backup).map(|_| backup)
}
