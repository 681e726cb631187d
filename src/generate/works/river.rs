//! Lays a drawn river over the natural ones, and carves its bed.

use std::cmp::Reverse;

use super::course::Course;
use super::grade::grade;
use super::site::{Value, Worksite};
use crate::generate::water::rivers::{Rank, feeders};
use crate::geometry::place::{Area, Corner, Side, Tile};
use crate::model::features::River;
use crate::model::stroke::Stroke;

/// A brook becomes a stream, and that a wide river, after so many tiles.
const WIDER_AFTER: [usize; 2] = [8, 56];
/// How many lakes a river's bed may drain, each of which sends it further.
const MOST_LAKES: usize = 8;

pub(super) fn dig(site: &mut Worksite, edit: usize, stroke: &Stroke) {
    let whole = site.area();
    let line = stroke.centres().map(Corner::tile).skip_while(|&tile| !whole.contains(tile));
    let line = line.take_while(|&tile| whole.contains(tile));
    // A river cannot cross a mirror, where it would run into its own image.
    let folded = line.map(|tile| site.heights.symmetry().fold(whole.size(), tile, 1));
    let line: Vec<_> = folded.filter(|&tile| !site.heights.is_on_axis(tile)).collect();
    site.see(Area::holding(line.iter().copied()));
    let is_drawn =
        |site: &Worksite, tile: &Tile| site.plan.drawn.contains_key(tile) && site.is_dry(*tile);
    let source = line.iter().position(|tile| !is_drawn(site, tile)).unwrap_or(line.len());
    let mut course = Course::along(site, &line[source..]);
    if let Some(junction) = course.tiles.iter().position(|tile| is_drawn(site, tile)) {
        course.truncate(junction + 1);
    }
    for _ in 0..MOST_LAKES {
        let before = site.log.len();
        let end = course.tiles.last().copied();
        course.reach_water(site);
        if before > 0 && course.tiles.last().copied() == end {
            return;
        }
        lay(site, &course.tiles, edit, stroke.radius);
        let moved = cut(site, &course.tiles).into_iter().flat_map(Corner::tiles);
        let near =
            moved.filter(|tile| !site.claims(*tile).is_empty() || site.river(*tile).exists());
        grade(site, near.chain(course.tiles.iter().copied()).collect(), before);
    }
}

/// Cuts through all that rises along the course at once, which is far quicker than grading it tile
/// by tile. Returns the corners that moved.
fn cut(site: &mut Worksite, course: &[Tile]) -> Vec<Corner> {
    let mut level = u8::MAX;
    let mut pins = Vec::new();
    for pair in course.windows(2) {
        level =
            pair[0].corners().into_iter().map(|corner| site.surface(corner)).fold(level, u8::min);
        let exit =
            pair[0].side_towards(pair[1]).into_iter().flat_map(|flow| flow.ends(pair[0].corners()));
        pins.extend(
            exit.filter(|&corner| site.heights.grid()[corner] > level)
                .map(|corner| (corner, level)),
        );
    }
    site.pin_unless_held(&pins)
}

/// `widest` is 0 for a river that widens by itself.
fn lay(site: &mut Worksite, course: &[Tile], edit: usize, widest: u8) {
    let mut beheaded = Vec::new();
    let mut width = 1;
    for (place, pair) in course.windows(2).enumerate() {
        let Some(flow) = pair[0].side_towards(pair[1]) else { continue };
        let met = site.river(pair[0]);
        let grown = 1 + WIDER_AFTER.iter().filter(|&&length| place >= length).count() as u8;
        let asked = if widest == 0 { grown } else { widest.min(3).min(place.min(4) as u8 / 2 + 1) };
        width = width.max(asked).max(met.width());
        beheaded
            .extend(met.flow().filter(|&old| old != flow).map(|old| (pair[0].across(old), old)));
        site.set(pair[0], Value::River(River::leaving(flow).with_width(width)));
        let rank = Rank::Drawn { edit: edit as u32, from_source: Reverse(place as u32) };
        site.set(pair[0], Value::Drawn(Some(rank)));
    }
    beheaded.into_iter().for_each(|(tile, flow)| dry_up(site, tile, flow));
    for &tile in course {
        let mut river = site.river(tile);
        if river.exists() {
            let sides: Vec<_> =
                feeders(site.rivers, tile).filter_map(|from| tile.side_towards(from)).collect();
            sides.into_iter().for_each(|side| river.join(side));
            site.set(tile, Value::River(river));
        }
    }
}

/// Removes a natural river that no longer gets its water from `flow`, as far as its next junction.
fn dry_up(site: &mut Worksite, mut tile: Tile, mut flow: Side) {
    while let Some(onward) =
        site.river(tile).flow().filter(|_| !site.plan.drawn.contains_key(&tile))
    {
        if feeders(site.rivers, tile).next().is_some() {
            let mut river = site.river(tile);
            river.part(flow.opposite());
            return site.set(tile, Value::River(river));
        }
        site.set(tile, Value::River(River::NONE));
        (tile, flow) = (tile.across(onward), onward);
    }
}
