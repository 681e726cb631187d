//! Where people would settle, and where their houses stand.

use rayon::prelude::*;

use super::chart::Chart;
use super::country::{Country, NEARBY};
use super::spread::{Site, Spread, lattice, middles};
use crate::basics::seed::Seed;
use crate::geometry::place::{Side, Tile};
use crate::geometry::regions::Regions;
use crate::model::features::PropSlot;
use crate::model::map::Ground;
use crate::model::recipe::Recipe;

/// About how many places are weighed: at least, and for each town.
const CANDIDATES: [usize; 2] = [700, 8];
/// The merit of a plain place, and what a river or a shore beside it and a valley around it add.
const PLAIN: f32 = 0.4;
const BY_WATER: f32 = 0.4;
const IN_VALLEY: f32 = 0.2;
/// How far past its plot a town looks for water, and how far from its middle for hills, in tiles.
const WATERSIDE: i32 = 3;
const VALLEY: i32 = 14;
/// The work, in levels for each tile of the plot, that halves a place's merit.
const TEDIOUS: f32 = 0.9;
/// What a tile of water or river counts for, in levels.
const WET: f32 = 14.0;
/// The share of its merit that a place keeps if no road could reach it.
const OFF_MAINLAND: f32 = 0.01;
/// The share of tiles that have a house: by a street, at a street's corner, and further back.
const BUILT_UP: [f32; 3] = [0.78, 0.4, 0.08];

/// As many towns as fit, up to the count, each followed by its images.
pub(super) fn choose(recipe: &Recipe, ground: Ground, chart: &Chart, spawns: &[Tile]) -> Vec<Tile> {
    let settings = &recipe.settings;
    let count = settings.towns.count as usize;
    let symmetry = settings.land.symmetry;
    let side = settings.towns.plot as i32;
    let regions = Regions::new(&chart.levels, |level| level.is_some());
    let mainland = regions.largest();
    let inside = middles(recipe.size, settings.town_plot(Tile::new(0, 0)));
    let seed = Seed::new(recipe.seed, "towns");
    let site = |cell: Tile| {
        let tile = Some(chart.middle(cell)).filter(|&tile| inside.contains(tile))?;
        let region = regions.of(cell)?;
        let reached = if Some(region) == mainland { 1.0 } else { OFF_MAINLAND };
        let to_spawn = spawns
            .iter()
            .map(|spawn| spawn.squared_distance(tile))
            .min()
            .map_or(f32::MAX, |own| (own as f32).sqrt());
        let to_edge = tile
            .x
            .min(tile.y)
            .min(inside.right + side / 2 - tile.x)
            .min(inside.bottom + side / 2 - tile.y);
        let room =
            (to_spawn / (NEARBY + side) as f32).min(to_edge as f32 / (side + 2) as f32).min(1.0);
        let merit = appeal(recipe, ground, tile)
            * reached
            * room
            * room
            * (0.9 + 0.1 * seed.unit(cell.x, cell.y));
        Some(Site { tile, merit })
    };
    let cells = lattice(chart.levels.size().area(), CANDIDATES[0] + CANDIDATES[1] * count);
    let sites: Vec<_> = cells.into_par_iter().filter_map(site).collect();
    let dry = chart.levels.cells().iter().flatten().count() * (chart.side * chart.side) as usize;
    let clearance = side.max(settings.spawns.plot as i32 * i32::from(!spawns.is_empty())) + 3;
    let spread = Spread {
        size: recipe.size,
        symmetry,
        clearance,
        enough: 0.85 * (dry as f32 / count as f32).sqrt(),
    };
    spread.with_images(
        spread
            .pick(&sites, spawns, count.div_ceil(symmetry.order()))
            .into_iter()
            .map(|(tile, _)| tile),
    )
}

fn appeal(recipe: &Recipe, ground: Ground, middle: Tile) -> f32 {
    let plot = recipe.settings.town_plot(middle);
    let height = |tile: Tile| f32::from(ground.heights.grid().nearest(tile.x, tile.y));
    let level = height(middle);
    let work =
        |tile: Tile| (height(tile) - level).abs() + if ground.is_wet(tile) { WET } else { 0.0 };
    let work = plot.tiles().map(work).sum::<f32>() / plot.size().count() as f32;
    let by_water =
        plot.grown(WATERSIDE).within(recipe.size.area()).tiles().any(|tile| ground.is_wet(tile));
    let rise = |side: Side| {
        height(Tile::new(middle.x + VALLEY * side.step().0, middle.y + VALLEY * side.step().1))
            - level
    };
    let valley = (Side::ALL.into_iter().map(rise).sum::<f32>() / 6.0).clamp(-1.0, 1.0);
    (PLAIN + BY_WATER * f32::from(u8::from(by_water)) + IN_VALLEY * valley) * TEDIOUS
        / (TEDIOUS + work)
}

/// What stands on a tile of a town.
pub(crate) fn house(country: Country, seed: u64, tile: Tile) -> PropSlot {
    let has_road = |near: Tile| country.ground.roads.get(near.x, near.y) > Some(0);
    let share = match tile
        .area()
        .grown(1)
        .tiles()
        .filter(|&near| has_road(near))
        .map(|near| near.steps_to(tile))
        .min()
    {
        Some(1) => BUILT_UP[0],
        Some(_) => BUILT_UP[1],
        None => BUILT_UP[2],
    };
    let seed = Seed::new(seed, "houses");
    let is_built = country.ground.is_open(tile)
        && country.mark(tile).is_buildable()
        && seed.unit(tile.x, tile.y) < share;
    let house = country.vocabulary.prop("house").filter(|_| is_built);
    house.map_or(PropSlot::EMPTY, |kind| PropSlot::centred(kind, seed.nth(1).at(tile.x, tile.y)))
}
