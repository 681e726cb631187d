//! The tilesets of a document, with the properties of their tiles.

use rayon::prelude::*;

use super::fingerprint::{self, Fingerprint};
use crate::basics::property::{Properties, Property, properties};
use crate::geometry::slope::Slope;
use crate::look::art::{Atlas, Sprite, Tileset};
use crate::model::features::{Prop, PropKind};
use crate::model::material::Terrain;
use crate::world::World;

pub(crate) struct TilesetEntry<'a> {
    /// Names it, and its image.
    pub kind: &'static str,
    pub atlas: &'a Atlas,
    /// Each tile's properties.
    pub tiles: Vec<Properties>,
    pub properties: Properties,
}

impl TilesetEntry<'_> {
    pub fn name(&self) -> String {
        format!("isogen {}", self.kind)
    }

    /// Tiled counts the empty cells at the end of the image too.
    pub fn tile_count(&self) -> usize {
        self.atlas.size().count() / self.atlas.cell().count()
    }
}

pub(crate) fn tileset_entries(world: &World) -> Vec<TilesetEntry<'_>> {
    let (theme, tileset) = (world.theme(), world.tileset());
    let terrain = |terrain: Terrain, slope: Slope| {
        let mut all = theme.properties(terrain).clone();
        all.extend(
            ["walkable", "buildable"]
                .map(|name| (name.into(), Property::Bool(theme.allows(terrain, slope, name)))),
        );
        all.insert("terrain".into(), Property::String(terrain.name().into()));
        all.extend(
            (terrain != Terrain::Water)
                .then(|| ("slope".into(), Property::Int(slope.mask().into()))),
        );
        all
    };
    let tile = |sprite: &Sprite| match *sprite {
        Sprite::Ground { corners, slope, .. } => terrain(Terrain::of(corners), slope),
        Sprite::River { slope, .. } => terrain(Terrain::River, slope),
        Sprite::Water { .. } => terrain(Terrain::Water, Slope::FLAT),
        Sprite::Edge { .. } => Properties::new(),
    };
    let prop = |sprite: u16| {
        let kind = PropKind::ALL
            .get(usize::from(sprite) / Prop::VARIANTS)
            .map_or("spawn", |kind| kind.name());
        properties([("prop", Property::String(kind.into()))])
    };
    let entry = |kind: &'static str, atlas, tiles: Vec<Properties>| {
        let mut print = Fingerprint::default();
        tiles.iter().enumerate().for_each(|(id, properties)| print.add_properties(id, properties));
        TilesetEntry {
            kind,
            atlas,
            tiles,
            properties: properties([(fingerprint::KEY, print.property()), ("kind", kind.into())]),
        }
    };
    vec![
        entry("tiles", &tileset.tiles, tileset.catalog.sprites().par_iter().map(tile).collect()),
        entry("props", &tileset.props, (0..=Tileset::FLAG).map(prop).collect()),
    ]
}
