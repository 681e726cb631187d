//! A cottage with a pitched roof, which stands square on one tile.

use super::brush::{Canvas, Point};
use crate::basics::colour::{Colour, Shades};
use crate::basics::seed::Seed;

const WINDOW: Colour = Colour([52.0, 66.0, 88.0]);
const DOOR: Colour = Colour([86.0, 56.0, 38.0]);
/// How far the roof reaches over the walls, in tiles.
const EAVES: f32 = 0.05;

/// A point in tiles along the ridge and across it, and in pixels up.
type Spot = [f32; 3];

struct Builder<'a> {
    canvas: &'a mut Canvas,
    /// Whether the ridge runs along y, which mirrors the picture.
    mirrored: bool,
}

pub(super) fn draw(
    canvas: &mut Canvas,
    random: &mut Seed,
    variant: usize,
    roof: Shades,
    walls: Shades,
) {
    let [long, wide] = [random.between(0.3, 0.38), random.between(0.22, 0.27)];
    let storeys = if variant % 4 == 3 { 2 } else { 1 };
    let eaves = 3.0 + 10.0 * storeys as f32;
    let ridge = eaves + random.between(9.0, 12.0);
    canvas.shadow(19.0, ridge);
    let mirrored = variant % 2 == 1 || variant == 6;
    let mut builder = Builder { canvas, mirrored };
    // What faces left has the sun.
    let [front, gable] = if mirrored { [-0.7, 0.6] } else { [0.6, -0.7] };
    let [reach, span] = [long + EAVES, wide + EAVES];
    let drip = eaves - 1.5;

    let slope = |side: f32| {
        [
            [-reach, 0.0, ridge],
            [reach, 0.0, ridge],
            [reach, side * span, drip],
            [-reach, side * span, drip],
        ]
    };
    builder.face(&slope(-1.0), |_| roof.at(if mirrored { 0.5 } else { -0.8 }));
    let plaster = |tone: f32| move |[_, y]: Point| walls.at(tone + 0.012 * y);
    builder.face(
        &[[-long, wide, eaves], [long, wide, eaves], [long, wide, 0.0], [-long, wide, 0.0]],
        plaster(front),
    );
    let end = [
        [long, wide, 0.0],
        [long, wide, eaves],
        [long, 0.0, ridge - 1.0],
        [long, -wide, eaves],
        [long, -wide, 0.0],
    ];
    builder.face(&end, plaster(gable));
    for storey in 0..storeys {
        let [sill, lintel] = [4.5, 8.5].map(|up| up + 9.5 * storey as f32);
        for (index, middle) in [-0.58 * long, 0.0, 0.58 * long].into_iter().enumerate() {
            let is_door = storey == 0 && index == variant % 3;
            let (sill, colour) = if is_door { (0.0, DOOR) } else { (sill, WINDOW) };
            let [left, right] = [middle - 0.04, middle + 0.04];
            builder.face(
                &[
                    [left, wide, lintel],
                    [right, wide, lintel],
                    [right, wide, sill],
                    [left, wide, sill],
                ],
                |_| colour,
            );
        }
        builder.face(
            &[[long, 0.04, lintel], [long, -0.04, lintel], [long, -0.04, sill], [long, 0.04, sill]],
            |_| WINDOW,
        );
    }
    let lean = if mirrored { -0.5 } else { 0.5 };
    let tiles = |[x, y]: Point| {
        let course = ((y + lean * x) / 3.0).rem_euclid(1.0);
        roof.at(0.45 * front + 0.1 + 0.4 * (course - 0.5))
    };
    builder.face(&slope(1.0), tiles);
    let [a, b] = [-reach, reach].map(|along| builder.point([along, 0.0, ridge]));
    builder.canvas.stroke([a, b], [0.7; 2], |_| roof.at(0.9));
    let along = long * random.between(-0.6, 0.6);
    let chimney = [ridge - 3.0, ridge + 4.0].map(|up| builder.point([along, 0.06, up]));
    builder.canvas.stroke(chimney, [1.7; 2], |[x, _]| walls.at(-0.6 - 0.6 * x).lit(-0.25));
}

impl Builder<'_> {
    fn point(&self, [along, across, up]: Spot) -> Point {
        let x = 32.0 * (along - across);
        [if self.mirrored { -x } else { x }, up - 16.0 * (along + across)]
    }

    /// A convex face, whose corners may run either way round.
    fn face(&mut self, spots: &[Spot], colour: impl Fn(Point) -> Colour) {
        let mut points: Vec<_> = spots.iter().map(|&spot| self.point(spot)).collect();
        let next = points.iter().cycle().skip(1);
        if points.iter().zip(next).map(|(a, b)| a[0] * b[1] - a[1] * b[0]).sum::<f32>() > 0.0 {
            points.reverse();
        }
        self.canvas.polygon(&points, colour);
    }
}
