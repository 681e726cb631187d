//! Joins a spawn that is cut off: by a ford over water, or by a road through all else.

use super::country::Country;
use crate::generate::claims::Claims;
use crate::generate::works::Work;
use crate::geometry::grid::Grid;
use crate::geometry::place::Tile;
use crate::geometry::way;

/// What it costs to cross a tile that cannot be walked, on land and on water, where any other costs 1.
const PASS_COST: u32 = 12;
const FORD_COST: u32 = 24;
/// The guess for each tile that is left. It is too high, so that wide seas are not searched whole.
const GUESS: u64 = 10;
/// How many tiles before and after an obstacle its road runs.
const RUN_UP: usize = 2;
/// Obstacles with fewer tiles between them share a road.
const CLEAR_STRETCH: usize = 8;

/// `None` if all are joined. Otherwise a spawn that is not, and a work for it that has not been
/// `tried`, if there is one.
pub(crate) fn next_pass(
    country: Country,
    claims: &Grid<Claims>,
    spawns: &[Tile],
    tried: &[Work],
) -> Option<(Tile, Option<Work>)> {
    let regions = country.regions();
    let home = regions.of(spawns[0]);
    let (joined, cut_off): (Vec<Tile>, Vec<Tile>) =
        spawns.iter().partition(|&&spawn| regions.of(spawn) == home);
    let pairs = cut_off.iter().flat_map(|&from| joined.iter().map(move |&to| (from, to)));
    let (from, to) = pairs.min_by_key(|&(from, to)| from.steps_to(to))?;
    let shore = home.and_then(|home| regions.nearest(home, from)).unwrap_or(to);
    let is_blocked = |tile: &Tile| !country.mark(*tile).is_walkable();
    let is_water = |tile: &Tile| country.ground.water[*tile] > 0;
    let price = |_, tile: Tile| match is_blocked(&tile) {
        false => Some(1),
        true if claims[tile].contains(Claims::HELD) => None,
        true => Some(if is_water(&tile) { FORD_COST } else { PASS_COST }),
    };
    let way = way::cheapest(
        country.area().size(),
        from,
        price,
        |tile| GUESS * u64::from(tile.steps_to(shore)),
        |tile| regions.of(tile) == home,
    );
    let Some(mut way) = way else { return Some((from, None)) };
    way.retain(|&tile| !claims[tile].contains(Claims::PRIVATE));
    let wet: Vec<_> = way.iter().copied().filter(is_water).filter(is_blocked).collect();
    let ford = (!wet.is_empty()).then_some(Work::Ford(wet));
    // If a short road does not help, a longer one may.
    let roads = [RUN_UP, 4 * RUN_UP, way.len()].into_iter().filter_map(|run_up| {
        let first = way.iter().position(is_blocked)?;
        let length = way[first..]
            .windows(CLEAR_STRETCH)
            .position(|tiles| !tiles.iter().any(is_blocked))
            .unwrap_or(way.len());
        let end =
            if run_up < way.len() { way[(first + length + run_up).min(way.len()) - 1] } else { to };
        Some(Work::Pass { from: way[first.saturating_sub(run_up)], to: end })
    });
    Some((
        from,
        ford.into_iter()
            .chain(roads)
            .chain([Work::Pass { from, to }])
            .find(|work| !tried.contains(work)),
    ))
}
