//! The stages that follow the ground tile by tile: materials, spawns, deposits, light and props.

use std::sync::Arc;

use super::claims::Claims;
use super::landscape::{Landscape, Passes, Remedies, home_plots, orders};
use super::play::{Country, NEARBY, at_home, house, next_pass};
use super::works::Work;
use super::{cover, light};
use crate::geometry::place::{Area, Corner, Tile, areas_around};
use crate::model::features::PropSlot;
use crate::model::material::Material;
use crate::model::recipe::Recipe;

/// How many passes and fords are tried for each spawn.
const TRIES: usize = 12;

/// What a change has touched so far.
#[derive(Default)]
pub(super) struct Wake {
    /// The tiles whose ground, water, river or road may have changed.
    moved: Vec<Tile>,
    /// Those, and all others that have changed.
    pub changed: Vec<Tile>,
    /// Where props may have to follow.
    swayed: Vec<Area>,
}

impl Landscape {
    /// Adds what the stages for the whole map leave out: plots, passes, houses and deposits.
    pub(super) fn furnish(&mut self, recipe: &Recipe) {
        let settings = &recipe.settings;
        let mut wake = Wake::default();
        let spawns = self.map.spawns.iter().map(|&spawn| settings.spawn_plot(spawn));
        let plots = spawns.chain(self.map.towns.iter().map(|&town| settings.town_plot(town)));
        let plots: Vec<_> = plots.flat_map(|plot| self.with_images(plot)).collect();
        if !self.vocabulary.all_materials().all(|material| self.vocabulary.suits_plots(material)) {
            let tiles: Vec<_> = plots.iter().flat_map(|plot| plot.tiles()).collect();
            self.follow_with_materials(&mut wake, Vec::new(), &tiles);
        }
        if !self.map.spawns.is_empty() || !self.remedies.works.is_empty() {
            self.place_spawns(recipe, &mut wake);
        }
        wake.swayed.extend(plots);
        wake.swayed.extend(self.map.spawns.iter().flat_map(|&spawn| self.swayed_by(recipe, spawn)));
        if settings.land.symmetry.order() > 1 {
            let whole = self.map.size().area();
            let middle = Tile::new(whole.right / 2, whole.bottom / 2).area();
            wake.swayed.extend([
                Area { left: 0, right: whole.right, ..middle },
                Area { top: 0, bottom: whole.bottom, ..middle },
            ]);
        }
        self.follow_with_props(recipe, wake);
    }

    fn with_images(&self, area: Area) -> impl Iterator<Item = Area> + use<> {
        let [first, last] =
            [Tile::new(area.left, area.top), Tile::new(area.right - 1, area.bottom - 1)]
                .map(|tile| self.map.heights.images(tile));
        first.zip(last).map(|(first, last)| Area::holding([first, last]))
    }

    /// Whether resources that grow by themselves give way to deposits near the spawns.
    fn evens_resources(&self, recipe: &Recipe) -> bool {
        recipe.settings.resources.near > 0
            && self
                .vocabulary
                .resources()
                .any(|kind| !self.vocabulary.props[kind.index()].habitats.is_empty())
    }

    /// The tiles whose props depend on whether a spawn is there.
    fn swayed_by(&self, recipe: &Recipe, spawn: Tile) -> impl Iterator<Item = Area> + use<> {
        let reach = if self.evens_resources(recipe) { NEARBY } else { 0 };
        self.with_images(recipe.settings.spawn_plot(spawn).union(spawn.area().grown(reach)))
    }

    fn tidy(&self, tiles: &mut Vec<Tile>) {
        let whole = self.map.size().area();
        tiles.retain(|&tile| whole.contains(tile));
        tiles.sort_unstable();
        tiles.dedup();
    }

