//! Images on their way to the GPU, and their reductions.

use rayon::prelude::*;

use crate::{Area, Size, Tile};

pub type Texel = [u8; 4];

#[derive(Clone)]
pub struct Bitmap {
    pub size: Size,
    pub texels: Vec<Texel>,
}

impl Bitmap {
    pub fn new(size: Size) -> Self {
        Self { size, texels: vec![[0; 4]; size.count()] }
    }

    pub fn row(&self, y: usize) -> &[Texel] {
        &self.texels[y * self.size.width..][..self.size.width]
    }

    /// The rows of `area`, to work on in parallel.
    pub fn rows_mut(&mut self, area: Area) -> impl IndexedParallelIterator<Item = &mut [Texel]> {
        let width = self.size.width;
        self.texels[area.top as usize * width..][..area.size().height * width]
            .par_chunks_mut(width)
            .with_min_len(32)
    }

    /// Sets each texel of `area`.
    fn fill(&mut self, area: Area, texel: impl Fn(Tile) -> Texel + Sync) {
        let area = area.within(self.size.area());
        (area.top..area.bottom).into_par_iter().zip(self.rows_mut(area)).for_each(|(y, row)| {
            (area.left..area.right).for_each(|x| row[x as usize] = texel(Tile::new(x, y)))
        });
    }

    /// The 2x2 texels that `at` stands for in an image half as large, out of the first `used`.
    fn block(&self, used: Size, at: Tile) -> [Texel; 4] {
        let [xs, ys] = [(at.x, used.width), (at.y, used.height)]
            .map(|(at, side)| [0, 1].map(|more| (2 * at as usize + more).min(side - 1)));
        bytemuck::cast(ys.map(|y| xs.map(|x| self.row(y)[x])))
    }
}

pub fn mean(block: [Texel; 4]) -> Texel {
    std::array::from_fn(|channel| {
        ((block.iter().map(|texel| u16::from(texel[channel])).sum::<u16>() + 2) / 4) as u8
    })
}

/// The texels that stand for `area` in an image half as large.
pub fn halved(Area { left, top, right, bottom }: Area) -> Area {
    Area { left: left / 2, top: top / 2, right: (right + 1) / 2, bottom: (bottom + 1) / 2 }
}

/// Brings `levels[1..]`, each half the size of the one before, up to date with `area` of the first.
/// Adds levels until one is at most `smallest` a side.
pub fn reduce(
    levels: &mut Vec<Bitmap>,
    mut used: Size,
    mut area: Area,
    smallest: usize,
    merge: impl Fn([Texel; 4]) -> Texel + Sync,
) {
    for level in 1.. {
        if used.width.max(used.height) <= smallest {
            return;
        }
        let half = Size::new(used.width.div_ceil(2), used.height.div_ceil(2));
        if levels.len() == level {
            levels.push(Bitmap::new(half));
        }
        area = halved(area);
        let (finer, coarser) = levels.split_at_mut(level);
        coarser[0].fill(area, |at| merge(finer[level - 1].block(used, at)));
        used = half;
    }
}
