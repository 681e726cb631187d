//! The cheapest way over the cells of a grid.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::geometry::place::{Side, Size, Tile};

/// The side of the squares for which memory is claimed as a search comes to them.
const BLOCK: usize = 32;

/// The cells from `start` to the first goal. `price` is that of a step from one cell to the next, if
/// it may be taken. The way is the cheapest if `guess` never overrates what is left.
pub(crate) fn cheapest(
    size: Size,
    start: Tile,
    price: impl Fn(Tile, Tile) -> Option<u32>,
    guess: impl Fn(Tile) -> u64,
    is_goal: impl Fn(Tile) -> bool,
) -> Option<Vec<Tile>> {
    let mut arrivals = Arrivals::new(size);
    *arrivals.at(start) = Arrival { cost: 0, by: None };
    // Of two ways that look as good, the one that has come further is tried first.
    let mut frontier = BinaryHeap::from([(Reverse(guess(start)), 0, start)]);
    while let Some((_, cost, cell)) = frontier.pop() {
        if cost > arrivals.at(cell).cost {
            continue;
        }
        if is_goal(cell) {
            let before = |&cell: &Tile| Some(cell.across(arrivals.at(cell).by?.opposite()));
            let mut way: Vec<_> = std::iter::successors(Some(cell), before).collect();
            way.reverse();
            return Some(way);
        }
        for side in Side::ALL {
            let next = cell.across(side);
            if size.area().contains(next)
                && arrivals.at(next).cost > cost
                && let Some(cost) = price(cell, next).map(|price| cost + u64::from(price))
                && cost < arrivals.at(next).cost
            {
                *arrivals.at(next) = Arrival { cost, by: Some(side) };
                frontier.push((Reverse(cost + guess(next)), cost, next));
            }
        }
    }
    None
}

#[derive(Clone, Copy)]
struct Arrival {
    cost: u64,
    /// The direction of the last step.
    by: Option<Side>,
}

struct Arrivals {
    columns: usize,
    blocks: Vec<Option<Box<[Arrival; BLOCK * BLOCK]>>>,
}

impl Arrivals {
    fn new(size: Size) -> Self {
        let columns = size.width.div_ceil(BLOCK);
        Self { columns, blocks: vec![None; columns * size.height.div_ceil(BLOCK)] }
    }

    #[inline]
    fn at(&mut self, cell: Tile) -> &mut Arrival {
        let [x, y] = [cell.x, cell.y].map(|at| at as usize);
        let unvisited = || Box::new([Arrival { cost: u64::MAX, by: None }; BLOCK * BLOCK]);
        &mut self.blocks[y / BLOCK * self.columns + x / BLOCK].get_or_insert_with(unvisited)
            [y % BLOCK * BLOCK + x % BLOCK]
    }
}
