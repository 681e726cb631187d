//! A shape as four straight edges, and how far those are from a slope's.
//!
//! Fitting the lines takes one pass over the shape. Comparing it with a slope then takes none.

use std::ops::{Range, RangeInclusive};

use super::shapes::Shape;
use crate::geometry::slope::Slope;
use crate::look::projection::Projection;
use crate::look::theme::sheet::widest_rim;

/// The greatest mean squared distance between a shape and its slope's outline, in square pixels.
pub(super) const TOLERANCE: f32 = 1.2;
const TILE_WIDTHS_PX: RangeInclusive<i32> = 8..=256;
/// Sharp tips may lose this many columns, soft edges of blunt ones this many, and a rim add these.
const MAX_SHARP_LOSS_PX: i32 = 7;
const MAX_BLUNT_LOSS_PX: i32 = 3;
const MAX_EXTRA_PX: i32 = 2;
/// A sliver is at least this many times as wide as it is high.
const SLIVER_RATIO: i32 = 4;
/// How far from the middle of its tile a shape may lie.
const MAX_OFF_CENTRE_PX: i32 = 2;
/// How much thinner than its slope a sprite may be drawn.
const MAX_THINNER_PX: f32 = 1.5;
/// Of two tile widths that fit as well, these make the simpler reading win. In square pixels for
/// each column lost at a sharp tip or a blunt one, each extra column, and each row of rim.
const SHARP_LOSS_COST: f32 = 0.02;
const BLUNT_LOSS_COST: f32 = 0.1;
const EXTRA_COST: f32 = 0.12;
pub(super) const RIM_COST: f32 = 0.03;
/// The most rows in the last column of a sharp tip.
const SHARP_TIP_PX: usize = 2;
/// A level stretch this long at the N or S corner, and no more than this share of the width, is
/// where the image's edge cut off a rim.
const LEAST_CLIPPED_PX: usize = 8;
const CLIPPED_SHARE: f32 = 0.3;
/// The tips of a clipped shape lie more than its width over this from the cut.
const CLIPPED_RUN: i32 = 6;
/// A frame or a cursor has a slope's outline, but is not filled.
const LEAST_FILL: f32 = 0.9;

/// Half of the top or the bottom, from the middle of the tile to a tip.
#[derive(Clone, Copy)]
struct Line {
    /// Its row half way along.
    row: f32,
    /// How many rows lower it is at the tip than in the middle.
    drop: f32,
    /// The mean squared distance of the pixels from it.
    roughness: f32,
}

impl Line {
    /// By least squares, through rows that are given with their distance from the middle, 0 to 1.
    fn through(points: &[(f32, f32)]) -> Self {
        let mean = |of: &dyn Fn(f32, f32) -> f32| {
            points.iter().map(|&(out, row)| of(out, row)).sum::<f32>() / points.len() as f32
        };
        let mean_out = mean(&|out, _| out);
        let mean_row = mean(&|_, row| row);
        let drop = mean(&|out, row| (out - mean_out) * (row - mean_row))
            / mean(&|out, _| (out - mean_out).powi(2));
        let roughness = mean(&|out, row| (row - mean_row - drop * (out - mean_out)).powi(2));
        Self { row: mean_row + drop * (0.5 - mean_out), drop, roughness }
    }
}

/// How well the top or the bottom of a shape fits, once it is moved up or down to fit best.
#[derive(Clone, Copy)]
pub(super) struct Fit {
    /// The mean squared distance that remains, in square pixels.
    pub miss: f32,
    /// By how many rows it was moved down.
    pub shift: f32,
}

impl Fit {
    /// `middle` and `tips` are the rows at which the two lines should end.
    fn of(lines: [Line; 2], middle: f32, tips: [f32; 2]) -> Self {
        let shifts = [0, 1].map(|side| (middle + tips[side]) / 2.0 - lines[side].row);
        // A line that is d too steep over its length is off by d²/12 in the mean square.
        let misses = [0, 1].map(|side| {
            lines[side].roughness + (tips[side] - middle - lines[side].drop).powi(2) / 12.0
        });
        let apart = (shifts[0] - shifts[1]) / 2.0;
        Self {
            miss: (misses[0] + misses[1]) / 2.0 + apart * apart,
            shift: (shifts[0] + shifts[1]) / 2.0,
        }
    }
}

/// A shape at one place in a tile of one width.
pub(super) struct Outline {
    pub width: i32,
    /// The tile's column in which the shape starts.
    pub left: i32,
    /// What the difference between its width and the tile's counts against it.
    pub slack: f32,
    /// The left line and the right.
    top: [Line; 2],
    bottom: [Line; 2],
}

impl Outline {
    /// Every way to lay a shape in a tile that gives it straight edges. Most art has none.
    pub fn all(shape: &Shape) -> Vec<Self> {
        let spanned: usize = shape.columns.iter().map(|rows| rows.len()).sum();
        if (shape.pixels as f32) < LEAST_FILL * spanned as f32 {
            return Vec::new();
        }
        let own = shape.columns.len() as i32;
        let widths = own - MAX_EXTRA_PX..=own + most_lost(shape);
        let mut outlines = Vec::new();
        for width in widths.filter(|width| width % 4 == 0 && TILE_WIDTHS_PX.contains(width)) {
            let spare = width - own;
            let first = (spare / 2 - MAX_OFF_CENTRE_PX).max(spare.min(0));
            let last = (spare / 2 + MAX_OFF_CENTRE_PX).min(spare.max(0));
            outlines.extend((first..=last).filter_map(|left| Self::new(shape, width, left)));
        }
        outlines
    }

