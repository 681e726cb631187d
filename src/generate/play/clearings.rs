//! Levels the ground around spawns and towns, along its own contours, so that a plot lies in a
//! natural flat. It fills in sea where it must, and leaves every lake and river as it is.

use super::country::{Country, NEARBY};
use crate::basics::seed::Seed;
use crate::generate::claims::Claims;
use crate::generate::ground::Land;
use crate::generate::groundwork::{Surface, plan};
use crate::generate::works::road::Survey;
use crate::generate::works::{Change, Value, Worksite};
use crate::geometry::grid::Grid;
use crate::geometry::place::{Area, Corner, Tile, areas_around};
use crate::model::map::Ground;
use crate::model::recipe::Recipe;

/// How many tiles further out a corner counts for each level that it must move.
const TILES_PER_LEVEL: f32 = 1.3;
/// How far the outline swings, as a share of its radius.
const WOBBLE: f32 = 0.16;
/// A first clearing has this many times the corners of its plot.
const SURROUNDINGS: f32 = 1.7;
/// The share of the richest spawn's building land that each is given, and the least that will do.
const FAIR_SHARE: f32 = 0.88;
const FAIR_ENOUGH: f32 = 0.84;

/// `land` with a flat for each town.
pub(super) fn for_towns(recipe: &Recipe, land: &Land, towns: &[Tile]) -> Land {
    let settings = &recipe.settings;
    let clear = |site: &mut Worksite| {
        for &town in towns.iter().step_by(settings.land.symmetry.order()) {
            Clearing::new(site, town, settings.town_plot(town), settings.towns.plot as i32);
        }
    };
    reshaped(recipe, land, clear).0
}

/// `land` with a flat for each spawn, and the first of the `choices` of spawns that could be made
/// fair, or else the fairest. `bare` is that land as it is.
pub(super) fn for_spawns(
    recipe: &Recipe,
    land: &Land,
    bare: Country,
    choices: Vec<Vec<Tile>>,
) -> Option<(Land, Vec<Tile>)> {
    let settings = &recipe.settings;
    let radius = NEARBY.max(settings.spawns.plot as i32);
    let mut best: Option<(f32, (Land, Vec<Tile>))> = None;
    for spawns in choices {
        let (land, fairness) = reshaped(recipe, land, |site| {
            let originals = spawns.iter().step_by(settings.land.symmetry.order());
            let mut clearings: Vec<_> = originals
                .map(|&spawn| Clearing::new(site, spawn, settings.spawn_plot(spawn), radius))
                .collect();
            if settings.spawns.fair { even_out(site, &mut clearings, bare) } else { 1.0 }
        });
        if fairness >= FAIR_ENOUGH {
            return Some((land, spawns));
        }
        if best.as_ref().is_none_or(|(so_far, _)| fairness > *so_far) {
            best = Some((fairness, (land, spawns)));
        }
    }
    best.map(|(_, choice)| choice)
}

fn reshaped<T>(recipe: &Recipe, land: &Land, work: impl FnOnce(&mut Worksite) -> T) -> (Land, T) {
    let mut surface = Surface::unedited(land);
    let outcome = work(&mut surface.parts().site(&mut plan(recipe, land)));
    (
        Land {
            heights: surface.heights,
            water: land.water.as_ref().map(|_| surface.water),
            ..land.clone()
        },
        outcome,
    )
}

struct Clearing {
    middle: Tile,
    level: u8,
    /// The corners that are still to be levelled, the next one last.
    waiting: Vec<Corner>,
}

impl Clearing {
    /// Levels `plot` and a little more. It may later grow to `radius` tiles.
    fn new(site: &mut Worksite, middle: Tile, plot: Area, radius: i32) -> Self {
        let mut surfaces: Vec<_> = plot.corners().map(|corner| site.surface(corner)).collect();
        surfaces.sort_unstable();
        let level = surfaces[surfaces.len() / 2];
        let seed = Seed::new(0, "clearings").nth(Seed::new(0, "").at(middle.x, middle.y).into());
        let lobes = [1, 2, 3, 4].map(|lobe| 2.0 * seed.unit(lobe, 0) - 1.0);
        let remoteness = |Corner(x, y): Corner| {
            if (plot.left..=plot.right).contains(&x) && (plot.top..=plot.bottom).contains(&y) {
                return 0;
            }
            let [dx, dy] = [x - middle.x, y - middle.y].map(|offset| offset as f32 - 0.5);
            let distance = (dx * dx + dy * dy).sqrt();
            let [c, s] = [dx / distance, dy / distance];
            // The sines and cosines of twice and three times the angle.
            let waves =
                [c * c - s * s, 2.0 * c * s, c * (4.0 * c * c - 3.0), s * (3.0 - 4.0 * s * s)];
            let swing: f32 = waves.iter().zip(lobes).map(|(wave, lobe)| wave * lobe).sum();
            let levels = f32::from(site.heights.grid()[Corner(x, y)].abs_diff(level));
            (256.0 * (distance * (1.0 + WOBBLE * swing) + TILES_PER_LEVEL * levels)) as u32
        };
        let window = middle.area().grown(radius).union(plot).within(site.area());
        let mut corners: Vec<_> =
            window.corners().map(|corner| (remoteness(corner), corner)).collect();
        corners.sort_unstable_by(|a, b| b.cmp(a));
        let mut clearing = Self {
            middle,
            level,
            waiting: corners.into_iter().map(|(_, corner)| corner).collect(),
        };
        clearing.grow(site, (SURROUNDINGS * surfaces.len() as f32) as usize);
        plot.tiles().for_each(|tile| site.claim(tile, Claims::FLAT));
        clearing
    }

