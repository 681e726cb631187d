//! Named values, as themes give them to terrains and Tiled maps hold them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// The gameplay properties of a terrain, by name.
pub type Properties = BTreeMap<String, Property>;

/// The value of a gameplay property.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "a property must be true, false, a number or a string")]
pub enum Property {
    /// Such as `walkable`.
    Bool(bool),
    /// A whole number.
    Int(i32),
    /// Such as `cost`.
    Float(f64),
    /// Text.
    String(String),
}

impl Property {
    /// The name of its type in Tiled.
    pub(crate) fn type_name(&self) -> &'static str {
        match self {
            Self::Bool(_) => "bool",
            Self::Int(_) => "int",
            Self::Float(_) => "float",
            Self::String(_) => "string",
        }
    }
}

impl std::fmt::Display for Property {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Bool(value) => value.fmt(f),
            Self::Int(value) => value.fmt(f),
            Self::Float(value) => value.fmt(f),
            Self::String(value) => value.fmt(f),
        }
    }
}

impl From<bool> for Property {
    fn from(value: bool) -> Self {
        Self::Bool(value)
    }
}

impl From<i32> for Property {
    fn from(value: i32) -> Self {
        Self::Int(value)
    }
}

impl From<f64> for Property {
    fn from(value: f64) -> Self {
        Self::Float(value)
    }
}

impl From<&str> for Property {
    fn from(value: &str) -> Self {
        Self::String(value.into())
    }
}

pub(crate) fn properties<const N: usize>(entries: [(&str, Property); N]) -> Properties {
    entries.into_iter().map(|(name, value)| (name.to_owned(), value)).collect()
}
