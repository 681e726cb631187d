//! Finds plots for spawns on land as it is: far apart, and all within reach of each other on foot.

use std::collections::BTreeMap;

use super::country::{Country, Mark};
use crate::geometry::grid::Grid;
use crate::geometry::place::{Area, Side, Tile};
use crate::geometry::regions::Regions;
use crate::model::recipe::SpawnWish;
use crate::model::settings::Settings;

/// A large map has millions of sites, and an even sample of this many is as good.
const MOST_SITES: usize = 1 << 16;
/// How far from an edit a way round it is looked for, in tiles, before the whole map is.
const WAY_ROUND: i32 = 12;

/// The tile for each wish, if those that may be anywhere stay at `home`.
pub(crate) fn at_home(wishes: &[SpawnWish], home: &[Tile]) -> Vec<Option<Tile>> {
    let tile = |(index, wish): (usize, &SpawnWish)| match *wish {
        SpawnWish::Anywhere => home.get(index).copied(),
        SpawnWish::At { tile, .. } => Some(tile),
        SpawnWish::Removed => None,
    };
    wishes.iter().enumerate().map(tile).collect()
}

impl Country<'_> {
    /// A spawn for each wish but the removed, if there is room. Those that may be anywhere stay at
    /// `home` if they can.
    pub fn find_plots(&self, wishes: &[SpawnWish], side: u32, home: &[Tile]) -> Option<Vec<Tile>> {
        let spawns = wishes.iter().zip(self.fill(wishes, side, home));
        spawns.filter(|&(&wish, _)| wish != SpawnWish::Removed).map(|(_, spawn)| spawn).collect()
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
        for region in self.plots_by_region(side) {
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

        // Plots keep a plot's width between them.
        let clear_of = |a: Tile, b: Tile| a.axis_distance(b) >= 2 * side as i32;
        let whole = self.ground.heights.size().area();
        let middle = Tile::new(whole.right / 2, whole.bottom / 2);
        let sample = sites.iter().step_by(sites.len().div_ceil(MOST_SITES).max(1));
        let mut sites: Vec<_> = sample.map(|&site| (site.squared_distance(middle), site)).collect();
        let mut is_first = true;
        let mut keep_away = |sites: &mut Vec<(i32, Tile)>, spawn: Tile| {
            sites.retain_mut(|(nearest, site)| {
                *nearest =
                    site.squared_distance(spawn).min(if is_first { i32::MAX } else { *nearest });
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
    fn plots_by_region(&self, side: u32) -> impl Iterator<Item = Vec<Tile>> {
        let marks = self.marks();
        let regions = Regions::new(&marks, Mark::is_walkable);
        let mut plots = BTreeMap::<_, Vec<_>>::new();
        // For each column, how many rows in a row end a buildable run as wide as a plot.
        let mut stacked = vec![0; marks.size().width];
        let back = (side as i32 - 1) / 2;
        for y in 0..marks.size().height {
            let mut run = 0;
            for ((x, stacked), mark) in (0..).zip(&mut stacked).zip(marks.row(y)) {
                run = if mark.is_walkable() && mark.is_buildable() { run + 1 } else { 0 };
                *stacked = if run >= side { *stacked + 1 } else { 0 };
                if *stacked >= side {
                    let middle = Tile::new(x - back, y as i32 - back);
                    plots.entry(regions.of(middle)).or_default().push(middle);
                }
            }
        }
        plots.into_values()
    }

    /// Whether `spawns`, which were good before the tiles `changed`, surely still are.
    pub fn spares(&self, spawns: &[Tile], settings: &Settings, changed: &[Tile]) -> bool {
        let in_plot =
            |tile: Tile| spawns.iter().any(|&spawn| settings.spawn_plot(spawn).contains(tile));
        let is_good = |mark: Mark| mark.is_walkable() && mark.is_buildable();
        if changed.iter().any(|&tile| in_plot(tile) && !is_good(self.mark(tile))) {
            return false;
        }
        if spawns.len() <= 1 || !settings.spawns.connected {
            return true;
        }
        let blocked = changed.iter().filter(|&&tile| !self.mark(tile).is_walkable());
        let beside = blocked.flat_map(|tile| Side::ALL.map(|side| tile.across(side)));
        let open: Vec<_> = beside.filter(|&tile| self.mark(tile).is_walkable()).collect();
        if open.is_empty() {
            return true;
        }
        // Any path that led through the blocked tiles can go round, if all those beside them are joined.
        let window = Area::holding(open.iter().copied()).grown(WAY_ROUND).within(self.area());
        let marks = Grid::from_fn(window.size(), |x, y| {
            self.mark(Tile::new(window.left + x as i32, window.top + y as i32))
        });
        let regions = Regions::new(&marks, Mark::is_walkable);
        let region = |tile: &Tile| regions.of(Tile::new(tile.x - window.left, tile.y - window.top));
        open.iter().all(|tile| region(tile) == region(&open[0]))
    }
}
