//! Named values, as themes give them to terrains and Tiled maps hold them.

use std::collections::BTreeMap;

use serde::Deserialize;

/// The gameplay properties of a terrain, by name.
pub type Properties = BTreeMap<String, Property>;

/// The value of a gameplay property.
#[derive(Clone, Debug, PartialEq, Deserialize)]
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

macro_rules! property_from {
    ($($type:ty => $convert:expr),+) => {$(
        impl From<$type> for Property {
            fn from(value: $type) -> Self {
                $convert(value)
            }
        }
    )+};
}

property_from!(bool => Self::Bool, i32 => Self::Int, f64 => Self::Float, &str => |text: &str| Self::String(text.into()));

pub(crate) fn properties<const N: usize>(entries: [(&str, Property); N]) -> Properties {
    entries.into_iter().map(|(name, value)| (name.to_owned(), value)).collect()
}
