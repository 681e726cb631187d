//! The tilesets of a document, with the properties of their tiles.

use std::sync::OnceLock;

use super::fingerprint::{self, Fingerprint};
use crate::basics::property::{Properties, Property, properties};
use crate::geometry::slope::Slope;
use crate::look::art::{Atlas, Road, Sprite};
use crate::model::features::Prop;
use crate::model::material::Terrain;
use crate::model::vocabulary::Vocabulary;

pub(crate) struct TilesetEntry {
    /// Names it, and its image: `tiles`, `tiles2` and so on, or `props`.
    pub kind: String,
    /// The gids of an export's tilesets follow each other from 1.
    pub first_gid: u32,
    pub atlas: Atlas,
    /// Each tile's properties.
    pub tiles: Vec<Properties>,
    pub properties: Properties,
    /// These take long, and many maps may ask for them.
    pub(super) pixel_hash: OnceLock<String>,
    pub(super) png: OnceLock<Vec<u8>>,
}

impl TilesetEntry {
    pub(super) fn new(kind: String, first_gid: u32, atlas: Atlas, tiles: Vec<Properties>) -> Self {
        let mut print = Fingerprint::default();
        for (id, properties) in tiles.iter().enumerate() {
            print.add_properties(id, properties);
        }
        let properties =
            properties([(fingerprint::KEY, print.property()), ("kind", kind.as_str().into())]);
        Self {
            kind,
            first_gid,
            atlas,
            tiles,
            properties,
            pixel_hash: OnceLock::new(),
            png: OnceLock::new(),
        }
    }

    pub fn name(&self) -> String {
        format!("isogen {}", self.kind)
    }

    /// Tiled counts the empty cells at the end of the image too.
    pub fn tile_count(&self) -> usize {
        self.atlas.size().count() / self.atlas.cell().count()
    }
}

pub(super) fn tile_properties(vocabulary: &Vocabulary, sprite: Sprite) -> Properties {
    let (terrain, slope) = match sprite {
        Sprite::Ground { material, slope, .. } => (Terrain::Land(material), slope),
        Sprite::River { slope, .. } => (Terrain::River, slope),
        Sprite::Road(Road::OnLand { slope, .. }) => (Terrain::Road, slope),
        Sprite::Road(Road::Bridge { .. }) => (Terrain::Bridge, Slope::FLAT),
        Sprite::Water { .. } => (Terrain::Water, Slope::FLAT),
        Sprite::Cover { .. } | Sprite::Shade { .. } | Sprite::Edge { .. } => {
            return Properties::new();
        }
    };
    let mut all = vocabulary.properties(terrain).clone();
    all.extend(properties([
        ("walkable", vocabulary.walkable(terrain, slope).into()),
        ("buildable", vocabulary.buildable(terrain, slope).into()),
        ("terrain", vocabulary.terrain_name(terrain).into()),
    ]));
    if terrain != Terrain::Water {
        all.insert("slope".into(), Property::Int(slope.mask().into()));
    }
    all
}

pub(super) fn prop_properties(vocabulary: &Vocabulary, sprite: usize) -> Properties {
    match vocabulary.props.get(sprite / Prop::VARIANTS) {
        Some(word) if word.resource => {
            properties([("prop", word.name.as_str().into()), ("resource", true.into())])
        }
        Some(word) => properties([("prop", word.name.as_str().into())]),
        None => properties([("prop", ["spawn", "town"][sprite % Prop::VARIANTS].into())]),
    }
}
