//! Where water flows, worked out on a coarse grid of nodes.
//!
//! Valleys, lakes and the courses of rivers are all far wider than a tile, and a node for every
//! [`SPACING`] tiles each way makes them sixteen times cheaper.

use std::ops::Range;

use super::relief::Field;
use crate::geometry::grid::Grid;
use crate::geometry::place::{Size, Tile};
use crate::geometry::regions::Regions;

/// Tiles from one node to the next.
pub(crate) const SPACING: usize = 4;
/// Water of fewer nodes is a pond that rivers run through, not a sea that they end in.
const SMALLEST_SEA: usize = 40;

/// A forest of nodes, each draining to a neighbour, with its roots in the sea and on the map's edge.
pub(crate) struct Drainage {
    pub heights: Grid<u16>,
    /// The node that each drains to; itself for an outlet.
    below: Vec<u32>,
    /// The same as pairs, but for the outlets. Each node comes after the one that it drains to.
    order: Vec<[u32; 2]>,
    /// How many nodes drain through each, itself included.
    pub flow: Vec<u32>,
}

impl Drainage {
    /// Floods the field from its outlets, always taking the lowest node next. Values under `coast` are sea.
    pub fn new(field: &Field, coast: u32) -> Self {
        let nodes = |corners: usize| (corners - 1).div_ceil(SPACING) + 1;
        let size = Size::new(nodes(field.size().width), nodes(field.size().height));
        let heights = Grid::from_rows(size, |y, row| {
            let corners = field.row_near(y * SPACING, 0);
            row.fill(corners[corners.len() - 1]);
            row.iter_mut().zip(corners.chunks(SPACING)).for_each(|(node, run)| *node = run[0]);
        });
        let order = flood(&heights, outlets(&heights, coast));
        let (below, flow) = rayon::join(
            || {
                let mut below: Vec<_> = (0..size.count() as u32).collect();
                order.iter().for_each(|&[node, own]| below[node as usize] = own);
                below
            },
            || {
                let mut flow = vec![1; size.count()];
                order
                    .iter()
                    .rev()
                    .for_each(|&[node, below]| flow[below as usize] += flow[node as usize]);
                flow
            },
        );
        Self { heights, below, order, flow }
    }

    /// The node that `node` drains to, unless it is an outlet.
    pub fn below(&self, node: usize) -> Option<usize> {
        Some(self.below[node] as usize).filter(|&below| below != node)
    }

    /// Each node that is no outlet, with the one that it drains to, from the outlets up.
    pub fn upstream(&self) -> impl DoubleEndedIterator<Item = (usize, usize)> {
        self.order.iter().map(|&[node, below]| (node as usize, below as usize))
    }

    /// The greatest flow of a node that is no outlet.
    pub fn greatest_flow(&self) -> u32 {
        let nodes = (0..).zip(&self.below).zip(&self.flow);
        nodes.map(|((node, &below), &flow)| if node == below { 0 } else { flow }).max().unwrap_or(0)
    }

    /// The tile whose N corner a node is. It may lie just outside the map.
    pub fn tile(&self, node: usize) -> Tile {
        let [x, y] = self.position(node);
        Tile::new(x as i32, y as i32)
    }

    /// A node's position in tiles.
    pub fn position(&self, node: usize) -> [f32; 2] {
        let width = self.heights.size().width;
        [node % width, node / width].map(|at| (at * SPACING) as f32)
    }
}

