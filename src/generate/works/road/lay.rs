//! Builds a road from stop to stop.

use super::leg::Leg;
use super::search::{LONGEST_BRIDGE, Step, search};
use super::survey::Survey;
use crate::generate::works::site::{Value, Worksite};
use crate::geometry::place::{Corner, Side, Tile};

/// How many of its own last tiles a search keeps in mind. Few are nearly always enough, and all are
/// slow.
const MEMORIES: [usize; 3] = [6, 48, 1024];

/// Where a road cannot be built, and a sentence that says so.
type Failure = (Tile, String);

/// Builds every leg that can be, and returns why the others cannot.
pub(crate) fn build(site: &mut Worksite, stops: &[Tile]) -> Vec<Failure> {
    let mut failures = Vec::new();
    let mut last = None;
    // Stops outside the map wait until it grows.
    let whole = site.area();
    for &stop in stops.iter().filter(|&&stop| whole.contains(stop)) {
        let joined = landing(site, stop).and_then(|to| match last.replace(to) {
            Some(from) => join(site, from, to, |survey| Leg::between(survey, from, to)),
            None => Ok(()),
        });
        failures.extend(joined.err());
    }
    failures
}

/// Builds a road from `from`, near the tiles of `guide`, to the roads that lead to `to`.
pub(crate) fn link(site: &mut Worksite, from: Tile, guide: &[Tile], to: Tile) -> Option<Failure> {
    let mut build = || {
        let [from, to] = [landing(site, from)?, landing(site, to)?];
        join(site, from, to, |survey| Leg::guided(survey, from, guide, to))
    };
    build().err()
}

fn landing(site: &mut Worksite, stop: Tile) -> Result<Tile, Failure> {
    surveyed(site, |survey| survey.landing(stop))
        .ok_or_else(|| (stop, format!("the road has no dry ground to stop on at {stop}")))
}

fn surveyed<T>(site: &mut Worksite, look: impl FnOnce(&mut Survey) -> T) -> T {
    let mut survey = Survey::of(site);
    let found = look(&mut survey);
    let seen = survey.seen;
    site.see(seen);
    found
}

/// The tiles that a road between two stops would most likely take, if any would be built.
pub(crate) fn route(survey: &mut Survey, from: Tile, to: Tile) -> Option<Vec<Tile>> {
    let [from, to] = [survey.landing(from)?, survey.landing(to)?];
    let Some(leg) = Leg::between(survey, from, to) else { return Some(Vec::new()) };
    let mut way = search(survey, &leg, MEMORIES[0])?;
    way.pop();
    Some(way.into_iter().map(|step| step.tile).collect())
}

fn join(
    site: &mut Worksite,
    from: Tile,
    to: Tile,
    missing: impl FnOnce(&mut Survey) -> Option<Leg>,
) -> Result<(), Failure> {
    let Some(leg) = surveyed(site, missing) else { return Ok(()) };
    for memory in MEMORIES {
        // Finished heights hold the roads' cuttings already.
        let on_ground_as_it_is = |survey: &mut Survey| {
            survey.deepest = 0;
            search(survey, &leg, memory)
        };
        let found = site.plan.is_finished.then(|| surveyed(site, on_ground_as_it_is)).flatten();
        let Some(way) = found.or_else(|| surveyed(site, |survey| search(survey, &leg, memory)))
        else {
            break;
        };
        if lay(site, &way) {
            return Ok(());
        }
    }
    Err((
        to,
        format!(
            "the road finds no way from {from} to {to}; a bridge spans at most {LONGEST_BRIDGE} tiles of water"
        ),
    ))
}

/// Joins a tile to the next by road.
pub(super) fn pave(site: &mut Worksite, tile: Tile, side: Side) {
    site.set(tile, Value::Road(side.bit()));
    site.set(tile.across(side), Value::Road(side.opposite().bit()));
}

/// Returns whether the way's heights suit each other. If not, nothing changes.
fn lay(site: &mut Worksite, way: &[Step]) -> bool {
    let mut pins: Vec<(Corner, u8)> = Vec::new();
    for pair in way.windows(2).filter(|pair| site.is_dry(pair[0].tile)) {
        let Step { tile, heading, level } = pair[0];
        pins.extend(heading.opposite().ends(tile.corners()).map(|corner| (corner, level)));
        pins.extend(heading.ends(tile.corners()).map(|corner| (corner, pair[1].level)));
    }
    let before = site.log.len();
    // A lone tile would have no side for its road to cross.
    if way.len() > 2 {
        site.pin(&pins);
        if pins.iter().any(|&(corner, level)| site.heights.grid()[corner] != level) {
            site.undo_to(before);
            return false;
        }
    }
    way[..way.len() - 1].windows(2).for_each(|pair| pave(site, pair[0].tile, pair[1].heading));
    // On a symmetric map, a bridge may have met its own image.
    let forks_on_bridge = |&Step { tile, .. }: &Step| {
        Survey::of(site).is_wet(tile) && site.roads[tile].count_ones() > 2
    };
    if way[..way.len() - 1].iter().any(forks_on_bridge) {
        site.undo_to(before);
        return false;
    }
    true
}
