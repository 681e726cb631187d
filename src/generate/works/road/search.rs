//! Finds a cheap way for a road, and its level on every tile.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::leg::Leg;
use super::survey::Survey;
use crate::generate::claims::Claims;
use crate::geometry::place::{Area, Corner, Side, Tile};

/// What it costs to cross a tile: of new road, of road that is there, and of a new bridge.
const STEP_COST: u32 = 10;
const SHARED_COST: u32 = 3;
const BRIDGE_COST: u32 = 40;
/// What is added for a turn, for a ramp, on a plot, and right beside another road.
const TURN_COST: u32 = 14;
const RAMP_COST: u32 = 5;
const PLOT_COST: u32 = 25;
const ALONGSIDE_COST: u32 = 20;
/// The guess at the cost of each tile that is left. It is more than an easy tile costs, which finds
/// a good way many times sooner than the best.
const GUESS: u32 = 17;
/// The same where a guide has found the good way already.
const GUIDED_GUESS: u32 = 25;
/// The most tiles of water under one bridge.
pub(super) const LONGEST_BRIDGE: usize = 10;
/// How near a road must come to a tile of its guide before it makes for the next, in tiles.
const NEAR_GUIDE: u32 = 6;
/// How many ways into one tile are followed up.
const WAYS_PER_TILE: usize = 7;
/// About how many tiles a search comes to.
const USUAL: usize = 800;
/// How many tiles are searched: at least, and for each between the ends.
const SEARCH: [usize; 2] = [20_000, 200];

/// A road comes onto `tile`, going towards `heading`, at `level`.
#[derive(Clone, Copy)]
pub(crate) struct Step {
    pub tile: Tile,
    pub heading: Side,
    pub level: u8,
}

#[derive(Clone, Copy)]
struct Node {
    step: Step,
    cost: u32,
    /// The place in the guide that it is making for.
    aim: usize,
    /// Its own index for a start.
    parent: u32,
}

/// The headings and levels with which one tile has been entered.
#[derive(Default)]
struct Visits {
    count: usize,
    ways: [u16; WAYS_PER_TILE],
}

struct Search<'s, 'a> {
    survey: &'s mut Survey<'a>,
    leg: &'s Leg,
    /// For each tile of the guide, the steps that are left from there.
    left: Vec<u32>,
    goal_level: u8,
    nodes: Vec<Node>,
    /// Each node's index, behind two keys to sort by. As one number they compare without a branch.
    frontier: BinaryHeap<Reverse<u128>>,
}

/// The steps of a leg, and one more that gives the level at which the last is left.
/// Each is checked against the `memory` steps before it, whose ground it may not spoil.
pub(super) fn search(survey: &mut Survey, leg: &Leg, memory: usize) -> Option<Vec<Step>> {
    let Leg { from, to, ref guide, .. } = *leg;
    let mut left = vec![0; guide.len()];
    for place in (1..guide.len()).rev() {
        left[place - 1] = left[place] + guide[place - 1].steps_to(guide[place]);
    }
    let length = from.steps_to(to).max(left[0]);
    let goal_level = survey.heights.tile(to).0;
    let mut search =
        Search { survey, leg, left, goal_level, nodes: Vec::new(), frontier: BinaryHeap::new() };
    for heading in Side::ALL {
        for level in search.survey.flat_levels(from) {
            if let Some(cost) = search.survey.earthwork(from, heading.opposite(), level) {
                search.push(Step { tile: from, heading, level }, cost, search.nodes.len() as u32);
            }
        }
    }
    let way = search.run(SEARCH[0] + SEARCH[1] * length as usize, memory);
    let seen = Area::holding(search.nodes.iter().map(|node| node.step.tile));
    survey.seen = survey.seen.union(seen.grown(LONGEST_BRIDGE as i32));
    way
}

