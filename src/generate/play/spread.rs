//! Picks good sites that lie far apart.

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
        let mut open: Vec<_> =
            sites.iter().map(|&site| (site, self.enough * self.enough)).collect();
        self.narrow(&mut open, |site| self.symmetry.images(self.size, site).skip(1));
        self.narrow(&mut open, |_| others.iter().copied());
        let mut picked = Vec::new();
        while picked.len() < count {
            let scores =
                open.iter().map(|(site, squared)| (site.tile, site.merit * squared.sqrt()));
            let Some(best) = scores.max_by(|a, b| a.1.total_cmp(&b.1)) else { break };
            picked.push(best);
            let images: Vec<_> = self.symmetry.images(self.size, best.0).collect();
            self.narrow(&mut open, |_| images.iter().copied());
        }
        picked
    }

    /// Notes each site's squared distance to the nearest of its `rivals`, and drops it if that is too near.
    fn narrow<I: Iterator<Item = Tile>>(
        &self,
        open: &mut Vec<(Site, f32)>,
        rivals: impl Fn(Tile) -> I,
    ) {
        open.retain_mut(|(site, squared)| {
            rivals(site.tile).all(|rival| {
                *squared = squared.min(site.tile.squared_distance(rival) as f32);
                self.are_clear(site.tile, rival)
            })
        });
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

/// About `count` tiles of `area`, in rows and columns, or all if it has fewer.
pub(super) fn lattice(area: Area, count: usize) -> Vec<Tile> {
    let step = (area.size().count() / count).isqrt().max(1);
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
