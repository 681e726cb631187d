//! Applies one stroke to a landscape in place. Each stage is redone only where the one before changed.

use super::landscape::{Landscape, orders};
use super::play::{Country, Homeland};
use super::strokes::Sculpture;
use super::wake::Wake;
use crate::geometry::place::Tile;
use crate::model::brush::Brush;
use crate::model::recipe::Recipe;
use crate::model::stroke::Stroke;

/// What has happened to the last stroke of a recipe.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Dab {
    Added,
    /// Its path has one more point.
    Extended,
    /// Its path ends elsewhere.
    Bent,
}

impl Landscape {
    /// Follows a change to the last stroke of `recipe`, and returns the tiles that changed, in order.
    pub fn edit(&mut self, recipe: &Recipe, dab: Dab) -> Vec<Tile> {
        let Some(stroke) = recipe.edits.last() else { return Vec::new() };
        let Self { map, homeland, groundwork, decor, vocabulary, remedies, .. } = self;
        // For these, the pieces of a stroke give the same as the whole at once.
        let acts_in_pieces = !matches!(stroke.brush, Brush::Hill(_) | Brush::Ramp | Brush::Plot);
        let piece = (dab == Dab::Extended && acts_in_pieces).then(|| Stroke {
            brush: stroke.brush.clone(),
            radius: stroke.radius,
            path: stroke.path[stroke.path.len().saturating_sub(2)..].into(),
        });
        let sculpt = |sculpture: &mut Sculpture| match (&piece, dab) {
            (Some(piece), _) => sculpture.carry_on(piece),
            (None, Dab::Added) => sculpture.begin(stroke),
            (None, _) => sculpture.replace_last(stroke),
        };
        let decorated = match (&piece, dab) {
            (Some(piece), _) => decor.carry_on(piece, vocabulary),
            (None, Dab::Added) => decor.begin(stroke, vocabulary),
            (None, _) => decor.replace_last(stroke, vocabulary),
        };
        let orders = stroke.brush.builds().then(|| orders(recipe, homeland, &remedies.works));
        let moved = groundwork.edit(map, &homeland.land, orders, sculpt);
        let mut wake = Wake::default();
        self.follow_with_materials(&mut wake, moved, &decorated);
        let country = Country::of(&self.map, &self.vocabulary);
        let spawns_hold = !matches!(stroke.brush, Brush::Spawn(_))
            && self.remedies.works.is_empty()
            && self.remedies.stranded.is_none()
            && self.map.spawns == self.spawns_at_home(recipe)
            && (self.map.spawns.is_empty()
                || country.spares(&self.map.spawns, &recipe.settings, &wake.changed));
        if !spawns_hold {
            self.place_spawns(recipe, &mut wake);
        }
        self.follow_with_props(recipe, wake)
    }

    /// Whether [`edit`](Self::edit) can follow a change to `recipe`, which may ask for more spawns
    /// than the land has sites for.
    pub fn has_sites_for(&self, recipe: &Recipe) -> bool {
        self.homeland.spawn_count == Homeland::spawn_count(recipe)
    }
}
