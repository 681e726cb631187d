//! Shades each tile by the lie of the land around it: the way that it faces, the shadow of what
//! stands between it and the sun, how hemmed in it is, and its height.
//!
//! The sun stands where the sprites have it: towards x - 1, and a little towards y + 1.

use std::sync::Arc;

use multiversion::multiversion;
use rayon::prelude::*;

use crate::basics::math::{low_bits, smoothstep};
use crate::geometry::grid::Grid;
use crate::geometry::place::{Area, Tile, areas_around};
use crate::model::map::{Ground, Light, Map};
use crate::model::settings::Settings;

/// How much brighter a slope is that climbs a level a tile along x, and along y.
const FACING: [f32; 2] = [0.27, -0.15];
/// Added to the steepness whose root divides the light. A lower one brings out gentler slopes.
const SOFTEST_SLOPE: f32 = 0.16;
/// How many levels a shadow falls for each tile of its length.
const SUN_SLOPE: f32 = 0.42;
/// The darkness of a full shadow, and how many levels under its edge that begins.
const SHADOW: [f32; 2] = [0.15, 1.6];
/// The light for each level over the surroundings, and its limits.
const OPENNESS: f32 = 0.06;
const OPENNESS_LIMITS: [f32; 2] = [-0.16, 0.1];
/// The altitude, from 0 to 1, that has no tint.
const UNTINTED: f32 = 0.3;
/// The steps towards the sun by which a shadow's reach is doubled.
const SUN_STEPS: [(usize, usize); 4] = [(1, 0), (2, 1), (4, 1), (8, 3)];
/// The distances at which heights are blurred: for slopes, for hillsides and for whole hills.
const BLURS: [&[usize]; 3] = [&[1], &[2, 3], &[5]];
/// How far all that reaches: towards the sun, and every other way.
const REACH: [i32; 2] = [17, 12];
/// The side of the squares that are shaded at once. Their sums fit in the cache.
const BLOCK: usize = 128;

pub(super) fn of(settings: &Settings) -> Light {
    // A mesa's top has nothing else to tell it from the floor.
    let tint = 16.0 + 22.0 * settings.land.plateaus;
    Light { strength: (settings.light.relief * 100.0).ceil() as u8, tint: tint as u8 }
}

/// The shade of every tile.
pub(super) fn shade(ground: Ground, light: Light) -> Grid<i8> {
    let size = ground.heights.size();
    let mut shade = Grid::zeroed(size);
    if light.strength == 0 {
        return shade;
    }
    let strips = shade.cells_mut().par_chunks_mut(BLOCK * size.width).enumerate();
    strips.for_each_init(Sheets::default, |sheets, (strip, rows)| {
        let top = (strip * BLOCK) as i32;
        for left in (0..size.width as i32).step_by(BLOCK) {
            let block = Area { left, top, right: left + BLOCK as i32, bottom: top + BLOCK as i32 };
            sheets.shade(ground, light, block.within(size.area()), |y, row| {
                rows[(y - top) as usize * size.width + left as usize..][..row.len()]
                    .copy_from_slice(row);
            });
        }
    });
    shade
}

/// Brings a map's shade up to date after the tiles `changed`, and returns those whose shade did.
pub(super) fn follow(map: &mut Map, changed: &[Tile]) -> Vec<Tile> {
    let Map { light, shade: ref old, .. } = *map;
    let ground = map.ground();
    let mut changes = Vec::new();
    let mut sheets = Sheets::default();
    for area in areas_around(changed.iter().copied().filter(|_| light.strength > 0)) {
        let swayed =
            Area { right: area.right + REACH[0], ..area.grown(REACH[1]) }.within(old.size().area());
        sheets.shade(ground, light, swayed, |y, row| {
            let before = &old.row(y as usize)[swayed.left as usize..][..row.len()];
            if before != row {
                let cells = (swayed.left..)
                    .zip(row.iter().zip(before))
                    .filter(|(_, (new, old))| new != old);
                changes.extend(cells.map(|(x, (&new, _))| (Tile::new(x, y), new)));
            }
        });
    }
    for &(tile, shade) in &changes {
        Arc::make_mut(&mut map.shade)[tile] = shade;
    }
    changes.into_iter().map(|(tile, _)| tile).collect()
}

/// Values for each tile of an area and its margins, row after row. A step that runs off one row
/// spoils only the margin of the next, so each pass is one plain loop.
#[derive(Default)]
struct Sheets {
    width: usize,
    /// The heights, blurred ever more widely.
    blurred: [Vec<f32>; 3],
    /// The height up to which a tile lies in shadow.
    shadow: Vec<f32>,
    /// From 0 far from water to 1 on it.
    wetness: Vec<f32>,
    spare: Vec<f32>,
    row: Vec<i8>,
}

impl Sheets {
    /// Calls `found` with the y and the shades of each row of `area`.
    fn shade(
        &mut self,
        ground: Ground,
        light: Light,
        area: Area,
        mut found: impl FnMut(i32, &[i8]),
    ) {
        let wide = Area { left: area.left - REACH[0], ..area.grown(REACH[1]) };
        self.width = wide.size().width;
        read(self, ground, wide);
        spread(self);
        self.row.resize(area.size().width, 0);
        for y in area.top..area.bottom {
            let first = (y - wide.top) as usize * self.width + REACH[0] as usize;
            combine(
                self,
                first,
                ground,
                light,
                &ground.water.row(y as usize)[area.left as usize..],
            );
            found(y, &self.row);
        }
    }
}

