//! Every sprite that a map of one theme and tile size can need.

use rayon::prelude::*;

use super::atlas::Atlas;
use super::catalog::{Catalog, Sprite};
use super::cover::Covers;
use super::ground::Painter;
use super::palette::Palette;
use super::{edges, props, river, road, shade, water};
use crate::basics::colour::Pixel;
use crate::geometry::place::{Area, Tile};
use crate::look::projection::Projection;
use crate::look::theme::{PropSprite, Theme};
use crate::model::features::Prop;

/// The most pixels a side that every engine takes.
const MAX_IMAGE_SIDE: usize = 4096;
/// The most rows and columns of tiles in one image, which is that many pixels at the usual tile size.
const PAGE_SIDE: usize = 64;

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
    /// The most tiles in one image of an export.
    pub(crate) const PAGE: usize = PAGE_SIDE * PAGE_SIDE;

    pub(crate) fn new(theme: &Theme, projection: Projection) -> Self {
        let catalog = Catalog::new(theme.materials.len());
        let ground = Painter::new(theme, projection);
        let covers = Covers::new(&ground, catalog.sprites());
        let palette = Palette::new(&theme.palette);
        let cell = projection.cell();
        let tiles = Atlas::draw(cell, PAGE_SIDE, catalog.sprites(), |&sprite, out| {
            draw(theme, projection, &ground, &covers, sprite, out);
            match (&palette, sprite) {
                (Some(palette), Sprite::Shade { .. }) => palette.keep_shade_to(out, cell.width),
                (Some(palette), _) => palette.keep_to(out, cell.width),
                (None, _) => (),
            }
        });
        let sprite = |id: usize| {
            props::sprite(&theme.props[id / Prop::VARIANTS], id % Prop::VARIANTS, projection)
        };
        let mut sprites: Vec<_> =
            (0..theme.props.len() * Prop::VARIANTS).into_par_iter().map(sprite).collect();
        sprites.extend([props::flag(projection), props::signpost(projection)]);
        if let Some(palette) = palette {
            for PropSprite { pixels, .. } in &mut sprites {
                let width = pixels.size().width;
                palette.keep_to(pixels.cells_mut(), width);
            }
        }
        let (props, below_foot) = stand_together(&sprites);
        Self { projection, catalog, tiles, props, below_foot }
    }

    /// The ground, what lies over it, the water and the map's edges.
    pub fn tiles(&self) -> &Atlas {
        &self.tiles
    }

    /// The props: eight variants of each kind, and then the markers of a spawn and a town.
    pub fn props(&self) -> &Atlas {
        &self.props
    }

    /// The spawn marker's number among the props.
    pub(crate) fn flag(&self) -> u16 {
        self.props.count() as u16 - 2
    }

    /// The same for a town's.
    pub(crate) fn signpost(&self) -> u16 {
        self.flag() + 1
    }
}

fn draw(
    theme: &Theme,
    projection: Projection,
    ground: &Painter,
    covers: &Covers,
    sprite: Sprite,
    out: &mut [Pixel],
) {
    match sprite {
        Sprite::Ground { material, slope, variant } => {
            out.copy_from_slice(ground.pure(material, slope, variant))
        }
        Sprite::Cover { material, corners, slope, variant } => {
            covers.draw(ground, material, (corners, slope, variant), out)
        }
        Sprite::River { slope, crossings } => {
            river::draw(ground, &theme.water, slope, crossings, out)
        }
        Sprite::Road(own) => road::draw(ground, &theme.roads, own, out),
        Sprite::Shade { slope, shade } => shade::draw(ground, slope, shade, theme.softening, out),
        Sprite::Water { slope, depth, mouths, width, variant } => {
            water::draw(ground, &theme.water, slope, depth, (mouths, width), variant, out)
        }
        Sprite::Edge { edge, filled } => edges::draw(theme, projection, edge, filled, out),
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
    // Whole kinds side by side, in as few columns as keep the image from growing too high.
    let rows = (MAX_IMAGE_SIDE / cell.size().height).max(1);
    let columns = sprites.len().div_ceil(rows).next_multiple_of(Prop::VARIANTS);
    let atlas = Atlas::draw(cell.size(), columns, sprites, |PropSprite { pixels, foot }, out| {
        out.iter_mut().zip(cell.tiles()).for_each(|(out, at)| {
            *out = pixels.get(foot.0 + at.x, foot.1 + at.y).unwrap_or_default()
        });
    });
    (atlas, cell.bottom)
}
