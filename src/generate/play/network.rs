//! Plans the roads between towns on the chart. Each town is joined to the nearest road that is
//! planned already, which makes trunks, and climbing is dear, which keeps them to the valleys.

use rustc_hash::FxHashMap;

use super::chart::Chart;
use crate::generate::works::Work;
use crate::geometry::place::Tile;
use crate::geometry::regions::Regions;
use crate::geometry::way;
use crate::model::map::Ground;

/// What it costs to cross a tile, to climb or fall a level, and to bridge a tile.
const STEP_COST: u32 = 2;
const CLIMB_COST: u32 = 7;
const BRIDGE_COST: u32 = 12;
/// The distance between the tiles that guide a road.
const GUIDE_SPACING: i32 = 16;

/// A road to each town but the first on its land.
pub(super) fn links(ground: Ground, chart: &Chart, towns: &[Tile]) -> Vec<Work> {
    let regions = Regions::new(&chart.levels, |level| level.is_some());
    // The image of a town may lie in a cell whose middle is wet.
    let cell_of = |town: Tile| {
        let cells =
            chart.cell(town).area().grown(1).tiles().filter(|&cell| chart.level(cell).is_some());
        cells.min_by_key(|&cell| chart.middle(cell).steps_to(town))
    };
    // Each town that waits, with its cell and the nearest cell that a road could start from.
    let mut waiting: Vec<(Tile, Tile, Option<Tile>)> =
        towns.iter().filter_map(|&town| Some((town, cell_of(town)?, None))).collect();
    // For each cell with a road, the nearer of the towns that it was built for.
    let mut served = FxHashMap::default();
    let mut links = Vec::new();
    let gap = |cell: Tile, nearest: Option<Tile>| {
        nearest.map_or(u32::MAX, |nearest| nearest.steps_to(cell))
    };
    while let Some(next) =
        (0..waiting.len()).min_by_key(|&place| gap(waiting[place].1, waiting[place].2))
    {
        let (town, cell, nearest) = waiting.swap_remove(next);
        let price = |from, to| price(ground, chart, from, to);
        let guess = |at: Tile| u64::from(gap(at, nearest) * STEP_COST) * chart.side as u64;
        let way = nearest.and_then(|_| {
            way::cheapest(chart.levels.size(), cell, price, guess, |at| served.contains_key(&at))
        });
        if let Some(way) = way {
            let junction = way[way.len() - 1];
            let to = served[&junction];
            let spacing = (GUIDE_SPACING / chart.side) as usize;
            let passed =
                way[..way.len().saturating_sub(spacing / 2 + 1)].iter().step_by(spacing).skip(1);
            links.push(Work::Link {
                from: town,
                guide: passed.chain([&junction]).map(|&at| chart.middle(at)).collect(),
                to,
            });
            for (place, &at) in way.iter().enumerate() {
                served.entry(at).or_insert(if 2 * place < way.len() { town } else { to });
            }
        }
        served.entry(cell).or_insert(town);
        for (_, own, nearest) in &mut waiting {
            if own.steps_to(cell) < gap(*own, *nearest) && regions.of(*own) == regions.of(cell) {
                *nearest = Some(cell);
            }
        }
    }
    links
}

fn price(ground: Ground, chart: &Chart, from: Tile, to: Tile) -> Option<u32> {
    let climb = u32::from(chart.level(from)?.abs_diff(chart.level(to)?));
    let heading = from.side_towards(to)?;
    let [start, end] = [from, to].map(|cell| chart.middle(cell));
    let line = start.ray(heading).take(start.steps_to(end) as usize);
    // A road can run beside a river, so that counts once.
    let (water, rivers) = line.fold((0, 0), |(water, rivers), tile| {
        (
            water + u32::from(ground.water[tile] > 0),
            rivers | u32::from(ground.rivers[tile].exists()),
        )
    });
    Some(STEP_COST * chart.side as u32 + CLIMB_COST * climb + BRIDGE_COST * (water + rivers))
}