/// Beyond the map's edge, the nearest tile repeats.
#[multiversion(targets = "simd")]
fn read(sheets: &mut Sheets, ground: Ground<'_>, area: Area) {
    let whole = ground.heights.size().area();
    let inside = area.within(whole);
    let columns = inside.left as usize..inside.right as usize;
    let Sheets { width, blurred: [heights, ..], wetness, .. } = sheets;
    heights.resize(area.size().count(), 0.0);
    wetness.resize(area.size().count(), 0.0);
    let first = (inside.left - area.left) as usize;
    let last = first + columns.len();
    for (y, (heights, wetness)) in
        (area.top..).zip(heights.chunks_mut(*width).zip(wetness.chunks_mut(*width)))
    {
        let y = y.clamp(0, whole.bottom - 1) as usize;
        let [back, front] =
            [y, y + 1].map(|y| &ground.heights.grid().row(y)[columns.start..=columns.end]);
        let water = &ground.water.row(y)[columns.clone()];
        let own_heights = &mut heights[first..last];
        let own_wetness = &mut wetness[first..last];
        for x in 0..last - first {
            let sum = u16::from(back[x])
                + u16::from(back[x + 1])
                + u16::from(front[x])
                + u16::from(front[x + 1]);
            // The seabed casts no light or shade on the shore.
            own_heights[x] = f32::from(sum.max(4 * u16::from(water[x]))) / 4.0;
            own_wetness[x] = f32::from(water[x].min(1));
        }
        for row in [heights, wetness] {
            let [left, right] = [row[first], row[last - 1]];
            row[..first].fill(left);
            row[last..].fill(right);
        }
    }
}

#[multiversion(targets = "simd")]
fn spread(sheets: &mut Sheets) {
    let Sheets { width, blurred, shadow, wetness, spare, .. } = sheets;
    spare.resize(wetness.len(), 0.0);
    blur(wetness, spare, 1, *width);
    for (number, distances) in BLURS.into_iter().enumerate() {
        if let ([.., finer], [own, ..]) = blurred.split_at_mut(number) {
            own.clone_from(finer);
        }
        for &distance in distances {
            blur(&mut blurred[number], spare, distance, *width);
        }
    }
    shadow.clone_from(&blurred[0]);
    for (left, down) in SUN_STEPS {
        let drop = SUN_SLOPE * left as f32;
        let sunward = &shadow[down * *width..];
        for ((out, own), sunward) in spare[left..].iter_mut().zip(&shadow[left..]).zip(sunward) {
            *out = if sunward - drop > *own { sunward - drop } else { *own };
        }
        std::mem::swap(shadow, spare);
    }
}

#[inline(always)]
fn blur(values: &mut [f32], spare: &mut [f32], distance: usize, width: usize) {
    #[inline(always)]
    fn along(from: &[f32], to: &mut [f32], step: usize) {
        for (((out, before), own), after) in
            to[step..].iter_mut().zip(from).zip(&from[step..]).zip(&from[2 * step..])
        {
            *out = 0.25 * (before + after) + 0.5 * own;
        }
    }
    along(values, spare, distance);
    along(spare, values, distance * width);
}

/// Works out the row whose first tile has the place `first` in the sheets.
#[multiversion(targets = "simd")]
fn combine(sheets: &mut Sheets, first: usize, ground: Ground<'_>, light: Light, water: &[u8]) {
    let Sheets { width, blurred: [slopes, hillsides, hills], shadow, wetness, row, .. } = sheets;
    let count = row.len();
    let beside = [first - 1, first + 1, first - *width, first + *width];
    let [near_left, near_right, near_back, near_front] = [
        &slopes[beside[0]..][..count],
        &slopes[beside[1]..][..count],
        &slopes[beside[2]..][..count],
        &slopes[beside[3]..][..count],
    ];
    let [far_left, far_right, far_back, far_front] = [
        &hillsides[beside[0]..][..count],
        &hillsides[beside[1]..][..count],
        &hillsides[beside[2]..][..count],
        &hillsides[beside[3]..][..count],
    ];
    let [heights, hillsides, hills] =
        [&slopes[first..][..count], &hillsides[first..][..count], &hills[first..][..count]];
    let [shadow, wetness] = [&shadow[first..][..count], &wetness[first..][..count]];
    let water = &water[..count];
    let steps = f32::from(light.strength) / 100.0 / Light::STEP;
    let tint = f32::from(light.tint) / 100.0;
    let shore = f32::from(ground.altitudes.shore);
    let per_level = 1.0 / f32::from(ground.altitudes.span());
    let [darkest, lightest] = [*Light::SHADES.start(), *Light::SHADES.end()].map(f32::from);
    for x in 0..count {
        let along_x = 0.36 * (near_right[x] - near_left[x]) + 0.17 * (far_right[x] - far_left[x]);
        let along_y = 0.36 * (near_front[x] - near_back[x]) + 0.17 * (far_front[x] - far_back[x]);
        let steepness = along_x.abs() + along_y.abs();
        let facing =
            (FACING[0] * along_x + FACING[1] * along_y) / (steepness + SOFTEST_SLOPE).sqrt();
        let cast = SHADOW[0] * smoothstep(0.0, SHADOW[1], shadow[x] - heights[x]);
        let over = 1.5 * heights[x] - hillsides[x] - 0.5 * hills[x];
        let openness = (OPENNESS * over).clamp(OPENNESS_LIMITS[0], OPENNESS_LIMITS[1]);
        let altitude = ((heights[x] - shore) * per_level).clamp(0.0, 1.0);
        // Shore tiles are partly dry and take no shade, so it fades out towards them.
        let dryness = if water[x] > 0 { 0.0 } else { (1.0 - 1.8 * wetness[x]).clamp(0.0, 1.0) };
        let sum = facing - cast + openness + tint * (altitude - UNTINTED);
        row[x] = low_bits((sum * dryness * steps).clamp(darkest, lightest)) as i8;
    }
}
