//! The tilesets of a document, with the properties of their tiles.

use rayon::prelude::*;

use super::fingerprint::{self, Fingerprint};
use crate::basics::property::{Properties, Property, properties};
use crate::geometry::slope::Slope;
use crate::look::art::{Atlas, Road, Sprite, Tileset};
use crate::model::features::Prop;
use crate::model::material::Terrain;
use crate::model::vocabulary::Vocabulary;
use crate::world::World;

pub(crate) struct TilesetEntry {
    /// Names it, and its image: `tiles`, `tiles2` and so on, or `props`.
    pub kind: String,
    pub atlas: Atlas,
    /// Each tile's properties.
    pub tiles: Vec<Properties>,
    pub properties: Properties,
}

impl TilesetEntry {
    fn new(kind: String, atlas: Atlas, tiles: Vec<Properties>) -> Self {
        let mut print = Fingerprint::default();
        for (id, properties) in tiles.iter().enumerate() {
            print.add_properties(id, properties);
        }
        let properties =
            properties([(fingerprint::KEY, print.property()), ("kind", kind.as_str().into())]);
        Self { kind, atlas, tiles, properties }
    }

    pub fn name(&self) -> String {
        format!("isogen {}", self.kind)
    }

    /// Tiled counts the empty cells at the end of the image too.
    pub fn tile_count(&self) -> usize {
        self.atlas.size().count() / self.atlas.cell().count()
    }
}

pub(crate) fn tileset_entries(world: &World) -> Vec<TilesetEntry> {
    let vocabulary = &world.theme().vocabulary;
    let tileset = world.tileset();
    let pages =
        tileset.tiles.pages(Tileset::PAGE).zip(tileset.catalog.sprites().chunks(Tileset::PAGE));
    let mut entries = Vec::new();
    for (number, (atlas, sprites)) in (1..).zip(pages) {
        let kind = if number == 1 { "tiles".into() } else { format!("tiles{number}") };
        let tiles = sprites.par_iter().map(|&sprite| tile_properties(vocabulary, sprite)).collect();
        entries.push(TilesetEntry::new(kind, atlas, tiles));
    }
    let props = (0..tileset.props.count()).map(|sprite| prop_properties(vocabulary, sprite));
    entries.push(TilesetEntry::new("props".into(), tileset.props.clone(), props.collect()));
    entries
}

fn tile_properties(vocabulary: &Vocabulary, sprite: Sprite) -> Properties {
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

fn prop_properties(vocabulary: &Vocabulary, sprite: usize) -> Properties {
    match vocabulary.props.get(sprite / Prop::VARIANTS) {
        Some(word) if word.resource => {
            properties([("prop", word.name.as_str().into()), ("resource", true.into())])
        }
        Some(word) => properties([("prop", word.name.as_str().into())]),
        None => properties([("prop", ["spawn", "town"][sprite % Prop::VARIANTS].into())]),
    }
}
