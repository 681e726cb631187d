//! The unedited land with its sites: where the spawns and the towns stand, and the roads that are
//! planned between them. No edit moves those.

use std::sync::Arc;

use super::chart::Chart;
use super::country::Country;
use super::{clearings, network, starts, towns};
use crate::basics::error::Result;
use crate::generate::claims::Claims;
use crate::generate::cover::Biomes;
use crate::generate::ground::Land;
use crate::generate::groundwork::Surface;
use crate::generate::works::Work;

use crate::geometry::place::Tile;
use crate::geometry::symmetry::Symmetry;
use crate::model::recipe::{Finished, Recipe, SpawnWish};
use crate::model::vocabulary::Vocabulary;

pub(crate) struct Homeland {
    pub(in crate::generate) land: Arc<Land>,
    /// How many spawns were asked for.
    pub spawn_count: usize,
    /// By index.
    pub spawns: Vec<Tile>,
    /// Whether their plots are kept flat through every edit. Otherwise the land had them by
    /// itself, and a spawn whose plot is spoilt looks for another.
    pub holds_plots: bool,
    pub towns: Vec<Tile>,
    /// The towns' plots, streets and roads.
    pub works: Vec<Work>,
    pub(in crate::generate) chart: Option<Chart>,
}

impl Homeland {
    /// All of a recipe that it depends on, besides the land and, if it has spawns, the cover.
    pub fn inputs(recipe: &Recipe) -> impl PartialEq + use<> {
        let settings = &recipe.settings;
        (Self::spawn_count(recipe), settings.spawns, settings.towns, settings.resources.far > 0)
    }

    /// An edit that puts a spawn past the count asks for all those before it.
    pub fn spawn_count(recipe: &Recipe) -> usize {
        let last_free = recipe.spawn_wishes().iter().rposition(|&wish| wish == SpawnWish::Anywhere);
        last_free.map_or(0, |index| index + 1).max(recipe.settings.spawns.count as usize)
    }

    pub(in crate::generate) fn new(
        recipe: &Recipe,
        land: &Arc<Land>,
        stored: Option<&Finished>,
        biomes: &Biomes,
        vocabulary: &Vocabulary,
    ) -> Result<Self> {
        let settings = &recipe.settings;
        let spawn_count = Self::spawn_count(recipe);
        let mut homeland = Self {
            land: land.clone(),
            spawn_count,
            spawns: Vec::new(),
            holds_plots: true,
            towns: Vec::new(),
            works: Vec::new(),
            chart: None,
        };
        let is_on_map = |tile: &Tile| recipe.size.area().contains(*tile);
        let [spawns, towns] = [Finished::spawns, Finished::towns].map(|part| {
            stored.map(part).filter(|tiles| tiles.iter().all(is_on_map)).unwrap_or_default()
        });
        if spawn_count > 0 {
            homeland.place_spawns(recipe, &spawns, biomes, vocabulary)?;
        }
        if settings.towns.count > 0 || settings.resources.far > 0 {
            homeland.chart = Some(Chart::new(Surface::unedited(&homeland.land).ground(land)));
        }
        if settings.towns.count > 0 {
            homeland.place_towns(recipe, towns);
        }
        Ok(homeland)
    }

    fn place_spawns(
        &mut self,
        recipe: &Recipe,
        stored: &[Tile],
        biomes: &Biomes,
        vocabulary: &Vocabulary,
    ) -> Result<()> {
        let settings = &recipe.settings;
        let bare = Surface::unedited(&self.land);
        let ground = bare.ground(&self.land);
        let country = Country { ground, materials: &biomes.lay(ground), vocabulary };
        let takes_land_as_it_is = settings.spawns.connected
            && !settings.spawns.fair
            && settings.towns.count == 0
            && settings.land.symmetry == Symmetry::None;
        let wishes = vec![SpawnWish::Anywhere; self.spawn_count];
        let found = takes_land_as_it_is
            .then(|| country.find_plots(&wishes, settings.spawns.plot, stored))
            .flatten();
        self.holds_plots = found.is_none();
        if let Some(spawns) = found.or_else(|| stored.get(..self.spawn_count).map(Vec::from)) {
            self.spawns = spawns;
        } else if let Some((land, spawns)) = clearings::for_spawns(
            recipe,
            &self.land,
            country,
            starts::choose(country, settings, self.spawn_count)?,
        ) {
            self.land = land.into();
            self.spawns = spawns;
        }
        Ok(())
    }

    fn place_towns(&mut self, recipe: &Recipe, stored: Vec<Tile>) {
        let Some(chart) = &self.chart else { return };
        let settings = &recipe.settings;
        let order = settings.land.symmetry.order();
        let bare = Surface::unedited(&self.land);
        let ground = bare.ground(&self.land);
        let is_stored = stored.len() == (settings.towns.count as usize).next_multiple_of(order);
        self.towns =
            if is_stored { stored } else { towns::choose(recipe, ground, chart, &self.spawns) };
        let clear = || (!is_stored).then(|| clearings::for_towns(recipe, &self.land, &self.towns));
        let (cleared, links) = rayon::join(clear, || network::links(ground, chart, &self.towns));
        if let Some(land) = cleared {
            self.land = land.into();
        }
        let plots = || self.towns.iter().step_by(order).map(|&town| settings.town_plot(town));
        let levelled = plots().map(|area| Work::Plot {
            edit: None,
            area,
            claims: Claims::TOWN | Claims::BUILDABLE,
        });
        self.works = levelled.chain(plots().map(Work::Streets)).chain(links).collect();
    }
}
