//! Sprites of one size, and their image.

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
    sprites: Arc<[u16]>,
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
        Self { cell, columns, pixels: Arc::new(pixels), sprites: (0..items.len() as u16).collect() }
    }

    /// Some of its sprites, in an image of their own.
    pub(crate) fn select(&self, ids: &[u16], columns: usize) -> Self {
        Self {
            pixels: self.pixels.clone(),
            sprites: ids.iter().map(|&id| self.sprites[usize::from(id)]).collect(),
            columns,
            cell: self.cell,
        }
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
        &self.pixels[usize::from(self.sprites[usize::from(id)]) * self.cell.count()..]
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
