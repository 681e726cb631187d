//! Gets the recipe out of a TMX, or its heights where the recipe no longer gives them.

use super::opened::Opened;
use crate::basics::error::Result;
use crate::formats::tiled::{StoredMap, Visited};
use crate::geometry::heights::Heights;
use crate::model::recipe::{Recipe, Source, StoredHeights};
use crate::world::World;

pub(crate) fn open(Visited { map: stored, footings, edits, .. }: Visited) -> Result<Opened> {
    let mut recipe = stored.recipe()?;
    let note = match stored.heights() {
        _ if stored.is_stage() => Some("this is one stage of a split map; its recipe gives the whole map".to_owned()),
        None => Some("the ground layers do not form a whole surface, so the heights come from the recipe".to_owned()),
        Some(heights) => disagreement(&recipe, heights).map(|cause| {
            keep_heights(&mut recipe, heights, &stored);
            format!("{cause}, so the map's own heights, which include its strokes, are used; settings that move ground have no effect")
        }),
    };
    // The other stages of a split map still need theirs.
    recipe.footings.retain(|footing| footing.area().within(stored.area()).is_empty());
    recipe.footings.extend(footings);
    recipe.edits.extend(edits);
    Ok(Opened { recipe, note, has_user_layers: stored.has_user_layers() })
}

/// Why `recipe` does not give `heights`, if it does not.
fn disagreement(recipe: &Recipe, heights: &Heights) -> Option<String> {
    // Only the ground matters here, and the cover bears on that only through the spawns.
    let mut ground = recipe.clone();
    ground.settings.props = Default::default();
    ground.settings.light = Default::default();
    if recipe.spawn_wishes().is_empty() {
        ground.theme = Recipe::default().theme;
        ground.settings.biomes = Default::default();
        ground.edits.retain(|stroke| stroke.brush.sculpts() || stroke.brush.builds());
    }
    let differs = || Some("the recipe no longer gives the stored heights".to_owned());
    if recipe.size != heights.size() {
        return differs();
    }
    match World::generate(ground) {
        Ok(world) if world.map().heights().grid() == heights.grid() => None,
        Ok(_) => differs(),
        Err(error) => Some(format!("the recipe cannot be followed ({error})")),
    }
}

fn keep_heights(recipe: &mut Recipe, heights: &Heights, stored: &StoredMap) {
    let sea_level = stored.sea_level();
    let features = stored.features(&recipe.settings);
    recipe.source = Source::Heights(StoredHeights::pack(heights.grid(), sea_level, features));
    recipe.size = heights.size();
    recipe.settings.levels =
        recipe.settings.levels.max(u32::from(heights.range()[1].max(sea_level)) + 1);
    recipe.settings.terrace.steep |= Heights::new(heights.grid().clone(), false).is_err();
    recipe.drop_sculpting();
}