/// Each node but the outlets, in the order in which a rising flood takes them, with the one that it came from.
fn flood(heights: &Grid<u16>, is_outlet: Vec<bool>) -> Vec<[u32; 2]> {
    /// Stands in a node's place once it is in the queue.
    const REACHED: u16 = u16::MAX;
    let width = heights.size().width;
    // The margins let every node have all its neighbours. Edge nodes are all outlets, so a step
    // that wraps round to the next row finds nothing new.
    let margin = width + 1;
    let mut buckets = vec![REACHED; is_outlet.len() + 2 * margin];
    let mut queue = LowestFirst::new(heights.cells());
    for (node, (&height, is_outlet)) in heights.cells().iter().zip(is_outlet).enumerate() {
        if is_outlet {
            queue.push([node as u32; 2], bucket(height));
        } else {
            buckets[margin + node] = bucket(height);
        }
    }
    let steps = [width + 2, width, 2 * width + 1, 1, 2 * width + 2, 2 * width, 2, 0];
    let mut order = Vec::with_capacity(heights.cells().len());
    while let Some(pair @ [node, below]) = queue.pop() {
        if node != below {
            order.push(pair);
        }
        let around = &mut buckets[node as usize..][..=2 * margin];
        // Bits in place of branches, which no processor could foresee.
        let mut fresh =
            steps.iter().rfold(0, |bits, &step| bits << 1 | u8::from(around[step] != REACHED));
        while fresh != 0 {
            let step = steps[fresh.trailing_zeros() as usize];
            queue.push(
                [node + step as u32 - margin as u32, node],
                std::mem::replace(&mut around[step], REACHED),
            );
            fresh &= fresh - 1;
        }
    }
    order
}

/// Whether each node is on the edge or in a sea.
fn outlets(heights: &Grid<u16>, coast: u32) -> Vec<bool> {
    let Size { width, height } = heights.size();
    let mut is_outlet = vec![false; width * height];
    let rows = (0..height).flat_map(|y| [y * width, y * width + width - 1]);
    let columns = (0..width).flat_map(|x| [x, (height - 1) * width + x]);
    rows.chain(columns).for_each(|node| is_outlet[node] = true);
    let waters = Regions::new(heights, |height| u32::from(height) < coast);
    let mut is_sea: Vec<_> = waters.sizes().into_iter().map(|size| size >= SMALLEST_SEA).collect();
    let nodes = |first: Tile, length: usize| {
        let start = first.y as usize * width + first.x as usize;
        start..start + length
    };
    for (region, first, length) in waters.runs() {
        is_sea[region] |= is_outlet[nodes(first, length)].contains(&true);
    }
    for (_, first, length) in waters.runs().filter(|&(region, ..)| is_sea[region]) {
        is_outlet[nodes(first, length)].fill(true);
    }
    is_outlet
}

fn bucket(height: u16) -> u16 {
    height >> 4
}

/// A bucket queue of nodes, each with the one that it drains to. Nodes of one height leave in the
/// order they came, so flats drain by short ways.
struct LowestFirst {
    /// Each node comes once, so each bucket has a stretch of just the right length.
    entries: Vec<[u32; 2]>,
    /// The entries of each bucket that are waiting.
    waiting: Vec<Range<u32>>,
    occupied: [u64; 64],
    /// A bit for each word of `occupied` that has any set.
    summary: u64,
}

impl LowestFirst {
    fn new(heights: &[u16]) -> Self {
        let mut waiting = vec![0..0; 64 * 64];
        heights.iter().for_each(|&height| waiting[usize::from(bucket(height))].end += 1);
        let mut start = 0;
        for own in &mut waiting {
            start += std::mem::replace(own, start..start).end;
        }
        Self { entries: vec![[0; 2]; heights.len()], waiting, occupied: [0; 64], summary: 0 }
    }

    fn push(&mut self, pair: [u32; 2], bucket: u16) {
        let bucket = usize::from(bucket);
        self.entries[self.waiting[bucket].end as usize] = pair;
        self.waiting[bucket].end += 1;
        self.occupied[bucket / 64] |= 1 << (bucket % 64);
        self.summary |= 1 << (bucket / 64);
    }

    fn pop(&mut self) -> Option<[u32; 2]> {
        let word = self.summary.trailing_zeros() as usize;
        let bits = self.occupied.get_mut(word)?;
        let bit = bits.trailing_zeros() as usize;
        let waiting = &mut self.waiting[word * 64 + bit];
        let entry = waiting.next()?;
        *bits &= !(u64::from(waiting.start == waiting.end) << bit);
        self.summary &= !(u64::from(*bits == 0) << word);
        Some(self.entries[entry as usize])
    }
}