    fn new(shape: &Shape, width: i32, left: i32) -> Option<Self> {
        let half = width / 2;
        let height = shape.bounds.size().height as i32;
        let clipped_top = is_clipped(shape, |rows| rows.start).then_some(0);
        let clipped_bottom = is_clipped(shape, |rows| height - rows.end).then_some(height);
        let mut tops = [Vec::new(), Vec::new()];
        let mut bottoms = [Vec::new(), Vec::new()];
        for column in 0..width {
            if let Some(rows) = shape.rows(column - left) {
                let side = usize::from(column >= half);
                let out = ((column - half) as f32 + 0.5).abs() / half as f32;
                if Some(rows.start) != clipped_top {
                    tops[side].push((out, rows.start as f32));
                }
                if Some(rows.end) != clipped_bottom {
                    bottoms[side].push((out, rows.end as f32));
                }
            }
        }
        if tops.iter().chain(&bottoms).any(|points| points.len() as i32 * 3 <= half) {
            return None;
        }
        let top = tops.map(|points| Line::through(&points));
        let bottom = bottoms.map(|points| Line::through(&points));
        let roughness = top.iter().chain(&bottom).map(|line| line.roughness).sum::<f32>() / 2.0;
        let spare = (width - shape.columns.len() as i32) as f32;
        let loss_cost = if is_sharp(shape) { SHARP_LOSS_COST } else { BLUNT_LOSS_COST };
        let slack = (spare * loss_cost).max(-spare * EXTRA_COST);
        (roughness <= TOLERANCE).then_some(Self { width, left, slack, top, bottom })
    }

    /// The part of a miss at the top that no slope could explain.
    pub fn top_roughness(&self) -> f32 {
        (self.top[0].roughness + self.top[1].roughness) / 2.0
    }

    pub fn top_fit(&self, projection: Projection, slope: Slope) -> Fit {
        let [north, east, _, west] = corner_rows(projection, slope);
        Fit::of(self.top, north, [west, east])
    }

    pub fn bottom_fit(&self, projection: Projection, slope: Slope) -> Fit {
        let [_, east, south, west] = corner_rows(projection, slope);
        Fit::of(self.bottom, south, [west, east])
    }

    /// The fit of the whole shape as a slope with no sides, and by how many rows it is fatter.
    pub fn bare_fit(&self, projection: Projection, slope: Slope) -> (Fit, f32) {
        let [north, east, south, west] = corner_rows(projection, slope);
        // Artists draw fat or thin, which must not pass for another step, so the top and the
        // bottom are each moved to where they fit best.
        let fit = |top, bottom| {
            let top = Fit::of(top, north, [west, east]);
            let bottom = Fit::of(bottom, south, [west, east]);
            let shift = (top.shift + bottom.shift) / 2.0;
            (Fit { miss: top.miss + bottom.miss, shift }, top.shift - bottom.shift)
        };
        let (mut best, fatter) = fit(self.top, self.bottom);
        if fatter > MAX_THINNER_PX {
            // A rim that also grows sideways moves a steep edge by more rows than a level one.
            let half = self.width as f32 / 2.0;
            let inset = |line: Line, down: f32| Line {
                row: line.row + down * fatter / 2.0 * line.drop.abs() / half,
                ..line
            };
            let top = self.top.map(|line| inset(line, 1.0));
            let bottom = self.bottom.map(|line| inset(line, -1.0));
            let (rimmed, _) = fit(top, bottom);
            if rimmed.miss < best.miss {
                best = rimmed;
            }
        }
        best.miss += (fatter - widest_rim(self.width)).max(-fatter - MAX_THINNER_PX).max(0.0);
        (best, fatter)
    }

    /// Where the shape's top left goes in the slope's sprite.
    pub fn offset(&self, fit: Fit) -> (i32, i32) {
        /// A sprite one row short of its outline lies at the top of it.
        const UPWARD_PX: f32 = 0.1;
        (self.left, (fit.shift - UPWARD_PX).round() as i32)
    }
}

/// How many columns narrower than its tile a shape may be.
fn most_lost(shape: &Shape) -> i32 {
    let width = shape.columns.len() as i32;
    if !is_sharp(shape) {
        MAX_BLUNT_LOSS_PX
    } else if shape.bounds.size().height as i32 * SLIVER_RATIO <= width {
        // The steep slope that faces away has long tips that are thinner than a pixel.
        width
    } else {
        MAX_SHARP_LOSS_PX
    }
}

fn is_sharp(shape: &Shape) -> bool {
    let tips = [shape.columns.first(), shape.columns.last()];
    tips.into_iter().flatten().any(|rows| rows.len() <= SHARP_TIP_PX)
}

/// Whether the N or S corner was cut off. `depth` is a column's distance from the top or bottom.
fn is_clipped(shape: &Shape, depth: impl Fn(&Range<i32>) -> i32) -> bool {
    let width = shape.columns.len();
    let level = shape.columns.iter().filter(|rows| depth(rows) == 0).count();
    // Gentle edges make a level stretch of their own.
    let is_steep = |column: usize| depth(&shape.columns[column]) * CLIPPED_RUN > width as i32;
    (LEAST_CLIPPED_PX..=(width as f32 * CLIPPED_SHARE) as usize).contains(&level)
        && is_steep(0)
        && is_steep(width - 1)
}

/// The rows of the N, E, S and W corners in a slope's sprite.
fn corner_rows(projection: Projection, slope: Slope) -> [f32; 4] {
    let half_height = projection.tile_height() / 2;
    let on_the_flat = [0, half_height, 2 * half_height, half_height];
    let rise = slope.rise().map(i32::from);
    [0, 1, 2, 3].map(|corner| (on_the_flat[corner] + (2 - rise[corner]) * projection.step()) as f32)
}
