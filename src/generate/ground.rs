//! The stages before the user's edits: all that moves ground, and the choice of sea level.

use std::sync::Arc;

use super::land::drainage::Drainage;
use super::land::levels::Scale;
use super::land::relief::{self, Field};
use super::land::survey::Survey;
use super::land::terrace::{terrace, tidy};
use super::land::{basins, valleys};
use super::origin::Origin;
use super::water::lakes::Lakes;
use super::water::{flood, rivers};
use crate::basics::error::{Error, Result};
use crate::basics::progress::Stages;
use crate::geometry::grid::Grid;
use crate::geometry::heights::Heights;
use crate::model::recipe::{Finished, Recipe, Source};
use crate::model::stats;

/// How far the water share may miss before the sea is set again.
const WATER_TOLERANCE: f64 = 0.035;
/// How often the sea is set again at most. Tiny maps and flat images cannot meet every share.
const WATER_ATTEMPTS: u32 = 4;

/// The ground before any edit.
pub(super) struct Land {
    pub heights: Heights,
    pub sea_level: u8,
    /// The water over each tile; `None` on a map where not even a pit would fill.
    pub water: Option<Arc<Grid<u8>>>,
    pub rivers: Option<rivers::Network>,
}

impl Land {
    /// `meanwhile` is other work for the cores that routing rivers leaves idle. It may not be called.
    pub fn new(
        recipe: &Recipe,
        origin: &Origin,
        meanwhile: &(dyn Fn() + Sync),
        stages: &mut Stages,
    ) -> Result<Self> {
        let settings = &recipe.settings;
        let (mut field, mut own_coast) = match origin {
            Origin::Finished(finished) => return Self::finished(recipe, finished, stages),
            Origin::Noise => (
                stages
                    .run("noise", || relief::from_noise(recipe.size, recipe.seed, &settings.noise)),
                0,
            ),
            Origin::Elevation(image) => {
                if let Some(finished) = image.finished(recipe) {
                    return Self::finished(recipe, &finished, stages);
                }
                let field = stages.run("image", || image.field(recipe.size, settings));
                (field, image.coast(settings.image.sea))
            }
        };
        let sea_of_image = (own_coast > 0).then(|| Survey::new(&field).share_under(own_coast));
        if stages.run("shape", || relief::sink_edges(&mut field, &settings.land)) {
            // The masks change the field's scale, so the image's sea keeps its share and not its value.
            own_coast =
                sea_of_image.map_or(0, |share| Survey::new(&field).threshold(share, |_| false));
        }
        let lake_share = (settings.water.share * settings.water.lakes)
            .min(settings.water.share - sea_of_image.unwrap_or(0.0));
        let mut survey = stages.run("shape", || Survey::new(&field));
        let first_coast =
            survey.threshold(settings.water.share - lake_share.max(0.0), |_| false).max(own_coast);
        if settings.land.valleys > 0.0 {
            stages.run("valleys", || valleys::cut(&mut field, first_coast, settings));
            survey = stages.run("valleys", || Survey::new(&field));
        }
        let drained = lake_share > 0.0 || settings.rivers.amount > 0.0;
        let drainage =
            drained.then(|| stages.run("drainage", || Drainage::new(&field, first_coast)));
        let lakes = drainage.as_ref().filter(|_| lake_share > 0.0);
        let lakes = lakes.map(|drainage| {
            stages.run("water", || Lakes::choose(drainage, lake_share, recipe.seed))
        });
        let knee = matches!(origin, Origin::Noise).then(|| survey.threshold(0.985, |_| false));
        let range = stages.run("shape", || field.range());
        Ok(Draft { recipe, field, range, survey, own_coast, knee, drainage, lakes, meanwhile }
            .refine(stages))
    }

