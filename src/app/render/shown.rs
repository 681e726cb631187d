//! A world as the window shows it.

use std::sync::Arc;
use std::time::Duration;

use super::art::Art;
use super::texels::Texels;
use crate::geometry::place::areas_around;
use crate::geometry::turn::Turn;
use crate::{Area, Map, Projection, Scene, Size, Slope, Tile, World};

pub struct Shown {
    /// Already turned.
    pub map: Map,
    pub turn: Turn,
    pub art: Arc<Art>,
    pub texels: Texels,
    /// No ground or water is higher.
    pub peak: u8,
    /// How many of the whole map's tiles lie along one of these. It is 1 but in a miniature.
    pub shrunk_by: usize,
    pub generation_time: Duration,
    dry_tiles: usize,
    flat_dry_tiles: usize,
}

impl Shown {
    /// Takes `earlier_art` if the world's is the same.
    pub fn new(world: &World, turn: Turn, earlier_art: Option<Arc<Art>>) -> Self {
        let same_art = earlier_art.filter(|art| Arc::ptr_eq(&art.tileset, world.tileset()));
        let art = same_art.unwrap_or_else(|| Arc::new(Art::new(world)));
        let map = world.map().turned(turn.quarters());
        let stats = map.stats();
        let dry_tiles = ((1.0 - stats.water_share) * map.size().count() as f64).round();
        Self {
            texels: Texels::new(&map, &art),
            peak: stats.heights[1].max(map.sea_level()),
            shrunk_by: world.recipe().shrunk_by,
            generation_time: world.timings().iter().map(|&(_, time)| time).sum(),
            dry_tiles: dry_tiles as usize,
            flat_dry_tiles: (stats.flat_share_of_land * dry_tiles).round() as usize,
            map,
            turn,
            art,
        }
    }

    /// Takes up a change to `tiles` of the unturned `source`. Returns the areas to draw again.
    pub fn follow(&mut self, source: &Map, tiles: &[Tile]) -> Vec<Area> {
        let mut turned: Vec<_> =
            tiles.iter().map(|&tile| self.turn.tile(source.size(), tile)).collect();
        turned.sort_unstable();
        turned.dedup();
        let (dry_before, flat_before) = self.count_dry_and_flat(&turned);
        let changed = self.map.follow(source, self.turn.quarters(), tiles);
        let (dry, flat) = self.count_dry_and_flat(&turned);
        self.dry_tiles = self.dry_tiles + dry - dry_before;
        self.flat_dry_tiles = self.flat_dry_tiles + flat - flat_before;
        for corner in turned.iter().flat_map(|tile| tile.corners()) {
            self.peak = self.peak.max(self.map.heights().grid()[corner]);
        }
        let areas = areas_around(changed);
        for &area in &areas {
            self.texels.update(&self.map, &self.art, area);
        }
        areas
    }

    fn count_dry_and_flat(&self, tiles: &[Tile]) -> (usize, usize) {
        let dry = tiles.iter().filter(|&&tile| self.map.water(tile).is_none());
        let flat = dry.clone().filter(|&&tile| self.map.slope(tile) == Slope::FLAT);
        (dry.count(), flat.count())
    }

    /// Where a point of the unturned map is shown, in tiles.
    pub fn turned_point(&self, point: (f32, f32)) -> (f32, f32) {
        let Size { width, height } = self.map.size();
        let is_sideways = self.turn.quarters() % 2 == 1;
        self.turn.point(if is_sideways { Size::new(height, width) } else { self.map.size() }, point)
    }

    pub fn water_share(&self) -> f64 {
        1.0 - self.dry_tiles as f64 / self.map.size().count() as f64
    }

    pub fn flat_share_of_land(&self) -> f64 {
        self.flat_dry_tiles as f64 / self.dry_tiles.max(1) as f64
    }

    pub fn scene(&self) -> Scene<'_> {
        Scene::new(&self.map, &self.art.tileset)
    }

    pub fn projection(&self) -> Projection {
        self.art.tileset.projection
    }

    /// The pixels of the ground, with room for a prop on the back corner.
    pub fn bounds(&self) -> Area {
        let bounds = self.scene().bounds();
        Area { top: bounds.top - self.projection().tile_width(), ..bounds }
    }

    /// The map from above, halved until it is at most `side` across or as small as it comes: the
    /// image's size, and its colours row by row.
    pub fn overview(&self, side: usize) -> (Size, impl Iterator<Item = [u8; 3]>) {
        let Size { width, height } = self.map.size();
        let halvings = (width.max(height).div_ceil(side).next_power_of_two().ilog2() as usize)
            .min(self.texels.looks.len() - 1);
        let size = Size::new(width.div_ceil(1 << halvings), height.div_ceil(1 << halvings));
        let texels =
            (0..size.height).flat_map(move |y| &self.texels.looks[halvings].row(y)[..size.width]);
        (size, texels.map(|&[r, g, b, _]| [r, g, b]))
    }
}