    /// Takes in `count` more corners.
    fn grow(&mut self, site: &mut Worksite, count: usize) {
        let corners = self.waiting.split_off(self.waiting.len().saturating_sub(count));
        let mut survey = Survey::of(site);
        survey.fills_sea = true;
        let mut pins = Vec::new();
        for corner in corners {
            let height = site.heights.grid()[corner];
            let mut levels = (0..height.abs_diff(self.level)).map(|short| {
                if height > self.level { self.level + short } else { self.level - short }
            });
            pins.extend(
                levels
                    .find(|&level| survey.reach(corner, level).is_some())
                    .map(|level| (corner, level)),
            );
        }
        if !pins.is_empty() && !level(site, &pins) {
            // Cutting dams nothing.
            pins.retain(|&(corner, level)| site.heights.grid()[corner] > level);
            level(site, &pins);
        }
    }
}

/// Moves ground, and silts up what that dams. If that would disturb any water, nothing changes.
fn level(site: &mut Worksite, pins: &[(Corner, u8)]) -> bool {
    site.log.clear();
    let sea_level = site.plan.sea_level;
    site.pin(pins);
    let flooded = site.refill(0).into_iter().flat_map(Tile::corners);
    let ponds: Vec<_> = flooded
        .filter(|&corner| site.heights.grid()[corner] >= sea_level)
        .map(|corner| (corner, site.surface(corner)))
        .collect();
    let filled = site.log.len();
    site.pin(&ponds);
    site.refill(filled);
    let is_needed =
        |tile: Tile| site.river(tile).exists() || site.claims(tile).contains(Claims::FLAT);
    let is_harmless =
        |(place, &Change { tile, before, after }): (usize, &Change)| match (before, after) {
            (Value::Height(_), _) => !tile.corner().tiles().into_iter().any(is_needed),
            // Only a pond that has just formed, or the sea, may go.
            (Value::Water(was), _) => {
                site.is_dry(tile) && (place >= filled || was == 0 || was == sea_level)
            }
            _ => true,
        };
    let is_kept = site.log.iter().enumerate().all(is_harmless);
    if !is_kept {
        site.undo_to(0);
    }
    is_kept
}

/// Grows the clearing that has the least building land, until all have about as much. Returns
/// what the poorest then has, as a share of the richest.
fn even_out(site: &mut Worksite, clearings: &mut [Clearing], bare: Country) -> f32 {
    let mut rooms: Vec<_> = clearings.iter().map(|own| room(site, bare, own.middle)).collect();
    loop {
        let [least, most] = [rooms.iter().min(), rooms.iter().max()]
            .map(|room| room.map_or(1, |&room| room.max(1)) as f32);
        let goal = (FAIR_SHARE * most) as usize;
        let poor =
            (0..rooms.len()).filter(|&own| rooms[own] < goal && !clearings[own].waiting.is_empty());
        let Some(poorest) = poor.min_by_key(|&own| rooms[own]) else { return least / most };
        clearings[poorest].grow(site, goal - rooms[poorest] + 8);
        let changed = areas_around(site.log.iter().map(|change| change.tile));
        for (own, Clearing { middle, .. }) in rooms.iter_mut().zip(&*clearings) {
            if changed.iter().any(|area| area.grown(NEARBY + 1).contains(*middle)) {
                *own = room(site, bare, *middle);
            }
        }
    }
}

fn room(site: &Worksite, bare: Country, middle: Tile) -> usize {
    let (water, rivers): (&Grid<_>, &Grid<_>) = (site.water, site.rivers);
    let country =
        Country { ground: Ground { heights: site.heights, water, rivers, ..bare.ground }, ..bare };
    middle.disc(NEARBY).filter(|&tile| country.mark(tile).is_buildable()).count()
}
