//! Places starting plots far apart, all within reach of each other on foot.

use std::collections::VecDeque;

use crate::basics::error::{Error, Result};
use crate::geometry::grid::Grid;
use crate::geometry::place::{Area, Side, Tile};
use crate::model::map::Ground;
use crate::model::material::Material;
use crate::model::recipe::SpawnWish;
use crate::model::settings::Spawns;
use crate::model::vocabulary::Vocabulary;

/// A large map has millions of sites, and an even sample of this many is as good.
const MOST_SITES: usize = 1 << 16;
/// How far from an edit a way round it is looked for, in tiles, before the whole map is.
const WAY_ROUND: i32 = 12;

/// The tiles of the plot around `spawn`.
pub(crate) fn plot(spawn: Tile, side: u32) -> Area {
    let left = spawn.x - side as i32 / 2;
    let top = spawn.y - side as i32 / 2;
    Area { left, top, right: left + side as i32, bottom: top + side as i32 }
}

/// The tile for each wish, if those that may be anywhere stay at `home`.
pub(crate) fn at_home(wishes: &[SpawnWish], home: &[Tile]) -> Vec<Option<Tile>> {
    let tile = |(index, wish): (usize, &SpawnWish)| match *wish {
        SpawnWish::Anywhere => home.get(index).copied(),
        SpawnWish::At { tile, .. } => Some(tile),
        SpawnWish::Removed => None,
    };
    wishes.iter().enumerate().map(tile).collect()
}

/// A map as the theme's rules see it.
#[derive(Clone, Copy)]
pub(crate) struct Country<'a> {
    pub ground: Ground<'a>,
    pub materials: &'a Grid<Material>,
    pub vocabulary: &'a Vocabulary,
}

#[derive(Clone, Copy, Default, bytemuck::Zeroable)]
struct Mark {
    walkable: bool,
    buildable: bool,
}

