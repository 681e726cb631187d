//! Makes rivers whole again on edited ground, from their mouths up.
//!
//! A blocked river ends in the lake behind the block, or goes round it. Where neither is possible,
//! as in a gorge, it cuts into its bank, so that nothing upstream is lost.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::bed::{self, SHORTEST, runs};
use super::detour::{self, Cuts, Lie, Step};
use super::network::{Network, Rank, feeders};
use crate::generate::claims::Claims;
use crate::geometry::grid::Grid;
use crate::geometry::heights::Heights;
use crate::geometry::place::{Corner, Side, Tile};
use crate::model::features::River;

/// How many tiles a river gives up, to find a way that moves no ground.
const RETREAT: usize = 4;

/// What a repair starts from.
#[derive(Clone, Copy)]
pub(crate) struct Site<'a> {
    /// The rivers of the unedited land, with the drawn ones laid over them.
    pub planned: &'a Grid<River>,
    pub network: Option<&'a Network>,
    pub drawn: &'a FxHashMap<Tile, Rank>,
    pub claims: &'a Grid<Claims>,
    pub unedited: &'a Heights,
    /// The ground as the strokes left it, and the water on that.
    pub sculpted: &'a Heights,
    pub water: &'a Grid<u8>,
}

impl Site<'_> {
    fn rank(&self, tile: Tile) -> Option<Rank> {
        self.planned.get(tile.x, tile.y)?.flow()?;
        self.drawn
            .get(&tile)
            .copied()
            .or_else(|| self.network?.rank(self.unedited.original(tile)).map(Rank::Natural))
    }
}

/// What a repair did.
#[derive(Default)]
pub(super) struct Traces {
    pub rewritten: Vec<Tile>,
    pub lowered: Vec<Corner>,
    /// The tiles, besides those, on or near which the outcome depends.
    pub searched: Vec<Tile>,
}

/// Checks the river on each of `suspects`, and whatever its repair leads to.
pub(super) fn repair(
    site: Site,
    heights: &mut Heights,
    rivers: &mut Grid<River>,
    suspects: &[Tile],
) -> Traces {
    let suspects: Vec<_> = suspects.iter().flat_map(|&tile| heights.images(tile)).collect();
    let mut repair = Repair {
        site,
        heights,
        rivers,
        waiting: BTreeSet::new(),
        now: Rank::FIRST,
        relaid: FxHashSet::default(),
        traces: Traces::default(),
    };
    repair.suspect(suspects.iter().copied());
    while let Some((rank, tile)) = repair.waiting.pop_first() {
        repair.now = rank;
        repair.check(tile);
    }
    repair.link_up(&suspects);
    repair.traces
}

struct Repair<'a> {
    site: Site<'a>,
    heights: &'a mut Heights,
    /// Only their flows are right until they are linked up.
    rivers: &'a mut Grid<River>,
    waiting: BTreeSet<(Rank, Tile)>,
    /// The rank of the tile being checked. All rivers before it are known to drain.
    now: Rank,
    relaid: FxHashSet<Tile>,
    traces: Traces,
}

