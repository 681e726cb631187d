//! Walks each river from its spring down the drainage, tile by tile.

use super::bed;
use super::network::Network;
use super::width::{self, Widths};
use crate::basics::seed::Seed;
use crate::generate::land::drainage::{Drainage, SPACING};
use crate::geometry::grid::Grid;
use crate::geometry::heights::Heights;
use crate::geometry::place::{Side, Tile};
use crate::model::features::River;
use crate::model::settings::Rivers;

/// A stream from a spring, or across a spit of land, is dropped if it has fewer tiles.
const SHORTEST: usize = 7;
/// The side of the squares in which springs are taken together, in tiles.
const DISTRICT: u32 = 256;
/// How far the widest meanders swing, in tiles.
const SWING: f32 = 3.2;
/// With this little leeway, a river cuts a gorge in place of a zigzag.
const LEEWAY: f32 = 0.5;

/// How many tiles a river keeps from a mirror, so that it does not run right beside its image.
const CLEAR_OF_MIRRORS: i32 = 3;

/// `lakes` holds a node in each lake to be, where a river starts that will be its outflow.
pub(crate) fn route(
    drainage: &Drainage,
    lakes: &[usize],
    heights: &Heights,
    water: &Grid<u8>,
    settings: &Rivers,
    seed: u64,
) -> Network {
    // However small the map, its best valley has a river.
    let greatest = drainage.greatest_flow();
    let enough = ((110.0 * libm::pow(0.015, settings.amount)) as u32).min(greatest / 4).max(2);
    let (distance, springs) = rayon::join(|| distances(drainage), || springs(drainage, enough));
    let longest_first = |mut nodes: Vec<usize>| {
        nodes.sort_by_cached_key(|&node| std::cmp::Reverse(distance[node]));
        nodes
    };
    let mut springs = longest_first(springs);
    // The images of a river are laid with it.
    springs.retain(|&node| heights.original(drainage.tile(node)) == drainage.tile(node));
    // One district at a time, whose tiles stay in the cache.
    springs.sort_by_cached_key(|&node| drainage.position(node).map(|at| at as u32 / DISTRICT));
    let mut walker = Walker {
        drainage,
        heights,
        water,
        widths: Widths::new(enough, greatest, settings.width),
        swing: SWING * settings.meander as f32,
        leeway: if settings.width > 0.0 { LEEWAY } else { f32::INFINITY },
        seed: Seed::new(seed, "meanders"),
        walked: vec![false; distance.len()],
        distance: &distance,
        on_path: Grid::cleared(water.size()),
        rivers: Grid::cleared(water.size()),
        order: Vec::new(),
    };
    for spring in springs {
        // On an even slope, streams would otherwise run side by side like the teeth of a comb.
        if !walker.has_walked_near(spring) {
            walker.add_river(spring, SHORTEST);
        }
    }
    lakes.iter().for_each(|&lake| walker.add_river(lake, 1));
    // On a small map every stream may have been too short. Then the longest way down gets one.
    if walker.order.len() < 2 * SHORTEST {
        for spring in
            longest_first(drainage.upstream().map(|(node, _)| node).collect()).into_iter().take(64)
        {
            if walker.order.len() < 2 * SHORTEST {
                walker.add_river(spring, SHORTEST);
            }
        }
    }
    if settings.width > 0.0 {
        width::carry_down(&mut walker.rivers, &walker.order);
    }
    Network::new(walker.rivers, walker.order)
}

/// How many nodes lie between each and its outlet.
fn distances(drainage: &Drainage) -> Vec<u32> {
    let mut distance = vec![0; drainage.flow.len()];
    drainage.upstream().for_each(|(node, below)| distance[node] = distance[below] + 1);
    distance
}

