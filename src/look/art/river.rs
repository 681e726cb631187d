//! A river's channel and its banks, which are laid over any ground.
//!
//! A sprite knows how the river bends in the next tiles. Both tiles at a side work out the same
//! crossing point and heading from that, so a staircase of tiles shows one smooth line.

use super::catalog::{Crossing, Crossings};
use super::ground::{Painter, Point, Points};
use super::pattern::Grain;
use crate::basics::colour::{Colour, Pixel};
use crate::basics::math::{greater, lerp, smoothstep};
use crate::geometry::place::Side;
use crate::geometry::slope::Slope;
use crate::look::theme::WaterColours;

const BANK_WIDTH: f32 = 0.07;
/// The ground shows through the mud, so a bank suits sand and snow as well as grass.
const BANK_OPACITY: f32 = 0.62;
const MUD: Colour = Colour([92.0, 78.0, 52.0]);

type Vector = [f32; 2];

/// Half the channel's width in tiles, for a brook, a stream or a wide river.
pub(super) fn half_width(width: u8) -> f32 {
    [0.16, 0.29, 0.43][usize::from(width) - 1]
}

pub(super) fn draw(
    ground: &Painter,
    colours: &WaterColours,
    slope: Slope,
    crossings: Crossings,
    out: &mut [Pixel],
) {
    let variant = crossings.iter().fold(0, |key: u8, crossing| {
        key.wrapping_mul(5).wrapping_add(crossing.map_or(0, |own| (own.bend + 2) as u8))
    });
    let grain = Grain::new("river", variant);
    let points = ground.points(slope);
    let outside = &distances(points, &course(crossings))[..];
    let foam = &foam(points, grain, slope)[..];
    let colours = *colours;
    points.paint(
        out,
        #[inline(always)]
        move |point| {
            let from_edge = outside[point.index] + 0.025 * grain.seamless(point.u, point.v, 8);
            let middle = colours.river.mix(colours.deep, 0.5 * smoothstep(-0.2, -0.45, from_edge));
            let open = middle.mix(colours.shallow, 0.55 * smoothstep(-0.17, 0.0, from_edge));
            let water = open.lit(0.4 * point.light).mix(colours.foam, foam[point.index]);
            let wet = smoothstep(0.015, -0.015, from_edge);
            let alpha = lerp(BANK_OPACITY * smoothstep(BANK_WIDTH, 0.0, from_edge), 1.0, wet);
            MUD.lit(point.light).mix(water, wet / greater(alpha, f32::MIN_POSITIVE)).if_seen(alpha)
        },
    );
}

/// How far each point lies from the water's edge; under 0 in the water.
fn distances(points: &Points, course: &[Piece]) -> Vec<f32> {
    course.iter().fold(vec![f32::INFINITY; points.count()], |nearest, &piece| {
        let nearest = &nearest[..];
        points.map(
            #[inline(always)]
            move |point| -greater(-nearest[point.index], -piece.distance([point.u, point.v])),
        )
    })
}

/// How white the water is at each point.
fn foam(points: &Points, grain: Grain, slope: Slope) -> Vec<f32> {
    let Some(down) = slope.downhill() else {
        return points.map(
            #[inline(always)]
            move |Point { u, v, .. }| 0.22 * smoothstep(0.35, 0.9, grain.fine(u, v, 12.0, 26.0)),
        );
    };
    let falls_along_v = down.step().0 == 0;
    let [height, along_u, along_v] = slope.face(0.5, 0.5);
    points.map(
        #[inline(always)]
        move |Point { u, v, .. }| {
            let (across, along) = if falls_along_v { (u, v) } else { (v, u) };
            let streaks = grain.fine(across + along * 0.14, along * 0.14, 40.0, 18.0)
                + 0.5 * grain.fine(u, v, 30.0, 24.0);
            let drop = 1.0 - (height + along_u * u + along_v * v);
            smoothstep(0.0, 0.9, streaks + 0.45 * drop) * smoothstep(-0.05, 0.2, drop) * 0.9
        },
    )
}

