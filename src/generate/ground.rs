//! The stages before the user's edits: all that moves ground, and the choice of sea level.

use std::sync::Arc;

use super::draft::{Draft, Watershed};
use super::land::basins;
use super::land::drainage::Drainage;
use super::land::levels::Scale;
use super::land::terrace::{terrace, tidy};
use super::water::flood;
use super::water::lakes::Lakes;
use super::water::rivers::{self, Manner};
use crate::basics::error::{Error, Result};
use crate::basics::progress::Stages;
use crate::geometry::grid::Grid;
use crate::geometry::heights::Heights;
use crate::geometry::place::Size;
use crate::model::map::Altitudes;
use crate::model::recipe::{Finished, Recipe, Source};
use crate::model::settings::Settings;
use crate::model::stats;

/// How far the water share may miss before the sea is set again.
const WATER_TOLERANCE: f64 = 0.035;
/// How often the sea is set again at most. Tiny maps and flat images cannot meet every share.
const WATER_ATTEMPTS: u32 = 4;

/// How far land that has reached its cap is flattened. The rest is kept for correcting a miss.
const FLATTEN_AT_CAP: f32 = 0.3;

/// How far from a seam finished heights fade into their images, in tiles.
const FINISHED_FADE: f32 = 8.0;

/// The ground before any edit.
#[derive(Clone)]
pub(super) struct Land {
    pub heights: Heights,
    pub sea_level: u8,
    pub altitudes: Altitudes,
    /// The water over each tile; `None` on a map where not even a pit would fill.
    pub water: Option<Arc<Grid<u8>>>,
    pub rivers: Option<Arc<rivers::Network>>,
    /// Whether the heights were stored, and are to stay as they are.
    pub is_finished: bool,
}

impl Land {
    pub fn new(
        recipe: &Recipe,
        draft: &Draft,
        watershed: Option<&Watershed>,
        stages: &mut Stages,
    ) -> Self {
        let drainage = watershed.map(|watershed| &watershed.drainage);
        let lakes = watershed.and_then(|watershed| watershed.lakes.as_ref());
        let mut land = Builder { recipe, draft, drainage, lakes }.refine(stages);
        let sea_level = risen_sea(land.altitudes, &recipe.settings);
        if sea_level != land.sea_level {
            land.sea_level = sea_level;
            let water = stages.run("water", || flood::fill(&land.heights, sea_level));
            let to_new_shore =
                |old| rivers::settle(old, &land.heights, &water, Manner::FarReaching).into();
            land.rivers = stages.run("rivers", || land.rivers.as_deref().map(to_new_shore));
            land.water = Some(water.into());
        }
        land
    }

    /// The settings that the land depends on, besides those of its draft.
    pub fn inputs(settings: &Settings) -> impl PartialEq + use<> {
        (
            settings.levels,
            settings.land,
            settings.terrace,
            settings.water,
            settings.rivers,
            settings.image,
        )
    }

    pub fn finished(recipe: &Recipe, finished: &Finished, stages: &mut Stages) -> Result<Self> {
        let &Finished { ref corners, sea_level, .. } = finished;
        let settings = &recipe.settings;
        let peak = corners.range()[1].max(sea_level);
        let size = Size::new(corners.size().width - 1, corners.size().height - 1);
        if size != recipe.size || peak > settings.top() {
            let levels = u32::from(peak) + 1;
            let rule =
                format!("these finished heights need size {size} and at least {levels} levels");
            return Err(Error::Invalid(format!(
                "{rule}, not {} and {}",
                recipe.size, settings.levels
            )));
        }
        let symmetry = settings.land.symmetry;
        let repeated = symmetry.blend(corners.clone(), FINISHED_FADE, |level| level as u8);
        let heights = terrace(repeated, settings.terrace.steep, sea_level).with_symmetry(symmetry);
        let altitudes =
            finished.altitudes().unwrap_or(Altitudes { shore: sea_level, summit: settings.top() });
        let sea_level = risen_sea(altitudes, settings);
        let has_rivers = settings.rivers.amount > 0.0 || finished.has_rivers(&settings.rivers);
        let wet = sea_level > 0 || has_rivers;
        let water = wet.then(|| stages.run("water", || flood::fill(&heights, sea_level)));
        let plan_rivers = |water| {
            let levels = heights.grid();
            let field = Grid::new(
                levels.size(),
                levels.cells().iter().map(|&level| u16::from(level) << 8).collect(),
            );
            let drainage = Drainage::new(&field, u32::from(sea_level) << 8);
            rivers::route(&drainage, &[], &heights, water, &settings.rivers, recipe.seed)
        };
        let stored = finished.rivers(&settings.rivers)?;
        let rivers = water.as_ref().filter(|_| has_rivers).map(|water| {
            stages.run("rivers", || match stored {
                Some(stored) => rivers::settle_stored(stored, &heights, water),
                None => rivers::settle(
                    &plan_rivers(water),
                    &heights,
                    water,
                    Manner::of(&settings.rivers),
                ),
            })
        });
        Ok(Self {
            heights,
            sea_level,
            altitudes,
            water: water.map(Arc::new),
            rivers: rivers.map(Arc::new),
            is_finished: true,
        })
    }
}

fn risen_sea(altitudes: Altitudes, settings: &Settings) -> u8 {
    (i32::from(altitudes.shore) + settings.water.rise).clamp(0, settings.top().into()) as u8
}

/// Rounds a draft to levels, and carves its water in.
struct Builder<'a> {
    recipe: &'a Recipe,
    draft: &'a Draft,
    drainage: Option<&'a Drainage>,
    lakes: Option<&'a Lakes>,
}

