//! Takes the sprites that a theme's entries name out of their images.

use super::file::{MaterialEntry, Rect, SpriteEntry};
use super::sheet::{self, SOLID};
use super::{PropSprite, Sheet};
use crate::basics::colour::Pixel;
use crate::basics::error::unknown;
use crate::geometry::grid::Grid;
use crate::geometry::place::Size;
use crate::geometry::slope::Slope;
use crate::look::projection::Projection;
use crate::model::settings::TileSize;

/// The most pixels a side in a flat tile.
const MAX_SPRITE: usize = 1024;
/// The most tile widths a side in a prop.
const PROP_TILES: usize = 4;

fn crop(
    image: &Grid<Pixel>,
    rect @ (left, top, width, height): Rect,
) -> Result<Grid<Pixel>, String> {
    let [left, top, width, height] = [left, top, width, height].map(|value| value as usize);
    if width == 0
        || height == 0
        || left + width > image.size().width
        || top + height > image.size().height
    {
        return Err(format!(
            "rect {rect:?} is empty or leaves the image, which is {}",
            image.size()
        ));
    }
    Ok(Grid::from_fn(Size::new(width, height), |x, y| image.row(top + y)[left + x]))
}

/// A sheet of one flat tile: the diamond that spans what is drawn, from its top.
pub(super) fn flat_tile(image: &Grid<Pixel>) -> Result<Sheet, String> {
    let drawn = image.bounds(|pixel| pixel[3] >= SOLID);
    let width = drawn.size().width.next_multiple_of(4);
    if !(8..=MAX_SPRITE).contains(&width) {
        return Err(format!(
            "a tile must be 8 to {MAX_SPRITE} pixels wide, not {}",
            drawn.size().width
        ));
    }
    let projection = Projection::new(TileSize { width: width as u32, step: 1 });
    let (left, top) =
        (drawn.left - (width - drawn.size().width) as i32 / 2, drawn.top - 2 * projection.step());
    let flat = sheet::cut(projection, Slope::FLAT, |at| image.get(left + at.x, top + at.y));
    let mut slopes = vec![Vec::new(); Slope::COUNT];
    slopes[Slope::FLAT.index()]
        .push(flat.ok_or("the tile is not a diamond twice as wide as high")?);
    Ok(Sheet { projection, slopes })
}

pub(super) fn slopes(
    image: &Grid<Pixel>,
    entry: &MaterialEntry,
    projection: Projection,
) -> Result<Sheet, String> {
    let names: Vec<_> = Slope::all().map(Slope::name).collect();
    let mut slopes = vec![Vec::new(); Slope::COUNT];
    for (name, entries) in &entry.slopes {
        let slope = Slope::named(name).ok_or_else(|| unknown("slope", name, &names))?;
        for entry in entries {
            let in_slope = |problem: &str| format!("slopes.{name}: {problem}");
            if slopes[slope.index()].len() == slope.variants() {
                return Err(in_slope(&format!("at most {} variants", slope.variants())));
            }
            let drawn = crop(image, entry.rect).map_err(|problem| in_slope(&problem))?;
            let (left, top) = (i32::from(entry.offset.0), i32::from(entry.offset.1));
            let sprite = sheet::cut(projection, slope, |at| drawn.get(at.x - left, at.y - top));
            slopes[slope.index()].push(sprite.ok_or_else(|| {
                in_slope("at this rect and offset, under half the slope is drawn")
            })?);
        }
    }
    match slopes[Slope::FLAT.index()].is_empty() {
        true => Err("slopes must include \"flat\", from which missing ones are made".into()),
        false => Ok(Sheet { projection, slopes }),
    }
}

pub(super) fn prop_sprite(
    image: &Grid<Pixel>,
    entry: &SpriteEntry,
    tile_width: u32,
) -> Result<PropSprite, String> {
    let pixels = entry.rect.map_or_else(|| Ok(image.clone()), |rect| crop(image, rect))?;
    let Size { width, height } = pixels.size();
    let foot = entry.foot.map_or((width / 2, height), |(x, y)| (x.into(), y.into()));
    let most = PROP_TILES * tile_width as usize;
    if width.max(height) > most || foot.0 > width || foot.1 > height {
        return Err(format!(
            "a sprite is at most {PROP_TILES} tiles, or {most} pixels, a side with its foot inside, not {width}x{height} with {foot:?}"
        ));
    }
    Ok(PropSprite { pixels, foot: (foot.0 as i32, foot.1 as i32) })
}
