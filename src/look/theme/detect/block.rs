//! Tells which slope is on top of a block with sides.
//!
//! The outline shows the N, E and W corners, but the sides hide S. So each slope that the outline
//! allows is looked for in the colours: its front edges must show, with one material behind them.

use std::ops::Range;

use super::face::{Face, Laid, Mean, SAME_COLOUR, SAME_HUE, blur, distance, hue_distance};
use super::outline::{Outline, TOLERANCE};
use super::pages::Page;
use super::shapes::Shape;
use super::sprite::Sprite;
use crate::basics::colour::Colour;
use crate::geometry::place::Tile;
use crate::geometry::slope::Slope;
use crate::look::projection::Projection;

/// The top is all that the outline shows of a block's slope, so its lines must fit closely: to
/// under two pixels at the corners. In square pixels.
const TOP_TOLERANCE: f32 = 0.25;
/// A face that takes in a side has its mean between the two hues, and so nearer to both.
const MAX_HUE_SPREAD: f32 = 0.7 * SAME_HUE;
/// The least change across an edge, in levels of 255.
const LEAST_CONTRAST: f32 = 4.0;
/// The share of an edge's columns that must show the change, since texture hides it in some.
const LEAST_AGREEMENT: f32 = 0.8;
/// A column shows the change if it has this share of the mean.
const LEAST_CHANGE: f32 = 0.25;
/// An edge with a side under fewer columns than this is the bottom of the shape.
const LEAST_COLUMNS: usize = 3;

#[derive(Clone, Copy, PartialEq)]
enum Edge {
    /// Nothing is drawn under it.
    Bottom,
    /// A side of another colour or shade begins there.
    Visible,
    Unseen,
}

/// The slope on top of the shape numbered `index`, unless none or several could be.
pub(super) fn top(
    page: &Page,
    shape: &Shape,
    index: usize,
    outline: &Outline,
    projection: Projection,
) -> Option<Sprite> {
    let mut seen = Vec::new();
    let mut plain_flat = None;
    for slope in Slope::all() {
        let top = outline.top_fit(projection, slope);
        // A block stands on the flat, or is a slab of one thickness.
        let bottoms = [Slope::FLAT, slope].map(|base| outline.bottom_fit(projection, base).miss);
        let miss = top.miss + bottoms[0].min(bottoms[1]);
        if miss > TOLERANCE || top.miss - outline.top_roughness() > TOP_TOLERANCE {
            continue;
        }
        let laid = Laid { page, shape, projection, slope, offset: outline.offset(top) };
        let face = Face::of(laid);
        if overhangs(laid) || face.hue_spread() > MAX_HUE_SPREAD {
            continue;
        }
        let half = outline.width / 2;
        let edges = [0..half, half..outline.width].map(|columns| front_edge(laid, columns));
        let has_sides = edges != [Edge::Bottom; 2];
        let is_sure = !edges.contains(&Edge::Unseen);
        let miss = miss + outline.slack;
        let offset = laid.offset;
        let sprite = Sprite { shape: index, slope, offset, miss, has_sides, is_sure, face };
        if is_sure {
            seen.push(sprite);
        } else if slope == Slope::FLAT && is_plain_top(page, shape, &sprite.face) {
            plain_flat = Some(sprite);
        }
    }
    match seen.len() {
        0 => plain_flat,
        1 => seen.pop(),
        _ => None,
    }
}

/// Grass may hang over a flat block's edge and hide it. But a top of one shade, above sides of
/// another, has no fold in it.
fn is_plain_top(page: &Page, shape: &Shape, face: &Face) -> bool {
    let bottom = border_colour(page, shape, |rows| rows.end - 1);
    face.distance_from(face.mean) <= SAME_COLOUR / 2.0 && distance(bottom, face.mean) > SAME_COLOUR
}

/// Whether a shape that is drawn fat has a thin side under it, rather than a rim all round.
pub(super) fn has_thin_side(page: &Page, shape: &Shape) -> bool {
    let top = border_colour(page, shape, |rows| rows.start);
    let bottom = border_colour(page, shape, |rows| rows.end - 1);
    hue_distance(top, bottom) > SAME_HUE
}

/// The mean of one `row` in each column.
fn border_colour(page: &Page, shape: &Shape, row: impl Fn(&Range<i32>) -> i32) -> Colour {
    let mut mean = Mean::default();
    for (x, rows) in (shape.bounds.left..).zip(&shape.columns) {
        if !rows.is_empty() {
            mean.add(Colour::of(page.pixels[Tile::new(x, shape.bounds.top + row(rows))]));
        }
    }
    mean.colour
}

/// Whether the slope's S corner lies below the shape.
fn overhangs(laid: Laid) -> bool {
    let width = laid.projection.tile_width();
    let front = laid.projection.rows(laid.slope, width / 2).end;
    let rows = laid.shape.rows(width / 2 - laid.offset.0);
    rows.is_none_or(|rows| front > rows.end + laid.offset.1 + blur(width) + 1)
}

fn front_edge(laid: Laid, columns: Range<i32>) -> Edge {
    let blur = blur(laid.projection.tile_width());
    let mut changes = Vec::new();
    let mut columns_with_side = 0;
    for column in columns {
        let rows = laid.projection.rows(laid.slope, column);
        let Some(side) = laid.colour(column, rows.end + blur) else { continue };
        columns_with_side += 1;
        if let Some(face) = laid.colour(column, rows.end - 1 - blur) {
            changes.push(Colour([0, 1, 2].map(|channel| side.0[channel] - face.0[channel])));
        }
    }
    if columns_with_side < LEAST_COLUMNS {
        Edge::Bottom
    } else if changes.len() >= LEAST_COLUMNS && agree(&changes) {
        Edge::Visible
    } else {
        Edge::Unseen
    }
}

/// Whether the colour changes the same way all along an edge, as it does not in a texture.
fn agree(changes: &[Colour]) -> bool {
    let mut mean = Mean::default();
    for &change in changes {
        mean.add(change);
    }
    let along =
        |change: Colour| -> f32 { change.0.iter().zip(mean.colour.0).map(|(a, b)| a * b).sum() };
    let least = LEAST_CHANGE * along(mean.colour);
    let agreeing = changes.iter().filter(|&&change| along(change) >= least).count();
    distance(mean.colour, Colour::default()) >= LEAST_CONTRAST
        && agreeing as f32 >= LEAST_AGREEMENT * changes.len() as f32
}
