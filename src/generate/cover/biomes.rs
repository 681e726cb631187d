//! Chooses a material for each corner from its height, slope, moisture and warmth.

use std::ops::Range;
use std::sync::Arc;

use multiversion::multiversion;
use rayon::prelude::*;

use super::climate::Climate;
use super::patches::Patches;
use super::shape::{self, REACH};
use crate::geometry::grid::{Grid, with_neighbours};
use crate::geometry::place::{Area, Corner};
use crate::model::map::{Altitudes, Ground};
use crate::model::material::Material;
use crate::model::recipe::Recipe;
use crate::model::vocabulary::Vocabulary;

/// The middle of the scales of moisture and warmth.
const MILD: u8 = 128;
/// A corner at the sea's edge is beach unless it is wetter than this.
const NARROW_BEACH_MOISTURE: u8 = 235;
/// So is one a tile further in, unless it is wetter than this or chillier than that.
const WIDE_BEACH_MOISTURE: u8 = 170;
const WIDE_BEACH_CHILL: i16 = 20;
/// What each level of fall across a corner adds to its damp, and to its chance of being a cliff.
const DAMP_PER_FALL: i16 = 6;
const CLIFF_PER_FALL: i16 = 64;
/// What the lowlands add to their damp. Altitude takes it away again.
const LOWLAND_DAMP: i16 = 24;

/// What a corner's bulge and fall count for, in altitude, when `biomes.shape` is 1.
const BULGE_LIMIT: i16 = 8;
const ROCK_PER_BULGE: i16 = 5;
const ROCK_PER_FALL: i16 = 9;
const SNOW_PER_HOLLOW: i16 = 3;
const SNOW_PER_FALL: i16 = 6;
const SNOW_PER_SHADE: i16 = 9;
/// A shore is rock where the land behind rises by more than this many sixteenths of a level.
const ROCKY_SHORE: i16 = 34;

pub(crate) struct Biomes {
    rules: Rules,
    patches: Patches,
    climate: Option<Arc<Climate>>,
}

impl Biomes {
    pub fn new(
        recipe: &Recipe,
        altitudes: Altitudes,
        vocabulary: &Vocabulary,
        climate: Option<Arc<Climate>>,
    ) -> Self {
        Self {
            rules: Rules::new(recipe, altitudes),
            patches: Patches::new(vocabulary, recipe),
            climate,
        }
    }

    /// Whether both give the same materials on the same ground.
    pub fn is_like(&self, other: &Self) -> bool {
        (&self.rules, &self.patches) == (&other.rules, &other.patches)
            && self.climate.as_ref().map(Arc::as_ptr) == other.climate.as_ref().map(Arc::as_ptr)
    }

    /// The material of every corner.
    pub fn lay(&self, ground: Ground) -> Grid<Material> {
        let size = ground.heights.size().corners();
        let mut materials = Grid::zeroed(size);
        materials.bands_mut().for_each_init(
            || Rows::new(0..size.width),
            |rows, (top, band)| {
                for (y, row) in (top..).zip(band.chunks_mut(size.width)) {
                    self.lay_row(ground, y, rows, row);
                }
            },
        );
        materials
    }

    /// Calls `found` with the material of each corner in `corners`.
    pub fn lay_area(&self, ground: Ground, corners: Area, mut found: impl FnMut(Corner, Material)) {
        // The ends of a row do not see their surroundings, so they are worked out and not used.
        let wide = corners.grown(REACH).within(ground.heights.size().corners().area());
        let mut rows = Rows::new(wide.left as usize..wide.right as usize);
        let mut row = vec![Material::GRASS; wide.size().width];
        for y in corners.top..corners.bottom {
            self.lay_row(ground, y as usize, &mut rows, &mut row);
            for x in corners.left..corners.right {
                found(Corner(x, y), row[(x - wide.left) as usize]);
            }
        }
    }

    fn lay_row(&self, ground: Ground, y: usize, rows: &mut Rows, out: &mut [Material]) {
        rows.find_water(ground.water, y);
        choose(&self.rules, ground, y, self.climate.as_deref(), rows, out);
        self.patches.lay_over(Corner(rows.columns.start as i32, y as i32), out);
    }
}

/// The settings as thresholds on scales of 0 to 255.
#[derive(PartialEq)]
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
    /// From 0 to 16.
    shape: i16,
}

impl Rules {
    fn new(recipe: &Recipe, altitudes: Altitudes) -> Self {
        let biomes = &recipe.settings.biomes;
        let scaled = |share: f64| (share * 255.0) as i16;
        // Slope and warmth shift what is compared, so the ends of a range need more than 0 and 255.
        let above = |line: f64| if line >= 1.0 { i16::MAX } else { scaled(line) };
        Self {
            altitude_per_level: 255 * 256 / u16::from(altitudes.span()),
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
            shape: (biomes.shape * 16.0).ceil() as i16,
        }
    }
}

/// What is known about each corner in some columns of a row.
struct Rows {
    columns: Range<usize>,
    /// The highest water on the tiles that share it.
    water: Vec<u8>,
    /// The same, a tile further out.
    water_near: Vec<u8>,
    /// How far the ground climbs across it along x, from -2 to 2.
    fall: Vec<i8>,
    /// See [`shape::of_row`].
    bulge: Vec<i8>,
    rise: Vec<i8>,
    /// Stands in for a climate that is not there.
    mild: Vec<u8>,
}

