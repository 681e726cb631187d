//! All that a recipe gives before its strokes. Each stage is taken from an earlier foundation if
//! its inputs are the same.

use std::sync::Arc;

use super::cover::climate::Climate;
use super::draft::{Draft, Watershed};
use super::ground::Land;
use super::land::relief::{self, Field};
use super::origin::Origin;
use crate::basics::error::Result;
use crate::basics::progress::Stages;
use crate::model::recipe::Recipe;

/// Which stages stay in memory.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Keep {
    /// Perhaps none: the map is only to be looked at.
    Map,
    /// Those that an edit needs.
    ForEdits,
    /// Those that another setting might need too.
    All,
}

#[derive(Clone)]
pub(super) struct Foundation {
    origin: Arc<Origin>,
    noise: Option<Arc<Field>>,
    draft: Option<Arc<(Draft, Option<Watershed>)>>,
    /// `None` once it has been let go.
    pub land: Option<Arc<Land>>,
    pub climate: Option<Arc<Climate>>,
}

impl Foundation {
    /// Also returns its land.
    pub fn new(
        recipe: &Recipe,
        origin: &Arc<Origin>,
        earlier: Option<(&Recipe, &Self)>,
        keep: Keep,
        stages: &mut Stages,
    ) -> Result<(Self, Arc<Land>)> {
        let settings = &recipe.settings;
        let earlier = earlier.filter(|(old, _)| {
            (old.seed, old.size, old.shrunk_by) == (recipe.seed, recipe.size, recipe.shrunk_by)
        });
        let same_climate =
            earlier.filter(|(old, _)| Climate::inputs(&old.settings) == Climate::inputs(settings));
        let same_field = earlier.filter(|(old, own)| {
            Arc::ptr_eq(&own.origin, origin)
                && match **origin {
                    Origin::Noise => old.settings.noise == settings.noise,
                    // An image's shore is fitted to the levels.
                    _ => Land::inputs(&old.settings) == Land::inputs(settings),
                }
        });
        let same_draft =
            same_field.filter(|(old, _)| Draft::inputs(&old.settings) == Draft::inputs(settings));
        let same_land =
            same_draft.filter(|(old, _)| Land::inputs(&old.settings) == Land::inputs(settings));

        let mut climate = same_climate.and_then(|(_, own)| own.climate.clone());
        let mut noise = same_field.and_then(|(_, own)| own.noise.clone());
        let mut draft = same_draft.and_then(|(_, own)| own.draft.clone());
        climate.take_if(|_| !Climate::is_needed(settings));
        let missing_climate = |climate: &Option<_>| {
            (climate.is_none() && Climate::is_needed(settings))
                .then(|| Arc::new(Climate::new(recipe)))
        };
        let land = if let Some(land) = same_land.and_then(|(_, own)| own.land.clone()) {
            land
        } else if let Origin::Finished(finished) = &**origin {
            Arc::new(Land::finished(recipe, finished, stages)?)
        } else if let Origin::Elevation(image) = &**origin
            && let Some(finished) = image.finished(recipe)
        {
            Arc::new(Land::finished(recipe, &finished, stages)?)
        } else {
            let (draft, watershed) = &**draft.get_or_insert_with(|| {
                let draft = new_draft(recipe, origin, &mut noise, keep, stages);
                // Draining takes one core, so the climate can have the others.
                let drain = || Watershed::new(recipe, &draft);
                let (watershed, made) =
                    stages.run("drainage", || rayon::join(drain, || missing_climate(&climate)));
                climate = made.or(climate.take());
                Arc::new((draft, watershed))
            });
            Arc::new(Land::new(recipe, draft, watershed.as_ref(), stages))
        };
        draft.take_if(|_| keep != Keep::All);
        let climate = stages.run("climate", || missing_climate(&climate)).or(climate);
        Ok((Self { origin: origin.clone(), noise, draft, land: Some(land.clone()), climate }, land))
    }
}

fn new_draft(
    recipe: &Recipe,
    origin: &Origin,
    noise: &mut Option<Arc<Field>>,
    keep: Keep,
    stages: &mut Stages,
) -> Draft {
    let settings = &recipe.settings;
    if let Origin::Elevation(image) = origin {
        let field = stages.run("image", || image.field(recipe.size, settings));
        return Draft::new(recipe, field.into(), image.coast(settings.image.sea), stages);
    }
    let field = noise.take().unwrap_or_else(|| {
        stages.run("noise", || relief::from_noise(recipe.size, recipe.seed, &settings.noise)).into()
    });
    *noise = (keep == Keep::All).then(|| field.clone());
    Draft::new(recipe, field, 0, stages)
}
