//! Where water flows, worked out on a coarse grid of nodes.
//!
//! Valleys, lakes and the courses of rivers are all far wider than a tile, and a node for every
//! [`SPACING`] tiles each way makes them sixteen times cheaper.

use super::relief::Field;
use crate::geometry::grid::Grid;
use crate::geometry::place::{Size, Tile};

/// Tiles from one node to the next.
pub(crate) const SPACING: usize = 4;
/// Water of fewer nodes is a pond that rivers run through, not a sea that they end in.
const SMALLEST_SEA: usize = 40;
const NONE: u32 = u32::MAX;

/// A forest of nodes, each draining to a neighbour, with its roots in the sea and on the map's edge.
pub(crate) struct Drainage {
    pub heights: Grid<u16>,
    /// The node that each drains to; itself for an outlet.
    below: Vec<u32>,
    /// Every node, each after the one that it drains to.
    order: Vec<u32>,
    /// How many nodes drain through each, itself included.
    pub flow: Vec<u32>,
}

impl Drainage {
    /// Floods the field from its outlets, always taking the lowest node next. Values under `coast` are sea.
    pub fn new(field: &Field, coast: u32) -> Self {
        let nodes = |corners: usize| (corners - 1).div_ceil(SPACING) + 1;
        let size = Size::new(nodes(field.size().width), nodes(field.size().height));
        let heights =
            Grid::from_fn(size, |x, y| field.nearest((x * SPACING) as i32, (y * SPACING) as i32));
        let mut below = outlets(&heights, coast);
        let mut queue = LowestFirst::new(size.count());
        let mut order = Vec::with_capacity(size.count());
        for node in (0..size.count()).filter(|&node| below[node] != NONE) {
            queue.push(node as u32, heights.cells()[node]);
        }
        // Edge nodes are all outlets, so a step that wraps round to the next row finds nothing new.
        let row = size.width as isize;
        let steps = [1, -1, row, -row, row + 1, row - 1, 1 - row, -1 - row];
        while let Some(node) = queue.pop() {
            order.push(node);
            for next in steps.map(|step| (node as usize).wrapping_add_signed(step)) {
                if below.get(next) == Some(&NONE) {
                    below[next] = node;
                    queue.push(next as u32, heights.cells()[next]);
                }
            }
        }
        let mut flow = vec![1; size.count()];
        for node in order
            .iter()
            .rev()
            .map(|&node| node as usize)
            .filter(|&node| below[node] as usize != node)
        {
            flow[below[node] as usize] += flow[node];
        }
        Self { heights, below, order, flow }
    }

    /// The node that `node` drains to, unless it is an outlet.
    pub fn below(&self, node: usize) -> Option<usize> {
        Some(self.below[node] as usize).filter(|&below| below != node)
    }

    /// Each node that is no outlet, with the one that it drains to, from the outlets up.
    pub fn upstream(&self) -> impl DoubleEndedIterator<Item = (usize, usize)> {
        self.order.iter().filter_map(|&node| Some((node as usize, self.below(node as usize)?)))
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

/// Marks the edge and the seas as draining to themselves.
fn outlets(heights: &Grid<u16>, coast: u32) -> Vec<u32> {
    let Size { width, height } = heights.size();
    let mut below = vec![NONE; width * height];
    let rows = (0..height).flat_map(|y| [y * width, y * width + width - 1]);
    let columns = (0..width).flat_map(|x| [x, (height - 1) * width + x]);
    rows.chain(columns).for_each(|node| below[node] = node as u32);
    let mut unvisited: Vec<bool> =
        heights.cells().iter().map(|&height| u32::from(height) < coast).collect();
    let mut body = Vec::new();
    for start in 0..unvisited.len() {
        if !std::mem::take(&mut unvisited[start]) {
            continue;
        }
        body.clear();
        body.push(start);
        let (mut next, mut on_edge) = (0, false);
        while let Some(&node) = body.get(next) {
            next += 1;
            on_edge |= below[node] != NONE;
            let beside = [node + 1, node.wrapping_sub(1), node + width, node.wrapping_sub(width)];
            body.extend(
                beside
                    .into_iter()
                    .filter(|&node| unvisited.get_mut(node).is_some_and(std::mem::take)),
            );
        }
        if on_edge || body.len() >= SMALLEST_SEA {
            body.iter().for_each(|&node| below[node] = node as u32);
        }
    }
    below
}

/// A bucket queue. Nodes of one height leave in the order they came, so flats drain by short ways.
struct LowestFirst {
    /// The first and last node in each bucket.
    buckets: Vec<[u32; 2]>,
    occupied: [u64; 64],
    /// A bit for each word of `occupied` that has any set.
    summary: u64,
    next: Vec<u32>,
}

impl LowestFirst {
    fn new(nodes: usize) -> Self {
        Self {
            buckets: vec![[NONE; 2]; 64 * 64],
            occupied: [0; 64],
            summary: 0,
            next: vec![NONE; nodes],
        }
    }

    fn push(&mut self, node: u32, height: u16) {
        let bucket = usize::from(height >> 4);
        match &mut self.buckets[bucket] {
            ends @ [NONE, _] => *ends = [node; 2],
            [_, last] => self.next[std::mem::replace(last, node) as usize] = node,
        }
        self.occupied[bucket / 64] |= 1 << (bucket % 64);
        self.summary |= 1 << (bucket / 64);
    }

    fn pop(&mut self) -> Option<u32> {
        let word = self.summary.trailing_zeros() as usize;
        let bits = self.occupied.get_mut(word)?;
        let bit = bits.trailing_zeros() as usize;
        let first = &mut self.buckets[word * 64 + bit][0];
        let node = *first;
        *first = self.next[node as usize];
        *bits &= !(u64::from(*first == NONE) << bit);
        self.summary &= !(u64::from(*bits == 0) << word);
        Some(node)
    }
}
