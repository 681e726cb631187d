//! A small recipe whose map looks like that of a large one from afar.

use super::whole::{Recipe, Source};
use crate::geometry::place::{Corner, Size};
use crate::model::brush::Brush;
use crate::model::settings::Settings;
use crate::model::stroke::Stroke;

/// With fewer levels, the lines of sand, rock and snow would move.
const FEWEST_LEVELS: u32 = 16;

impl Recipe {
    /// The same land at no more than `side` tiles a side. Finished heights have none, since they fit one size only.
    pub(crate) fn miniature(&self, side: usize) -> Option<Self> {
        if matches!(self.source, Source::Heights(_)) {
            return None;
        }
        let shrunk_by = self.size.width.max(self.size.height).div_ceil(side);
        let mut settings = self.settings;
        let own_levels = settings.land_levels();
        let land_levels = (own_levels / shrunk_by as u32).max(own_levels.min(FEWEST_LEVELS));
        let lowered = |levels: i32| {
            (f64::from(levels) * f64::from(land_levels) / f64::from(own_levels)).round() as i32
        };
        let Settings { levels, noise, land, water, spawns, resources, towns, .. } = &mut settings;
        let reach = noise.warp * noise.warp_range() / shrunk_by as f64;
        noise.wavelength = (noise.wavelength / shrunk_by as f64).max(2.0);
        noise.warp = (reach / noise.warp_range()).min(1.0);
        land.headroom = lowered(land.headroom as i32) as u32;
        land.lift = lowered(land.lift as i32) as u32;
        *levels = land_levels + land.headroom;
        water.rise = lowered(water.rise);
        // These would be too small to see.
        land.hollows = 0.0;
        spawns.count = 0;
        resources.far = 0;
        towns.count = 0;
        let shrunk = |stroke: &Stroke| {
            let brush = match stroke.brush {
                Brush::Hill(height) => Brush::Hill(lowered(height.into()) as i8),
                Brush::Paint(_) => stroke.brush.clone(),
                _ => return None,
            };
            let by = shrunk_by as i32;
            let path = stroke.path.iter().map(|&Corner(x, y)| Corner(x / by, y / by)).collect();
            Some(Stroke { brush, radius: (i32::from(stroke.radius) / by) as u8, path })
        };
        Some(Self {
            seed: self.seed,
            size: Size::new(
                self.size.width.div_ceil(shrunk_by),
                self.size.height.div_ceil(shrunk_by),
            ),
            theme: self.theme.clone(),
            source: self.source.clone(),
            settings,
            edits: self.edits.iter().filter_map(shrunk).collect(),
            footings: Vec::new(),
            shrunk_by,
        })
    }
}
