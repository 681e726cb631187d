//! Which sprites an export holds, and where each lies among its images.

use rayon::prelude::*;

use super::tilesets::{TilesetEntry, prop_properties, tile_properties};
use crate::geometry::place::Area;
use crate::geometry::place::Tile;
use crate::look::art::{Atlas, Sprite, Tileset};
use crate::look::scene::Layer;
use crate::world::World;

/// The most pixels a side that Unity takes by default.
const SMALL_IMAGE: usize = 2048;

/// Which sprites go into a map's tilesets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Tiles {
    /// All that the theme has, so that any of its maps can use them.
    #[default]
    All,
    /// Only this map's, in images of at most 2048 pixels a side where they fit.
    Used,
}

pub(crate) struct Sheets {
    pub tiles: Tiles,
    /// Those of the tiles, and then that of the props.
    pub entries: Vec<TilesetEntry>,
    /// By a sprite's number in the whole tileset.
    tile_places: Vec<Place>,
    prop_ids: Vec<u16>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Place {
    pub entry: usize,
    /// Within that entry.
    pub id: u16,
    /// Within all of them, from 1.
    pub gid: u32,
}

impl Sheets {
    pub fn new(world: &World, tiles: Tiles) -> Self {
        let vocabulary = &world.theme().vocabulary;
        let tileset = world.tileset();
        let sprites = tileset.catalog.sprites();
        let [tile_ids, prop_ids] = match tiles {
            Tiles::All => {
                [&tileset.tiles, &tileset.props].map(|atlas| (0..atlas.count() as u16).collect())
            }
            Tiles::Used => used(world),
        };
        let page = if tiles == Tiles::All { Tileset::PAGE } else { small_page(&tileset.tiles) };
        let columns = |atlas: &Atlas, count: usize| {
            if tiles == Tiles::All { atlas.columns() } else { small_columns(atlas, count) }
        };
        // All the ground is in the first.
        let ground = tile_ids
            .partition_point(|&id| matches!(sprites[usize::from(id)], Sprite::Ground { .. }));
        let (first, rest) = tile_ids.split_at(page.max(ground).min(tile_ids.len()));
        let mut sheets = Self {
            tiles,
            entries: Vec::new(),
            tile_places: vec![Place::default(); sprites.len()],
            prop_ids: vec![0; tileset.props.count()],
        };
        let mut first_gid = 1;
        for (entry, ids) in [first].into_iter().chain(rest.chunks(page)).enumerate() {
            for (id, &sprite) in (0..).zip(ids) {
                sheets.tile_places[usize::from(sprite)] =
                    Place { entry, id, gid: first_gid + u32::from(id) };
            }
            let kind = if entry == 0 { "tiles".into() } else { format!("tiles{}", entry + 1) };
            let properties = ids
                .par_iter()
                .map(|&id| tile_properties(vocabulary, sprites[usize::from(id)]))
                .collect();
            sheets.entries.push(TilesetEntry::new(
                kind,
                first_gid,
                tileset.tiles.select(ids, columns(&tileset.tiles, ids.len())),
                properties,
            ));
            first_gid += sheets.entries[entry].tile_count() as u32;
        }
        (0..).zip(&prop_ids).for_each(|(id, &sprite)| sheets.prop_ids[usize::from(sprite)] = id);
        let properties =
            prop_ids.iter().map(|&id| prop_properties(vocabulary, id.into())).collect();
        sheets.entries.push(TilesetEntry::new(
            "props".into(),
            first_gid,
            tileset.props.select(&prop_ids, columns(&tileset.props, prop_ids.len())),
            properties,
        ));
        sheets
    }

    #[inline]
    pub fn tile(&self, sprite: u16) -> Place {
        self.tile_places[usize::from(sprite)]
    }

    /// A prop's or a marker's number in the last entry.
    pub fn prop(&self, sprite: u16) -> u16 {
        self.prop_ids[usize::from(sprite)]
    }

    pub fn props(&self) -> &TilesetEntry {
        &self.entries[self.entries.len() - 1]
    }

    /// The tile layers of `area`, each from one entry.
    pub fn layers(&self, world: &World, area: Area) -> Vec<Layer> {
        world.scene().paged_layers(area, |sprite| self.tile(sprite).entry)
    }
}

/// The numbers of the tile sprites and of the prop sprites that a map has, in order.
fn used(world: &World) -> [Vec<u16>; 2] {
    let scene = world.scene();
    let whole = world.map().size().area();
    let none = || vec![false; world.tileset().tiles.count()];
    let add_row = |mut used: Vec<bool>, y: i32| {
        (0..whole.right).for_each(|x| {
            scene.cells(Tile::new(x, y), |cell| used[usize::from(cell.sprite)] = true)
        });
        used
    };
    let either = |a: Vec<bool>, b: Vec<bool>| a.into_iter().zip(b).map(|(a, b)| a | b).collect();
    let mut tiles = (0..whole.bottom).into_par_iter().fold(none, add_row).reduce(none, either);
    scene.sides(whole).into_iter().for_each(|(_, cell)| tiles[usize::from(cell.sprite)] = true);
    let mut props = vec![false; world.tileset().props.count()];
    let markers = scene.markers().into_iter().map(|marker| marker.sprite);
    world
        .map()
        .props()
        .map(|prop| prop.sprite())
        .chain(markers)
        .for_each(|sprite| props[usize::from(sprite)] = true);
    // An image cannot be empty.
    props[usize::from(world.tileset().flag())] |= !props.contains(&true);
    [tiles, props]
        .map(|used| (0..).zip(used).filter(|&(_, is_used)| is_used).map(|(id, _)| id).collect())
}

fn small_page(atlas: &Atlas) -> usize {
    (SMALL_IMAGE / atlas.cell().width * (SMALL_IMAGE / atlas.cell().height)).min(Tileset::PAGE)
}

/// For an image that is small if it can be, and otherwise square.
fn small_columns(atlas: &Atlas, count: usize) -> usize {
    let cell = atlas.cell();
    (SMALL_IMAGE / cell.width).max((count * cell.height / cell.width).isqrt()).clamp(1, count)
}