impl Rows {
    fn new(columns: Range<usize>) -> Self {
        let row = |value| vec![value; columns.len()];
        Self {
            water: row(0),
            water_near: row(0),
            fall: vec![0; columns.len()],
            bulge: vec![0; columns.len()],
            rise: vec![0; columns.len()],
            mild: row(MILD),
            columns,
        }
    }

    fn find_water(&mut self, water: &Grid<u8>, y: usize) {
        let first = self.columns.start;
        let highest = |out: &mut [u8], rows: Range<isize>| {
            out.fill(0);
            for (dy, shift) in rows.flat_map(|dy| [(dy, 0), (dy, 1)]) {
                for (out, &surface) in out[shift..].iter_mut().zip(&water.row_near(y, dy)[first..])
                {
                    *out = surface.max(*out);
                }
            }
        };
        highest(&mut self.water, -2..2);
        with_neighbours(&self.water, &mut self.water_near, |near, [a, b, c]| {
            *near = a.max(b).max(c)
        });
        highest(&mut self.water, -1..1);
    }
}

#[multiversion(targets = "simd")]
fn choose(
    rules: &Rules,
    ground: Ground<'_>,
    y: usize,
    climate: Option<&Climate>,
    rows: &mut Rows,
    out: &mut [Material],
) {
    let sea = ground.sea_level;
    // Slices of one known length let the loop vectorise.
    let width = out.len();
    let first = rows.columns.start;
    let [back, heights, front] =
        [-1, 0, 1].map(|dy| &ground.heights.grid().row_near(y, dy)[first..][..width]);
    with_neighbours(heights, &mut rows.fall, |fall, [left, _, right]| {
        *fall = right.wrapping_sub(left) as i8
    });
    if rules.shape > 0 {
        shape::of_row(
            ground.heights.grid(),
            Corner(first as i32, y as i32),
            &mut rows.bulge,
            &mut rows.rise,
        );
    }
    let bulges = &rows.bulge[..width];
    let rises = &rows.rise[..width];
    let Altitudes { shore, summit } = ground.altitudes;
    let weather = climate.map(|own| [&own.moisture.row(y)[first..], &own.warmth.row(y)[first..]]);
    let [moisture, warmth] = weather.unwrap_or([&rows.mild; 2]);
    let moisture = &moisture[..width];
    let warmth = &warmth[..width];
    let back = &back[..width];
    let heights = &heights[..width];
    let front = &front[..width];
    let water = &rows.water[..width];
    let water_near = &rows.water_near[..width];
    let across = &rows.fall[..width];
    for x in 0..width {
        let levels = u16::from(heights[x].min(summit).saturating_sub(shore));
        let altitude = (levels.wrapping_mul(rules.altitude_per_level) >> 8) as i16;
        let fall = i16::from(across[x].unsigned_abs().wrapping_add(back[x].abs_diff(front[x])));
        let chill = i16::from(MILD) - i16::from(warmth[x]);
        let bleakness = altitude + ((chill * rules.patchiness) >> 8);
        // Uplands are drier, which helps the eye to read height. Woods favour hillsides, which
        // leaves the flats open to build on.
        let damp = i16::from(moisture[x]) + fall * DAMP_PER_FALL + (chill >> 3) + LOWLAND_DAMP
            - (altitude >> 1);
        let narrow = (water[x] == sea) & (moisture[x] < NARROW_BEACH_MOISTURE);
        let wide = (water_near[x] == sea)
            & (moisture[x] < WIDE_BEACH_MOISTURE)
            & (chill < WIDE_BEACH_CHILL);
        let beach = (heights[x] == sea) & (sea > 0) & (narrow | wide);
        let cliff =
            (fall > 0) & (fall * CLIFF_PER_FALL + (chill >> 2) + (altitude >> 2) > rules.cliffs);
        let bulge = i16::from(bulges[x]).clamp(-BULGE_LIMIT, BULGE_LIMIT);
        let shaped = |effect: i16| (effect * rules.shape) >> 4;
        let bare = shaped(bulge * ROCK_PER_BULGE + (fall - 2) * ROCK_PER_FALL);
        // Snow lies long in gullies and on the side away from the sun, and slides off steep ground.
        let drifted = shaped(
            -bulge * SNOW_PER_HOLLOW
                - (fall - 1) * SNOW_PER_FALL
                - i16::from(across[x]) * SNOW_PER_SHADE,
        );
        let rocky_shore = (water_near[x] > 0)
            & (shaped(i16::from(rises[x]) * 16 + bulge * 2 + (chill >> 3)) > ROCKY_SHORE);
        let mut material = Material::GRASS;
        let mut lay = |when: bool, own: Material| material = if when { own } else { material };
        lay(damp < rules.dry, Material::DRY);
        lay(damp > rules.forest, Material::FOREST);
        lay(cliff | (bleakness + bare > rules.rock), Material::ROCK);
        lay(bleakness + drifted > rules.snow, Material::SNOW);
        lay(beach | (altitude < rules.sand) | (heights[x] < shore), Material::SAND);
        lay(rocky_shore, Material::ROCK);
        lay(water[x] > heights[x], Material::SAND);
        out[x] = material;
    }
}
