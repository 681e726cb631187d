//! Finds the tiles of a drawn river: along its line, and then on to water or the map's edge.
//!
//! Only a straight tile can fall. A river that turned where the ground falls would have to be sunk
//! all the way back to its source, so the search trades a little of the line for straight reaches.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::site::Worksite;
use crate::generate::claims::Claims;
use crate::generate::water::rivers::{runs, toll};
use crate::geometry::place::{Area, Side, Size, Tile};
use crate::geometry::symmetry::Symmetry;

/// How far a river may stray from its line, in tiles.
const LEEWAY: i32 = 2;
/// How much further it may stray to get round a plot.
const WIDEST_PLOT: i32 = 16;
/// What it costs to cross a tile of the line, and each tile's distance from that, squared.
const STEP_COST: u32 = 4;
const STRAY_COST: u32 = 2;
/// What it costs to sink the river upstream by a level, and to cut one tile a level deep.
const SINK_COST: u32 = 14;
const CUT_COST: u32 = 3;
/// What it costs to cross a plot, or anything else that is claimed.
const TRESPASS_COST: u32 = 300;
/// How many steps are tried for the way to water before the river goes to the best place so far.
const OUTLET_SEARCH: usize = 1200;

#[derive(Clone, Copy)]
struct Node {
    tile: Tile,
    /// The side by which the river left the tile before.
    heading: Option<Side>,
    /// The level at which it arrives.
    level: u8,
    parent: Option<usize>,
}

/// A river's tiles from its source. The last is the one that it flows into, and may be off the map.
pub(super) struct Course {
    pub tiles: Vec<Tile>,
    /// By each tile's original.
    places: FxHashMap<Tile, usize>,
    symmetry: Symmetry,
    size: Size,
    level: u8,
}

impl Course {
    /// `line` is on the map, and each of its tiles touches the next.
    pub fn along(site: &mut Worksite, line: &[Tile]) -> Self {
        let mut course = Self {
            tiles: Vec::new(),
            places: FxHashMap::default(),
            symmetry: site.heights.symmetry(),
            size: site.heights.size(),
            level: u8::MAX,
        };
        let Some((&source, &end)) = line.first().zip(line.last()) else { return course };
        course.add(source);
        // For each tile near the line, what it costs to be there, and about how many steps are left.
        let mut corridor = FxHashMap::<Tile, (u32, u32)>::default();
        let mut left = 0;
        for (index, &centre) in line.iter().enumerate().rev() {
            left += line.get(index + 1).map_or(0, |&next| centre.steps_to(next));
            // It has room to go round a plot that lies on its line.
            let is_claimed = |&reach: &i32| {
                Side::ALL.into_iter().any(|side| {
                    site.claims(Tile::new(
                        centre.x + reach * side.step().0,
                        centre.y + reach * side.step().1,
                    ))
                    .contains(Claims::CLEAR)
                })
            };
            let in_plot = (0..WIDEST_PLOT).take_while(is_claimed).count() as i32;
            for tile in centre.area().grown(LEEWAY + in_plot).within(site.area()).tiles() {
                let stray = tile.squared_distance(centre) as u32;
                let own = (STEP_COST + STRAY_COST * stray, left * STEP_COST);
                corridor.entry(tile).and_modify(|best| *best = own.min(*best)).or_insert(own);
            }
        }
        course.search(site, usize::MAX, |tile| corridor.get(&tile).copied(), |_, tile| tile == end);
        course
    }

    /// Carries it on until it meets water, the edge or a river that was drawn before.
    pub fn reach_water(&mut self, site: &mut Worksite) {
        let whole = site.area();
        // Every round brings it lower, or nearer to an edge.
        for _ in 0..whole.right + whole.bottom {
            let Some(&end) = self.tiles.last().filter(|&&end| !ends_at(site, end)) else { return };
            if site.river(end).exists() && self.follow_stream(site) {
                continue;
            }
            let length = self.tiles.len();
            let places = self.places.clone();
            let Self { symmetry, size, .. } = *self;
            let price = |tile| {
                (!places.contains_key(&symmetry.original(size, tile))).then(|| (toll(tile), 0))
            };
            let is_outlet = |site: &Worksite, tile| {
                ends_at(site, tile) || (site.river(tile).exists() && tile != end)
            };
            self.search(site, OUTLET_SEARCH, price, is_outlet);
            // It has walled itself in, and the repair of rivers takes over.
            if self.tiles.len() == length {
                return;
            }
        }
    }

