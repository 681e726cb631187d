//! A theme as its file spells it. Anything may be left out.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::basics::colour::{Colour, Shades};
use crate::basics::property::Properties;
use crate::model::features::PropKind;
use crate::model::material::Material;

/// The version of the theme format that this release writes.
pub(crate) const VERSION: u32 = 1;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename = "Theme")]
pub(super) struct ThemeFile {
    pub version: Option<u32>,
    pub base: Option<String>,
    pub tile: Option<TileEntry>,
    pub materials: BTreeMap<Material, MaterialEntry>,
    pub blends: Option<Vec<(Material, Material)>>,
    pub water: Option<WaterEntry>,
    pub soil: Option<Shades>,
    pub props: BTreeMap<PropKind, PropEntry>,
    pub terrains: BTreeMap<String, Properties>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct TileEntry {
    pub width: u32,
    pub step: u32,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct MaterialEntry {
    pub colours: Option<Shades>,
    pub pattern: Option<Pattern>,
    pub texture: Option<String>,
    pub tile: Option<String>,
    pub sheet: Option<String>,
    pub key: Option<Colour>,
    pub slopes: BTreeMap<String, Vec<SlopeEntry>>,
}

/// Left, top, width and height, in pixels.
pub(super) type Rect = (u32, u32, u32, u32);

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SlopeEntry {
    pub rect: Rect,
    /// Where the rectangle's top left goes in the slope's own sprite.
    #[serde(default)]
    pub offset: (i16, i16),
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct PropEntry {
    pub shape: Option<Shape>,
    pub colours: Option<Shades>,
    pub stem: Option<Shades>,
    pub sheet: Option<String>,
    pub key: Option<Colour>,
    pub sprites: Vec<SpriteEntry>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct SpriteEntry {
    pub rect: Option<Rect>,
    pub foot: Option<(u16, u16)>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct WaterEntry {
    pub shallow: Option<Colour>,
    pub deep: Option<Colour>,
    pub river: Option<Colour>,
    pub foam: Option<Colour>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct WaterColours {
    pub shallow: Colour,
    pub deep: Colour,
    pub river: Colour,
    pub foam: Colour,
}

/// The textures that isogen can paint.
#[derive(Clone, Copy, Debug, Deserialize)]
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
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
}
