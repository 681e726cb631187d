//! Between the map and the screen.

use std::ops::Range;

use crate::geometry::heights::Heights;
use crate::geometry::place::{Size, Tile};
use crate::geometry::slope::Slope;
use crate::model::settings::TileSize;

/// The isometric view. Pixels count right and down from the corner (0, 0) at level 0.
///
/// The step is at most half a tile's height, so ground never hides ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Projection {
    width: i32,
    step: i32,
}

impl Projection {
    /// `tile` must have passed [`Settings::check`](crate::Settings::check).
    pub(crate) fn new(tile: TileSize) -> Self {
        Self { width: tile.width as i32, step: tile.step as i32 }
    }

    /// A flat tile's width in pixels.
    pub const fn tile_width(self) -> i32 {
        self.width
    }

    /// A flat tile's height in pixels.
    pub const fn tile_height(self) -> i32 {
        self.width / 2
    }

    /// The height of one level in pixels.
    pub const fn step(self) -> i32 {
        self.step
    }

    /// The pixel of the point (`x`, `y`), in tiles, at `height` levels.
    pub fn project(self, x: f32, y: f32, height: f32) -> (f32, f32) {
        let quarter = (self.width / 4) as f32;
        ((x - y) * 2.0 * quarter, (x + y) * quarter - height * self.step as f32)
    }

    /// The point, in tiles, that is drawn at a pixel if it lies at `height` levels.
    pub fn unproject(self, pixel_x: f32, pixel_y: f32, height: f32) -> (f32, f32) {
        let across = pixel_x / self.width as f32;
        let down = (pixel_y + height * self.step as f32) / self.tile_height() as f32;
        (down + across, down - across)
    }

    /// The point of the ground, in tiles, that is drawn at a pixel. Its whole parts are the tile.
    pub fn pick(self, heights: &Heights, pixel_x: f32, pixel_y: f32) -> Option<(f32, f32)> {
        // The point lies at the height where the line of sight meets the ground.
        let halve = |(low, high): (f32, f32), _| {
            let middle = (low + high) / 2.0;
            let (x, y) = self.unproject(pixel_x, pixel_y, middle);
            if heights.at(x, y) > middle { (middle, high) } else { (low, middle) }
        };
        let (x, y) = self.unproject(pixel_x, pixel_y, (0..28).fold((0.0, 256.0), halve).0);
        heights
            .size()
            .area()
            .contains(Tile::new(x.floor() as i32, y.floor() as i32))
            .then_some((x, y))
    }

    /// The key by which props and units at (`x`, `y`) are sorted: draw the least first.
    pub fn depth(x: f32, y: f32) -> f32 {
        x + y
    }

    /// The size of every ground sprite. Its base diamond is flush with its bottom.
    pub(crate) const fn cell(self) -> Size {
        Size::new(self.width as usize, (self.tile_height() + 2 * self.step) as usize)
    }

    /// The top left pixel of a tile's sprite in the layer of `level`.
    pub(crate) const fn cell_origin(self, tile: Tile, level: i32) -> (i32, i32) {
        (
            (tile.x - tile.y - 1) * (self.width / 2),
            (tile.x + tile.y) * (self.width / 4) - (level + 2) * self.step,
        )
    }

    /// Where in its sprite the point (`u`, `v`) of a slope lies.
    pub(crate) fn in_cell(self, slope: Slope, u: f32, v: f32) -> (f32, f32) {
        let (x, y) = self.project(u, v, slope.height_at(u, v) - 2.0);
        (x + (self.width / 2) as f32, y)
    }

    /// The first row of a sprite's `column` under a tile's back or front edge, which is raised by
    /// `middle` in the middle of the sprite and by `tip` at its side.
    ///
    /// Both tiles at an edge get the same row from this, in whole numbers, so they meet exactly.
    pub(crate) fn edge_row(self, column: i32, front: bool, middle: u8, tip: u8) -> i32 {
        let Self { width, step } = self;
        let out = (2 * column + 1 - width).abs();
        let base = if front { width * (width / 2) - out * (width / 4) } else { out * (width / 4) };
        let scaled =
            base + step * (2 * width - i32::from(middle) * (width - out) - i32::from(tip) * out);
        (2 * scaled + width - 1).div_euclid(2 * width)
    }

    /// The rows that a slope covers in one column of its sprite.
    pub(crate) fn rows(self, slope: Slope, column: i32) -> Range<i32> {
        let [n, e, s, w] = slope.rise();
        let tip = if column < self.width / 2 { w } else { e };
        self.edge_row(column, false, n, tip)..self.edge_row(column, true, s, tip)
    }

    /// Each pixel that a slope covers in its sprite, with the point (u, v) that it shows.
    pub(crate) fn pixels(self, slope: Slope) -> impl Iterator<Item = (Tile, f32, f32)> {
        (0..self.width).flat_map(move |column| {
            let across = (column as f32 + 0.5) / self.width as f32 - 0.5;
            // Down a column the ground is straight, but for a fold at the middle of the tile.
            let [top, middle, bottom] = [across.abs(), 0.5, 1.0 - across.abs()]
                .map(|down| (down, self.in_cell(slope, down + across, down - across).1));
            self.rows(slope, column).map(move |row| {
                let y = row as f32 + 0.5;
                let (from, to) = if y < middle.1 { (top, middle) } else { (middle, bottom) };
                let down = from.0
                    + (to.0 - from.0) * ((y - from.1) / (to.1 - from.1).max(1e-6)).clamp(0.0, 1.0);
                (Tile::new(column, row), down + across, down - across)
            })
        })
    }
}
