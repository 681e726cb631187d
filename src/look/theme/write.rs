//! Writes a theme file in a layout that people can edit: a line for each slope, sprite or terrain.

use std::collections::BTreeMap;

use ron::extensions::Extensions;
use ron::ser::PrettyConfig;
use ron::value::RawValue;
use serde::ser::Error;
use serde::{Serialize, Serializer};

use super::file::ThemeFile;

/// The theme, its materials, one of them and its slopes take a line for each part.
const OPEN_LEVELS: usize = 4;

impl ThemeFile {
    /// The text of the file, under a `comment` of any number of lines.
    pub fn to_ron(&self, comment: &str) -> String {
        let comment: String = comment.lines().map(|line| format!("// {line}\n")).collect();
        let body = pretty(self, OPEN_LEVELS).expect("RON can hold every part of a theme");
        format!("{comment}{body}\n")
    }
}

fn pretty(value: &impl Serialize, open_levels: usize) -> ron::Result<String> {
    let layout = PrettyConfig::new().depth_limit(open_levels).new_line("\n");
    ron::Options::default()
        .with_default_extension(Extensions::IMPLICIT_SOME)
        .to_string_pretty(value, layout)
}

/// Keeps a short value on one line, at a depth where `ron` would give each number its own.
pub(super) fn one_line<S: Serializer>(value: &impl Serialize, out: S) -> Result<S::Ok, S::Error> {
    line(value)?.serialize(out)
}

pub(super) fn one_line_each<S: Serializer>(
    entries: &BTreeMap<String, impl Serialize>,
    out: S,
) -> Result<S::Ok, S::Error> {
    let lines = entries.iter().map(|(name, value)| Ok((name, line(value)?)));
    lines.collect::<Result<BTreeMap<_, _>, _>>()?.serialize(out)
}

fn line<E: Error>(value: &impl Serialize) -> Result<Box<RawValue>, E> {
    let text = pretty(value, 0).map_err(E::custom)?;
    RawValue::from_boxed_ron(text.into()).map_err(E::custom)
}
