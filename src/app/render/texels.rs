//! The map and its art as the images that the shader reads.

use std::sync::Arc;

use crate::{Area, Atlas, Map, Scene, Size, Slope, Terrain, Theme, Tile, Tileset, World};
use rayon::prelude::*;

pub type Texel = [u8; 4];

#[derive(Clone)]
pub struct Bitmap {
    pub size: Size,
    pub texels: Vec<Texel>,
}

impl Bitmap {
    pub fn new(size: Size) -> Self {
        Self { size, texels: vec![[0; 4]; size.count()] }
    }

    pub fn row(&self, y: usize) -> &[Texel] {
        &self.texels[y * self.size.width..][..self.size.width]
    }

    /// Sets each texel of `area`.
    fn fill(&mut self, area: Area, texel: impl Fn(Tile) -> Texel + Sync) {
        let area = area.within(self.size.area());
        let width = self.size.width;
        let rows = self.texels[area.top as usize * width..][..area.size().height * width]
            .par_chunks_mut(width);
        let rows = (area.top..area.bottom).into_par_iter().zip(rows);
        rows.with_min_len(32).for_each(|(y, row)| {
            (area.left..area.right).for_each(|x| row[x as usize] = texel(Tile::new(x, y)))
        });
    }

    /// The mean of the 2x2 texels that `at` stands for in an image half as large, out of the first `used`.
    fn mean(&self, used: Size, at: Tile) -> Texel {
        let [xs, ys] = [(at.x, used.width), (at.y, used.height)]
            .map(|(at, side)| [0, 1].map(|more| (2 * at as usize + more).min(side - 1)));
        let block = ys.map(|y| xs.map(|x| self.row(y)[x]));
        std::array::from_fn(|channel| {
            ((block.as_flattened().iter().map(|texel| u16::from(texel[channel])).sum::<u16>() + 2)
                / 4) as u8
        })
    }
}

/// The texels that stand for `area` in an image half as large.
pub fn halved(Area { left, top, right, bottom }: Area) -> Area {
    Area { left: left / 2, top: top / 2, right: (right + 1) / 2, bottom: (bottom + 1) / 2 }
}

/// Brings `levels[1..]`, each half the size of the one before, up to date with `area` of the first.
/// Adds levels until one is at most `smallest` a side.
fn reduce(levels: &mut Vec<Bitmap>, mut used: Size, mut area: Area, smallest: usize) {
    for level in 1.. {
        if used.width.max(used.height) <= smallest {
            return;
        }
        let half = Size::new(used.width.div_ceil(2), used.height.div_ceil(2));
        if levels.len() == level {
            levels.push(Bitmap::new(half));
        }
        area = halved(area);
        let (finer, coarser) = levels.split_at_mut(level);
        coarser[0].fill(area, |at| finer[level - 1].mean(used, at));
        used = half;
    }
}

/// A tileset, ready to upload.
pub struct Art {
    pub tileset: Arc<Tileset>,
    theme: Theme,
    pub tiles: Bitmap,
    /// The props at full size, half size and so on, with the colour multiplied by the alpha.
    pub props: Vec<Bitmap>,
    /// The mean of each sprite, with the colour multiplied by how much of a tile it hides.
    tile_means: Vec<Texel>,
    prop_means: Vec<Texel>,
}

