//! The strokes that move ground.

use rustc_hash::FxHashMap;

use super::hill;
use crate::basics::math::lerp;
use crate::geometry::heights::Heights;
use crate::geometry::place::Corner;
use crate::model::brush::Brush;
use crate::model::stroke::Stroke;

/// How many corners to each side `Smooth` takes the mean over.
const SMOOTHING_REACH: i32 = 2;

/// Corners that have moved, with their heights before.
pub(crate) type Moves = FxHashMap<Corner, u8>;

#[derive(Clone)]
pub(crate) struct Sculpture {
    pub heights: Heights,
    top: u8,
    /// What the last stroke moved. However often it comes back to a corner, it acts on the height
    /// that it found there.
    last: Moves,
    /// Whether the last stroke would have gone over the top level.
    pub meets_top: bool,
}

impl Sculpture {
    pub fn new(heights: Heights, top: u8, strokes: &[Stroke]) -> Self {
        let mut sculpture = Self { heights, top, last: Moves::default(), meets_top: false };
        let Some((last, earlier)) = strokes.split_last() else { return sculpture };
        // Only the last can be carried on, so the others need leave no marks.
        for stroke in earlier {
            let pins = sculpture.pins(stroke);
            sculpture.heights.pin(&pins, |_, _| ());
        }
        sculpture.begin(last);
        sculpture
    }

    pub fn begin(&mut self, stroke: &Stroke) -> Moves {
        self.last = Moves::default();
        self.meets_top = false;
        self.carry_on(stroke)
    }

    /// Applies one more piece of the last stroke.
    pub fn carry_on(&mut self, piece: &Stroke) -> Moves {
        let pins = self.pins(piece);
        let mut moved = Moves::default();
        self.heights.pin(&pins, |corner, was| {
            moved.entry(corner).or_insert(was);
            self.last.entry(corner).or_insert(was);
        });
        moved
    }

    /// Takes the last stroke back, and applies `stroke` in its place.
    pub fn replace_last(&mut self, stroke: &Stroke) -> Moves {
        let mut moved: Moves = self.last.keys().map(|&at| (at, self.heights.grid()[at])).collect();
        self.heights.replay(self.last.drain());
        for (corner, was) in self.begin(stroke) {
            moved.entry(corner).or_insert(was);
        }
        moved.retain(|&corner, was| self.heights.grid()[corner] != *was);
        moved
    }

    fn pins(&mut self, stroke: &Stroke) -> Vec<(Corner, u8)> {
        let wishes = self.wishes(stroke);
        let top = i32::from(self.top);
        self.meets_top |= wishes.iter().any(|&(_, height)| height > top);
        wishes.into_iter().map(|(corner, height)| (corner, height.clamp(0, top) as u8)).collect()
    }

    /// Where a stroke would put each corner if there were no end to the levels.
    fn wishes(&self, stroke: &Stroke) -> Vec<(Corner, i32)> {
        let each = |height: &dyn Fn(Corner) -> i32| {
            stroke.corners(self.heights.size()).into_iter().map(|at| (at, height(at))).collect()
        };
        match stroke.brush {
            Brush::Raise => each(&|at| self.before(at) + 1),
            Brush::Lower => each(&|at| self.before(at) - 1),
            Brush::Level(height) => each(&|_| height.into()),
            Brush::Smooth => each(&|at| self.mean_around(at)),
            Brush::Hill(strength) => hill::wishes(&self.heights, stroke, strength),
            Brush::Ramp => self.ramp(stroke),
            _ => Vec::new(),
        }
    }

    /// The height before the last stroke, of this corner or of the nearest on the map.
    fn before(&self, Corner(x, y): Corner) -> i32 {
        let whole = self.heights.size().area();
        let corner = Corner(x.clamp(0, whole.right), y.clamp(0, whole.bottom));
        self.last.get(&corner).copied().unwrap_or_else(|| self.heights.grid()[corner]).into()
    }

    fn mean_around(&self, corner: Corner) -> i32 {
        let window = corner.tile().area().grown(SMOOTHING_REACH);
        let sum: i32 = window.tiles().map(|at| self.before(at.corner())).sum();
        let count = window.size().count() as i32;
        (sum + count / 2) / count
    }

    /// Each corner takes the height of the nearest point of the path.
    fn ramp(&self, stroke: &Stroke) -> Vec<(Corner, i32)> {
        let Some((&first, &last)) = stroke.path.first().zip(stroke.path.last()) else {
            return Vec::new();
        };
        let [from, to] = [first, last].map(|end| self.before(end) as f32);
        let offset = |a: Corner, b: Corner| [(b.0 - a.0) as f32, (b.1 - a.1) as f32];
        let length = |[x, y]: [f32; 2]| (x * x + y * y).sqrt();
        let whole: f32 = stroke.path.windows(2).map(|leg| length(offset(leg[0], leg[1]))).sum();
        // For each corner, its distance from the path and how far along the path that is.
        let mut nearest = FxHashMap::<Corner, [f32; 2]>::default();
        let mut behind = 0.0;
        for leg in stroke.path.windows(2).filter(|leg| leg[0] != leg[1]) {
            let along = offset(leg[0], leg[1]);
            let piece = Stroke { brush: Brush::Ramp, radius: stroke.radius, path: leg.into() };
            for corner in piece.corners(self.heights.size()) {
                let [x, y] = offset(leg[0], corner);
                let t = ((x * along[0] + y * along[1]) / (length(along) * length(along)))
                    .clamp(0.0, 1.0);
                let own =
                    [length([x - t * along[0], y - t * along[1]]), behind + t * length(along)];
                let best = nearest.entry(corner).or_insert(own);
                *best = if own[0] < best[0] { own } else { *best };
            }
            behind += length(along);
        }
        let height = |along: f32| lerp(from, to, along / whole).round() as i32;
        nearest.into_iter().map(|(corner, [_, along])| (corner, height(along))).collect()
    }
}