impl Search<'_, '_> {
    fn run(&mut self, limit: usize, memory: usize) -> Option<Vec<Step>> {
        let mut visits =
            FxHashMap::<Tile, Visits>::with_capacity_and_hasher(USUAL, Default::default());
        while let Some(Reverse(entry)) = self.frontier.pop().filter(|_| visits.len() < limit) {
            let index = entry as u32;
            let Node { step, parent, .. } = self.nodes[index as usize];
            // The step after the goal only closes the way.
            let is_last = parent != index
                && self.leg.ends_at(self.survey, self.nodes[parent as usize].step.tile);
            let way = u16::from_le_bytes([step.heading as u8, step.level]);
            let entry = visits.entry(step.tile);
            let is_known = matches!(&entry, Entry::Occupied(own) if own.get().has(way));
            if (is_known && !is_last) || !self.spares_itself(index, memory) {
                continue;
            }
            if is_last {
                let mut way: Vec<_> = self.back_from(index).collect();
                way.reverse();
                return Some(way);
            }
            // The starts are many, and would use up their tile's ways.
            if parent != index {
                entry.or_default().add(way);
            }
            if self.survey.water[step.tile] > 0 { self.bridge(index) } else { self.cross(index) }
        }
        None
    }

    fn back_from(&self, index: u32) -> impl Iterator<Item = Step> {
        let parent = |&index: &u32| {
            Some(self.nodes[index as usize].parent).filter(|&parent| parent != index)
        };
        std::iter::successors(Some(index), parent).map(|index| self.nodes[index as usize].step)
    }

    /// Whether the tile that leads to this node can have its heights together with those before it,
    /// and with their images.
    fn spares_itself(&self, index: u32, memory: usize) -> bool {
        let heights = self.survey.heights;
        let apart = |a: Tile, b: Tile| {
            if heights.allows_steep() { a.steps_to(b) } else { a.axis_distance(b) as u32 }
        };
        let mut steps = self.back_from(index);
        let (Some(Step { level, .. }), Some(last)) = (steps.next(), steps.next()) else {
            return true;
        };
        heights.symmetry().motions().iter().all(|motion| {
            let new = last
                .heading
                .ends(last.tile.corners())
                .map(|corner| motion.corner(heights.size(), corner).tile());
            let suits = |tile: Tile, side: Side, other: u8| {
                let gap = u32::from(level.abs_diff(other));
                let is_far =
                    |end: Corner| apart(new[0], end.tile()).min(apart(new[1], end.tile())) >= gap;
                gap == 0 || side.ends(tile.corners()).into_iter().all(is_far)
            };
            let mut exit = level;
            self.back_from(index).skip(1).take(memory + 1).all(
                |Step { tile, heading, level: entry }| {
                    let exit = std::mem::replace(&mut exit, entry);
                    // No corner of a tile is more than two steps from its first.
                    let is_clear = apart(new[0], tile).min(apart(new[1], tile))
                        >= 2 + u32::from(level.abs_diff(exit).max(level.abs_diff(entry)));
                    is_clear
                        || (suits(tile, heading, exit) && suits(tile, heading.opposite(), entry))
                },
            )
        })
    }

    fn push(&mut self, step: Step, cost: u32, parent: u32) {
        let guide = &self.leg.guide;
        let is_passed = |pair: &[Tile]| {
            step.tile.steps_to(pair[0]) <= NEAR_GUIDE
                || step.tile.steps_to(pair[1]) <= pair[0].steps_to(pair[1])
        };
        let mut aim = self.nodes.get(parent as usize).map_or(0, |parent| parent.aim);
        aim += guide[aim..].windows(2).take_while(|pair| is_passed(pair)).count();

        let climb = if aim + 1 == guide.len() {
            RAMP_COST * u32::from(step.level.abs_diff(self.goal_level))
        } else {
            0
        };
        let guess = if guide.len() > 1 { GUIDED_GUESS } else { GUESS };
        let ahead = guess * (step.tile.steps_to(guide[aim]) + self.left[aim]) + climb;
        self.enqueue([cost + ahead, ahead], Node { step, cost, aim, parent });
    }

    fn enqueue(&mut self, keys: [u32; 2], node: Node) {
        let entry =
            u128::from(keys[0]) << 64 | u128::from(keys[1]) << 32 | self.nodes.len() as u128;
        self.frontier.push(Reverse(entry));
        self.nodes.push(node);
    }

