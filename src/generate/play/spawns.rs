//! Places starting plots far apart, all within reach of each other on foot.

use crate::geometry::grid::Grid;
use crate::geometry::place::{Area, Side, Tile};
use crate::geometry::slope::Slope;
use crate::model::map::Map;
use crate::model::settings::Spawns;

/// The tiles of the plot around `spawn`.
pub(crate) fn plot(spawn: Tile, side: u32) -> Area {
    let (left, top) = (spawn.x - side as i32 / 2, spawn.y - side as i32 / 2);
    Area { left, top, right: left + side as i32, bottom: top + side as i32 }
}

/// As many spawns as fit, up to the count. Those of `earlier` that are still good stay where they are.
pub(crate) fn place(map: &Map, settings: &Spawns, earlier: &[Tile]) -> Vec<Tile> {
    let mut sites = sites(map, settings.plot);
    let mut spawns: Vec<Tile> = earlier
        .iter()
        .copied()
        .filter(|spawn| sites.contains(spawn))
        .take(settings.count as usize)
        .collect();
    let distance = |a: Tile, b: Tile| (a.x - b.x).pow(2) + (a.y - b.y).pow(2);
    // Plots keep a plot's width between them.
    let clear_of =
        |a: Tile, b: Tile| (a.x - b.x).abs().max((a.y - b.y).abs()) >= 2 * settings.plot as i32;
    // A large map has millions of sites, and an even sample of them is as good.
    let every = sites.len().div_ceil(1 << 16).max(1);
    sites = sites.into_iter().step_by(every).collect();
    let middle = Tile::new(map.water.size().width as i32 / 2, map.water.size().height as i32 / 2);
    let mut sites: Vec<(i32, Tile)> =
        sites.into_iter().map(|site| (distance(site, middle), site)).collect();
    for placed in 0..settings.count as usize {
        if placed == spawns.len() {
            let Some(&(_, furthest)) = sites.iter().max() else { break };
            spawns.push(furthest);
        }
        let spawn = spawns[placed];
        sites.retain_mut(|(nearest, site)| {
            *nearest = distance(*site, spawn).min(if placed == 0 { i32::MAX } else { *nearest });
            clear_of(*site, spawn)
        });
    }
    spawns
}

/// The middle of each plot in the walkable region that has most of them.
fn sites(map: &Map, side: u32) -> Vec<Tile> {
    const WALKABLE: u8 = 1;
    const FLAT: u8 = 2;
    const SITE: u8 = 4;
    let size = map.water.size();
    let mut marks = Grid::from_rows(size, |y, row| {
        for (x, (mark, corners)) in row.iter_mut().zip(map.heights.tile_row(y)).enumerate() {
            let (slope, dry) = (Slope::of(corners).1, map.water.row(y)[x] == 0);
            let flat = dry && slope == Slope::FLAT && !map.rivers.row(y)[x].exists();
            *mark = u8::from(dry && !slope.is_steep()) * WALKABLE + u8::from(flat) * FLAT;
        }
    });
    // For each column, how many rows in a row end a flat run as wide as a plot.
    let mut stacked = vec![0; size.width];
    let back = (side as i32 - 1) / 2;
    for y in 0..size.height as i32 {
        let mut run = 0;
        for (x, stacked) in (0..).zip(&mut stacked) {
            run = if marks[Tile::new(x, y)] & FLAT != 0 { run + 1 } else { 0 };
            *stacked = if run >= side { *stacked + 1 } else { 0 };
            if *stacked >= side {
                marks[Tile::new(x - back, y - back)] |= SITE;
            }
        }
    }
    let mut best = Vec::new();
    for start in size.area().tiles() {
        if marks[start] & SITE == 0 {
            continue;
        }
        let mut region = Vec::new();
        let mut frontier =
            std::collections::VecDeque::from([(start, std::mem::take(&mut marks[start]))]);
        while let Some((tile, mark)) = frontier.pop_front() {
            region.extend((mark & SITE != 0).then_some(tile));
            for next in Side::ALL.map(|side| tile.across(side)) {
                if marks.get(next.x, next.y).is_some_and(|mark| mark & WALKABLE != 0) {
                    frontier.push_back((next, std::mem::take(&mut marks[next])));
                }
            }
        }
        if region.len() > best.len() {
            best = region;
        }
    }
    best
}
