//! The continuous field, shaped and drained, before it is rounded to levels.

use std::sync::Arc;

use super::land::drainage::Drainage;
use super::land::relief::{self, Field};
use super::land::survey::Survey;
use super::land::{erosion, hollows, valleys};
use super::water::lakes::Lakes;
use crate::basics::progress::Stages;
use crate::model::recipe::{Recipe, Source};
use crate::model::settings::{Settings, Symmetry};

/// The share of noise that lies under the knee of the curve of levels.
const UNDER_KNEE: f64 = 0.985;

/// How far from a seam hills fade into their images, as a share of their width.
const HILL_FADE: f64 = 0.2;
/// The same for gullies and valleys, in tiles.
const GULLY_FADE: f32 = 4.0;

pub(super) struct Draft {
    pub field: Arc<Field>,
    pub range: [u16; 2],
    pub survey: Survey,
    /// The least value that is land in an image's own terms, or 0.
    pub own_coast: u32,
    pub knee: Option<u32>,
    /// The least value that is land before any lake counts towards the water.
    first_coast: u32,
    lake_share: f64,
}

impl Draft {
    pub fn new(
        recipe: &Recipe,
        mut field: Arc<Field>,
        mut own_coast: u32,
        stages: &mut Stages,
    ) -> Self {
        let settings = &recipe.settings;
        let sea_of_image = (own_coast > 0).then(|| Survey::new(&field).share_under(own_coast));
        let symmetry = settings.land.symmetry;
        let repeat = |field: Arc<Field>, fade: f32, stages: &mut Stages| match symmetry {
            Symmetry::None => field,
            _ => stages.run("shape", || {
                symmetry.blend(Arc::unwrap_or_clone(field), fade, |value| value as u16).into()
            }),
        };
        let side = recipe.size.width.min(recipe.size.height) as f64;
        field = repeat(
            field,
            (HILL_FADE * settings.noise.wavelength.min(side)).max(1.0) as f32,
            stages,
        );
        if relief::has_masks(&settings.land) {
            stages.run("shape", || relief::sink_edges(Arc::make_mut(&mut field), &settings.land));
            // The masks change the field's scale, so the image's sea keeps its share and not its value.
            own_coast =
                sea_of_image.map_or(0, |share| Survey::new(&field).threshold(share, |_| false));
        }
        if settings.land.erosion > 0.0 {
            let field = Arc::make_mut(&mut field);
            stages.run("erosion", || {
                erosion::erode(field, recipe.seed, settings.noise.wavelength, settings.land.erosion)
            });
        }
        if settings.land.hollows > 0.0 {
            let field = Arc::make_mut(&mut field);
            stages.run("shape", || {
                hollows::scoop(field, recipe.seed, settings.noise.wavelength, settings.land.hollows)
            });
        }
        let added_water = settings.water.share - sea_of_image.unwrap_or(0.0);
        let lake_share = (settings.water.share * settings.water.lakes).min(added_water).max(0.0);
        let mut survey = stages.run("shape", || Survey::new(&field));
        let first_coast =
            survey.threshold(settings.water.share - lake_share, |_| false).max(own_coast);
        if settings.land.valleys > 0.0 {
            stages
                .run("valleys", || valleys::cut(Arc::make_mut(&mut field), first_coast, settings));
        }
        field = repeat(field, GULLY_FADE, stages);
        if settings.land.valleys > 0.0 || symmetry != Symmetry::None {
            survey = stages.run("shape", || Survey::new(&field));
        }
        let knee =
            (recipe.source == Source::Noise).then(|| survey.threshold(UNDER_KNEE, |_| false));
        let range = stages.run("shape", || field.range());
        Self { field, range, survey, own_coast, knee, first_coast, lake_share }
    }

    /// The settings that a draft and its watershed depend on, besides those of their field.
    pub fn inputs(settings: &Settings) -> impl PartialEq + use<> {
        let mut land = settings.land;
        (land.flat_share, land.plateaus, land.lift, land.headroom) = (0.0, 0.0, 0, 0);
        (
            land,
            settings.noise.wavelength,
            settings.water.share,
            settings.water.lakes,
            settings.rivers.amount > 0.0,
        )
    }
}

/// Where a draft's water flows and gathers.
pub(super) struct Watershed {
    pub drainage: Drainage,
    pub lakes: Option<Lakes>,
}

impl Watershed {
    /// `None` if there are to be neither lakes nor rivers.
    pub fn new(recipe: &Recipe, draft: &Draft) -> Option<Self> {
        let has_lakes = draft.lake_share > 0.0;
        if !has_lakes && recipe.settings.rivers.amount == 0.0 {
            return None;
        }
        let drainage = Drainage::new(&draft.field, draft.first_coast);
        let lakes = has_lakes.then(|| Lakes::choose(&drainage, draft.lake_share, recipe));
        Some(Self { drainage, lakes })
    }
}