impl Repair<'_> {
    fn suspect(&mut self, tiles: impl Iterator<Item = Tile>) {
        let ranked =
            tiles.filter_map(|tile| Some((self.site.rank(tile)?, self.heights.original(tile))));
        self.waiting.extend(ranked.filter(|&(rank, _)| rank >= self.now));
    }

    fn looking<T>(&self, look: impl FnOnce(&Lie) -> T) -> T {
        let Site { claims, unedited, sculpted, water, .. } = self.site;
        let flow = |tile: Tile| {
            let flow = self.rivers.get(tile.x, tile.y)?.flow()?;
            (self.relaid.contains(&tile) || self.site.rank(tile)? < self.now).then_some(flow)
        };
        let is_sculpted = |corner| sculpted.grid()[corner] != unedited.grid()[corner];
        look(&Lie { heights: self.heights, water, claims, flow: &flow, is_sculpted: &is_sculpted })
    }

    fn fits(&self, tile: Tile) -> bool {
        let flow = self.rivers[tile].flow();
        self.site.water[tile] == 0
            && !self.heights.is_on_axis(tile)
            && !self.site.claims[tile].contains(Claims::CLEAR)
            && flow.is_some_and(|flow| runs(self.heights, tile, flow))
    }

    fn check(&mut self, tile: Tile) {
        let Some(flow) = self.rivers[tile].flow().filter(|_| !self.relaid.contains(&tile)) else {
            return;
        };
        let level = self.heights.tile(tile).0;
        let drains = |lie: &Lie| lie.ends_at(tile.across(flow), flow, level);
        if !(self.fits(tile) && (self.looking(drains) || self.reroute(tile))) {
            self.set(tile, River::NONE);
        }
    }

    fn set(&mut self, tile: Tile, river: River) {
        for &motion in self.heights.symmetry().motions() {
            let image = motion.cell(self.rivers.size(), tile);
            self.rivers[image] = river.moved(motion);
            self.traces.rewritten.push(image);
        }
        self.suspect(feeders(self.site.planned, tile));
    }

    /// Returns whether the river on `start` has got a way down.
    fn reroute(&mut self, start: Tile) -> bool {
        let upstream = self.upstream(start);
        self.traces.searched.extend(&upstream);
        // Scraps between two breaks would each become a stream of their own, side by side.
        if upstream.len() + 1 < SHORTEST {
            return false;
        }
        if self.lay_way(start, Cuts::None) {
            return true;
        }
        if upstream.into_iter().any(|tile| self.search(tile, Cuts::None).is_some()) {
            return false;
        }
        self.lay_way(start, Cuts::Banks) || self.lay_way(start, Cuts::Any)
    }

    /// The nearest tiles of unbroken river that flow to `start`.
    fn upstream(&self, start: Tile) -> Vec<Tile> {
        let mut tiles = vec![start];
        let mut next = 0;
        while let Some(&tile) = tiles.get(next).filter(|_| tiles.len() <= RETREAT) {
            next += 1;
            tiles.extend(feeders(self.rivers, tile).filter(|&feeder| self.fits(feeder)));
        }
        tiles.split_off(1)
    }

    fn search(&mut self, start: Tile, cuts: Cuts) -> Option<Vec<Step>> {
        let mut searched = std::mem::take(&mut self.traces.searched);
        let way = self.looking(|lie| lie.way_down(start, cuts, &mut searched));
        self.traces.searched = searched;
        way
    }

    fn lay_way(&mut self, start: Tile, cuts: Cuts) -> bool {
        let Some(way) = self.search(start, cuts) else { return false };
        let mut before = Vec::new();
        self.heights.pin(&detour::pins(&way), |corner, was| before.push((corner, was)));
        // A corner may have moved twice, and was highest at first.
        before.sort_unstable_by_key(|&(corner, was)| (corner, std::cmp::Reverse(was)));
        before.dedup_by_key(|&mut (corner, _)| corner);
        let moved = || before.iter().map(|&(corner, _)| corner);
        self.traces.searched.extend(moved().flat_map(Corner::tiles));
        // The search knows neither how far a cut pulls the ground down, nor where a way meets itself.
        let is_harmless =
            |lie: &Lie| moved().all(|at| lie.may_lower(start, at, lie.heights.grid()[at], cuts));
        let mut tiles = FxHashSet::default();
        let holds = |&(tile, flow, level): &Step| {
            tiles.insert(self.heights.original(tile))
                && runs(self.heights, tile, flow)
                && self.heights.tile(tile).0 == level
        };
        if !way.iter().all(holds) || !self.looking(is_harmless) {
            self.heights.pin(&before, |_, _| ());
            return false;
        }
        self.traces.lowered.extend(moved());
        self.suspect(moved().flat_map(|corner| corner.tiles()[0].area().grown(2).tiles()));
        let width = self.rivers[start].width();
        for (tile, flow, _) in way {
            self.relaid.extend(self.heights.images(tile));
            self.set(tile, River::leaving(flow).with_width(width));
        }
        true
    }

    /// Gives the tiles near every change their links, and drops the stubs that are left.
    fn link_up(&mut self, suspects: &[Tile]) {
        let whole = self.rivers.size().area();
        let cut = self.traces.lowered.iter().flat_map(|corner| corner.tiles());
        let changed = self.traces.rewritten.iter().copied().chain(cut);
        let near = changed.flat_map(|tile| tile.area().grown(1).within(whole).tiles());
        let near: BTreeSet<_> = near.chain(suspects.iter().copied()).collect();
        for tile in near {
            let linked = self.linked(tile);
            if std::mem::replace(&mut self.rivers[tile], linked) != linked {
                self.traces.rewritten.push(tile);
            }
        }
        for spring in BTreeSet::from_iter(self.traces.rewritten.clone()) {
            for tile in bed::stub(self.rivers, spring).into_iter().rev() {
                let next = self.rivers[tile].flow().map(|flow| tile.across(flow));
                let touched = next.filter(|&next| whole.contains(next)).into_iter().chain([tile]);
                self.traces.rewritten.extend(touched.flat_map(|tile| self.heights.images(tile)));
                bed::remove(self.rivers, self.heights.symmetry(), tile);
            }
        }
    }

    /// The river on `tile` with a link to each that feeds it, and to a lake where a river did.
    fn linked(&self, tile: Tile) -> River {
        let Some(flow) = self.rivers[tile].flow() else { return River::NONE };
        let mut river = River::leaving(flow).as_wide_as(self.rivers[tile]);
        for side in Side::ALL {
            let from = tile.across(side);
            let from_lake = self.site.water.get(from.x, from.y).is_some_and(|surface| surface > 0)
                && self.site.planned[tile].crosses(side)
                && runs(self.heights, tile, side.opposite());
            if from_lake || feeders(self.rivers, tile).any(|feeder| feeder == from) {
                river.join(side);
            }
        }
        river
    }
}