/// The nodes where `enough` water first gathers.
fn springs(drainage: &Drainage, enough: u32) -> Vec<usize> {
    let flow = &drainage.flow;
    let mut fed = vec![false; flow.len()];
    let gathered: Vec<_> = drainage.upstream().filter(|&(node, _)| flow[node] >= enough).collect();
    gathered.iter().for_each(|&(_, below)| fed[below] = true);
    gathered.into_iter().map(|(node, _)| node).filter(|&node| !fed[node]).collect()
}

struct Walker<'a> {
    drainage: &'a Drainage,
    heights: &'a Heights,
    water: &'a Grid<u8>,
    widths: Widths,
    swing: f32,
    /// How far a river may stray from its line to fall straight down a slope, in tiles.
    leeway: f32,
    seed: Seed,
    distance: &'a [u32],
    walked: Vec<bool>,
    on_path: Grid<bool>,
    rivers: Grid<River>,
    order: Vec<Tile>,
}

/// A tile, the side by which the river leaves it, and its width.
type Step = (Tile, Side, u8);

impl Walker<'_> {
    fn add_river(&mut self, spring: usize, shortest: usize) {
        let path = self.walk(spring);
        self.lay(&path, shortest);
    }

    fn has_walked_near(&self, node: usize) -> bool {
        let size = self.drainage.heights.size();
        let near = Tile::new((node % size.width) as i32, (node / size.width) as i32)
            .area()
            .grown(2)
            .within(size.area());
        near.tiles().any(|at| self.walked[at.y as usize * size.width + at.x as usize])
    }

    /// The way from `spring` to the sea, the map's edge, another river or a pond that drains already.
    fn walk(&mut self, spring: usize) -> Vec<Step> {
        let (mut path, mut node): (Vec<Step>, _) = (Vec::new(), spring);
        let mut from = self.waypoint(spring);
        let mut to = self.waypoint(spring);
        let mut at = from;
        let mut level = u8::MAX;
        let mut known_way = false;
        let mut width = 0;
        while self.rivers.get(at.x, at.y) == Some(River::NONE) {
            let below = self.drainage.below(node);
            if self.water[at] > 0 && (known_way || self.distance[node] <= 1) {
                break;
            }
            if (to.x - at.x).abs() + (to.y - at.y).abs() <= 1 {
                width = self.widths.of(self.drainage.flow[node]);
                known_way |= std::mem::replace(&mut self.walked[node], true);
                (from, to) =
                    (at, below.map_or_else(|| self.way_out(at), |below| self.waypoint(below)));
                node = below.unwrap_or(node);
                continue;
            }
            if std::mem::replace(&mut self.on_path[at], true) {
                let start = path.iter().rposition(|step| step.0 == at).unwrap_or(0);
                path.drain(start..).skip(1).for_each(|step| self.on_path[step.0] = false);
            }
            let ground = self.heights.tile(at).0;
            let steep_ahead =
                ground.min(level).saturating_sub(self.heights.grid().nearest(to.x, to.y)) > 1;
            let falling = path.last().map(|step| step.1).filter(|_| ground < level || steep_ahead);
            let falling = falling.filter(|_| off_line(at, from, to) <= self.leeway);
            level = if self.water[at] > 0 { self.water[at] } else { level.min(ground) };
            let side = self.confluence(at, level).unwrap_or_else(|| heading(at, from, to, falling));
            path.push((at, side, width));
            at = at.across(side);
        }
        path.iter().for_each(|step| self.on_path[step.0] = false);
        path
    }

    /// The side on which a river runs that is low enough to join.
    fn confluence(&self, at: Tile, level: u8) -> Option<Side> {
        Side::ALL.into_iter().find(|&side| {
            let next = at.across(side);
            self.rivers.get(next.x, next.y).is_some_and(River::exists)
                && self.heights.tile(next).0 <= level
        })
    }

    /// The tile that a river passes between `node` and the next.
    fn waypoint(&self, node: usize) -> Tile {
        let [x, y] = self.drainage.position(node);
        let [next_x, next_y] = self.drainage.position(self.drainage.below(node).unwrap_or(node));
        let inside = |x: f32, y: f32| {
            let size = self.water.size();
            Tile::new(
                (x as i32).clamp(0, size.width as i32 - 1),
                (y as i32).clamp(0, size.height as i32 - 1),
            )
        };
        let fall =
            self.heights.tile(inside(x, y)).0.abs_diff(self.heights.tile(inside(next_x, next_y)).0);
        let phase = self.distance[node] as f32 * 1.35 + self.seed.unit(node as i32, 0);
        let swing =
            self.swing * libm::sinf(phase) / (1.0 + 2.0 * f32::from(fall)) / (SPACING as f32 * 1.2);
        let tile = inside(
            (x + next_x) / 2.0 + (y - next_y) * swing,
            (y + next_y) / 2.0 + (next_x - x) * swing,
        );
        self.heights.symmetry().fold(self.water.size(), tile, CLEAR_OF_MIRRORS)
    }

    /// Where to go from an outlet that is dry: to the nearest water, or else over the nearest edge.
    fn way_out(&self, at: Tile) -> Tile {
        let ahead = |side: Side, tiles: i32| {
            Tile::new(at.x + side.step().0 * tiles, at.y + side.step().1 * tiles)
        };
        let ends = |tile: Tile| self.water.get(tile.x, tile.y) != Some(0);
        let found = (1..).find_map(|tiles| {
            Some((Side::ALL.into_iter().find(|&side| ends(ahead(side, tiles)))?, tiles))
        });
        found.map_or(at, |(side, tiles)| ahead(side, tiles + 2))
    }

    /// Adds the dry reaches of `path` that have at least `shortest` tiles to the plan, the lowest first.
    fn lay(&mut self, path: &[Step], shortest: usize) {
        let water = |tile: Tile| self.water.get(tile.x, tile.y).unwrap_or(0);
        let symmetry = self.heights.symmetry();
        let mut end = path.len();
        for reach in path.rsplit(|step| water(step.0) > 0) {
            let start = end - reach.len();
            let inflow = start.checked_sub(1).map(|wet| path[wet]);
            end = start.saturating_sub(1);
            if reach.len() < shortest {
                continue;
            }
            for &(tile, side, width) in reach.iter().rev() {
                bed::lay(
                    &mut self.rivers,
                    symmetry,
                    tile,
                    River::leaving(side).with_width(width),
                    &mut self.order,
                );
            }
            if let Some((_, side, _)) = inflow {
                bed::join(&mut self.rivers, symmetry, reach[0].0, side.opposite());
            }
        }
    }
}

