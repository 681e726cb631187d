//! A river's channel and its banks, which are laid over any ground.
//!
//! A sprite knows how the river bends in the next tiles. Both tiles at a side work out the same
//! crossing point and heading from that, so a staircase of tiles shows one smooth line.

use super::catalog::Bends;
use super::ground::Painter;
use super::pattern::Grain;
use crate::basics::colour::{Colour, Pixel};
use crate::basics::math::{lerp, smoothstep};
use crate::geometry::place::Side;
use crate::geometry::slope::Slope;
use crate::look::theme::WaterColours;

/// Half the channel's width, in tiles.
pub(super) const HALF_WIDTH: f32 = 0.29;
const BANK_WIDTH: f32 = 0.07;
/// The ground shows through the mud, so a bank suits sand and snow as well as grass.
const BANK_OPACITY: f32 = 0.62;
const MUD: Colour = Colour([92.0, 78.0, 52.0]);

type Vector = [f32; 2];

pub(super) fn draw(
    ground: &Painter,
    colours: &WaterColours,
    slope: Slope,
    bends: Bends,
    out: &mut [Pixel],
) {
    let variant = bends.iter().fold(0, |key: u8, bend| {
        key.wrapping_mul(5).wrapping_add(bend.map_or(0, |bend| (bend + 2) as u8))
    });
    let grain = Grain::new("river", variant);
    let course = course(bends);
    for point in ground.points(slope) {
        let (u, v) = (point.u, point.v);
        let off_course =
            course.iter().map(|piece| piece.distance([u, v])).fold(f32::INFINITY, f32::min);
        if off_course > HALF_WIDTH + BANK_WIDTH + 0.03 {
            continue;
        }
        let from_edge = off_course + 0.025 * grain.seamless(u, v, 8) - HALF_WIDTH;
        let open = colours.river.mix(colours.shallow, 0.55 * smoothstep(-0.17, 0.0, from_edge));
        let foam = match slope.downhill() {
            Some(down) => {
                let (across, along) = if down.step().0 == 0 { (u, v) } else { (v, u) };
                let streaks = grain.fine(across + along * 0.14, along * 0.14, 40.0, 18.0)
                    + 0.5 * grain.fine(u, v, 30.0, 24.0);
                let drop = 1.0 - slope.height_at(u, v);
                smoothstep(0.0, 0.9, streaks + 0.45 * drop) * smoothstep(-0.05, 0.2, drop) * 0.9
            }
            None => 0.22 * smoothstep(0.35, 0.9, grain.fine(u, v, 12.0, 26.0)),
        };
        let water = open.lit(0.4 * point.light).mix(colours.foam, foam);
        let wet = smoothstep(0.015, -0.015, from_edge);
        let alpha = lerp(BANK_OPACITY * smoothstep(BANK_WIDTH, 0.0, from_edge), 1.0, wet);
        if alpha > 0.0 {
            out[point.at] = MUD.lit(point.light).mix(water, wet / alpha).with_alpha(alpha);
        }
    }
}

/// A straight piece of the centre line.
struct Piece {
    from: Vector,
    along: Vector,
    /// How much narrower than a full river it is.
    narrowing: f32,
}

impl Piece {
    fn distance(&self, point: Vector) -> f32 {
        let dot = |a: Vector, b: Vector| a[0] * b[0] + a[1] * b[1];
        let offset = moved(point, self.from, -1.0);
        let t = (dot(offset, self.along) / dot(self.along, self.along).max(1e-9)).clamp(0.0, 1.0);
        let away = moved(offset, self.along, -t);
        dot(away, away).sqrt() + self.narrowing
    }
}

fn moved(point: Vector, by: Vector, times: f32) -> Vector {
    [point[0] + by[0] * times, point[1] + by[1] * times]
}

fn course(bends: Bends) -> Vec<Piece> {
    const PIECES: usize = 5;
    let links =
        Side::ALL.into_iter().filter(|&side| bends[side as usize].is_some()).map(Side::bit).sum();
    let crossing = |side: Side| Some(crossing(side, side.bend(links), bends[side as usize]?));
    let crossings: Vec<_> = Side::ALL.into_iter().filter_map(crossing).collect();
    let spring = crossings.len() == 1;
    let curves = match crossings[..] {
        [a, b] => vec![(a, b)],
        [a] => vec![(a, (moved([0.5; 2], a.1, 0.2), [0.0; 2]))],
        _ => crossings.iter().map(|&a| (a, ([0.5; 2], [0.0; 2]))).collect(),
    };
    // The line runs on past each side, so that the banks meet the next tile's.
    let beyond = |&(from, inward): &(Vector, Vector)| Piece {
        from,
        along: moved([0.0; 2], inward, -0.3),
        narrowing: 0.0,
    };
    let mut pieces: Vec<_> = crossings.iter().map(beyond).collect();
    for ((start, start_inward), (end, end_inward)) in curves {
        let controls = [start, moved(start, start_inward, 0.26), moved(end, end_inward, 0.26), end];
        let at = |piece: usize| {
            let (t, s) = (piece as f32 / PIECES as f32, 1.0 - piece as f32 / PIECES as f32);
            let weights = [s * s * s, 3.0 * s * s * t, 3.0 * s * t * t, t * t * t];
            controls
                .into_iter()
                .zip(weights)
                .fold([0.0; 2], |sum, (control, weight)| moved(sum, control, weight))
        };
        pieces.extend((0..PIECES).map(|piece| {
            let narrowing = if spring { 0.045 * (piece + 1) as f32 } else { 0.0 };
            Piece { from: at(piece), along: moved(at(piece + 1), at(piece), -1.0), narrowing }
        }));
    }
    pieces
}

/// Where the centre line crosses `side`, and its heading into the tile.
fn crossing(side: Side, own_bend: i8, next_bend: i8) -> (Vector, Vector) {
    let vector = |side: Side| [side.step().0 as f32, side.step().1 as f32];
    let (outward, sideways) = (vector(side), vector(side.turned(1)));
    let point =
        moved(moved([0.5; 2], outward, 0.5), sideways, 0.06 * f32::from(own_bend + next_bend));
    let lean = 0.46 * f32::from(own_bend - next_bend);
    let length = (1.0 + lean * lean).sqrt();
    (point, moved(moved([0.0; 2], outward, -1.0 / length), sideways, lean / length))
}