    /// Tries each way across a tile that has no water.
    fn cross(&mut self, index: u32) {
        let Node { step: Step { tile, heading, level }, cost, aim, parent } =
            self.nodes[index as usize];
        let has_road = self.survey.roads[tile] > 0;
        let has_river = self.survey.rivers[tile].exists();
        if has_river && !self.spans(tile, heading) {
            return;
        }
        let cost = cost + self.toll(tile, heading);
        let is_goal = self.leg.ends_at(self.survey, tile);
        let is_end = is_goal || parent == index;
        // A new road ends on a flat, so that others can join it there.
        let can_slope = !has_river && (has_road || !is_end);
        let sloping = [level.checked_sub(1), level.checked_add(1)].into_iter().flatten();
        for exit in std::iter::once(level).chain(sloping.filter(|_| can_slope)) {
            let Some(earthwork) = self.survey.earthwork(tile, heading, exit) else { continue };
            let cost = cost + earthwork + if exit == level { 0 } else { RAMP_COST };
            let step = |side: Side| Step { tile: tile.across(side), heading: side, level: exit };
            if is_goal {
                self.enqueue([0, cost], Node { step: step(heading), cost, aim, parent: index });
                continue;
            }
            let turns =
                if exit == level && !has_river && parent != index { &[0, 1, 3][..] } else { &[0] };
            for &turn in turns {
                let step = step(heading.turned(turn));
                if self.survey.admits(step.tile) {
                    self.push(
                        step,
                        cost + if turn == 0 || has_road { 0 } else { TURN_COST },
                        index,
                    );
                }
            }
        }
    }

    /// Whether a bridge can cross a wet tile this way: bridges neither meet nor run along a river.
    fn spans(&self, tile: Tile, heading: Side) -> bool {
        let across = heading.turned(1).bit() | heading.turned(3).bit();
        let river = self.survey.rivers[tile];
        self.survey.roads[tile] & across == 0 && (!river.exists() || river.links() & across != 0)
    }

    fn toll(&self, tile: Tile, heading: Side) -> u32 {
        let Survey { roads, plan, .. } = &*self.survey;
        if roads[tile] > 0 {
            return SHARED_COST;
        }
        let runs_beside = |turn: usize| {
            let beside = tile.across(heading.turned(turn));
            roads.get(beside.x, beside.y).is_some_and(|links| links & heading.bit() != 0)
        };
        let base = if self.survey.is_wet(tile) { BRIDGE_COST } else { STEP_COST };
        let on_plot = plan.claims[tile].contains(Claims::FLAT);
        base + PLOT_COST * u32::from(on_plot)
            + ALONGSIDE_COST * u32::from(runs_beside(1) || runs_beside(3))
    }

    /// Goes straight on over the water, to a shore that is level with it.
    fn bridge(&mut self, mut index: u32) {
        let Node { step: Step { mut tile, heading, level }, mut cost, aim, .. } =
            self.nodes[index as usize];
        for _ in 0..LONGEST_BRIDGE {
            if self.survey.water[tile] != level
                || !self.spans(tile, heading)
                || !self.survey.admits(tile.across(heading))
            {
                return;
            }
            cost += self.toll(tile, heading);
            tile = tile.across(heading);
            let step = Step { tile, heading, level };
            if self.survey.water[tile] == 0 {
                if self.survey.earthwork(tile, heading.opposite(), level).is_some() {
                    self.push(step, cost, index);
                }
                return;
            }
            self.nodes.push(Node { step, cost, aim, parent: index });
            index = self.nodes.len() as u32 - 1;
        }
    }
}

impl Visits {
    fn has(&self, way: u16) -> bool {
        (0..WAYS_PER_TILE).fold(self.count == WAYS_PER_TILE, |has, at| {
            has | ((at < self.count) & (self.ways[at] == way))
        })
    }

    fn add(&mut self, way: u16) {
        self.ways[self.count] = way;
        self.count += 1;
    }
}