impl Country<'_> {
    #[inline]
    fn mark(&self, tile: Tile) -> Mark {
        let terrain = self.ground.terrain(self.materials, tile);
        let slope = self.ground.heights.tile(tile).1;
        let walkable = self.vocabulary.walkable(terrain, slope);
        Mark { walkable, buildable: walkable && self.vocabulary.buildable(terrain, slope) }
    }

    /// As many spawns as fit, up to the count. Those of `stored` that are still good stay where they are.
    pub fn home_spawns(&self, settings: &Spawns, stored: &[Tile]) -> Vec<Tile> {
        let wishes = vec![SpawnWish::Anywhere; settings.count as usize];
        self.fill(&wishes, settings.plot, stored).into_iter().flatten().collect()
    }

    /// A spawn for each wish but the removed. Those that may be anywhere stay at `home` if they can.
    pub fn place_spawns(
        &self,
        wishes: &[SpawnWish],
        side: u32,
        home: &[Tile],
    ) -> Result<Vec<Tile>> {
        let placed: Vec<_> = self.fill(wishes, side, home).into_iter().flatten().collect();
        let asked = wishes.iter().filter(|&&wish| wish != SpawnWish::Removed).count();
        if placed.len() < asked {
            Err(Error::NoRoom { asked, fit: placed.len() })
        } else {
            Ok(placed)
        }
    }

    /// The tile for each wish, where there is room.
    fn fill(&self, wishes: &[SpawnWish], side: u32, home: &[Tile]) -> Vec<Option<Tile>> {
        let mut spawns = at_home(wishes, home);
        let free: Vec<_> =
            (0..wishes.len()).filter(|&index| wishes[index] == SpawnWish::Anywhere).collect();
        if free.is_empty() {
            return spawns;
        }
        let stands_in = |spawn: Option<Tile>, region: &[Tile]| {
            spawn.is_some_and(|spawn| region.contains(&spawn))
        };
        let mut sites = Vec::new();
        for region in self.regions(side) {
            if free.iter().all(|&index| stands_in(spawns[index], &region)) {
                return spawns;
            }
            if region.len() > sites.len() {
                sites = region;
            }
        }
        for &index in &free {
            spawns[index].take_if(|spawn| !sites.contains(spawn));
        }
        let distance = |a: Tile, b: Tile| (a.x - b.x).pow(2) + (a.y - b.y).pow(2);
        // Plots keep a plot's width between them.
        let clear_of =
            |a: Tile, b: Tile| (a.x - b.x).abs().max((a.y - b.y).abs()) >= 2 * side as i32;
        let whole = self.ground.heights.size().area();
        let middle = Tile::new(whole.right / 2, whole.bottom / 2);
        let sample = sites.iter().step_by(sites.len().div_ceil(MOST_SITES).max(1));
        let mut sites: Vec<_> = sample.map(|&site| (distance(site, middle), site)).collect();
        let mut is_first = true;
        let mut keep_away = |sites: &mut Vec<(i32, Tile)>, spawn: Tile| {
            sites.retain_mut(|(nearest, site)| {
                *nearest = distance(*site, spawn).min(if is_first { i32::MAX } else { *nearest });
                clear_of(*site, spawn)
            });
            is_first = false;
        };
        spawns.iter().flatten().for_each(|&spawn| keep_away(&mut sites, spawn));
        for index in free {
            if spawns[index].is_none()
                && let Some(&(_, furthest)) = sites.iter().max()
            {
                spawns[index] = Some(furthest);
                keep_away(&mut sites, furthest);
            }
        }
        spawns
    }

    /// The middle of each plot, for each walkable region that has any.
    fn regions(&self, side: u32) -> Vec<Vec<Tile>> {
        let size = self.ground.heights.size();
        let mut marks = Grid::from_rows(size, |y, row| {
            for (x, mark) in (0..).zip(row) {
                *mark = self.mark(Tile::new(x, y as i32));
            }
        });
        let mut is_site: Grid<bool> = Grid::zeroed(size);
        // For each column, how many rows in a row end a buildable run as wide as a plot.
        let mut stacked = vec![0; size.width];
        let back = (side as i32 - 1) / 2;
        for y in 0..size.height as i32 {
            let mut run = 0;
            for (x, stacked) in (0..).zip(&mut stacked) {
                run = if marks[Tile::new(x, y)].buildable { run + 1 } else { 0 };
                *stacked = if run >= side { *stacked + 1 } else { 0 };
                if *stacked >= side {
                    is_site[Tile::new(x - back, y - back)] = true;
                }
            }
        }
        let mut regions = Vec::new();
        for start in size.area().tiles() {
            if is_site[start] && marks[start].walkable {
                let mut region = Vec::new();
                walk(&mut marks, start, |tile| region.extend(is_site[tile].then_some(tile)));
                regions.push(region);
            }
        }
        regions
    }

    /// Whether `spawns`, which were good before the tiles `changed`, surely still are.
    pub fn spares(&self, spawns: &[Tile], side: u32, changed: &[Tile]) -> bool {
        let in_plot = |tile: Tile| spawns.iter().any(|&spawn| plot(spawn, side).contains(tile));
        if changed.iter().any(|&tile| in_plot(tile) && !self.mark(tile).buildable) {
            return false;
        }
        let whole = self.ground.heights.size().area();
        let blocked: Vec<_> = changed.iter().filter(|&&tile| !self.mark(tile).walkable).collect();
        let beside = blocked.iter().flat_map(|tile| Side::ALL.map(|side| tile.across(side)));
        let open: Vec<_> =
            beside.filter(|&tile| whole.contains(tile) && self.mark(tile).walkable).collect();
        if open.is_empty() || spawns.len() <= 1 {
            return true;
        }
        // Any path that led through the blocked tiles can go round, if all those beside them are joined.
        let window = open
            .iter()
            .map(|tile| tile.area())
            .fold(Area::default(), Area::union)
            .grown(WAY_ROUND)
            .within(whole);
        let inside = |tile: Tile| Tile::new(tile.x - window.left, tile.y - window.top);
        let mut marks = Grid::from_fn(window.size(), |x, y| {
            self.mark(Tile::new(window.left + x as i32, window.top + y as i32))
        });
        walk(&mut marks, inside(open[0]), |_| ());
        open.into_iter().all(|tile| !marks[inside(tile)].walkable)
    }
}

/// Visits each tile that can be reached from `start`, the nearest first, and marks it as not walkable.
fn walk(marks: &mut Grid<Mark>, start: Tile, mut visit: impl FnMut(Tile)) {
    marks[start].walkable = false;
    let mut frontier = VecDeque::from([start]);
    while let Some(tile) = frontier.pop_front() {
        visit(tile);
        for next in Side::ALL.map(|side| tile.across(side)) {
            if marks.get(next.x, next.y).is_some_and(|mark| mark.walkable) {
                marks[next].walkable = false;
                frontier.push_back(next);
            }
        }
    }
}