impl Art {
    pub fn new(world: &World) -> Self {
        let tileset = world.tileset().clone();
        let bitmap = |atlas: &Atlas| Bitmap {
            size: atlas.size(),
            texels: bytemuck::cast_vec(atlas.image()),
        };
        let mut props = vec![bitmap(tileset.props())];
        props[0]
            .texels
            .iter_mut()
            .for_each(|texel| *texel = multiplied(*texel).map(|value| (value / 255) as u8));
        let size = props[0].size;
        reduce(&mut props, size, size.area(), size.width / 16);
        let projection = tileset.projection();
        let tile_area = (projection.tile_width() * projection.tile_height() / 2) as u32;
        let means = |atlas: &Atlas, least_area: &(dyn Fn(u16) -> u32 + Sync)| {
            let mean = |id: u16| {
                let add = |sum: [u64; 4], &texel: &Texel| {
                    std::array::from_fn(|c| sum[c] + u64::from(multiplied(texel)[c]))
                };
                let sum = atlas.sprite(id).iter().fold([0; 4], add);
                let area = (sum[3] / (255 * 255)).max(least_area(id).into()).max(1);
                sum.map(|sum| (sum / 255 / area).min(255) as u8)
            };
            (0..atlas.count() as u16).into_par_iter().map(mean).collect()
        };
        let first_water = tileset.first_water();
        let tile_means = means(tileset.tiles(), &|id| if id < first_water { 0 } else { tile_area });
        let prop_means = means(tileset.props(), &|_| tile_area * 5 / 4);
        Self {
            tiles: bitmap(tileset.tiles()),
            theme: world.theme().clone(),
            props,
            tile_means,
            prop_means,
            tileset,
        }
    }
}

/// 255 times the colour multiplied by the alpha.
fn multiplied([r, g, b, a]: Texel) -> [u16; 4] {
    [r, g, b, 255].map(|value| u16::from(value) * u16::from(a))
}

fn over(under: Texel, texel: Texel) -> Texel {
    std::array::from_fn(|c| {
        texel[c].saturating_add((u16::from(under[c]) * u16::from(255 - texel[3]) / 255) as u8)
    })
}

/// A map as textures, each with a texel for every corner and the tile under it.
pub struct Texels {
    /// The corner's height, the water's level, and 16 bits: 12 for the ground's sprite, 2 for the
    /// corner's rise over the tile's level, and 1 for whether the tile is buildable.
    pub tiles: Bitmap,
    /// The tile's mean colour and its water sprite; then the colours at half size, and so on.
    pub looks: Vec<Bitmap>,
}

impl Texels {
    /// The coarsest colours are at most this many texels a side.
    const COARSEST: usize = 192;

    pub fn new(map: &Map, art: &Art) -> Self {
        let corners = map.size().corners();
        let mut texels = Self { tiles: Bitmap::new(corners), looks: vec![Bitmap::new(corners)] };
        texels.update(map, art, map.size().area());
        texels
    }

    pub fn update(&mut self, map: &Map, art: &Art, area: Area) {
        let (scene, whole, first_water) =
            (Scene::new(map, &art.tileset), map.size().area(), art.tileset.first_water());
        let buildable: Vec<_> = Terrain::all()
            .filter(|&terrain| art.theme.allows(terrain, Slope::FLAT, "buildable"))
            .collect();
        self.tiles.fill(area.grown(1), |tile| {
            let height = map.heights().grid()[tile.corners()[0]];
            if !whole.contains(tile) {
                return [height, 0, 0, 0];
            }
            let (level, sprite) = scene.ground(tile);
            let can_build = height == level
                && map.slope(tile) == Slope::FLAT
                && buildable.contains(&map.terrain(tile));
            let [low, high] =
                (sprite | u16::from(height - level) << 12 | u16::from(can_build) << 14)
                    .to_le_bytes();
            [height, map.water(tile).unwrap_or(0), low, high]
        });
        let area = area.grown(1).within(whole);
        self.looks[0].fill(area, |tile| {
            let [_, _, low, high] = self.tiles.row(tile.y as usize)[tile.x as usize];
            let ground = art.tile_means[usize::from(u16::from_le_bytes([low, high & 15]))];
            let (cover, water) = match scene.water(tile) {
                Some((_, sprite)) => {
                    (art.tile_means[usize::from(sprite)], (sprite - first_water) as u8)
                }
                None => (
                    map.prop(tile)
                        .map_or([0; 4], |prop| art.prop_means[usize::from(prop.sprite())]),
                    0,
                ),
            };
            let [r, g, b, _] = over(ground, cover);
            [r, g, b, water]
        });
        reduce(&mut self.looks, map.size(), area, Self::COARSEST);
    }

    pub fn bitmaps(&self) -> impl Iterator<Item = &Bitmap> {
        std::iter::once(&self.tiles).chain(&self.looks)
    }
}
