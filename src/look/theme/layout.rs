//! A layout of theme files that people can edit: a line for each slope, sprite or terrain.

use std::collections::BTreeMap;

use ron::value::RawValue;
use serde::ser::Error;
use serde::{Serialize, Serializer};

use crate::bytes::text::to_ron;

/// Keeps a short value on one line, at a depth where `ron` would give each number its own.
pub(super) fn one_line<S: Serializer>(value: &impl Serialize, out: S) -> Result<S::Ok, S::Error> {
    line(value)?.serialize(out)
}

pub(super) fn one_line_each<S: Serializer>(
    entries: &BTreeMap<impl Serialize + Ord, impl Serialize>,
    out: S,
) -> Result<S::Ok, S::Error> {
    let lines = entries.iter().map(|(name, value)| Ok((name, line(value)?)));
    lines.collect::<Result<BTreeMap<_, _>, _>>()?.serialize(out)
}

fn line<E: Error>(value: &impl Serialize) -> Result<Box<RawValue>, E> {
    RawValue::from_boxed_ron(to_ron(value, 0).into()).map_err(E::custom)
}
