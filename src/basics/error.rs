//! What can go wrong, in words that name the cause.

use std::fmt::Display;
use std::path::{Path, PathBuf};

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a map could not be read, generated or written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A name or a value is not among those allowed.
    #[error("{0}")]
    Invalid(String),
    /// A file cannot be read or written, or does not hold what it should.
    #[error("{}: {problem}", path.display())]
    File {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        problem: String,
    },
    /// A recipe or a theme has a mistake at a known place.
    #[error("{}:{line}:{column}: {problem}", path.display())]
    Syntax {
        /// The file.
        path: PathBuf,
        /// The line, from 1.
        line: usize,
        /// The column, from 1.
        column: usize,
        /// The mistake.
        problem: String,
    },
    /// The map is too small for the spawns asked for.
    #[error(
        "spawns.count is {asked}, but only {fit} fit on this map; \
         lower spawns.count or spawns.plot, or raise the size"
    )]
    NoRoom {
        /// How many were asked for.
        asked: usize,
        /// How many fit.
        fit: usize,
    },
    /// Writing would destroy someone's work, so nothing was written. Holds each cause.
    #[error("nothing was written: {}. Use --force to replace that and keep .bak copies", .0.join("; "))]
    WouldLoseWork(Vec<String>),
}

impl Error {
    pub(crate) fn file(path: &Path, problem: impl Display) -> Self {
        Self::File { path: path.to_owned(), problem: problem.to_string() }
    }
}

/// Names the file that a failure is about.
pub(crate) trait InFile<T> {
    fn in_file(self, path: &Path) -> Result<T>;
}

impl<T, E: Display> InFile<T> for Result<T, E> {
    fn in_file(self, path: &Path) -> Result<T> {
        self.map_err(|problem| Error::file(path, problem))
    }
}

/// The message for a name that is not one of `known`, with the nearest one if any is near.
pub(crate) fn unknown(what: &str, name: &str, known: &[impl AsRef<str>]) -> String {
    let known: Vec<&str> = known.iter().map(AsRef::as_ref).collect();
    let name: String = name.chars().take(80).collect();
    let likeness = |other: &str| {
        let last_word = other.rsplit('.').next().unwrap_or(other);
        let like = |text| strsim::normalized_damerau_levenshtein(&name.to_lowercase(), text);
        like(other).max(like(last_word))
    };
    let nearest = known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    let hint = match nearest.filter(|nearest| likeness(nearest) >= 0.4) {
        Some(nearest) => format!("; did you mean `{nearest}`?"),
        None => ".".to_owned(),
    };
    format!("unknown {what} `{name}`{hint} Allowed: {}", known.join(", "))
}