/// A straight piece of the centre line.
#[derive(Clone, Copy)]
struct Piece {
    from: Vector,
    along: Vector,
    /// Half the channel's width at its start and at its end.
    half_widths: [f32; 2],
}

impl Piece {
    #[inline(always)]
    fn distance(&self, point: Vector) -> f32 {
        let dot = |a: Vector, b: Vector| a[0] * b[0] + a[1] * b[1];
        let offset = moved(point, self.from, -1.0);
        let t = (dot(offset, self.along) / dot(self.along, self.along).max(1e-9)).clamp(0.0, 1.0);
        let away = moved(offset, self.along, -t);
        dot(away, away).sqrt() - lerp(self.half_widths[0], self.half_widths[1], t)
    }
}

/// One end of a curve.
#[derive(Clone, Copy)]
struct End {
    point: Vector,
    inward: Vector,
    half_width: f32,
}

#[inline(always)]
fn moved(point: Vector, by: Vector, times: f32) -> Vector {
    [point[0] + by[0] * times, point[1] + by[1] * times]
}

fn course(crossings: Crossings) -> Vec<Piece> {
    const PIECES: usize = 5;
    let links = Side::ALL
        .into_iter()
        .filter(|&side| crossings[side as usize].is_some())
        .map(Side::bit)
        .sum();
    let end = |side: Side| Some(end_at(side, side.bend(links), crossings[side as usize]?));
    let ends: Vec<_> = Side::ALL.into_iter().filter_map(end).collect();
    let inside = |point, half_width| End { point, inward: [0.0; 2], half_width };
    let curves = match ends[..] {
        [a, b] => vec![(a, b)],
        [a] => vec![(a, inside(moved([0.5; 2], a.inward, 0.2), 0.06))],
        _ => ends.iter().map(|&a| (a, inside([0.5; 2], a.half_width))).collect(),
    };
    // The line runs on past each side, so that the banks meet the next tile's.
    let beyond = |end: &End| Piece {
        from: end.point,
        along: moved([0.0; 2], end.inward, -0.3),
        half_widths: [end.half_width; 2],
    };
    let mut pieces: Vec<_> = ends.iter().map(beyond).collect();
    for (start, end) in curves {
        let controls = [
            start.point,
            moved(start.point, start.inward, 0.26),
            moved(end.point, end.inward, 0.26),
            end.point,
        ];
        let at = |piece: usize| {
            let t = piece as f32 / PIECES as f32;
            let s = 1.0 - piece as f32 / PIECES as f32;
            let weights = [s * s * s, 3.0 * s * s * t, 3.0 * s * t * t, t * t * t];
            controls
                .into_iter()
                .zip(weights)
                .fold([0.0; 2], |sum, (control, weight)| moved(sum, control, weight))
        };
        let half_width = |piece: usize| {
            lerp(start.half_width, end.half_width, smoothstep(0.0, PIECES as f32, piece as f32))
        };
        pieces.extend((0..PIECES).map(|piece| Piece {
            from: at(piece),
            along: moved(at(piece + 1), at(piece), -1.0),
            half_widths: [piece, piece + 1].map(half_width),
        }));
    }
    pieces
}

/// Where the centre line crosses `side`, and its heading into the tile.
fn end_at(side: Side, own_bend: i8, Crossing { bend, width }: Crossing) -> End {
    let vector = |side: Side| [side.step().0 as f32, side.step().1 as f32];
    let outward = vector(side);
    let sideways = vector(side.turned(1));
    let lean = 0.46 * f32::from(own_bend - bend);
    let length = (1.0 + lean * lean).sqrt();
    // A narrow river has room to cut its corners.
    let swing = [0.11, 0.06, 0.01][usize::from(width) - 1];
    // A junction is met in the middle of its side.
    let shift = if own_bend == bend { 0.0 } else { swing * f32::from(own_bend + bend) };
    End {
        point: moved(moved([0.5; 2], outward, 0.5), sideways, shift),
        inward: moved(moved([0.0; 2], outward, -1.0 / length), sideways, lean / length),
        // A slanting river must still pass between the ends of the side.
        half_width: half_width(width).min(0.44 / length),
    }
}
