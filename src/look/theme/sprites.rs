//! Takes the sprites that a theme's entries name out of their images.

use std::rc::Rc;

use super::art::PropSprite;
use super::file::{MaterialEntry, Rect, SlopeEntry, SpriteEntry};
use super::sheet::Sheet;
use super::sheet::{self, SOLID};
use crate::basics::colour::Pixel;
use crate::basics::error::unknown;
use crate::geometry::grid::Grid;
use crate::geometry::place::{Area, Size};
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
    let left = drawn.left - (width - drawn.size().width) as i32 / 2;
    let top = drawn.top - 2 * projection.step();
    let flat = sheet::cut(projection, Slope::FLAT, 0, |at| image.get(left + at.x, top + at.y));
    let mut slopes = vec![Vec::new(); Slope::COUNT];
    slopes[Slope::FLAT.index()]
        .push(flat.ok_or("the tile is not a diamond twice as wide as high")?);
    Ok(Sheet { projection, slopes })
}

/// A material's sheet. `image` reads the file of a name.
pub(super) fn slopes(
    material: &MaterialEntry,
    projection: Projection,
    mut image: impl FnMut(&str) -> Result<Rc<Grid<Pixel>>, String>,
) -> Result<Sheet, String> {
    let names: Vec<_> = Slope::all().map(Slope::name).collect();
    let mut slopes = vec![Vec::new(); Slope::COUNT];
    for (name, entries) in &material.slopes {
        let slope = Slope::named(name).ok_or_else(|| unknown("slope", name, &names))?;
        let in_slope = |problem: String| format!("slopes.{name}: {problem}");
        let variants = &mut slopes[slope.index()];
        if variants.len() + entries.len() > slope.variants() {
            return Err(in_slope(format!("at most {} variants", slope.variants())));
        }
        for entry in entries {
            let file = file_of(entry, material).map_err(in_slope)?;
            let pixels = image(file).map_err(in_slope)?;
            variants.push(slope_sprite(&pixels, entry, slope, projection).map_err(in_slope)?);
        }
    }
    if slopes[Slope::FLAT.index()].is_empty() {
        return Err("slopes must include \"flat\", from which missing ones are made".into());
    }
    Ok(Sheet { projection, slopes })
}

fn file_of<'a>(entry: &'a SlopeEntry, material: &'a MaterialEntry) -> Result<&'a str, String> {
    match (&entry.file, &material.sheet) {
        (Some(file), _) => Ok(file),
        (None, Some(sheet)) if entry.rect.is_some() => Ok(sheet),
        (None, Some(_)) => Err("give the sprite's rect on the sheet, or its own file".into()),
        (None, None) => Err("give the sprite a file, or the material a sheet".into()),
    }
}

fn slope_sprite(
    image: &Grid<Pixel>,
    entry: &SlopeEntry,
    slope: Slope,
    projection: Projection,
) -> Result<Grid<Pixel>, String> {
    let cropped = entry.rect.map(|rect| crop(image, rect)).transpose()?;
    let drawn = cropped.as_ref().unwrap_or(image);
    let (left, top) = match entry.offset {
        Some((left, top)) => (left.into(), top.into()),
        None if entry.rect.is_some() => (0, 0),
        None => fitting_offset(drawn, slope, projection),
    };
    let trim = entry.trim.unwrap_or(0).into();
    sheet::cut(projection, slope, trim, |at| drawn.get(at.x - left, at.y - top))
        .ok_or_else(|| "at this rect and offset, under half the slope is drawn".into())
}

/// The offset that lays what is drawn in an image on a slope, whatever the image's margins.
fn fitting_offset(image: &Grid<Pixel>, slope: Slope, projection: Projection) -> (i32, i32) {
    let drawn = image.bounds(|pixel| pixel[3] >= SOLID);
    let outline = projection.pixels(slope).map(|(at, _, _)| at.area());
    let outline = outline.fold(Area::default(), Area::union);
    let left = (projection.tile_width() - drawn.left - drawn.right) / 2;
    let extra_rows = drawn.size().height as i32 - outline.size().height as i32;
    // A few extra rows are a rim all round. More are a block's sides, which hang below.
    let is_rim = extra_rows.abs() as f32 <= sheet::widest_rim(projection.tile_width());
    let rim = if is_rim { extra_rows / 2 } else { 0 };
    (left, outline.top - drawn.top - rim)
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