    /// The ground has `moved` on some tiles, and strokes have `decorated` others.
    pub(super) fn follow_with_materials(
        &mut self,
        wake: &mut Wake,
        mut moved: Vec<Tile>,
        decorated: &[Tile],
    ) {
        self.tidy(&mut moved);
        let corners = self.map.size().corners();
        let symmetry = self.map.heights.symmetry();
        let mut relaid = Vec::new();
        for area in areas_around(moved.iter().chain(decorated).copied()) {
            let near = area.grown(cover::REACH).within(corners.area());
            self.biomes.lay_area(self.map.ground(), near, |corner, natural| {
                let material = self.material(corner, natural);
                if self.map.materials[corner] != material
                    && symmetry.original(corners, corner.tile()) == corner.tile()
                {
                    relaid.extend(
                        symmetry
                            .images(corners, corner.tile())
                            .map(|image| (image.corner(), material)),
                    );
                }
            });
            wake.swayed.push(near);
        }
        for &(corner, material) in &relaid {
            Arc::make_mut(&mut self.map.materials)[corner] = material;
        }
        wake.changed.extend(
            relaid.into_iter().flat_map(|(corner, _)| corner.tiles()).chain(moved.iter().copied()),
        );
        wake.moved.append(&mut moved);
        self.tidy(&mut wake.changed);
    }

    #[inline]
    fn material(&self, corner: Corner, natural: Material) -> Material {
        let material = self.decor.paint(corner).unwrap_or(natural);
        let is_plot = |tile: Tile| {
            self.groundwork
                .plan
                .claims
                .get(tile.x, tile.y)
                .is_some_and(|own| own.contains(Claims::BUILDABLE))
        };
        if self.vocabulary.suits_plots(material) || !corner.tiles().into_iter().any(is_plot) {
            return material;
        }
        self.vocabulary
            .all_materials()
            .find(|&other| self.vocabulary.suits_plots(other))
            .unwrap_or(material)
    }

    pub(super) fn spawns_at_home(&self, recipe: &Recipe) -> Vec<Tile> {
        at_home(&recipe.spawn_wishes(), &self.homeland.spawns).into_iter().flatten().collect()
    }

    /// Puts each spawn on a plot and within reach of the others. It looks over the whole map.
    pub(super) fn place_spawns(&mut self, recipe: &Recipe, wake: &mut Wake) {
        let settings = &recipe.settings;
        let waits = self.passes != Passes::Prompt && self.homeland.holds_plots;
        if !waits && !std::mem::take(&mut self.remedies).works.is_empty() {
            self.remedy(recipe, wake, []);
        }
        let find = || {
            Country::of(&self.map, &self.vocabulary).find_plots(
                &recipe.spawn_wishes(),
                settings.spawns.plot,
                &self.homeland.spawns,
            )
        };
        let found =
            if self.homeland.holds_plots { Some(self.spawns_at_home(recipe)) } else { find() };
        let spawns = found.unwrap_or_else(|| {
            self.remedy(recipe, wake, home_plots(recipe, &self.homeland));
            self.spawns_at_home(recipe)
        });
        let earlier = std::mem::replace(&mut self.map.spawns, spawns);
        for &spawn in earlier
            .iter()
            .chain(&self.map.spawns)
            .filter(|spawn| earlier.contains(spawn) != self.map.spawns.contains(spawn))
        {
            wake.swayed.extend(self.swayed_by(recipe, spawn));
            wake.changed.push(spawn);
        }
        if waits {
            self.passes = Passes::Owed;
            return;
        }
        while settings.spawns.connected && self.map.spawns.len() > 1 {
            let Remedies { works, stranded } = &mut self.remedies;
            let country = Country::of(&self.map, &self.vocabulary);
            match next_pass(country, &self.groundwork.plan.claims, &self.map.spawns, works) {
                None => return,
                Some((_, Some(work))) if works.len() < TRIES * self.map.spawns.len() => {
                    self.remedy(recipe, wake, [work])
                }
                Some((spawn, _)) => return *stranded = Some(spawn),
            }
        }
    }

