//! Values as Godot's text formats spell them.

use base64::prelude::*;

use crate::basics::property::Property;

/// Godot reads JSON's escapes.
pub(super) fn text(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

pub(super) fn property(value: &Property) -> String {
    match value {
        Property::String(own) => text(own),
        Property::Float(number) => format!("{number:?}").to_lowercase().replace("-inf", "inf_neg"),
        other => other.to_string(),
    }
}

pub(super) fn bytes(bytes: &[u8]) -> String {
    format!("PackedByteArray(\"{}\")", BASE64_STANDARD.encode(bytes))
}
