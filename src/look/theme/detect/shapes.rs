//! The ways to cut an image into the shapes of its sprites.

use std::ops::Range;

use super::pages::{Page, take_connected};
use crate::geometry::grid::Grid;
use crate::geometry::place::{Area, Size, Tile};

const MAX_SHAPES: usize = 20_000;
/// Anything narrower is a speck or a letter: the smallest tile, less a pixel at each tip.
const MIN_WIDTH_PX: usize = 6;
/// Sheets often end in a margin, so these cell widths are tried even if they leave a remainder.
const USUAL_WIDTHS_PX: [i32; 4] = [32, 64, 128, 256];
const CELL_WIDTHS_PX: Range<i32> = 16..257;
/// Two sprites that touch tip to tip do so along at most this share of their width.
const WAIST_SHARE: f32 = 0.15;

pub(super) struct Shape {
    /// Which image it is in.
    pub page: usize,
    pub bounds: Area,
    /// From the first row to the last in each column, counted from the top of the bounds.
    pub columns: Vec<Range<i32>>,
    /// How many pixels are solid.
    pub pixels: usize,
}

impl Shape {
    fn new(pixels: &[Tile]) -> Option<Self> {
        let bounds = pixels.iter().map(|pixel| pixel.area()).fold(Area::default(), Area::union);
        if bounds.size().width < MIN_WIDTH_PX {
            return None;
        }
        let mut columns = vec![0..0; bounds.size().width];
        for pixel in pixels {
            let rows: &mut Range<i32> = &mut columns[(pixel.x - bounds.left) as usize];
            let row = pixel.y - bounds.top;
            rows.start = if rows.end == 0 { row } else { rows.start.min(row) };
            rows.end = rows.end.max(row + 1);
        }
        Some(Self { page: 0, bounds, columns, pixels: pixels.len() })
    }

    /// The rows of a column, if anything is drawn in it.
    pub fn rows(&self, column: i32) -> Option<Range<i32>> {
        let rows = self.columns.get(usize::try_from(column).ok()?)?;
        (rows.end > 0).then(|| rows.clone())
    }
}

/// The shapes that `cut` finds in all the images. Stops as soon as there are too many.
pub(super) fn of_each<'a>(
    pages: &'a [Page],
    cut: impl Fn(&'a Page) -> Cut<'a>,
) -> Result<Vec<Shape>, String> {
    let mut shapes = Vec::new();
    for (page, image) in pages.iter().enumerate() {
        for shape in cut(image) {
            if shapes.len() == MAX_SHAPES {
                return Err(format!("there are more than {MAX_SHAPES} shapes, which is the limit"));
            }
            shapes.push(Shape { page, ..shape });
        }
    }
    Ok(shapes)
}

/// The shapes of one image, found one at a time.
type Cut<'a> = Box<dyn Iterator<Item = Shape> + 'a>;

/// Each group of pixels that touches no other.
pub(super) fn loose(page: &Page) -> Cut<'_> {
    let mut solid = page.solid.clone();
    let pixels = solid.size().area().tiles();
    Box::new(pixels.filter_map(move |at| take_shape(&mut solid, at, |_| true)))
}

fn take_shape(solid: &mut Grid<bool>, start: Tile, test: impl Fn(Tile) -> bool) -> Option<Shape> {
    if solid[start] { Shape::new(&take_connected(solid, start, test)) } else { None }
}

/// All that is drawn in each frame, as one shape.
pub(super) fn in_frames<'a>(
    page: &'a Page,
    frames: impl IntoIterator<Item = Area> + 'a,
) -> Cut<'a> {
    Box::new(frames.into_iter().filter_map(|frame| {
        Shape::new(&frame.tiles().filter(|&at| page.solid[at]).collect::<Vec<_>>())
    }))
}

/// The frames of a grid of cells, row by row.
pub(super) fn cells(page: &Page, cell: Size) -> impl Iterator<Item = Area> {
    let whole = page.solid.size().area();
    let width = cell.width.clamp(1, whole.right as usize);
    let height = cell.height.clamp(1, whole.bottom as usize);
    (0..whole.bottom).step_by(height).flat_map(move |top| {
        (0..whole.right).step_by(width).map(move |left| {
            Area { left, top, right: left + width as i32, bottom: top + height as i32 }
                .within(whole)
        })
    })
}

/// Upright strips of one width, side by side.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Strips {
    left: i32,
    pub width: i32,
}

/// The columns of cells that a sheet may be laid out in, the likeliest first.
pub(super) fn likely_strips(page: &Page) -> Vec<Strips> {
    let whole = page.solid.size().area();
    let drawn = page.solid.bounds(|solid| solid);
    let mut likely = Vec::new();
    for width in USUAL_WIDTHS_PX.into_iter().chain(CELL_WIDTHS_PX.step_by(2)) {
        for span in [drawn, whole] {
            let strips = Strips { left: span.left % width, width };
            let divides = (span.right - span.left) % width == 0;
            if (divides || USUAL_WIDTHS_PX.contains(&width)) && !likely.contains(&strips) {
                likely.push(strips);
            }
        }
    }
    likely
}

/// The shapes in each strip, parted where one sprite's tip touches the next, so that the height of
/// the cells need not be known.
pub(super) fn in_strips(page: &Page, strips: Strips) -> Cut<'_> {
    let mut solid = page.solid.clone();
    let whole = solid.size().area();
    let lefts = (strips.left..whole.right).step_by(strips.width as usize);
    let frames = lefts.flat_map(move |left| {
        split_at_waists(
            &page.solid,
            Area { left, right: left + strips.width, ..whole }.within(whole),
        )
    });
    let pixels = frames.flat_map(|frame| frame.tiles().map(move |at| (frame, at)));
    let shapes = pixels
        .filter_map(move |(frame, start)| take_shape(&mut solid, start, |at| frame.contains(at)));
    // Sprites that touch side by side fill their cells. The rest are scraps of cut sprites.
    Box::new(shapes.filter(move |shape| shape.columns.len() as i32 * 4 >= strips.width * 3))
}

fn split_at_waists(solid: &Grid<bool>, strip: Area) -> Vec<Area> {
    let row_width = |row: i32| {
        let pixels = &solid.row(row as usize)[strip.left as usize..strip.right as usize];
        pixels.iter().filter(|&&solid| solid).count()
    };
    let widths: Vec<_> = (strip.top..strip.bottom).map(row_width).collect();
    let widest_waist = (strip.size().width as f32 * WAIST_SHARE) as usize;
    let mut frames = Vec::new();
    let mut top = strip.top;
    for (row, window) in (2..).zip(widths.windows(4)) {
        // The line between the middle two rows is narrower than the lines above and below it.
        let is_narrowest = window[2] <= window[0] && window[1] < window[3];
        if is_narrowest && window[1].min(window[2]) <= widest_waist {
            frames.push(Area { top, bottom: row, ..strip });
            top = row;
        }
    }
    frames.push(Area { top, ..strip });
    frames
}
