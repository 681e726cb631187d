//! Text that people write: reading it, parsing it as RON, and quoting it.

use std::io::Read;
use std::path::Path;

use ron::extensions::Extensions;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::basics::error::{Error, InFile, Result, unknown};

/// The largest recipe or theme, in bytes.
const MAX_RON_BYTES: u64 = 64 << 20;
const MAX_NESTING: usize = 32;

/// The text of a file of at most `limit` bytes, in UTF-8 or the encoding that its byte-order mark names.
pub(crate) fn read(path: &Path, limit: u64) -> Result<String> {
    let file = std::fs::File::open(path).in_file(path)?;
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

/// `text` as a RON string.
pub(crate) fn quoted(text: &str) -> String {
    format!("{text:?}")
}

/// `value` as RON on one line.
pub(crate) fn to_ron_line(value: &impl serde::Serialize) -> String {
    ron_options().to_string(value).expect("isogen's own types can be written")
}

fn ron_options() -> ron::Options {
    ron::Options::default()
        .with_default_extension(Extensions::IMPLICIT_SOME)
        .with_recursion_limit(MAX_NESTING)
}
