//! Edits by hand, as a recipe stores them.

use serde::{Deserialize, Serialize};

use crate::geometry::place::{Corner, Size, Tile};

/// The longest path of one stroke, in tiles.
const MAX_LENGTH: usize = 1_000_000;

/// How many corners to each side `Smooth` takes the mean over.
const SMOOTHING_REACH: i32 = 2;

/// What a stroke does to the corners that it covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Brush {
    /// Up by one level.
    Raise,
    /// Down by one level.
    Lower,
    /// To this height.
    Level(u8),
    /// To the mean of their surroundings.
    Smooth,
    /// Removes the props on the tiles around them.
    ClearProps,
}

impl Brush {
    pub(crate) fn moves_ground(self) -> bool {
        self != Self::ClearProps
    }
}

/// One drag of a brush. It acts once on each corner, however often it passes over it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stroke {
    /// What it does.
    pub brush: Brush,
    /// How far it reaches from its path, in tiles. At 0 it takes single corners.
    pub radius: u8,
    /// The corners that it passes through, joined by straight lines. They may lie outside the map.
    pub path: Vec<Corner>,
}

impl Stroke {
    /// The greatest radius.
    pub const MAX_RADIUS: u8 = 64;

    pub(crate) fn check(&self) -> Result<(), String> {
        let reach = 2 * Size::MAX_SIDE as i32;
        let near = |&Corner(x, y): &Corner| [x, y].iter().all(|t| (-reach..=reach).contains(t));
        if self.radius > Self::MAX_RADIUS {
            return Err(format!(
                "radius must be from 0 to {}, not {}",
                Self::MAX_RADIUS,
                self.radius
            ));
        }
        if !self.path.iter().all(near) {
            return Err(format!("path must stay between -{reach} and {reach}"));
        }
        let step = |pair: &[Corner]| {
            (pair[0].0.abs_diff(pair[1].0).max(pair[0].1.abs_diff(pair[1].1))) as usize
        };
        match self.path.windows(2).map(step).sum::<usize>() {
            ..=MAX_LENGTH => Ok(()),
            length => Err(format!("path must be at most {MAX_LENGTH} tiles long, not {length}")),
        }
    }

    /// The corners that it covers on a map of this size, each once.
    pub fn corners(&self, size: Size) -> Vec<Corner> {
        let radius = i32::from(self.radius);
        let half_widths: Vec<_> =
            (-radius..=radius).map(|dy| (dy, (radius * (radius + 1) - dy * dy).isqrt())).collect();
        let near_map = size.corners().area().grown(radius);
        let mut centres: Vec<_> =
            self.centres().filter(|&Corner(x, y)| near_map.contains(Tile::new(x, y))).collect();
        centres.sort_unstable_by_key(|&Corner(x, y)| (y, x));
        let mut spans = Vec::new();
        // However often the path comes back, each run of centres in a row is spread only once.
        for run in centres.chunk_by(|a, b| a.1 == b.1 && b.0 <= a.0 + 1) {
            let (Corner(left, y), Corner(right, _)) = (run[0], run[run.len() - 1]);
            let rows =
                half_widths.iter().filter(|(dy, _)| (0..=size.height as i32).contains(&(y + dy)));
            spans.extend(rows.map(|(dy, half)| (y + dy, left - half, right + half)));
        }
        spans.sort_unstable();
        let mut corners: Vec<Corner> = Vec::new();
        for (y, left, right) in spans {
            let untaken = corners.last().filter(|last| last.1 == y).map_or(0, |last| last.0 + 1);
            corners
                .extend((left.max(untaken)..=right.min(size.width as i32)).map(|x| Corner(x, y)));
        }
        corners
    }

    /// Each corner along the path.
    fn centres(&self) -> impl Iterator<Item = Corner> {
        let lines = self.path.iter().zip(self.path.iter().skip(1)).flat_map(|(from, to)| {
            let (dx, dy) = (to.0 - from.0, to.1 - from.1);
            let steps = dx.abs().max(dy.abs());
            // Halves round away from zero, so the line is the same when the view is turned.
            let part = move |delta: i32, step: i32| {
                (f64::from(delta * step) / f64::from(steps)).round() as i32
            };
            (1..=steps).map(move |step| Corner(from.0 + part(dx, step), from.1 + part(dy, step)))
        });
        self.path.first().copied().into_iter().chain(lines)
    }

    /// Where it puts each corner of a map of `size` whose heights `ground` gives, staying at or under `top`.
    pub(crate) fn pins(
        &self,
        size: Size,
        top: u8,
        ground: impl Fn(Corner) -> u8,
    ) -> Vec<(Corner, u8)> {
        let mean = |corner: Corner| {
            let window = corner.tile().area().grown(SMOOTHING_REACH);
            let nearest = |at: Tile| {
                Corner(at.x.clamp(0, size.width as i32), at.y.clamp(0, size.height as i32))
            };
            let sum: usize = window.tiles().map(|at| usize::from(ground(nearest(at)))).sum();
            let count = window.size().count();
            ((sum + count / 2) / count) as u8
        };
        let height = |corner: Corner| match self.brush {
            Brush::Raise => Some(ground(corner).saturating_add(1)),
            Brush::Lower => Some(ground(corner).saturating_sub(1)),
            Brush::Level(height) => Some(height),
            Brush::Smooth => Some(mean(corner)),
            Brush::ClearProps => None,
        };
        self.corners(size).into_iter().filter_map(|at| Some((at, height(at)?.min(top)))).collect()
    }
}
