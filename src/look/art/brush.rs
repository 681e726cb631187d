//! Paints smooth-edged shapes, in the pixels of a 64-pixel tile with the foot at (0, 0) and y up.

use crate::basics::colour::{Colour, Pixel, draw_over, unmultiplied};
use crate::basics::math::{lerp, smoothstep};
use crate::geometry::grid::Grid;
use crate::geometry::place::{Area, Size};
use crate::look::theme::PropSprite;

pub(super) type Point = [f32; 2];

/// The room on each side of the foot, above it and below it.
const ROOM: [f32; 3] = [44.0, 76.0, 16.0];

pub(super) struct Canvas {
    /// With the colour multiplied by the alpha.
    pixels: Grid<Pixel>,
    foot: (i32, i32),
    scale: f32,
    /// How much larger than drawn the whole prop is.
    growth: f32,
}

impl Canvas {
    pub fn new(tile_width: i32, growth: f32) -> Self {
        let scale = tile_width as f32 / 64.0;
        let [side, up, down] = ROOM.map(|room| (room * scale).ceil() as usize);
        Self {
            pixels: Grid::zeroed(Size::new(2 * side, up + down)),
            foot: (side as i32, up as i32),
            scale,
            growth,
        }
    }

    pub fn finish(mut self) -> PropSprite {
        self.pixels.cells_mut().iter_mut().for_each(|pixel| *pixel = unmultiplied(*pixel));
        PropSprite { pixels: self.pixels, foot: self.foot }
    }

    /// A line with round ends that tapers between two radii. `colour` is given the offset from
    /// the centre line, which is 1 long at the outline.
    pub fn stroke(
        &mut self,
        [from, to]: [Point; 2],
        radii: [f32; 2],
        colour: impl Fn(Point) -> Colour,
    ) {
        let along = [to[0] - from[0], to[1] - from[1]];
        let sharpness = self.scale * self.growth;
        let length = (along[0] * along[0] + along[1] * along[1]).max(1e-6);
        self.paint(&[from, to], radii[0].max(radii[1]), |[x, y]| {
            let t =
                (((x - from[0]) * along[0] + (y - from[1]) * along[1]) / length).clamp(0.0, 1.0);
            let dx = x - from[0] - along[0] * t;
            let dy = y - from[1] - along[1] * t;
            let radius = lerp(radii[0], radii[1], t);
            let cover = (radius - (dx * dx + dy * dy).sqrt()) * sharpness + 0.5;
            (cover > 0.0).then(|| colour([dx / radius, dy / radius]).with_alpha(cover.min(1.0)))
        });
    }

    /// A convex polygon whose points run clockwise.
    pub fn polygon(&mut self, points: &[Point], colour: impl Fn(Point) -> Colour) {
        let sharpness = self.scale * self.growth;
        let edge = |(&from, to): (&Point, &Point)| {
            let [dx, dy] = [to[0] - from[0], to[1] - from[1]];
            (from, [dx, dy], (dx * dx + dy * dy).sqrt().max(1e-6))
        };
        let edges: Vec<_> = points.iter().zip(points.iter().cycle().skip(1)).map(edge).collect();
        self.paint(points, 0.0, |[x, y]| {
            let inside = |&(from, [dx, dy], length): &(Point, Point, f32)| {
                ((x - from[0]) * dy - (y - from[1]) * dx) / length
            };
            let cover = edges.iter().map(inside).fold(f32::MAX, f32::min) * sharpness + 0.9;
            (cover > 0.0).then(|| colour([x, y]).with_alpha(cover.min(1.0)))
        });
    }

    /// A soft shadow on the ground, cast to the right by something `radius` wide and `height` tall.
    pub fn shadow(&mut self, radius: f32, height: f32) {
        let centre = [0.2 * height, -0.035 * height];
        let reach = [radius + 0.12 * height, 0.5 * radius];
        self.paint(&[centre], reach[0] * 1.2, |[x, y]| {
            let (dx, dy) =
                ((x - centre[0]) / reach[0], (y - centre[1] + 0.12 * (x - centre[0])) / reach[1]);
            let alpha = 0.36 * smoothstep(1.15, 0.6, (dx * dx + dy * dy).sqrt());
            (alpha > 0.0).then(|| Colour([10.0, 24.0, 38.0]).with_alpha(alpha))
        });
    }

    /// Draws what `pixel` gives for each point within `margin` of the box around `points`.
    fn paint(&mut self, points: &[Point], margin: f32, pixel: impl Fn(Point) -> Option<Pixel>) {
        let (foot_x, foot_y) = self.foot;
        let scale = self.scale * self.growth;
        let place = |&[x, y]: &Point| {
            crate::geometry::place::Tile::new(
                foot_x + (x * scale) as i32,
                foot_y - (y * scale) as i32,
            )
            .area()
        };
        let area = points
            .iter()
            .map(place)
            .fold(Area::default(), Area::union)
            .grown((margin * scale) as i32 + 2);
        for at in area.within(self.pixels.size().area()).tiles() {
            if let Some(pixel) = pixel([
                ((at.x - foot_x) as f32 + 0.5) / scale,
                ((foot_y - at.y) as f32 - 0.5) / scale,
            ]) {
                draw_over(&mut self.pixels[at], pixel);
            }
        }
    }
}
