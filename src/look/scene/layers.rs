//! Sorts a scene's sprites into flat layers, as tile-map engines hold them.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::cell::{Cell, LayerKind};
use super::sprites::{SOIL_DEPTH, Scene};
use crate::geometry::grid::BAND;
use crate::geometry::place::{Area, Tile};
use crate::look::art::Tileset;

/// Sprites of one kind and level, at most one to a tile, and all from one image.
pub struct Layer {
    key: Key,
    /// Each sprite's x, y and number, row by row, in runs of [`BAND`] rows.
    bands: Vec<Vec<[u16; 3]>>,
}

/// Layers are drawn in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Key {
    tier: u8,
    level: i32,
    kind: LayerKind,
    page: usize,
    /// How many such sprites of the same tile lie under it.
    depth: usize,
}

impl Layer {
    /// What it holds.
    pub fn kind(&self) -> LayerKind {
        self.key.kind
    }

    /// How many steps it is lifted.
    pub fn level(&self) -> i32 {
        self.key.level
    }

    /// Each tile that has a sprite, counted from the area's first, with that sprite. Row by row.
    pub fn cells(&self) -> impl Iterator<Item = (Tile, u16)> {
        self.bands.iter().flatten().map(|&[x, y, sprite]| (Tile::new(x.into(), y.into()), sprite))
    }

    /// The x and the sprite of each cell in one row.
    pub(crate) fn row(&self, y: usize) -> impl Iterator<Item = (usize, u16)> {
        let band = &self.bands[y / BAND];
        let from = band.partition_point(|cell| usize::from(cell[1]) < y);
        let own = band[from..].iter().take_while(move |cell| usize::from(cell[1]) == y);
        own.map(|&[x, _, sprite]| (x.into(), sprite))
    }
}

impl Scene<'_> {
    /// The tile layers of `area`, in the order to draw them. Props and markers go over them all.
    pub fn layers(&self, area: Area) -> Vec<Layer> {
        self.paged_layers(area, |sprite| usize::from(sprite) / Tileset::PAGE)
    }

    /// The same for sprites that lie in other images. `page` never falls as the number rises.
    pub(crate) fn paged_layers(
        &self,
        area: Area,
        page: impl Fn(u16) -> usize + Sync,
    ) -> Vec<Layer> {
        let area = area.within(self.map.size().area());
        let band = |number: usize| {
            let top = area.top + (number * BAND) as i32;
            self.sort_band(
                area,
                Area { top, bottom: area.bottom.min(top + BAND as i32), ..area },
                &page,
            )
        };
        let count = area.size().height.div_ceil(BAND);
        let bands: Vec<_> = (0..count).into_par_iter().map(band).collect();
        let mut layers = BTreeMap::new();
        for (number, band) in bands.into_iter().enumerate() {
            for (key, cells) in band {
                layers.entry(key).or_insert_with(|| vec![Vec::new(); count])[number] = cells;
            }
        }
        layers.into_iter().map(|(key, bands)| Layer { key, bands }).collect()
    }

    fn sort_band(
        &self,
        area: Area,
        band: Area,
        page: impl Fn(u16) -> usize,
    ) -> Vec<(Key, Vec<[u16; 3]>)> {
        // A level has few layers, so a list for each is quicker than any map.
        let mut by_level: Vec<Vec<(Key, Vec<[u16; 3]>)>> =
            vec![Vec::new(); 256 + SOIL_DEPTH as usize];
        let mut add = |tile: Tile, Cell { kind, level, sprite }| {
            let [x, y] = [tile.x - area.left, tile.y - area.top].map(|at| at as u16);
            let page = page(sprite);
            let layers = &mut by_level[(level + SOIL_DEPTH) as usize];
            let mut depth = 0;
            for (_, cells) in
                layers.iter_mut().filter(|(key, _)| (key.kind, key.page) == (kind, page))
            {
                if cells.last().is_some_and(|last| last[..2] != [x, y]) {
                    return cells.push([x, y, sprite]);
                }
                depth += 1;
            }
            layers
                .push((Key { tier: kind.tier(), level, kind, page, depth }, vec![[x, y, sprite]]));
        };
        for tile in band.tiles() {
            self.cells(tile, |cell| add(tile, cell));
        }
        for (tile, cell) in self.sides(band) {
            add(tile, cell);
        }
        let mut layers: Vec<_> = by_level.into_iter().flatten().collect();
        layers.iter_mut().for_each(|(_, cells)| cells.shrink_to_fit());
        layers
    }
}
