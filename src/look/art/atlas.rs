//! Sprites of one size, and their image.

use std::ops::Range;
use std::sync::Arc;

use rayon::prelude::*;

use crate::basics::colour::Pixel;
use crate::geometry::grid::Grid;
use crate::geometry::place::Size;

/// Sprites of one size, numbered row by row in their image.
#[derive(Clone)]
pub struct Atlas {
    cell: Size,
    columns: usize,
    /// Sprite after sprite, which keeps each one together in memory.
    pixels: Arc<Vec<Pixel>>,
    /// Which of those are its own.
    sprites: Range<usize>,
}

impl Atlas {
    pub(crate) fn draw<T: Sync>(
        cell: Size,
        columns: usize,
        items: &[T],
        draw: impl Fn(&T, &mut [Pixel]) + Sync,
    ) -> Self {
        let mut pixels = bytemuck::zeroed_vec(cell.count() * items.len());
        pixels
            .par_chunks_mut(cell.count())
            .zip(items)
            .for_each(|(sprite, item)| draw(item, sprite));
        Self { cell, columns, pixels: Arc::new(pixels), sprites: 0..items.len() }
    }

    /// Its sprites in runs of at most `count`.
    pub(crate) fn pages(&self, count: usize) -> impl Iterator<Item = Self> {
        self.sprites.clone().step_by(count).map(move |first| Self {
            pixels: self.pixels.clone(),
            sprites: first..self.sprites.end.min(first + count),
            ..*self
        })
    }

    /// The size of each sprite in pixels.
    pub fn cell(&self) -> Size {
        self.cell
    }

    /// How many sprites lie side by side in the image.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// The size of the image in pixels.
    pub fn size(&self) -> Size {
        Size::new(
            self.cell.width * self.columns,
            self.cell.height * self.count().div_ceil(self.columns),
        )
    }

    /// The image as RGBA bytes, row by row.
    pub fn image(&self) -> Vec<u8> {
        Grid::from_rows(self.size(), |y, row| self.copy_row(y, row)).into_bytes()
    }

    /// How many sprites there are.
    pub fn count(&self) -> usize {
        self.sprites.len()
    }

    /// One sprite's RGBA pixels, row by row.
    pub fn sprite(&self, id: u16) -> &[[u8; 4]] {
        &self.pixels[(self.sprites.start + usize::from(id)) * self.cell.count()..]
            [..self.cell.count()]
    }

    /// Copies one row of the image over transparent pixels.
    pub(crate) fn copy_row(&self, y: usize, row: &mut [Pixel]) {
        let Size { width, height } = self.cell;
        for (id, out) in (y / height * self.columns..self.count()).zip(row.chunks_mut(width)) {
            out.copy_from_slice(&self.sprite(id as u16)[y % height * width..][..width]);
        }
    }
}
