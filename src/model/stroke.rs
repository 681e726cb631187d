//! Edits by hand, as a recipe stores them.

use serde::{Deserialize, Serialize};

use crate::geometry::place::{Area, Corner, Size, Tile};
use crate::model::brush::Brush;
use crate::model::settings::MOST_SPAWNS;

/// The longest path of one stroke, in tiles.
const MAX_LENGTH: usize = 1_000_000;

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
        if let &Brush::Spawn(index @ MOST_SPAWNS..) = self.brush.when_on() {
            return Err(format!("a spawn's index must be under {MOST_SPAWNS}, not {index}"));
        }
        if !self.path.iter().all(near) {
            return Err(format!("path must stay between -{reach} and {reach}"));
        }
        let step = |pair: &[Corner]| {
            (pair[0].0.abs_diff(pair[1].0).max(pair[0].1.abs_diff(pair[1].1))) as usize
        };
        // These take only the tiles that they list, however far apart.
        if matches!(self.brush.when_on(), Brush::Place(_) | Brush::Erase) {
            return Ok(());
        }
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
            let Corner(left, y) = run[0];
            let Corner(right, _) = run[run.len() - 1];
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
    pub(crate) fn centres(&self) -> impl Iterator<Item = Corner> {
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

    /// The tiles of a map of `size` that the path lists.
    pub(crate) fn tiles(&self, size: Size) -> impl Iterator<Item = Tile> {
        self.path.iter().map(|corner| corner.tile()).filter(move |&at| size.area().contains(at))
    }

    /// The tiles between the path's first and last corners.
    pub(crate) fn rectangle(&self) -> Area {
        let ends = self.path.first().zip(self.path.last());
        ends.map_or(Area::default(), |(a, b)| Area {
            left: a.0.min(b.0),
            top: a.1.min(b.1),
            right: a.0.max(b.0),
            bottom: a.1.max(b.1),
        })
    }
}
