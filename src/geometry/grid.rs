//! A rectangle of values, one for each tile or each corner.

use std::ops::{Index, IndexMut};

use bytemuck::Zeroable;
use multiversion::multiversion;
use rayon::prelude::*;

use crate::geometry::place::{Area, Corner, Size, Tile};

/// Rows in one parallel job. Fixed, so that results do not depend on the number of threads.
pub(crate) const BAND: usize = 32;

/// Values in rows, indexed by [`Tile`] or by [`Corner`].
#[derive(Clone, Debug, Eq)]
pub struct Grid<T> {
    size: Size,
    cells: Vec<T>,
    /// The distance from one row to the next, as they are read. Until a grid of zeros is written to it
    /// is 0, so that reading a map with no roads claims no memory for them.
    stride: usize,
}

impl<T: PartialEq> PartialEq for Grid<T> {
    fn eq(&self, other: &Self) -> bool {
        (self.size, &self.cells) == (other.size, &other.cells)
    }
}

impl<T: Copy + Send + Sync> Grid<T> {
    pub(crate) fn new(size: Size, cells: Vec<T>) -> Self {
        assert_eq!(cells.len(), size.count());
        Self { size, cells, stride: size.width }
    }

    pub(crate) fn from_fn(size: Size, mut value: impl FnMut(usize, usize) -> T) -> Self {
        let mut cells = Vec::with_capacity(size.count());
        for y in 0..size.height {
            cells.extend((0..size.width).map(|x| value(x, y)));
        }
        Self { size, cells, stride: size.width }
    }

    /// Costs no time or memory until it is written to.
    pub(crate) fn zeroed(size: Size) -> Self
    where
        T: Zeroable,
    {
        Self { size, cells: bytemuck::zeroed_vec(size.count()), stride: 0 }
    }

    /// For a grid that will be read before it is written. Its memory is claimed now and in parallel,
    /// where that of [`zeroed`](Self::zeroed) would be claimed twice.
    pub(crate) fn cleared(size: Size) -> Self
    where
        T: Zeroable,
    {
        Self::from_rows(size, |_, _| ())
    }

    /// Fills each row in parallel, given its y. Rows start as zeros.
    pub(crate) fn from_rows(size: Size, fill: impl Fn(usize, &mut [T]) + Sync) -> Self
    where
        T: Zeroable,
    {
        let mut grid = Self::zeroed(size);
        grid.update_rows(
            #[inline(always)]
            |y, row| {
                bytemuck::fill_zeroes(row);
                fill(y, row);
            },
        );
        grid
    }

    pub(crate) fn update_rows(&mut self, update: impl Fn(usize, &mut [T]) + Sync) {
        let width = self.size.width;
        self.bands_mut().for_each(|(top, rows)| update_band(top, rows, width, &update));
    }

    /// Runs of [`BAND`] rows, each with the y of its first.
    pub(crate) fn bands_mut(&mut self) -> impl IndexedParallelIterator<Item = (usize, &mut [T])> {
        let width = self.size.width;
        let bands = self.cells_mut().par_chunks_mut(width * BAND);
        bands.enumerate().map(|(band, cells)| (band * BAND, cells))
    }

    pub(crate) fn par_rows(&self) -> impl IndexedParallelIterator<Item = &[T]> {
        (0..self.size.height).into_par_iter().with_min_len(BAND).map(|y| self.row(y))
    }

    /// The number of columns and rows.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Every value, row by row.
    pub fn cells(&self) -> &[T] {
        &self.cells
    }

    pub(crate) fn into_bytes(self) -> Vec<u8>
    where
        T: bytemuck::Pod,
    {
        bytemuck::cast_vec(self.cells)
    }

    pub(crate) fn cells_mut(&mut self) -> &mut [T] {
        self.stride = self.size.width;
        &mut self.cells
    }

    /// The values with this y.
    pub fn row(&self, y: usize) -> &[T] {
        &self.cells[y * self.stride..][..self.size.width]
    }

    /// The row `dy` from `y`, or the nearest that exists.
    pub(crate) fn row_near(&self, y: usize, dy: isize) -> &[T] {
        self.row(y.saturating_add_signed(dy).min(self.size.height - 1))
    }

    /// The value at (`x`, `y`), if that is inside.
    pub fn get(&self, x: i32, y: i32) -> Option<T> {
        let inside = (x as usize) < self.size.width && (y as usize) < self.size.height;
        inside.then(|| self.cells[self.offset(x, y)])
    }

    /// The value at (`x`, `y`), or the nearest inside.
    #[inline]
    pub(crate) fn nearest(&self, x: i32, y: i32) -> T {
        let Size { width, height } = self.size;
        self.cells[self.offset(x.clamp(0, width as i32 - 1), y.clamp(0, height as i32 - 1))]
    }

    /// The values at a tile's N, E, S and W corners, in a grid of corners.
    #[inline]
    pub(crate) fn around(&self, tile: Tile) -> [T; 4] {
        let [n, e, s, w] = tile.corners();
        [self[n], self[e], self[s], self[w]]
    }

