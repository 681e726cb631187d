//! Scoops closed hollows into the hillsides, as glaciers do, so that lakes lie at every height.

use super::relief::Field;
use crate::basics::math::{lerp, round_to_u16, smoothstep};
use crate::basics::seed::Seed;

/// The least and greatest side of the squares that each have room for one, in tiles.
const SQUARES: [f64; 2] = [22.0, 48.0];
/// Where the rim lies, as a share of the way out to the untouched ground.
const RIM: f32 = 0.66;
/// The depth under the rim, as a share of the field's range.
const DEPTH: f32 = 0.025;
/// How far shores wind, and the length of their bays, as shares of a square's side.
const WINDING: f32 = 0.07;
const BAY: f32 = 0.43;

/// Two discs that overlap, of which no lake is as round as one.
struct Hollow {
    centres: [[f32; 2]; 2],
    /// One over the square of each disc's radius.
    closeness: [f32; 2],
    rim_height: f32,
}

/// `share` of the squares get one, and `hill_width` is in tiles.
pub(crate) fn scoop(field: &mut Field, seed: u64, hill_width: f64, share: f64) {
    let side = hill_width.clamp(SQUARES[0], SQUARES[1]) as usize;
    let seed = Seed::new(seed, "hollows");
    let [low, high] = field.range();
    let depth = (DEPTH * f32::from(high - low)).max(1.0);
    let size = field.size();
    // Each row of squares starts at a place of its own, so that no columns show.
    let shift = |row: usize| seed.at(-1, row as i32) as usize % side;
    let hollow = |column: usize, row: usize| {
        let random = |n: u64| seed.nth(n).unit(column as i32, row as i32);
        let corner = [(column * side) as f32 - shift(row) as f32, (row * side) as f32];
        let radii =
            [0.35 + 0.1 * random(1), 0.27 + 0.12 * random(2)].map(|share| share * side as f32);
        let margin = 0.7 * WINDING * side as f32;
        let centres = [0, 1].map(|disc| {
            let along = |axis: usize| {
                lerp(
                    radii[disc] + margin,
                    side as f32 - radii[disc] - margin,
                    random((3 + 2 * disc + axis) as u64),
                )
            };
            [corner[0] + along(0), corner[1] + along(1)]
        });
        let rim_height = field.nearest(centres[0][0] as i32, centres[0][1] as i32).into();
        let closeness = radii.map(|radius| 1.0 / (radius * radius));
        (f64::from(random(0)) < share).then_some(Hollow { centres, closeness, rim_height })
    };
    let in_row = |row| (0..size.width / side + 2).map(|column| hollow(column, row)).collect();
    let hollows: Vec<Vec<_>> = (0..size.height.div_ceil(side)).map(in_row).collect();
    let wind = |at: usize| {
        let phase = std::f32::consts::TAU * at as f32 / (BAY * side as f32);
        WINDING * side as f32 * (0.6 * libm::sinf(phase) + 0.4 * libm::sinf(0.57 * phase))
    };
    let winding: Vec<_> = (0..size.width.max(size.height)).map(wind).collect();
    field.update_rows(|y, row| {
        for (column, hollow) in hollows[y / side].iter().enumerate() {
            let Some(hollow) = hollow else { continue };
            let [left, right] = [column, column + 1]
                .map(|edge| (edge * side).saturating_sub(shift(y / side)).min(size.width));
            for (x, cell) in (left as i32..).zip(&mut row[left..right]) {
                *cell = round_to_u16(hollow.shape(
                    [x as f32 + winding[y], y as f32 + winding[x as usize]],
                    f32::from(*cell),
                    depth,
                ));
            }
        }
    });
}

impl Hollow {
    #[inline]
    fn shape(&self, [x, y]: [f32; 2], ground: f32, depth: f32) -> f32 {
        let from = |disc: usize| {
            let [dx, dy] = [x - self.centres[disc][0], y - self.centres[disc][1]];
            (dx * dx + dy * dy) * self.closeness[disc]
        };
        let out = from(0).min(from(1));
        let bowl = self.rim_height + depth * (out / (RIM * RIM) - 1.0);
        lerp(bowl, ground, smoothstep(RIM * RIM, 1.0, out))
    }
}
