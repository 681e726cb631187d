//! Roads and bridges, which are laid over any ground.
//!
//! A sprite may not leave its tile. So a bridge's deck lies at the water's level, and its railings,
//! its piers and its shadow take the room beside that.

use super::catalog::Road;
use super::ground::{Painter, Point};
use super::pattern::Grain;
use crate::basics::colour::{Colour, Pixel, Shades};
use crate::basics::math::{lerp, smoothstep};
use crate::geometry::grid::Grid;
use crate::geometry::place::Side;
use crate::look::projection::Projection;
use crate::look::theme::RoadArt;

/// In tiles, from the middle: the road's edge, and the end of the worn ground beside it.
const HALF_WIDTH: f32 = 0.27;
const VERGE: f32 = 0.35;
/// How round the corner between two arms of a junction is, in tiles.
const FILLET: f32 = 0.16;
/// The height of a railing, and the depth of a girder, as far as they reach across a tile on screen.
const RAILING: f32 = 0.17;
const GIRDER: f32 = 0.08;
const SHADOW: Colour = Colour([10.0, 24.0, 38.0]);

pub(super) fn draw(ground: &Painter, art: &RoadArt, road: Road, out: &mut [Pixel]) {
    ground.points(road.slope()).paint(out, |ref point| match (art, road) {
        (RoadArt::Drawn(sheet, projection), _) => from_sheet(sheet, *projection, road, point),
        (RoadArt::Painted { surface, .. }, Road::OnLand { links, .. }) => {
            on_land(surface, links, point)
        }
        (RoadArt::Painted { bridge: wood, .. }, Road::Bridge { side, ends }) => {
            bridge(wood, side, ends, point)
        }
    });
}

fn from_sheet(sheet: &Grid<Pixel>, projection: Projection, road: Road, point: &Point) -> Pixel {
    let column = Road::all().position(|own| own == road).unwrap_or(0) as i32;
    let (x, y) = projection.in_cell(road.slope(), point.u, point.v);
    let width = projection.tile_width();
    sheet.nearest(column * width + (x as i32).clamp(0, width - 1), y as i32)
}

/// How far a point lies towards `side` from the tile's middle, and how far clockwise of that line.
fn towards(side: Side, point: &Point) -> [f32; 2] {
    let [dx, dy] = [side.step().0 as f32, side.step().1 as f32];
    let [x, y] = [point.u - 0.5, point.v - 0.5];
    [x * dx + y * dy, y * dx - x * dy]
}

fn length([x, y]: [f32; 2]) -> f32 {
    (x * x + y * y).sqrt()
}

/// The distance from the nearest of the road's centre lines.
fn from_middle(links: u8, point: &Point) -> f32 {
    let bend = Side::ALL.into_iter().find(|side| links == side.bit() | side.turned(1).bit());
    if let Some(side) = bend {
        // A quarter circle about the corner between the two sides.
        return (length(towards(side, point).map(|along| along - 0.5)) - 0.5).abs();
    }
    let arms = Side::ALL.into_iter().filter(|side| links & side.bit() != 0);
    let from_arm = |side: Side| {
        let [along, aside] = towards(side, point);
        length([along.min(0.0), aside])
    };
    let fillets = arms.clone().filter(|side| links & side.turned(1).bit() != 0).map(|side| {
        let inside = towards(side, point).map(|along| HALF_WIDTH + FILLET - along);
        if inside.iter().all(|inside| (0.0..HALF_WIDTH + FILLET).contains(inside)) {
            (HALF_WIDTH + FILLET - length(inside)).max(0.0)
        } else {
            f32::MAX
        }
    });
    arms.map(from_arm).chain(fillets).fold(f32::MAX, f32::min)
}

fn on_land(shades: &Shades, links: u8, point: &Point) -> Pixel {
    let grain = Grain::new("road", links);
    let Point { u, v, light, .. } = *point;
    let distance = from_middle(links, point);
    let ragged = distance + 0.016 * grain.seamless(u, v, 16);
    let is_junction = links.count_ones() > 2;
    let worn = if is_junction { smoothstep(0.25, 0.5, length([u - 0.5, v - 0.5])) } else { 1.0 };
    let ruts = worn * smoothstep(0.06, 0.0, (distance - 0.12).abs());
    let rim = smoothstep(HALF_WIDTH - 0.06, HALF_WIDTH, ragged);
    let tone = 0.3 + 0.22 * grain.fine(u, v, 40.0, 26.0) + 0.1 * grain.blotches(u, v)
        - 0.36 * ruts
        - 1.15 * rim;
    let verge = 0.4 * smoothstep(VERGE, HALF_WIDTH, ragged);
    let alpha = lerp(verge, 1.0, smoothstep(HALF_WIDTH + 0.015, HALF_WIDTH - 0.015, ragged));
    // The ground around takes some of a slope's light back in its shade, which a road has none of.
    shades.at(tone).lit(0.7 * light).if_seen(alpha)
}

fn bridge(wood: &Shades, side: Side, ends: u8, point: &Point) -> Pixel {
    // Both count towards the viewer, so that going up the screen takes the same from each.
    let (along, aside) =
        if side.step().0 == 0 { (point.v, point.u - 0.5) } else { (point.u, point.v - 0.5) };
    let far_end = if side.step().0 == 0 { side } else { side.opposite() };
    let rests = |end: Side| ends & end.bit() != 0;
    let is_over_span = |along: f32| {
        (along >= 0.0 || !rests(far_end)) && (along <= 1.0 || !rests(far_end.opposite()))
    };
    // The side that faces left has the sun.
    let sun = if side.step().0 == 0 { -0.55 } else { 0.1 };
    let near_to = |along: f32, count: f32| ((along * count).rem_euclid(1.0) - 0.5).abs() / count;
    let railing = |foot: f32| {
        let up = foot - aside;
        let along = along + up;
        let is_drawn = (0.0..RAILING).contains(&up)
            && is_over_span(along)
            && (up > RAILING - 0.06 || near_to(along, 3.0) < 0.04);
        is_drawn.then(|| wood.at(if up > RAILING - 0.03 { 1.0 } else { sun - 0.6 }).opaque())
    };
    let down = aside - HALF_WIDTH;
    if let Some(pixel) = railing(HALF_WIDTH).or(railing(-HALF_WIDTH)) {
        pixel
    } else if aside.abs() <= HALF_WIDTH {
        let plank = Grain::new("planks", 0).fine((along * 6.0).floor() / 6.0, 0.0, 40.0, 40.0);
        let gap = smoothstep(0.05, 0.08, near_to(along, 6.0));
        wood.at(0.5 + 0.25 * plank - 0.75 * gap).opaque()
    } else if down < 0.0 {
        [0; 4]
    } else if down < GIRDER || (near_to(along - down, 1.0) < 0.09 && down < 0.2) {
        wood.at(sun - 0.5 - 2.0 * down).opaque()
    } else {
        SHADOW.with_alpha(0.5 * smoothstep(0.23, 0.15, down))
    }
}