    /// [`around`](Self::around) for each tile in row `y`.
    #[inline]
    pub(crate) fn quads(&self, y: usize) -> impl Iterator<Item = [T; 4]> {
        let back = self.row(y);
        let front = self.row(y + 1);
        let columns = back.iter().zip(&back[1..]).zip(&front[1..]).zip(front);
        columns.map(|(((&n, &e), &s), &w)| [n, e, s, w])
    }

    /// The places where `other`, a grid of the same size, has another value.
    pub(crate) fn differences<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = Tile>
    where
        T: PartialEq,
    {
        let rows = (0..self.size.height).filter(|&y| self.row(y) != other.row(y));
        rows.flat_map(|y| (0..self.size.width).map(move |x| Tile::new(x as i32, y as i32)))
            .filter(|&at| self[at] != other[at])
    }

    /// The least area that holds every cell that passes `test`.
    pub(crate) fn bounds(&self, test: impl Fn(T) -> bool) -> Area {
        let cells = self.size.area().tiles().filter(|&at| test(self[at]));
        cells.map(Tile::area).fold(Area::default(), Area::union)
    }

    /// The least and the greatest value.
    pub(crate) fn range(&self) -> [T; 2]
    where
        T: Ord,
    {
        let first = [self.cells[0]; 2];
        let join = |a: [T; 2], b: [T; 2]| [a[0].min(b[0]), a[1].max(b[1])];
        let of_row = |row: &[T]| {
            let (low, high) =
                row.iter().fold((first[0], first[1]), |(low, high), &v| (low.min(v), high.max(v)));
            [low, high]
        };
        self.par_rows().map(of_row).reduce(|| first, join)
    }
}

/// Gives `update`, which is compiled into it, the widest vectors that the CPU has.
#[multiversion(targets("x86_64+avx2"))]
fn update_band<T, F: Fn(usize, &mut [T])>(top: usize, rows: &mut [T], width: usize, update: &F) {
    (top..).zip(rows.chunks_mut(width)).for_each(|(y, row)| update(y, row));
}

impl<T> Grid<T> {
    fn offset(&self, x: i32, y: i32) -> usize {
        debug_assert!((x as usize) < self.size.width && (y as usize) < self.size.height);
        y as usize * self.stride + x as usize
    }
}

macro_rules! index_by {
    ($place:ty, $x:tt, $y:tt) => {
        impl<T> Index<$place> for Grid<T> {
            type Output = T;
            fn index(&self, place: $place) -> &T {
                &self.cells[self.offset(place.$x, place.$y)]
            }
        }

        impl<T> IndexMut<$place> for Grid<T> {
            fn index_mut(&mut self, place: $place) -> &mut T {
                self.stride = self.size.width;
                let offset = self.offset(place.$x, place.$y);
                &mut self.cells[offset]
            }
        }
    };
}

index_by!(Tile, x, y);
index_by!(Corner, 0, 1);

/// A bit for each of up to 64 `cells` that passes `test`.
#[inline(always)]
pub(crate) fn bits<T: Copy>(cells: &[T], test: impl Fn(T) -> bool) -> u64 {
    /// A product with this gathers the lowest bits of eight bytes in the top one.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let mut flags = [0; 64];
    flags.iter_mut().zip(cells).for_each(|(flag, &cell)| *flag = u8::from(test(cell)));
    let eights = flags
        .as_chunks()
        .0
        .iter()
        .map(|&eight| u64::from_le_bytes(eight).wrapping_mul(GATHER) >> 56);
    eights.rfold(0, |bits, eight| bits << 8 | eight)
}

/// The places in `row` of the cells that pass `test`. It is quick where few do.
#[inline]
pub(crate) fn places<T: Copy>(row: &[T], test: impl Fn(T) -> bool) -> impl Iterator<Item = usize> {
    (0..).step_by(64).zip(row.chunks(64)).flat_map(move |(first, cells)| {
        let left = std::iter::successors(Some(bits(cells, &test)), |bits| {
            Some(bits & bits.wrapping_sub(1))
        });
        left.take_while(|&bits| bits != 0).map(move |bits| first + bits.trailing_zeros() as usize)
    })
}

/// Combines each value of `row` with its two neighbours, into `out`. The ends repeat.
#[inline(always)]
pub(crate) fn with_neighbours<T: Copy, U>(
    row: &[T],
    out: &mut [U],
    mut combine: impl FnMut(&mut U, [T; 3]),
) {
    let last = row.len() - 1;
    combine(&mut out[0], [row[0], row[0], row[last.min(1)]]);
    if last > 0 {
        let inner = &mut out[1..last];
        let left = &row[..last - 1];
        let middle = &row[1..last];
        let right = &row[2..=last];
        for x in 0..last - 1 {
            combine(&mut inner[x], [left[x], middle[x], right[x]]);
        }
        combine(&mut out[last], [row[last - 1], row[last], row[last]]);
    }
}
