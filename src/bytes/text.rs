//! Text that people write: reading it, and RON.

use std::io::Read;
use std::path::Path;

use ron::extensions::Extensions;
use ron::ser::PrettyConfig;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::basics::error::{Error, InFile, Result, unknown};
use crate::system::fs;

/// The largest recipe or theme, in bytes.
pub(crate) const MAX_RON_BYTES: u64 = 64 << 20;
const MAX_NESTING: usize = 32;

/// The text of a file of at most `limit` bytes, in UTF-8 or the encoding that its byte-order mark names.
pub(crate) fn read(path: &Path, limit: u64) -> Result<String> {
    let file = fs::File::open(path).in_file(path)?;
    let too_large =
        || Error::file(path, format!("the file is over the limit of {} MB", limit >> 20));
    if file.metadata().in_file(path)?.len() > limit {
        return Err(too_large());
    }
    let mut bytes = Vec::new();
    // A pipe or a device has no length to check beforehand.
    if file.take(limit + 1).read_to_end(&mut bytes).in_file(path)? as u64 > limit {
        return Err(too_large());
    }
    match encoding_rs::UTF_8.decode(&bytes) {
        (text, _, false) => Ok(text.into_owned()),
        _ => Err(Error::file(path, "the file is not UTF-8 text; save it as UTF-8")),
    }
}

pub(crate) fn read_ron(path: &Path) -> Result<String> {
    read(path, MAX_RON_BYTES)
}

/// Parses a file whose format has reached version `newest`.
pub(crate) fn parse_ron<T: DeserializeOwned>(text: &str, path: &Path, newest: u32) -> Result<T> {
    #[derive(Deserialize)]
    struct Header {
        version: u32,
    }
    let options = ron_options();
    options.from_str(text).map_err(|error| {
        // Whatever else is wrong with a newer file may be right in its own version.
        if let Ok(Header { version }) = options.from_str(text)
            && let Err(problem) = check_version(version, newest)
        {
            return Error::file(path, problem);
        }
        let problem = match error.code {
            ron::Error::NoSuchStructField { expected, found, .. } => {
                unknown("key", &found, expected)
            }
            ron::Error::NoSuchEnumVariant { expected, found, .. } => {
                unknown("name", &found, expected)
            }
            ron::Error::DuplicateStructField { field, .. } => format!("`{field}` is given twice"),
            ron::Error::ExceededRecursionLimit => format!("nested more than {MAX_NESTING} deep"),
            other => other.to_string(),
        };
        let start = error.span.start;
        Error::Syntax { path: path.to_owned(), line: start.line, column: start.col, problem }
    })
}

pub(crate) fn check_version(version: u32, newest: u32) -> Result<(), String> {
    match version {
        0 => Err("format versions start at 1".to_owned()),
        _ if version <= newest => Ok(()),
        _ => Err(format!(
            "this is format version {version}, from a newer isogen; this one reads up to {newest}"
        )),
    }
}

/// Whether XML 1.0 can hold `text`, escaped or not.
pub(crate) fn fits_xml(text: &str) -> bool {
    text.chars().all(|c| matches!(c, '\t' | '\n' | '\r' | ' '..='\u{fffd}' | '\u{10000}'..))
}

/// `value` as RON. The parts of its outermost `open_levels` levels get a line each.
pub(crate) fn to_ron(value: &impl Serialize, open_levels: usize) -> String {
    let layout = PrettyConfig::new().depth_limit(open_levels).new_line("\n");
    ron_options().to_string_pretty(value, layout).expect("RON can hold all of isogen's types")
}

fn ron_options() -> ron::Options {
    ron::Options::default()
        .with_default_extension(Extensions::IMPLICIT_SOME)
        .with_recursion_limit(MAX_NESTING)
}

/// A value of any type, so that the wrong type is reported with its key.
#[derive(Deserialize)]
#[serde(untagged)]
pub(crate) enum Loose {
    Switch(bool),
    Whole(u64),
    Real(f64),
    Text(String),
    Pair(f64, f64),
    Other(serde::de::IgnoredAny),
}

impl std::fmt::Display for Loose {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Switch(value) => write!(f, "{value}"),
            Self::Whole(value) => write!(f, "{value}"),
            Self::Real(value) => write!(f, "{value}"),
            Self::Text(value) => write!(f, "{value}"),
            Self::Pair(a, b) => write!(f, "({a}, {b})"),
            Self::Other(_) => write!(f, "..."),
        }
    }
}
