//! A range with peaks and spurs along a path, or a basin with bays.

use noise::{NoiseFn, Simplex};

use crate::basics::math::lerp;
use crate::basics::seed::Seed;
use crate::generate::land::terrace::envelope;
use crate::geometry::grid::Grid;
use crate::geometry::heights::Heights;
use crate::geometry::place::{Area, Corner, Size, Tile};
use crate::geometry::symmetry::Symmetry;
use crate::model::stroke::Stroke;

/// The distance between peaks, and between spurs, in radii.
const PEAKS: f32 = 2.3;
const SPURS: f32 = 0.95;
/// The height of the lowest saddle, where that of a peak is 1.
const SADDLE: f32 = 0.55;
/// How much sooner than a spur a gully comes down to the plain.
const GULLY: f32 = 0.5;
/// What a step along an axis, a diagonal one and a knight's move add to a distance.
const STEPS: [(i32, i32, u16); 8] = [
    (1, 0, 10),
    (0, 1, 10),
    (1, 1, 14),
    (-1, 1, 14),
    (2, 1, 22),
    (-2, 1, 22),
    (1, 2, 22),
    (-1, 2, 22),
];

/// The new height of each corner that moves. They are legal together, and with all that stay.
pub(super) fn wishes(heights: &Heights, stroke: &Stroke, strength: i8) -> Vec<(Corner, i32)> {
    let Some(&first) = stroke.path.first() else { return Vec::new() };
    let radius = i32::from(stroke.radius).max(1);
    let corners = heights.grid().size().area();
    let centres: Vec<_> = stroke
        .centres()
        .map(Corner::tile)
        .filter(|&at| corners.grown(radius).contains(at))
        .collect();
    let window = Area::holding(centres.iter().copied()).grown(radius);
    let on_map = window.within(corners);
    if centres.is_empty() || on_map.is_empty() {
        return Vec::new();
    }
    let from_path = distances(window, &centres, radius);
    // The shape belongs to the stroke, so that it stays when the seed changes.
    let shape = Shape {
        noise: Simplex::new(Seed::new(0, "hill").at(first.0, first.1)),
        radius: radius as f32,
    };
    let ground =
        |x: usize, y: usize| heights.grid().row(on_map.top as usize + y)[on_map.left as usize + x];
    let wished = Grid::from_rows(on_map.size(), |y, row| {
        for (x, height) in row.iter_mut().enumerate() {
            let at = Tile::new(on_map.left + x as i32, on_map.top + y as i32);
            let distance = from_path[Tile::new(at.x - window.left, at.y - window.top)];
            let share = shape.height([at.x - first.0, at.y - first.1], f32::from(distance) / 10.0);
            *height =
                ground(x, y).saturating_add_signed((share * f32::from(strength)).round() as i8);
        }
    });
    // The window's rim does not move, so ground too steep to be legal gives way towards the path.
    let legal = envelope(&wished, heights.allows_steep(), strength < 0);
    let moved = |at: Tile| {
        let height = legal[Tile::new(at.x - on_map.left, at.y - on_map.top)];
        (height != heights.grid()[at]).then_some((at.corner(), height.into()))
    };
    let mut wishes: Vec<(Corner, i32)> = on_map.tiles().filter_map(moved).collect();
    if heights.symmetry() != Symmetry::None {
        // Where it overlaps an image of itself, the one that moves further wins.
        wishes.iter_mut().for_each(|(at, _)| {
            *at = heights.symmetry().original(corners.size(), at.tile()).corner()
        });
        wishes.sort_unstable_by_key(|&(at, height)| (at, -height * i32::from(strength)));
        wishes.dedup_by_key(|&mut (at, _)| at);
    }
    wishes
}

/// For each corner of `window`, its distance from the nearest of `centres` in tenths of a tile, up
/// to `radius` tiles.
fn distances(window: Area, centres: &[Tile], radius: i32) -> Grid<u16> {
    /// Room for the longest of the steps.
    const MARGIN: usize = 2;
    let Size { width, height } = window.size();
    let stride = width + MARGIN;
    let padding = MARGIN * (stride + 1);
    let mut cells = vec![radius as u16 * 10; stride * height + 2 * padding];
    for at in centres {
        cells[padding + (at.y - window.top) as usize * stride + (at.x - window.left) as usize] = 0;
    }
    let steps = STEPS.map(|(dx, dy, length)| ((dy * stride as i32 + dx) as usize, length));
    // Each sweep takes from the cells behind it, and turns the window round.
    for _ in 0..2 {
        for at in padding..cells.len() {
            cells[at] = steps
                .iter()
                .fold(cells[at], |least, &(back, length)| least.min(cells[at - back] + length));
        }
        cells.reverse();
    }
    Grid::from_fn(window.size(), |x, y| cells[padding + y * stride + x])
}

struct Shape {
    noise: Simplex,
    radius: f32,
}

impl Shape {
    /// From 0 to 1, at `offset` from the path's start and `distance` from the path.
    fn height(&self, offset: [i32; 2], distance: f32) -> f32 {
        if distance >= self.radius {
            return 0.0;
        }
        // From 0 on a crest to 1. The noise is 0 at the path's start, which is so a peak.
        let trough = |wavelength: f32| {
            let point = offset.map(|along| f64::from(along as f32 / (wavelength * self.radius)));
            (1.5 * self.noise.get(point).abs() as f32).min(1.0)
        };
        let gully = trough(-SPURS);
        let up = (1.0 - distance / self.radius * (1.0 + GULLY * gully)).max(0.0);
        // The foot is gentler than the crest.
        let profile = lerp(up, up * up * (3.0 - 2.0 * up), 0.4);
        profile * lerp(1.0, SADDLE, trough(PEAKS)) * (1.0 - 0.15 * gully)
    }
}
