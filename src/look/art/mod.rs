//! Draws a theme's sprites at a tile size.

mod brush;
mod catalog;
mod edges;
mod ground;
mod pattern;
mod props;
mod river;
mod water;

pub(crate) use catalog::{Catalog, Edge, Sprite};
use rayon::prelude::*;

use crate::basics::colour::Pixel;
use crate::geometry::grid::Grid;
use crate::geometry::place::{Area, Size, Tile};
use crate::geometry::slope::Slope;
use crate::look::projection::Projection;
use crate::look::theme::{PropSprite, Theme};
use crate::model::features::{Prop, PropKind};

/// Sprites of one size, numbered row by row in their image.
pub struct Atlas {
    cell: Size,
    columns: usize,
    /// Sprite after sprite, which keeps each one together in memory.
    pixels: Vec<Pixel>,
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
        Self { cell, columns, pixels }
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
        self.pixels.len() / self.cell.count()
    }

    /// One sprite's RGBA pixels, row by row.
    pub fn sprite(&self, id: u16) -> &[[u8; 4]] {
        &self.pixels[usize::from(id) * self.cell.count()..][..self.cell.count()]
    }

    /// Copies one row of the image over transparent pixels.
    pub(crate) fn copy_row(&self, y: usize, row: &mut [Pixel]) {
        let Size { width, height } = self.cell;
        let sprites = self.pixels.chunks(self.cell.count()).skip(y / height * self.columns);
        row.chunks_mut(width)
            .zip(sprites)
            .for_each(|(out, sprite)| out.copy_from_slice(&sprite[y % height * width..][..width]));
    }
}

/// Every sprite that a map of one theme and tile size can need.
pub struct Tileset {
    pub(crate) projection: Projection,
    pub(crate) catalog: Catalog,
    pub(crate) tiles: Atlas,
    pub(crate) props: Atlas,
    /// How far a prop's sprite reaches under its foot, in pixels.
    pub(crate) below_foot: i32,
}

impl Tileset {
    /// The spawn marker's number among the props.
    pub(crate) const FLAG: u16 = (PropKind::ALL.len() * Prop::VARIANTS) as u16;

    pub(crate) fn new(theme: &Theme, projection: Projection) -> Self {
        let catalog = Catalog::new(&theme.blends);
        let ground = ground::Painter::new(theme, projection);
        let tiles =
            Atlas::draw(projection.cell(), 48, catalog.sprites(), |&sprite, out| match sprite {
                Sprite::Ground { corners, slope, variant } => {
                    ground.draw(corners, slope, variant, out)
                }
                Sprite::River { slope, bends } => {
                    river::draw(&ground, &theme.water, slope, bends, out)
                }
                Sprite::Water { slope, depth, mouths, variant } => {
                    water::draw(&ground, &theme.water, slope, depth, mouths, variant, out)
                }
                Sprite::Edge { edge, filled } => edges::draw(theme, projection, edge, filled, out),
            });
        let variants: Vec<_> = PropKind::ALL
            .iter()
            .flat_map(|&kind| (0..Prop::VARIANTS).map(move |n| (kind, n)))
            .collect();
        let sprite = |&(kind, variant): &(PropKind, usize)| {
            props::sprite(&theme.props[kind as usize], variant, projection)
        };
        let mut sprites: Vec<_> = variants.par_iter().map(sprite).collect();
        sprites.push(props::flag(projection));
        let (props, below_foot) = stand_together(&sprites);
        Self { projection, catalog, tiles, props, below_foot }
    }

    /// The tile size that it is drawn for.
    pub fn projection(&self) -> Projection {
        self.projection
    }

    /// The ground, the water and the map's edges.
    pub fn tiles(&self) -> &Atlas {
        &self.tiles
    }

    /// For a shader: the number of the first water surface in [`tiles`](Self::tiles). All are
    /// within 255 of it.
    pub fn first_water(&self) -> u16 {
        self.catalog.open_water(Slope::FLAT, 1, 0)
    }

    /// For a shader: the whole sprites that the map's sides are cut from. They are four strata of
    /// soil, the water's back and its front, evenly spaced in [`tiles`](Self::tiles).
    pub fn sides(&self) -> Vec<u16> {
        Edge::all().map(|edge| self.catalog.id(Sprite::Edge { edge, filled: 15 })).collect()
    }

    /// The props: a row of variants for each kind, and then the spawn marker.
    pub fn props(&self) -> &Atlas {
        &self.props
    }
}

/// An atlas whose cells have every sprite's foot at the same point, and that point's distance from
/// the bottom. The foot is in the middle, where Tiled anchors objects.
fn stand_together(sprites: &[PropSprite]) -> (Atlas, i32) {
    let about_foot = |PropSprite { pixels, foot: (x, y) }: &PropSprite| {
        let drawn = pixels.bounds(|pixel| pixel[3] > 0);
        let reach = (drawn.right - x).max(x - drawn.left);
        Area { left: -reach, top: drawn.top - y, right: reach, bottom: drawn.bottom - y }
    };
    // The margin keeps neighbours out of a filtered sprite.
    let cell = sprites
        .iter()
        .map(about_foot)
        .fold(Tile::new(0, 0).area().union(Tile::new(-1, 0).area()), Area::union)
        .grown(2);
    let atlas =
        Atlas::draw(cell.size(), Prop::VARIANTS, sprites, |PropSprite { pixels, foot }, out| {
            out.iter_mut().zip(cell.tiles()).for_each(|(out, at)| {
                *out = pixels.get(foot.0 + at.x, foot.1 + at.y).unwrap_or_default()
            });
        });
    (atlas, cell.bottom)
}
