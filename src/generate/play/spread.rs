//! Picks good sites that lie far apart.

use std::collections::BinaryHeap;

use crate::geometry::place::{Area, Size, Tile};
use crate::geometry::symmetry::Symmetry;

/// A place, and how good it is, from 0 to 1.
#[derive(Clone, Copy)]
pub(super) struct Site {
    pub tile: Tile,
    pub merit: f32,
}

#[derive(Clone, Copy)]
pub(super) struct Spread {
    pub size: Size,
    pub symmetry: Symmetry,
    /// The least distance between two, along x or along y.
    pub clearance: i32,
    /// The distance past which further apart is no better.
    pub enough: f32,
}

impl Spread {
    /// Up to `count` of `sites`, the best first, each with its score. They keep away from `others`,
    /// from each other and from all their images.
    pub fn pick(&self, sites: &[Site], others: &[Tile], count: usize) -> Vec<(Tile, f32)> {
        // Each site's squared distance to its nearest rival, and how many of the rivals that takes in.
        let mut known = vec![(self.enough * self.enough, 0); sites.len()];
        let mut rivals = others.to_vec();
        // Scores only fall, so one is brought up to date only when it seems the best. None is
        // negative, so their bits sort as they do.
        let mut best_first: BinaryHeap<_> = (0..sites.len())
            .map(|place| ((sites[place].merit * known[place].0.sqrt()).to_bits(), place))
            .collect();
        let mut picked = Vec::new();
        while picked.len() < count
            && let Some((bits, place)) = best_first.pop()
        {
            let Site { tile, merit } = sites[place];
            let (squared, seen) = &mut known[place];
            let images = self.symmetry.images(self.size, tile);
            let unseen = rivals[*seen..].iter().copied().chain(images.clone().skip(1));
            let (nearest, is_clear) =
                unseen.fold((i32::MAX, true), |(nearest, is_clear), rival| {
                    (
                        nearest.min(tile.squared_distance(rival)),
                        is_clear & self.are_clear(tile, rival),
                    )
                });
            *squared = squared.min(nearest as f32);
            *seen = rivals.len();
            let score = merit * squared.sqrt();
            if is_clear && score.to_bits() == bits {
                picked.push((tile, score));
                rivals.extend(images);
            } else if is_clear {
                best_first.push((score.to_bits(), place));
            }
        }
        picked
    }

    fn are_clear(&self, a: Tile, b: Tile) -> bool {
        a.axis_distance(b) >= self.clearance
    }

    /// As many as can be packed into `area`, up to `count`, whatever the ground.
    pub fn pack(&self, area: Area, count: usize) -> Vec<Tile> {
        let step = self.clearance as usize;
        let lattice = (area.top..area.bottom)
            .step_by(step)
            .flat_map(|y| (area.left..area.right).step_by(step).map(move |x| Tile::new(x, y)));
        let mut taken: Vec<Tile> = Vec::new();
        for tile in lattice {
            let images = self.symmetry.images(self.size, tile);
            if taken.len() < count * self.symmetry.order()
                && images
                    .clone()
                    .skip(1)
                    .chain(taken.iter().copied())
                    .all(|other| self.are_clear(tile, other))
            {
                taken.extend(images);
            }
        }
        taken.into_iter().step_by(self.symmetry.order()).collect()
    }

    /// Each of `tiles`, followed by its images.
    pub fn with_images(&self, tiles: impl IntoIterator<Item = Tile>) -> Vec<Tile> {
        tiles.into_iter().flat_map(|tile| self.symmetry.images(self.size, tile)).collect()
    }
}

/// How far apart about `count` cells lie that are spread over a grid of `size`.
pub(super) fn stride(size: Size, count: usize) -> usize {
    (size.count() / count).isqrt().max(1)
}

/// About `count` tiles of `area`, in rows and columns, or all if it has fewer.
pub(super) fn lattice(area: Area, count: usize) -> Vec<Tile> {
    let step = stride(area.size(), count);
    let line =
        |from: i32, to: i32| (from + (to - from - 1).max(0) % step as i32 / 2..to).step_by(step);
    line(area.top, area.bottom)
        .flat_map(|y| line(area.left, area.right).map(move |x| Tile::new(x, y)))
        .collect()
}

/// The tiles around which `plot`, which lies around (0, 0), is on a map of `size`.
pub(super) fn middles(size: Size, plot: Area) -> Area {
    Area {
        left: -plot.left,
        top: -plot.top,
        right: size.width as i32 + 1 - plot.right,
        bottom: size.height as i32 + 1 - plot.bottom,
    }
}
