//! A theme as three sheets and a file that names their parts, for an artist to repaint.

use crate::geometry::slope::Slope;
use crate::look::art::{Atlas, Road, Sprite, Tileset};
use crate::look::projection::Projection;
use crate::look::theme::Theme;
use crate::look::theme::file::{
    HabitatEntry, MaterialEntry, PropEntry, Rect, RoadEntry, SlopeEntry, SpriteEntry, ThemeFile,
    VERSION,
};
use crate::look::theme::name::Name;
use crate::model::features::{Prop, PropKind};
use crate::model::material::Material;
use crate::model::settings::{Settings, TileSize};
use crate::model::vocabulary::{Habitat, Vocabulary};

const GROUND_SHEET: &str = "ground.png";
const PROP_SHEET: &str = "props.png";
const ROAD_SHEET: &str = "roads.png";
const COMMENT: &str = "\
Repaint ground.png, props.png and roads.png. Edges, rivers and water are made from the ground and the colours here.
Each material has a column for each slope, and a row for each variant.
A prop's foot is the point of its rect that stands on the ground.";

pub(crate) struct Kit {
    /// Each image, with the name that the theme knows it by.
    pub sheets: [(&'static str, Atlas); 3],
    /// The text of the theme.
    pub ron: String,
}

impl Kit {
    pub fn new(theme: &Theme) -> Self {
        let tile = theme.tile.unwrap_or(Settings::default().tile);
        let tileset = Tileset::new(theme, Projection::new(tile));
        Self {
            sheets: [
                (GROUND_SHEET, ground_sheet(&tileset, &theme.vocabulary)),
                (PROP_SHEET, prop_sheet(&tileset)),
                (ROAD_SHEET, road_sheet(&tileset)),
            ],
            ron: theme_file(theme, tile, &tileset).to_ron(COMMENT),
        }
    }
}

/// A row for each variant of each material, and a column for each slope.
fn ground_sheet(tileset: &Tileset, vocabulary: &Vocabulary) -> Atlas {
    let mut ids = Vec::new();
    for material in vocabulary.all_materials() {
        for variant in 0..Slope::FLAT.variants() {
            for slope in Slope::all() {
                let id = || tileset.catalog.ground(material, slope, variant as u32);
                ids.push((variant < slope.variants()).then(id));
            }
        }
    }
    Atlas::draw(tileset.tiles.cell(), Slope::COUNT, &ids, |&id, out| {
        if let Some(id) = id {
            out.copy_from_slice(tileset.tiles.sprite(id));
        }
    })
}

/// A row for each kind, and a column for each variant.
fn prop_sheet(tileset: &Tileset) -> Atlas {
    let ids: Vec<_> = (0..tileset.flag()).collect();
    Atlas::draw(tileset.props.cell(), Prop::VARIANTS, &ids, |&id, out| {
        out.copy_from_slice(tileset.props.sprite(id))
    })
}

fn road_sheet(tileset: &Tileset) -> Atlas {
    let ids: Vec<_> = Road::all().map(|road| tileset.catalog.id(Sprite::Road(road))).collect();
    Atlas::draw(tileset.tiles.cell(), ids.len(), &ids, |&id, out| {
        out.copy_from_slice(tileset.tiles.sprite(id))
    })
}

fn theme_file(theme: &Theme, tile: TileSize, tileset: &Tileset) -> ThemeFile {
    let vocabulary = &*theme.vocabulary;
    let terrain = |terrain| (theme.terrain_name(terrain).into(), theme.properties(terrain).clone());
    ThemeFile {
        version: Some(VERSION),
        tile: Some(tile.into()),
        water: Some(theme.water.into()),
        roads: Some(RoadEntry { sheet: Some(ROAD_SHEET.into()), ..RoadEntry::default() }),
        soil: Some(theme.soil),
        softening: Some(theme.softening),
        palette: (!theme.palette.is_empty()).then(|| theme.palette.clone()),
        terrains: theme.terrains().into_iter().map(terrain).collect(),
        materials: vocabulary
            .all_materials()
            .map(|own| material_entry(tileset, vocabulary, own))
            .collect(),
        props: vocabulary.all_props().map(|own| prop_entry(tileset, vocabulary, own)).collect(),
        ..ThemeFile::default()
    }
}

fn habitat_entry(vocabulary: &Vocabulary, habitat: &Habitat) -> HabitatEntry {
    let &Habitat { ref on, share, copses, warmer_than, colder_than, lie } = habitat;
    let on = on.iter().map(|material| vocabulary.materials[material.index()].name.as_str().into());
    HabitatEntry { on: on.collect(), share, copses, warmer_than, colder_than, lie }
}

fn material_entry(
    tileset: &Tileset,
    vocabulary: &Vocabulary,
    material: Material,
) -> (Name, MaterialEntry) {
    let word = &vocabulary.materials[material.index()];
    let patches = word.habitats.first().map(|own| habitat_entry(vocabulary, own));
    let first_row = material.index() * Slope::FLAT.variants();
    let variants = |slope: Slope| {
        let entry = |variant| SlopeEntry {
            rect: Some(cell_rect(&tileset.tiles, slope.index(), first_row + variant)),
            ..SlopeEntry::default()
        };
        (0..slope.variants()).map(entry).collect()
    };
    let entry = MaterialEntry {
        share: patches.as_ref().map(|own| own.share),
        on: Some(patches.map(|own| own.on).unwrap_or_default()),
        sheet: Some(GROUND_SHEET.into()),
        slopes: Slope::all().map(|slope| (slope.name().into(), variants(slope))).collect(),
        ..MaterialEntry::default()
    };
    (word.name.as_str().into(), entry)
}

fn prop_entry(tileset: &Tileset, vocabulary: &Vocabulary, kind: PropKind) -> (Name, PropEntry) {
    let word = &vocabulary.props[kind.index()];
    let cell = tileset.props.cell();
    let foot = ((cell.width / 2) as u16, (cell.height as i32 - tileset.below_foot) as u16);
    let sprite = |variant| SpriteEntry {
        rect: Some(cell_rect(&tileset.props, variant, kind.index())),
        foot: Some(foot),
    };
    let entry = PropEntry {
        grows: Some(word.habitats.iter().map(|own| habitat_entry(vocabulary, own)).collect()),
        resource: word.resource.then_some(true),
        sheet: Some(PROP_SHEET.into()),
        sprites: (0..Prop::VARIANTS).map(sprite).collect(),
        ..PropEntry::default()
    };
    (word.name.as_str().into(), entry)
}

fn cell_rect(atlas: &Atlas, column: usize, row: usize) -> Rect {
    let width = atlas.cell().width as u32;
    let height = atlas.cell().height as u32;
    (column as u32 * width, row as u32 * height, width, height)
}