/// The distance of `at` from the line `from` `to`.
fn off_line(at: Tile, from: Tile, to: Tile) -> f32 {
    let [dx, dy] = [to.x - from.x, to.y - from.y];
    ((at.x - from.x) * dy - (at.y - from.y) * dx).abs() as f32
        / ((dx * dx + dy * dy).max(1) as f32).sqrt()
}

/// The next step along the line `from` `to`. Only a straight tile can fall, so where the ground is
/// `falling` the river keeps its heading for as long as that gains ground. That gives a few long
/// reaches down a slope, in place of a zigzag.
fn heading(at: Tile, from: Tile, to: Tile, falling: Option<Side>) -> Side {
    let (dx, dy) = (to.x - at.x, to.y - at.y);
    let along_x = dy == 0
        || (dx != 0
            && (2 * dx.abs() - 1) * (to.y - from.y).abs()
                > (2 * dy.abs() - 1) * (to.x - from.x).abs());
    let straightest = match (along_x, dx > 0, dy > 0) {
        (true, true, _) => Side::SouthEast,
        (true, false, _) => Side::NorthWest,
        (false, _, true) => Side::SouthWest,
        (false, _, false) => Side::NorthEast,
    };
    falling.filter(|side| side.step().0 * dx + side.step().1 * dy > 0).unwrap_or(straightest)
}