impl Builder<'_> {
    /// Builds the land, and again with a corrected aim in the rare case that it misses a share.
    fn refine(&self, stages: &mut Stages) -> Land {
        let water = self.recipe.settings.water.share;
        let flat = self.recipe.settings.land.flat_share;
        let mut water_aim = water;
        let mut flat_aim = flat;
        let mut attempt = 0;
        loop {
            attempt += 1;
            let (scale, sea_is_free) = stages.run("levels", || self.scale(water_aim, flat_aim));
            let mut land = self.build(scale, stages);
            if self.recipe.settings.image.basins && self.recipe.source != Source::Noise {
                stages.run("water", || self.restore_basins(&mut land, scale));
            }
            let dry = Grid::zeroed(self.recipe.size);
            let tiles = land.water.as_deref().unwrap_or(&dry);
            let (water_miss, flat_miss) = stages.run("levels", || {
                let water_miss = if water > 0.0 { water - stats::water_share(tiles) } else { 0.0 };
                (
                    water_miss,
                    if flat > 0.0 { flat - stats::patch_share(&land.heights, tiles) } else { 0.0 },
                )
            });
            let redo_water = water_miss.abs() > WATER_TOLERANCE
                && attempt <= WATER_ATTEMPTS
                && (sea_is_free || water_miss > 0.0);
            let redo_flat = flat_miss > 0.0 && flat_aim < 1.0;
            if redo_water {
                water_aim = (water_aim + water_miss).clamp(0.0, 1.0);
            }
            if redo_flat {
                // Under a cap, too much correction would cost height.
                let push = if self.recipe.settings.terrace.cap { 0.006 } else { 0.015 };
                flat_aim += flat_miss + push * f64::from(attempt * attempt);
            }
            if !redo_water && !redo_flat {
                return land;
            }
        }
    }

    fn restore_basins(&self, land: &mut Land, scale: Scale) {
        // On a map with no water, nothing has silted up.
        let Some(water) = &mut land.water else { return };
        let settings = &self.recipe.settings.terrace;
        let measured = terrace(scale.apply(&self.draft.field), settings.steep, scale.sea_level);
        let measured = if settings.tidy { tidy(measured) } else { measured };
        if basins::restore(&mut land.heights, &measured) {
            *water = flood::fill(&land.heights, scale.sea_level).into();
            if let Some(network) = &mut land.rivers {
                *network = rivers::settle(network, &land.heights, water, Manner::Plain).into();
            }
        }
    }

    /// The scale for these aims, and whether its sea could be lowered.
    fn scale(&self, water: f64, flat: f64) -> (Scale, bool) {
        let settings = &self.recipe.settings;
        let in_lake =
            |corner| self.lakes.is_some_and(|lakes| lakes.covers(&self.draft.field, corner));
        let coast = self.draft.survey.threshold(water, in_lake).max(self.draft.own_coast);
        let has_sea =
            settings.water.share > 0.0 || self.draft.own_coast > self.draft.range[0].into();
        let scale =
            Scale::new(settings, self.draft.range, has_sea.then_some(coast), self.draft.knee);
        let scale = scale.capped(settings.land.flat_share, FLATTEN_AT_CAP, &self.draft.survey);
        (scale.flattened(flat, &self.draft.survey), coast > self.draft.own_coast)
    }

    fn build(&self, scale: Scale, stages: &mut Stages) -> Land {
        let settings = &self.recipe.settings;
        let sea_level = scale.sea_level;
        let altitudes = Altitudes { shore: sea_level, summit: scale.top };
        let tidied = |heights, stages: &mut Stages| match settings.terrace.tidy {
            true => stages.run("terrace", || tidy(heights)),
            false => heights,
        };
        let rough = stages.run("levels", || scale.apply(&self.draft.field));
        let mut heights = stages.run("terrace", || {
            terrace(rough, settings.terrace.steep, sea_level).with_symmetry(settings.land.symmetry)
        });
        heights = tidied(heights, stages);
        if sea_level == 0 && self.drainage.is_none() {
            return Land {
                heights,
                sea_level,
                altitudes,
                water: None,
                rivers: None,
                is_finished: false,
            };
        }
        heights = stages.run("water", || flood::silt(heights, sea_level));
        let rivers = self.drainage.filter(|_| settings.rivers.amount > 0.0).map(|drainage| {
            let lakes = self.lakes.map_or(&[][..], |lakes| &lakes.deeps);
            let route_and_carve = || {
                let sea = flood::sea(&heights, sea_level);
                let plan = rivers::route(
                    drainage,
                    lakes,
                    &heights,
                    &sea,
                    &settings.rivers,
                    self.recipe.seed,
                );
                rivers::open_estuaries(&mut heights, &plan, sea_level);
                rivers::carve(&mut heights, &plan, sea_level);
                plan
            };
            stages.run("rivers", route_and_carve)
        });
        if let Some(lakes) = self.lakes {
            heights = stages.run("water", || {
                lakes.dig(
                    heights,
                    &self.draft.field,
                    sea_level,
                    rivers.as_ref().map(|plan| &plan.order[..]),
                )
            });
        }
        let water = match self.drainage {
            None => stages.run("water", || flood::sea(&heights, sea_level)),
            Some(_) => {
                heights = tidied(heights, stages);
                stages.run("water", || flood::fill(&heights, sea_level))
            }
        };
        let rivers = rivers.map(|plan| {
            stages.run("rivers", || {
                rivers::settle(&plan, &heights, &water, Manner::of(&settings.rivers))
            })
        });
        Land {
            heights,
            sea_level,
            altitudes,
            water: Some(water.into()),
            rivers: rivers.map(Arc::new),
            is_finished: false,
        }
    }
}