    fn finished(recipe: &Recipe, finished: &Finished, stages: &mut Stages) -> Result<Self> {
        let &Finished { ref corners, sea_level, .. } = finished;
        let (settings, peak) = (&recipe.settings, corners.range()[1].max(sea_level));
        let heights = terrace(corners.clone(), settings.terrace.steep, sea_level);
        if heights.size() != recipe.size || peak > settings.top() {
            let (size, levels) = (heights.size(), u32::from(peak) + 1);
            let rule =
                format!("these finished heights need size {size} and at least {levels} levels");
            return Err(Error::Invalid(format!(
                "{rule}, not {} and {}",
                recipe.size, settings.levels
            )));
        }
        let wet = sea_level > 0 || settings.rivers.amount > 0.0;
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
        let rivers = water.as_ref().filter(|_| settings.rivers.amount > 0.0).map(|water| {
            stages.run("rivers", || match stored {
                Some(stored) => rivers::settle_stored(stored, &heights, water),
                None => rivers::settle(&plan_rivers(water), &heights, water),
            })
        });
        Ok(Self { heights, sea_level, water: water.map(Arc::new), rivers })
    }
}

/// A shaped field, ready to be rounded to levels.
struct Draft<'a> {
    recipe: &'a Recipe,
    field: Field,
    range: [u16; 2],
    survey: Survey,
    /// The least value that is land in an image's own terms, or 0.
    own_coast: u32,
    knee: Option<u32>,
    drainage: Option<Drainage>,
    lakes: Option<Lakes>,
    meanwhile: &'a (dyn Fn() + Sync),
}

impl Draft<'_> {
    /// Builds the land, and again with a corrected aim in the rare case that it misses a share.
    fn refine(&self, stages: &mut Stages) -> Land {
        let (water, flat) =
            (self.recipe.settings.water.share, self.recipe.settings.land.flat_share);
        let (mut water_aim, mut flat_aim) = (water, flat);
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
                flat_aim += flat_miss + 0.015 * f64::from(attempt * attempt);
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
        let measured = terrace(scale.apply(&self.field), settings.steep, scale.sea_level);
        let measured = if settings.tidy { tidy(measured) } else { measured };
        if basins::restore(&mut land.heights, &measured) {
            *water = flood::fill(&land.heights, scale.sea_level).into();
            if let Some(network) = &mut land.rivers {
                *network = rivers::settle(network, &land.heights, water);
            }
        }
    }

    /// The scale for these aims, and whether its sea could be lowered.
    fn scale(&self, water: f64, flat: f64) -> (Scale, bool) {
        let settings = &self.recipe.settings;
        let in_lake =
            |corner| self.lakes.as_ref().is_some_and(|lakes| lakes.covers(&self.field, corner));
        let coast = self.survey.threshold(water, in_lake).max(self.own_coast);
        let has_sea = settings.water.share > 0.0 || self.own_coast > self.range[0].into();
        let scale = Scale::new(settings, self.range, has_sea.then_some(coast), self.knee);
        (scale.flattened(flat, &self.survey), coast > self.own_coast)
    }

    fn build(&self, scale: Scale, stages: &mut Stages) -> Land {
        let (settings, sea_level) = (&self.recipe.settings, scale.sea_level);
        let tidied = |heights, stages: &mut Stages| match settings.terrace.tidy {
            true => stages.run("terrace", || tidy(heights)),
            false => heights,
        };
        let rough = stages.run("levels", || scale.apply(&self.field));
        let mut heights =
            stages.run("terrace", || terrace(rough, settings.terrace.steep, sea_level));
        heights = tidied(heights, stages);
        if sea_level == 0 && self.drainage.is_none() {
            return Land { heights, sea_level, water: None, rivers: None };
        }
        heights = stages.run("water", || flood::silt(heights, sea_level));
        let rivers =
            self.drainage.as_ref().filter(|_| settings.rivers.amount > 0.0).map(|drainage| {
                let lakes = self.lakes.as_ref().map_or(&[][..], |lakes| &lakes.deeps);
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
                    rivers::carve(&mut heights, &plan);
                    plan
                };
                stages.run("rivers", || rayon::join(route_and_carve, self.meanwhile).0)
            });
        if let Some(lakes) = &self.lakes {
            heights = stages.run("water", || {
                lakes.dig(
                    heights,
                    &self.field,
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
        let rivers =
            rivers.map(|plan| stages.run("rivers", || rivers::settle(&plan, &heights, &water)));
        Land { heights, sea_level, water: Some(water.into()), rivers }
    }
}
