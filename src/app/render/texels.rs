//! The map as the images that the shader reads.

use rayon::prelude::*;

use super::art::Art;
use super::bitmap::{Bitmap, Texel, mean, reduce};
use super::packing::{
    BARRED, BUILDABLE, COVERS, GROUND, HEIGHT, RISE, RIVER, ROAD, TOP_HIGH, TOP_LOW, WATER_LEVEL,
};
use crate::{Area, LayerKind, Map, Scene, Tile};

const OVERLAY_TEXTURES: usize = 2;

/// Textures with a texel for every corner and the tile under it. [`packing`](super::packing) has their fields.
pub struct Texels {
    pub tiles: Bitmap,
    pub overlays: [Bitmap; OVERLAY_TEXTURES],
    /// The tile's mean colour and its top sprite; then the colours at half size, and so on.
    pub looks: Vec<Bitmap>,
}

/// One tile's texel in each of those.
#[derive(Default)]
struct Packed {
    tile: Texel,
    overlays: [Texel; OVERLAY_TEXTURES],
    look: Texel,
}

impl Texels {
    /// The place of the first of the looks among the [`bitmaps`](Self::bitmaps).
    pub const FIRST_LOOK: usize = 1 + OVERLAY_TEXTURES;
    /// The coarsest colours are at most this many texels a side.
    const COARSEST: usize = 192;

    pub fn new(map: &Map, art: &Art) -> Self {
        let blank = || Bitmap::new(map.size().corners());
        let mut texels =
            Self { tiles: blank(), overlays: [blank(), blank()], looks: vec![blank()] };
        texels.update(map, art, map.size().area());
        texels
    }

    pub fn update(&mut self, map: &Map, art: &Art, area: Area) {
        let scene = Scene::new(map, &art.tileset);
        let corners = area.grown(1).within(self.tiles.size.area());
        let [lower, upper] = &mut self.overlays;
        let rows = (
            corners.top..corners.bottom,
            self.tiles.rows_mut(corners),
            lower.rows_mut(corners),
            upper.rows_mut(corners),
            self.looks[0].rows_mut(corners),
        );
        rows.into_par_iter().for_each(|(y, tiles, lower, upper, looks)| {
            for x in corners.left as usize..corners.right as usize {
                let packed = pack(scene, art, Tile::new(x as i32, y));
                tiles[x] = packed.tile;
                looks[x] = packed.look;
                for (row, texel) in [&mut *lower, &mut *upper].into_iter().zip(packed.overlays) {
                    // Most of these stay empty, and take no memory unless they are written to.
                    if row[x] != texel {
                        row[x] = texel;
                    }
                }
            }
        });
        let trunk = art.theme.water.river.opaque();
        // A mean would soon lose a river that is one tile wide.
        let keeping_trunks = |block: [Texel; 4]| {
            block.into_iter().find(|texel| texel[..3] == trunk[..3]).unwrap_or_else(|| mean(block))
        };
        reduce(
            &mut self.looks,
            map.size(),
            corners.within(map.size().area()),
            Self::COARSEST,
            keeping_trunks,
        );
    }

    pub fn bitmaps(&self) -> impl Iterator<Item = &Bitmap> {
        std::iter::once(&self.tiles).chain(&self.overlays).chain(&self.looks)
    }
}

#[inline]
fn pack(scene: Scene, art: &Art, tile: Tile) -> Packed {
    let map = scene.map;
    let mut packed = Packed::default();
    let height = map.heights().grid()[tile];
    HEIGHT.put(&mut packed.tile, height);
    if !map.size().area().contains(tile) {
        return packed;
    }
    let mut colour = [0; 4];
    // The first place is the river's and the road's.
    let mut overlays = 1;
    let mut top = 0;
    let mut is_trunk = false;
    scene.cells(tile, |cell| {
        let mean = art.tile_means[usize::from(cell.sprite)];
        colour = if cell.kind == LayerKind::Ground { mean } else { over(colour, mean) };
        match cell.kind {
            LayerKind::Ground => {
                GROUND.put(&mut packed.tile, cell.sprite);
                RISE.put(&mut packed.tile, height - cell.level as u8);
            }
            LayerKind::Water => {
                WATER_LEVEL.put(&mut packed.tile, cell.level as u8);
                top = cell.sprite + 1 - art.first_water;
            }
            LayerKind::Shade => top = cell.sprite + 1 - art.first_shade,
            LayerKind::River => {
                RIVER.put(&mut packed.overlays[0], cell.sprite + 1 - art.first_river);
                is_trunk = map.river_width(tile) == 3;
            }
            LayerKind::Road => ROAD.put(&mut packed.overlays[0], cell.sprite + 1 - art.first_road),
            _ => {
                let texel = &mut packed.overlays[overlays / COVERS.len()];
                COVERS[overlays % COVERS.len()].put(texel, cell.sprite);
                overlays += 1;
            }
        }
    });
    TOP_LOW.put(&mut packed.look, top & 255);
    TOP_HIGH.put(&mut packed.tile, top >> 8);
    let terrain = map.terrain(tile);
    let slope = map.slope(tile);
    BUILDABLE.put(&mut packed.tile, art.theme.vocabulary.buildable(terrain, slope));
    // Most tiles have no overlay, and so need no memory if this is 0 for them.
    BARRED.put(&mut packed.overlays[0], !art.theme.vocabulary.walkable(terrain, slope));
    if let Some(prop) = map.prop(tile) {
        colour = over(colour, art.prop_means[usize::from(prop.sprite())]);
    }
    if is_trunk && map.roads[tile] == 0 {
        colour = art.theme.water.river.opaque();
    }
    packed.look[..3].copy_from_slice(&colour[..3]);
    packed
}

fn over(under: Texel, texel: Texel) -> Texel {
    let through = u16::from(255 - texel[3]);
    std::array::from_fn(|c| texel[c].saturating_add((u16::from(under[c]) * through / 255) as u8))
}