    /// Builds `works` after those that it has taken so far.
    fn remedy(&mut self, recipe: &Recipe, wake: &mut Wake, works: impl IntoIterator<Item = Work>) {
        self.remedies.works.extend(works);
        let orders = orders(recipe, &self.homeland, &self.remedies.works);
        let moved = self
            .groundwork
            .edit(&mut self.map, &self.homeland.land, Some(orders), |_| Default::default());
        self.follow_with_materials(wake, moved, &[]);
    }

    /// Also lays the deposits and the shade. Returns all the tiles that have changed, in order.
    pub(super) fn follow_with_props(&mut self, recipe: &Recipe, wake: Wake) -> Vec<Tile> {
        let Wake { moved, mut changed, swayed } = wake;
        let country = Country::of(&self.map, &self.vocabulary);
        let chart = self.homeland.chart.as_ref().filter(|_| recipe.settings.resources.far > 0);
        let deposits = self.deposits.lay(
            recipe,
            country,
            &self.groundwork.plan.claims,
            chart,
            &self.map.towns,
            &self.map.spawns,
        );
        let earlier = std::mem::replace(&mut self.deposits, deposits).props;
        let mined = earlier
            .keys()
            .chain(self.deposits.props.keys())
            .filter(|tile| earlier.get(tile) != self.deposits.props.get(tile));

        let size = self.map.size();
        let symmetry = self.map.heights.symmetry();
        let evens_resources = self.evens_resources(recipe);
        self.tidy(&mut changed);
        let tiles = swayed
            .iter()
            .flat_map(|area| area.within(size.area()).tiles())
            .chain(mined.chain(&changed).copied());
        let originals = tiles.filter(|&tile| symmetry.original(size, tile) == tile);
        let planted = originals.map(|tile| (tile, self.prop(recipe, tile, evens_resources)));
        for (tile, slot) in
            planted.filter(|&(tile, slot)| self.map.props[tile] != slot).collect::<Vec<_>>()
        {
            for &motion in symmetry.motions() {
                Arc::make_mut(&mut self.map.props)[motion.cell(size, tile)] = slot.moved(motion);
                changed.push(motion.cell(size, tile));
            }
        }
        changed.extend(light::follow(&mut self.map, &moved));
        self.tidy(&mut changed);
        changed
    }

    fn prop(&self, recipe: &Recipe, tile: Tile, evens_resources: bool) -> PropSlot {
        let Self { map, vocabulary, .. } = self;
        let claims = self.groundwork.plan.claims[tile];
        let is_town = claims.contains(Claims::TOWN) && !claims.contains(Claims::PRIVATE);
        let kept_clear = (claims.contains(Claims::CLEAR) && !is_town)
            || map.spawns.iter().any(|&spawn| recipe.settings.spawn_plot(spawn).contains(tile));
        let natural = if is_town {
            house(Country::of(map, vocabulary), map.seed, tile)
        } else if let Some(&deposit) = self.deposits.props.get(&tile) {
            deposit
        } else {
            let mut grown = [PropSlot::EMPTY];
            self.growth.scatter_row(map.ground(), &map.materials, tile, &mut grown);
            let is_resource =
                grown[0].kind().is_some_and(|kind| vocabulary.props[kind.index()].resource);
            let is_nearby = || {
                map.spawns
                    .iter()
                    .flat_map(|&spawn| map.heights.images(spawn))
                    .any(|spawn| spawn.squared_distance(tile) <= NEARBY * NEARBY)
            };
            if evens_resources && is_resource && is_nearby() { PropSlot::EMPTY } else { grown[0] }
        };
        let slot = self.decor.prop(map.ground(), tile, natural, kept_clear);
        let staying = map.heights.symmetry().motions()[1..]
            .iter()
            .filter(|motion| motion.cell(map.size(), tile) == tile);
        staying.fold(slot, |slot, &motion| slot.steady_under(motion))
    }
}
