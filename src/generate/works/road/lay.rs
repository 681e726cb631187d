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
        let mut survey = Survey::of(site);
        let landing = survey.landing(stop);
        let seen = survey.seen;
        site.see(seen);
        let Some(to) = landing else {
            failures.push((stop, format!("the road has no dry ground to stop on at {stop}")));
            continue;
        };
        if let Some(from) = last.replace(to)
            && !join(site, from, to)
        {
            let cause = format!(
                "the road finds no way from {from} to {to}; a bridge spans at most {LONGEST_BRIDGE} tiles of water"
            );
            failures.push((to, cause));
        }
    }
    failures
}

/// The tiles that a road between two stops would most likely take, if any would be built.
pub(crate) fn route(survey: &mut Survey, from: Tile, to: Tile) -> Option<Vec<Tile>> {
    let [from, to] = [survey.landing(from)?, survey.landing(to)?];
    let Some(leg) = Leg::between(survey, from, to) else { return Some(Vec::new()) };
    let mut way = search(survey, &leg, MEMORIES[0])?;
    way.pop();
    Some(way.into_iter().map(|step| step.tile).collect())
}

fn join(site: &mut Worksite, from: Tile, to: Tile) -> bool {
    for memory in MEMORIES {
        let mut survey = Survey::of(site);
        let way = Leg::between(&mut survey, from, to).map(|leg| search(&mut survey, &leg, memory));
        let seen = survey.seen;
        site.see(seen);
        match way {
            None => return true,
            Some(None) => return false,
            Some(Some(way)) if lay(site, &way) => return true,
            Some(Some(_)) => (),
        }
    }
    false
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
    let mut link =
        |tile: Tile, side: Side| site.set(tile, Value::Road(site.roads[tile] | side.bit()));
    for pair in way[..way.len() - 1].windows(2) {
        link(pair[0].tile, pair[1].heading);
        link(pair[1].tile, pair[1].heading.opposite());
    }
    true
}