    /// Takes over the natural river at its end. Returns whether that led anywhere.
    fn follow_stream(&mut self, site: &Worksite) -> bool {
        let length = self.tiles.len();
        while let Some(&end) = self.tiles.last().filter(|&&end| !ends_at(site, end))
            && let Some(flow) = site.river(end).flow().filter(|&flow| runs(site.heights, end, flow))
            && !self.places.contains_key(&site.heights.original(end.across(flow)))
        {
            self.level = self.level.min(site.heights.tile(end).0);
            self.add(end.across(flow));
        }
        self.tiles.len() > length
    }

    /// Where it comes back to itself or to an image of itself, the loop is cut off.
    fn add(&mut self, tile: Tile) {
        let original = self.symmetry.original(self.size, tile);
        if let Some(&place) = self.places.get(&original)
            && let Some(motion) = self.symmetry.between(self.size, self.tiles[place], tile)
        {
            self.truncate(place);
            self.tiles.iter_mut().for_each(|own| *own = motion.cell(self.size, *own));
        }
        self.places.insert(original, self.tiles.len());
        self.tiles.push(tile);
    }

    pub fn truncate(&mut self, length: usize) {
        self.tiles
            .drain(length..)
            .for_each(|tile| _ = self.places.remove(&self.symmetry.original(self.size, tile)));
    }

    /// Adds the cheapest way to a goal, or after `limit` steps the way to the lowest place that was
    /// found. `price` is the cost of a tile that may be entered, and a guess at all that follows.
    fn search(
        &mut self,
        site: &mut Worksite,
        limit: usize,
        price: impl Fn(Tile) -> Option<(u32, u32)>,
        is_goal: impl Fn(&Worksite, Tile) -> bool,
    ) {
        let Some(&start) = self.tiles.last() else { return };
        let heading = self.tiles.iter().rev().nth(1).and_then(|&before| before.side_towards(start));
        let mut nodes = vec![Node { tile: start, heading, level: self.level, parent: None }];
        let mut frontier = BinaryHeap::from([Reverse((0, 0, 0))]);
        let mut done = FxHashSet::default();
        let mut goal = None;
        while let Some(Reverse((_, cost, index))) = frontier.pop().filter(|_| done.len() < limit) {
            let node = nodes[index];
            if is_goal(site, node.tile) {
                goal = Some(index);
                break;
            }
            if !done.insert((node.tile, node.heading)) {
                continue;
            }
            for flow in Side::ALL.into_iter().filter(|flow| Some(flow.opposite()) != node.heading) {
                let tile = node.tile.across(flow);
                let Some((toll, ahead)) = price(tile).filter(|_| {
                    !done.contains(&(tile, Some(flow))) && !site.heights.is_on_axis(tile)
                }) else {
                    continue;
                };
                let (level, digging) = cross(site, node, flow);
                let cost = cost + toll + digging;
                frontier.push(Reverse((cost + ahead, cost, nodes.len())));
                nodes.push(Node { tile, heading: Some(flow), level, parent: Some(index) });
            }
        }
        site.see(Area::holding(nodes.iter().map(|node| node.tile)));
        let whole = site.area();
        let to_edge = |Tile { x, y }| x.min(y).min(whole.right - 1 - x).min(whole.bottom - 1 - y);
        let lowest = || {
            (0..nodes.len()).min_by_key(|&index| (nodes[index].level, to_edge(nodes[index].tile)))
        };
        let way: Vec<_> =
            std::iter::successors(goal.or_else(lowest), |&index| nodes[index].parent).collect();
        for index in way.into_iter().rev() {
            self.add(nodes[index].tile);
            self.level = nodes[index].level;
        }
    }
}

/// The level at which a river that leaves by `flow` does so, and what it costs to dig.
fn cross(site: &Worksite, node: Node, flow: Side) -> (u8, u32) {
    if site.water[node.tile] > 0 {
        return (node.level.min(site.water[node.tile]), 0);
    }
    let corners = site.heights.grid().around(node.tile);
    let ground = corners.into_iter().fold(u8::MAX, u8::min);
    let arrives = if node.level == u8::MAX { ground } else { node.level };
    let can_fall =
        node.heading.is_none_or(|heading| heading == flow) && flow.ends(corners).contains(&ground);
    let sunk = arrives.saturating_sub(u8::from(can_fall)).saturating_sub(ground);
    let trespass = if site.claims(node.tile).is_empty() { 0 } else { TRESPASS_COST };
    let cut = ground.saturating_sub(arrives);
    (arrives.min(ground), SINK_COST * u32::from(sunk) + CUT_COST * u32::from(cut) + trespass)
}

/// Whether a river that flows into `tile` needs to go no further.
pub(super) fn ends_at(site: &Worksite, tile: Tile) -> bool {
    !site.is_dry(tile) || site.plan.drawn.contains_key(&tile)
}
