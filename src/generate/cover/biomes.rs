//! Chooses a material for each corner from its height, slope, moisture and warmth.

use multiversion::multiversion;
use rayon::prelude::*;

use super::blend::{self, BANK, Blender};
use super::climate::Climate;
use crate::geometry::grid::{Grid, with_neighbours};
use crate::model::features::River;
use crate::model::map::Map;
use crate::model::material::{Blends, Material};
use crate::model::settings::Biomes;

/// The material of every corner of `map`, whose own materials are not read.
pub(crate) fn materials(
    map: &Map,
    climate: Option<&Climate>,
    biomes: &Biomes,
    blends: &Blends,
    wet: bool,
) -> Grid<Material> {
    let size = map.size().corners();
    let rules = Rules::new(map, biomes);
    let mut materials = Grid::zeroed(size);
    materials.bands_mut().for_each_init(
        || (Blender::new(blends, size), Rows::new(size.width)),
        |(blender, rows), (top, band)| {
            blender.fill(top, band, |y, wishes| {
                let weather =
                    climate.map(|climate| [climate.moisture.row(y), climate.warmth.row(y)]);
                if wet {
                    rows.find_water(map, y);
                }
                wish(&rules, map, y, weather, rows, wishes);
            });
        },
    );
    materials
}

/// The settings as thresholds on scales of 0 to 255.
struct Rules {
    /// 256 times the altitude that one level adds.
    altitude_per_level: u16,
    snow: i16,
    rock: i16,
    sand: i16,
    cliffs: i16,
    forest: i16,
    dry: i16,
    patchiness: i16,
}

impl Rules {
    fn new(map: &Map, biomes: &Biomes) -> Self {
        let scaled = |share: f64| (share * 255.0) as i16;
        // Slope and warmth shift what is compared, so the ends of a range need more than 0 and 255.
        let above = |line: f64| if line >= 1.0 { i16::MAX } else { scaled(line) };
        Self {
            altitude_per_level: 255 * 256 / u16::from(map.top.saturating_sub(map.sea_level).max(1)),
            snow: above(biomes.snow_line),
            rock: above(biomes.rock_line),
            sand: scaled(biomes.sand_line),
            cliffs: if biomes.cliffs > 0.0 { 370 - scaled(biomes.cliffs * 1.2) } else { i16::MAX },
            forest: above(1.0 - biomes.forest),
            dry: if biomes.dryness > 0.0 {
                scaled(biomes.dryness * (1.0 + 0.2 * biomes.dryness))
            } else {
                i16::MIN
            },
            patchiness: scaled(biomes.patchiness * 0.3),
        }
    }
}

/// What is known about each corner of a row.
struct Rows {
    /// The highest water on the tiles that share it.
    water: Vec<u8>,
    /// The same, a tile further out.
    water_near: Vec<u8>,
    /// Not 0 if a river runs on one of its tiles.
    river: Vec<u8>,
    /// The fall across it along x plus that along y, from 0 to 4.
    steepness: Vec<u8>,
    /// Stands in for a climate that is not there.
    mild: Vec<u8>,
}

impl Rows {
    fn new(width: usize) -> Self {
        let row = |value| vec![value; width];
        Self { water: row(0), water_near: row(0), river: row(0), steepness: row(0), mild: row(128) }
    }

    fn find_water(&mut self, map: &Map, y: usize) {
        fn gather<T: Copy + Send + Sync>(
            out: &mut [u8],
            tiles: &Grid<T>,
            y: usize,
            rows: &[isize],
            value: impl Fn(T) -> u8,
        ) {
            out.fill(0);
            for (&dy, shift) in rows.iter().flat_map(|dy| [(dy, 0), (dy, 1)]) {
                out[shift..]
                    .iter_mut()
                    .zip(tiles.row_near(y, dy))
                    .for_each(|(out, &tile)| *out = value(tile).max(*out));
            }
        }
        gather(&mut self.river, &map.water, y, &[-2, -1, 0, 1], |surface| surface);
        with_neighbours(&self.river, &mut self.water_near, |near, [a, b, c]| {
            *near = a.max(b).max(c)
        });
        gather(&mut self.water, &map.water, y, &[-1, 0], |surface| surface);
        gather(&mut self.river, &map.rivers, y, &[-1, 0], River::links);
    }
}

/// Writes the [`blend::wish`] of each corner in row `y`.
#[multiversion(targets = "simd")]
fn wish(
    rules: &Rules,
    map: &Map,
    y: usize,
    weather: Option<[&[u8]; 2]>,
    rows: &mut Rows,
    wishes: &mut [u8],
) {
    let (grid, sea, width) = (map.heights.grid(), map.sea_level, wishes.len());
    with_neighbours(grid.row(y), &mut rows.steepness, |fall, [left, _, right]| {
        *fall = left.abs_diff(right)
    });
    let [moisture, warmth] = weather.unwrap_or([&rows.mild; 2]);
    let (moisture, warmth, across) =
        (&moisture[..width], &warmth[..width], &rows.steepness[..width]);
    let (back, heights, front) =
        (&grid.row_near(y, -1)[..width], &grid.row(y)[..width], &grid.row_near(y, 1)[..width]);
    let (water, water_near, river) =
        (&rows.water[..width], &rows.water_near[..width], &rows.river[..width]);
    for x in 0..width {
        let altitude = (u16::from(heights[x].saturating_sub(sea))
            .wrapping_mul(rules.altitude_per_level)
            >> 8) as i16;
        let steepness = i16::from(across[x].wrapping_add(back[x].abs_diff(front[x])));
        let chill = 128 - i16::from(warmth[x]);
        let bleakness = altitude + ((chill * rules.patchiness) >> 8);
        // Uplands are drier, which helps the eye to read height. Woods favour hillsides, which
        // leaves the flats open to build on.
        let damp = i16::from(moisture[x]) + steepness * 6 + (chill >> 3) + 24 - (altitude >> 1);
        let narrow = (water[x] == sea) & (moisture[x] < 235);
        let wide = (water_near[x] == sea) & (moisture[x] < 170) & (chill < 20);
        let beach = (heights[x] == sea) & (sea > 0) & (narrow | wide);
        let choose = |when: bool, material: Material, otherwise: u8| {
            if when { blend::wish(material) } else { otherwise }
        };
        let mut wish = blend::wish(Material::Grass);
        wish = choose(damp < rules.dry, Material::Dry, wish);
        wish = choose(damp > rules.forest, Material::Forest, wish);
        let cliff =
            (steepness > 0) & (steepness * 64 + (chill >> 2) + (altitude >> 2) > rules.cliffs);
        wish = choose(cliff | (bleakness > rules.rock), Material::Rock, wish);
        wish = choose(bleakness > rules.snow, Material::Snow, wish);
        wish =
            choose(beach | (altitude < rules.sand) | (water[x] > heights[x]), Material::Sand, wish);
        wishes[x] = if river[x] > 0 { BANK } else { wish };
    }
}
