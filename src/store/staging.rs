//! Gathers the files of one export, and applies the [rule](super::rule) to all of them at once.

use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::rule::{Compare, Loss, Worth, backup_place};
use super::scratch::{Scratch, uninterrupted};
use super::swap::{Swap, all_or_none, twin};
use crate::basics::error::{Error, InFile, Result};
use crate::bytes::paths::real_path;
use crate::system::{
    fs::{self, File},
    is_file, is_folder,
};

/// What an export did.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Report {
    /// The files that it wrote.
    pub written: Vec<PathBuf>,
    /// What else the user should know.
    pub notes: Vec<String>,
    /// The files that the written ones name, whether or not they were written too.
    pub(crate) named: BTreeSet<PathBuf>,
}

/// A file's length and time, which any save changes; `None` if it is not there.
type Stamp = Option<(u64, Option<SystemTime>)>;

fn stamp(path: &Path) -> Stamp {
    fs::metadata(path).ok().map(|file| (file.len(), file.modified().ok()))
}

/// Nothing that a user can see changes until [`commit`](Self::commit).
#[derive(Default)]
pub(crate) struct Staging {
    /// Files that the map is made from, which nothing may replace.
    sources: Vec<PathBuf>,
    /// One for each folder that is written to.
    scratches: HashMap<PathBuf, Scratch>,
    /// Each file that a decision rests on, as it was before it was read.
    watched: HashMap<PathBuf, Stamp>,
    /// Each real destination with the file that will go there, or `None` if it is removed.
    changes: Vec<(PathBuf, Option<PathBuf>)>,
    destinations: HashSet<PathBuf>,
    losses: BTreeMap<PathBuf, Vec<Loss>>,
    report: Report,
}

impl Staging {
    pub fn protecting(sources: impl IntoIterator<Item = PathBuf>) -> Self {
        let sources = sources.into_iter().map(|source| real_path(&source)).collect();
        Self { sources, ..Self::default() }
    }

    /// Call this before reading a file. If it changes from now on, nothing is written.
    pub fn watch(&mut self, path: &Path) {
        self.watched.entry(real_path(path)).or_insert_with(|| stamp(path));
    }

    pub fn has(&self, path: &Path) -> bool {
        self.destinations.contains(&real_path(path))
    }

    pub fn write(
        &mut self,
        path: &Path,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        let destination = self.claim(path)?;
        let staged = self.scratch_path(&destination).in_file(path)?;
        let stage = || -> io::Result<()> {
            let mut out = BufWriter::with_capacity(1 << 16, File::create_new(&staged)?);
            write(&mut out)?;
            let file = out.into_inner()?;
            if let Ok(existing) = fs::metadata(path) {
                file.set_permissions(existing.permissions())?;
                file.sync_data()?;
            }
            Ok(())
        };
        stage().in_file(path)?;
        self.changes.push((destination, Some(staged)));
        self.report.written.push(path.to_owned());
        Ok(())
    }

    /// Writes `bytes`. Any others that are there already are a conflict, for the `cause` given.
    pub fn write_unless_taken(&mut self, path: &Path, bytes: &[u8], cause: &str) -> Result<()> {
        self.write(path, |out| out.write_all(bytes))?;
        self.lose(path, Worth::Conflict.because(cause));
        Ok(())
    }

    pub fn remove(&mut self, path: &Path) -> Result<()> {
        let destination = self.claim(path)?;
        self.changes.push((destination, None));
        Ok(())
    }

    /// Notes what goes with the file at `path`, unless it is empty or gets the same bytes again.
    pub fn lose(&mut self, path: &Path, loss: Loss) {
        self.losses.entry(path.to_owned()).or_default().push(loss);
    }

    /// If the backup of `path` will hold work, `needed` is backed up with it.
    pub fn keep_with(&mut self, path: &Path, needed: &Path) {
        let holds_work = self
            .losses
            .get(path)
            .is_some_and(|all| all.iter().any(|loss| loss.worth >= Worth::Work));
        if holds_work
            && self.has(needed)
            && !self.losses.keys().any(|known| real_path(known) == real_path(needed))
        {
            self.lose(
                needed,
                Worth::Work.because(format!("the backup of {} is drawn with it", path.display())),
            );
        }
    }

    pub fn name(&mut self, path: &Path) {
        self.report.named.insert(path.to_owned());
    }

    pub fn note(&mut self, note: String) {
        self.report.notes.push(note);
    }

    /// Makes every change, with a backup for each loss. A conflict takes `force`.
    pub fn commit(self, force: bool) -> Result<Report> {
        self.commit_among_backups(force, &|_, _| Some(Worth::Work))
    }

