//! The fewest steps on foot between spawns. A walk spreads over 8x8 tiles at once, a bit for each.

use rayon::prelude::*;

use super::country::{Country, Mark};
use crate::geometry::grid::{Grid, bits};
use crate::geometry::place::{Size, Tile};

const SIDE: usize = 8;
/// The bits of a block's first and last columns.
const LEFT: u64 = 0x0101_0101_0101_0101;
const RIGHT: u64 = LEFT << 7;

/// From each spawn to each, if there is a way.
pub(super) fn distances(country: Country, spawns: &[Tile]) -> Vec<Vec<Option<u32>>> {
    if spawns.len() < 2 {
        return vec![vec![Some(0)]; spawns.len()];
    }
    let open = open_blocks(country);
    let to_later: Vec<_> =
        (0..spawns.len() - 1).into_par_iter().map(|first| walk(&open, &spawns[first..])).collect();
    let between =
        |a: usize, b: usize| if a == b { Some(0) } else { to_later[a.min(b)][a.abs_diff(b) - 1] };
    (0..spawns.len()).map(|a| (0..spawns.len()).map(|b| between(a, b)).collect()).collect()
}

/// The walkable tiles, within a border of closed blocks.
fn open_blocks(country: Country) -> Grid<u64> {
    let marks = country.marks();
    let Size { width, height } = marks.size();
    Grid::from_rows(Size::new(width.div_ceil(SIDE) + 2, height.div_ceil(SIDE) + 2), |y, blocks| {
        let rows = (y.saturating_sub(1) * SIDE..(y * SIDE).min(height)).map(|y| marks.row(y));
        for (down, row) in rows.enumerate() {
            for (blocks, marks) in blocks[1..].chunks_mut(SIDE).zip(row.chunks(SIDE * SIDE)) {
                let eights = bits(marks, Mark::is_walkable).to_le_bytes();
                blocks
                    .iter_mut()
                    .zip(eights)
                    .for_each(|(block, eight)| *block |= u64::from(eight) << (SIDE * down));
            }
        }
    })
}

#[derive(Clone, Copy)]
struct Block {
    unvisited: u64,
    /// The tiles that the step under way has come to.
    reached: u64,
}

/// The steps from the first of `spawns` to each of the others.
fn walk(open: &Grid<u64>, spawns: &[Tile]) -> Vec<Option<u32>> {
    let stride = open.size().width;
    let place = |tile: &Tile| {
        let [x, y] = [tile.x as usize, tile.y as usize];
        ((y / SIDE + 1) * stride + x / SIDE + 1, 1 << (y % SIDE * SIDE + x % SIDE))
    };
    let goals: Vec<_> = spawns[1..].iter().map(place).collect();
    let mut steps = vec![None; goals.len()];
    let mut blocks: Vec<_> =
        open.cells().iter().map(|&unvisited| Block { unvisited, reached: 0 }).collect();
    let mut frontier: Vec<(usize, u64)> = vec![place(&spawns[0])];
    let mut next = Vec::new();
    let mut count = 0;
    while !frontier.is_empty() && steps.contains(&None) {
        count += 1;
        next.resize(next.len().max(5 * frontier.len() + 1), 0);
        let mut length = 0;
        let mut enter = |at: usize, tiles: u64| {
            let block = &mut blocks[at];
            let fresh = tiles & block.unvisited;
            next[length] = at;
            length += usize::from((block.reached == 0) & (fresh != 0));
            block.unvisited ^= fresh;
            block.reached |= fresh;
        };
        for &(at, tiles) in &frontier {
            enter(at, (tiles & !RIGHT) << 1 | (tiles & !LEFT) >> 1 | tiles << 8 | tiles >> 8);
            enter(at + 1, (tiles & RIGHT) >> 7);
            enter(at - 1, (tiles & LEFT) << 7);
            enter(at + stride, tiles >> 56);
            enter(at - stride, tiles << 56);
        }
        for (steps, &(at, tile)) in steps.iter_mut().zip(&goals) {
            *steps = steps.or((blocks[at].reached & tile != 0).then_some(count));
        }
        frontier.clear();
        frontier
            .extend(next[..length].iter().map(|&at| (at, std::mem::take(&mut blocks[at].reached))));
    }
    steps
}
