//! A theme as its file spells it. Anything may be left out.

use std::collections::BTreeMap;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::layout::{one_line, one_line_each};
use super::name::{Name, once_each};
use crate::basics::colour::{Colour, Shades};
use crate::basics::property::Properties;
use crate::bytes::text;
use crate::model::settings::TileSize;
use crate::model::vocabulary::Lie;

/// The version of the theme format that this release writes.
pub(crate) const VERSION: u32 = 1;

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename = "Theme")]
pub(crate) struct ThemeFile {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub version: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub base: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "one_line")]
    pub tile: Option<TileEntry>,
    /// Earlier themes list the materials that may meet. Now all may.
    #[serde(skip_serializing)]
    pub blends: IgnoredAny,
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "one_line")]
    pub water: Option<WaterEntry>,
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "one_line")]
    pub roads: Option<RoadEntry>,
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "one_line")]
    pub soil: Option<Shades>,
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "one_line")]
    pub palette: Option<Vec<Colour>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub softening: Option<f32>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty", serialize_with = "one_line_each")]
    pub terrains: BTreeMap<Name, Properties>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty", deserialize_with = "once_each")]
    pub materials: BTreeMap<Name, MaterialEntry>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty", deserialize_with = "once_each")]
    pub props: BTreeMap<Name, PropEntry>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct TileEntry {
    pub width: u32,
    pub step: u32,
}

impl From<TileSize> for TileEntry {
    fn from(TileSize { width, step }: TileSize) -> Self {
        Self { width, step }
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct MaterialEntry {
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "one_line")]
    pub on: Option<Vec<Name>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub share: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub colours: Option<Shades>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pattern: Option<Pattern>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub texture: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tile: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sheet: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub key: Option<Colour>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub slopes: BTreeMap<String, Vec<SlopeEntry>>,
}

/// Left, top, width and height, in pixels.
pub(crate) type Rect = (u32, u32, u32, u32);

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct SlopeEntry {
    /// The image, where it is not the material's sheet.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rect: Option<Rect>,
    /// Where the rectangle's top left goes in the slope's own sprite.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub offset: Option<(i16, i16)>,
    /// How many rows above the front edges to leave out, since a block's sides bleed into them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trim: Option<u8>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct PropEntry {
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "one_line")]
    pub on: Option<Vec<Name>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub share: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grows: Option<Vec<HabitatEntry>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub resource: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shape: Option<Shape>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub colours: Option<Shades>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stem: Option<Shades>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sheet: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub key: Option<Colour>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub sprites: Vec<SpriteEntry>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct HabitatEntry {
    pub on: Vec<Name>,
    pub share: f32,
    #[serde(default)]
    pub copses: f32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub warmer_than: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub colder_than: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lie: Option<Lie>,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct SpriteEntry {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rect: Option<Rect>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub foot: Option<(u16, u16)>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct WaterEntry {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shallow: Option<Colour>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub deep: Option<Colour>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub river: Option<Colour>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub foam: Option<Colour>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct RoadEntry {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub colours: Option<Shades>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bridge: Option<Shades>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sheet: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub key: Option<Colour>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct WaterColours {
    pub shallow: Colour,
    pub deep: Colour,
    pub river: Colour,
    pub foam: Colour,
}

impl From<WaterColours> for WaterEntry {
    fn from(WaterColours { shallow, deep, river, foam }: WaterColours) -> Self {
        Self { shallow: Some(shallow), deep: Some(deep), river: Some(river), foam: Some(foam) }
    }
}

/// The textures that isogen can paint.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Pattern {
    Blades,
    Litter,
    Scrub,
    Stone,
    Drifts,
    Ripples,
}

/// The props that isogen can paint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Shape {
    Broadleaf,
    Acacia,
    Conifer,
    SnowyConifer,
    Palm,
    Cactus,
    Bush,
    Boulder,
    Crag,
    Scree,
    House,
    Ore,
}

/// The theme, its materials, one of them and its slopes take a line for each part.
const OPEN_LEVELS: usize = 4;

impl ThemeFile {
    /// The text of the file, under a `comment` of any number of lines.
    pub fn to_ron(&self, comment: &str) -> String {
        let comment: String = comment.lines().map(|line| format!("// {line}\n")).collect();
        let body = text::to_ron(self, OPEN_LEVELS);
        format!("{comment}{body}\n")
    }
}
