//! A tileset as the GPU takes it, with the mean colour of each sprite.

use std::sync::Arc;

use rayon::prelude::*;

use super::bitmap::{Bitmap, Texel, mean, reduce};
use crate::look::art::{Edge, Sprite};
use crate::{Atlas, Slope, Theme, Tileset, World};

pub struct Art {
    pub tileset: Arc<Tileset>,
    pub theme: Theme,
    pub tiles: Bitmap,
    /// The props at full size, half size and so on, with the colour multiplied by the alpha.
    pub props: Vec<Bitmap>,
    /// The mean of each sprite, with the colour multiplied by how much of a tile it hides.
    pub tile_means: Vec<Texel>,
    pub prop_means: Vec<Texel>,
    /// The numbers of the first sprite of each of these kinds.
    pub first_water: u16,
    pub first_shade: u16,
    pub first_river: u16,
    pub first_road: u16,
    /// The whole sprites that the map's sides are cut from, in the order of [`Edge::all`].
    pub sides: Vec<u16>,
}

impl Art {
    pub fn new(world: &World) -> Self {
        let tileset = world.tileset().clone();
        let bitmap = |atlas: &Atlas| Bitmap {
            size: atlas.size(),
            texels: bytemuck::cast_vec(atlas.image()),
        };
        let mut props = vec![bitmap(tileset.props())];
        for texel in &mut props[0].texels {
            *texel = multiplied(*texel).map(|value| (value / 255) as u8);
        }
        let size = props[0].size;
        reduce(&mut props, size, size.area(), size.width.max(size.height) / 16, mean);
        let areas: Vec<usize> =
            Slope::all().map(|slope| world.projection().pixels(slope).count()).collect();
        let tile_area = |id: usize| match tileset.catalog.sprites()[id] {
            Sprite::Ground { slope, .. }
            | Sprite::Cover { slope, .. }
            | Sprite::River { slope, .. }
            | Sprite::Shade { slope, .. } => areas[slope.index()],
            Sprite::Road(road) => areas[road.slope().index()],
            Sprite::Water { .. } | Sprite::Edge { .. } => areas[Slope::FLAT.index()],
        };
        let first = |is_of_kind: fn(&Sprite) -> bool| {
            tileset.catalog.sprites().iter().position(is_of_kind).unwrap_or(0) as u16
        };
        Self {
            tiles: bitmap(tileset.tiles()),
            theme: world.theme().clone(),
            props,
            tile_means: means(tileset.tiles(), tile_area),
            // Props hide each other, so each counts for a little less than its size.
            prop_means: means(tileset.props(), |_| areas[Slope::FLAT.index()] * 5 / 4),
            first_water: first(|sprite| matches!(sprite, Sprite::Water { .. })),
            first_shade: first(|sprite| matches!(sprite, Sprite::Shade { .. })),
            first_river: first(|sprite| matches!(sprite, Sprite::River { .. })),
            first_road: first(|sprite| matches!(sprite, Sprite::Road(_))),
            sides: Edge::all()
                .map(|edge| tileset.catalog.id(Sprite::Edge { edge, filled: 15 }))
                .collect(),
            tileset,
        }
    }
}

/// Each sprite's colour, spread over at least the number of pixels that `area` gives for it.
fn means(atlas: &Atlas, area: impl Fn(usize) -> usize + Sync) -> Vec<Texel> {
    let mean = |id: usize| {
        let add = |sum: [u64; 4], &texel: &Texel| {
            std::array::from_fn(|c| sum[c] + u64::from(multiplied(texel)[c]))
        };
        let sum = atlas.sprite(id as u16).iter().fold([0; 4], add);
        let area = (sum[3] / (255 * 255)).max(area(id) as u64).max(1);
        sum.map(|sum| (sum / 255 / area).min(255) as u8)
    };
    (0..atlas.count()).into_par_iter().map(mean).collect()
}

/// 255 times the colour multiplied by the alpha.
fn multiplied([r, g, b, a]: Texel) -> [u16; 4] {
    [r, g, b, 255].map(|value| u16::from(value) * u16::from(a))
}