    /// The same, for files whose earlier backups may be worth little enough to make way.
    pub fn commit_among_backups(mut self, force: bool, compare: Compare) -> Result<Report> {
        let losses = self.real_losses();
        let conflicts: Vec<_> = losses
            .iter()
            .flat_map(|(path, losses)| losses.iter().map(move |loss| (path, loss)))
            .filter(|(_, loss)| loss.worth == Worth::Conflict)
            .map(|(path, loss)| format!("{}: {}", path.display(), loss.cause))
            .collect();
        if !conflicts.is_empty() && !force {
            return Err(Error::WouldLoseWork(conflicts));
        }
        let mut swaps = Vec::new();
        for (path, losses) in &losses {
            swaps.push(self.back_up(path, losses, compare).in_file(path)?);
        }
        for (destination, new) in std::mem::take(&mut self.changes) {
            swaps.push(self.swap(&destination, new).in_file(&destination)?);
        }
        let _guard = uninterrupted();
        if let Some((path, _)) = self.watched.iter().find(|(path, seen)| stamp(path) != **seen) {
            let problem = "it was saved from elsewhere during the export, so nothing was written";
            return Err(Error::file(path, format!("{problem}; export again")));
        }
        all_or_none(&swaps)?;
        Ok(std::mem::take(&mut self.report))
    }

    /// Checks that `path` may be changed at all, and returns where it really is.
    fn claim(&mut self, path: &Path) -> Result<PathBuf> {
        self.watch(path);
        let destination = real_path(path);
        let refusal = match fs::metadata(path) {
            _ if self.sources.contains(&destination) => {
                Some("the map is made from this file, so it is never overwritten")
            }
            _ if !self.destinations.insert(destination.clone()) => {
                Some("two outputs have this name")
            }
            Ok(existing) if !existing.is_file() => Some("this is not a regular file"),
            Ok(existing) if existing.permissions().readonly() => Some("the file is read-only"),
            _ => None,
        };
        if let Some(problem) = refusal {
            return Err(Error::file(path, problem));
        }
        if !is_folder(&destination.with_file_name("")) {
            return Err(Error::file(path.parent().unwrap_or(path), "no such folder"));
        }
        Ok(destination)
    }

    fn scratch_path(&mut self, destination: &Path) -> io::Result<PathBuf> {
        let folder = real_path(&destination.with_file_name("").join("."));
        let scratch = match self.scratches.entry(folder.clone()) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(Scratch::new(&folder)?),
        };
        Ok(scratch.unused_path())
    }

    fn real_losses(&mut self) -> BTreeMap<PathBuf, Vec<Loss>> {
        let staged: HashMap<_, _> = self.changes.iter().cloned().collect();
        let mut losses = std::mem::take(&mut self.losses);
        losses.retain(|path, _| {
            let new = staged.get(&real_path(path)).and_then(Option::as_deref);
            has_content(path) && !new.is_some_and(|new| same_bytes(path, new).unwrap_or(false))
        });
        losses
    }

    fn back_up(&mut self, path: &Path, losses: &[Loss], compare: Compare) -> io::Result<Swap> {
        let worth = losses.iter().map(|loss| loss.worth).max().unwrap_or(Worth::Work);
        let backup = backup_place(path, worth, compare);
        let causes: Vec<_> = losses.iter().map(|loss| loss.cause.as_str()).collect();
        let causes = causes.join("; ");
        self.note(format!("the earlier {} is now {}: {causes}", path.display(), backup.display()));
        let copy = self.scratch_path(&backup)?;
        // A true copy, since a program that has the file open may yet save into it.
        fs::copy(path, &copy)?;
        self.swap(&backup, Some(copy))
    }

    fn swap(&mut self, destination: &Path, new: Option<PathBuf>) -> io::Result<Swap> {
        let mut old = None;
        if is_file(destination) {
            twin(destination, old.insert(self.scratch_path(destination)?))?;
        }
        Ok(Swap { destination: destination.to_owned(), new, old })
    }
}

/// Whether writing `path` would replace anything.
pub(crate) fn has_content(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() > 0)
}

fn same_bytes(a: &Path, b: &Path) -> io::Result<bool> {
    const CHUNK: u64 = 1 << 20;
    let length = fs::metadata(a)?.len();
    if length != fs::metadata(b)?.len() {
        return Ok(false);
    }
    let next_chunk = |file: &mut File| {
        let mut chunk = Vec::new();
        file.take(CHUNK).read_to_end(&mut chunk).map(|_| chunk)
    };
    let mut a = File::open(a)?;
    let mut b = File::open(b)?;
    for _ in 0..length.div_ceil(CHUNK) {
        if next_chunk(&mut a)? != next_chunk(&mut b)? {
            return Ok(false);
        }
    }
    Ok(true)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_cannot_be_renamed_into_place_undoes_the_others() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name);
        for name in ["replaced", "removed", "stuck"] {
            fs::write(path(name), name).unwrap();
        }
        let mut staging = Staging::default();
        staging.remove(&path("removed")).unwrap();
        for name in ["replaced", "added", "stuck"] {
            staging.write(&path(name), |out| out.write_all(b"new")).unwrap();
        }
        staging.lose(&path("replaced"), Worth::Work.because("it is a test"));
        fs::remove_file(staging.changes[3].1.as_ref().unwrap()).unwrap();

        let error = staging.commit(false).unwrap_err().to_string();
        assert!(error.contains("stuck") && error.contains("nothing was written"), "{error}");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3);
        for name in ["replaced", "removed", "stuck"] {
            assert_eq!(fs::read_to_string(path(name)).unwrap(), name);
        }
    }
}
