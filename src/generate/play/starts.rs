//! Chooses where spawns go when their plots may be made: far apart, with alike surroundings, and
//! where it takes the least work.

use rayon::prelude::*;

use super::country::{Country, Mark, NEARBY};
use super::spread::{Site, Spread, lattice, middles};
use crate::basics::error::{Error, Result};
use crate::geometry::grid::Grid;
use crate::geometry::place::{Area, Tile};
use crate::geometry::regions::Regions;
use crate::model::settings::Settings;

/// About how many places are weighed.
const CANDIDATES: usize = 2000;
/// How far a plot keeps from the map's edge if it can, as a share of the shorter side.
const MARGIN: f32 = 0.11;
/// The amounts of building land that are aimed for in turn, as ranks among the places on the mainland.
const AIMS: [f32; 6] = [0.15, 0.35, 0.55, 0.7, 0.85, 0.95];
/// The work, in levels for each tile of the plot, that halves a place's merit.
const TEDIOUS: f32 = 1.2;
/// What a tile of water or river counts for, in levels.
const WET: u32 = 4;
/// The share of its merit that a place keeps if it is cut off from the mainland.
const OFF_MAINLAND: f32 = 0.3;
/// How often each spawn is moved to the best place that the others leave.
const ROUNDS: usize = 2;

struct Place {
    site: Site,
    /// The buildable tiles nearby.
    room: f32,
    /// Those that could ever be: the tiles nearby that are on the map.
    space: f32,
}

/// Some ways to place at least `count` spawns, the best first. Each spawn is followed by its images.
pub(super) fn choose(
    country: Country,
    settings: &Settings,
    count: usize,
) -> Result<Vec<Vec<Tile>>> {
    let size = country.area().size();
    let symmetry = settings.land.symmetry;
    let originals = count.div_ceil(symmetry.order());
    let plot = settings.spawn_plot(Tile::new(0, 0));
    let enough = (1.1 * (size.count() as f32 / count as f32).sqrt()).max(1.0);
    // Plots keep a plot's width between them.
    let spread = Spread { size, symmetry, clearance: 2 * (plot.right - plot.left), enough };
    let marks = country.marks();
    let regions = Regions::new(&marks, Mark::is_walkable);
    let margin = (MARGIN * size.width.min(size.height) as f32) as i32;
    for margin in [margin, margin / 2, 0] {
        let places = weigh(country, settings, &marks, &regions, middles(size, plot).grown(-margin));
        let mut rooms: Vec<_> =
            places.iter().map(|place| place.room).filter(|&room| room > 0.0).collect();
        rooms.sort_by(f32::total_cmp);
        let aims = AIMS
            .map(|rank| rooms.get((rank * rooms.len() as f32) as usize).copied().unwrap_or(1.0));
        let mut choices: Vec<_> =
            aims.par_iter().filter_map(|&aim| alike(&spread, &places, aim, originals)).collect();
        choices.sort_by(|a, b| b.1.total_cmp(&a.1));
        if !choices.is_empty() {
            return Ok(choices.into_iter().map(|(spawns, _)| spread.with_images(spawns)).collect());
        }
    }
    let packed = spread.with_images(spread.pack(middles(size, plot), originals));
    if packed.len() < count {
        Err(Error::NoRoom { asked: count, fit: packed.len() })
    } else {
        Ok(vec![packed])
    }
}

fn weigh(
    country: Country,
    settings: &Settings,
    marks: &Grid<Mark>,
    regions: &Regions,
    area: Area,
) -> Vec<Place> {
    let mainland = regions.largest();
    let place = |tile: Tile| {
        let plot = settings.spawn_plot(tile);
        let level = country.ground.heights.tile(tile).0;
        let work = |at: Tile| {
            let unfit =
                if country.ground.is_wet(at) { WET } else { u32::from(!marks[at].is_buildable()) };
            unfit + u32::from(country.ground.heights.tile(at).0.abs_diff(level))
        };
        let work = plot.tiles().map(work).sum::<u32>() as f32 / plot.size().count() as f32;
        let is_cut_off = settings.spawns.connected && regions.of(tile) != mainland;
        let merit = TEDIOUS / (TEDIOUS + work) * if is_cut_off { OFF_MAINLAND } else { 1.0 };
        let room: usize = nearby(marks, tile)
            .map(|row| row.iter().filter(|mark| mark.is_buildable()).count())
            .sum();
        Place {
            site: Site { tile, merit },
            room: room as f32,
            space: nearby(marks, tile).map(<[Mark]>::len).sum::<usize>() as f32,
        }
    };
    lattice(area, CANDIDATES).into_par_iter().map(place).collect()
}

/// The marks near a tile, row by row.
fn nearby(marks: &Grid<Mark>, middle: Tile) -> impl Iterator<Item = &[Mark]> {
    let whole = marks.size().area();
    ((middle.y - NEARBY).max(0)..(middle.y + NEARBY + 1).min(whole.bottom)).map(move |y| {
        let reach = (NEARBY * NEARBY - (y - middle.y).pow(2)).isqrt();
        &marks.row(y as usize)
            [(middle.x - reach).max(0) as usize..(middle.x + reach + 1).min(whole.right) as usize]
    })
}

/// `count` places that each have about `aim` room, and how good a choice that is.
fn alike(spread: &Spread, places: &[Place], aim: f32, count: usize) -> Option<(Vec<Tile>, f32)> {
    let steeply = |share: f32| libm::powf(share, 6.0);
    // Room can be made, as far as there is space, but not taken away.
    let likeness = |&Place { room, space, .. }: &Place| {
        if room > aim {
            steeply(aim / room)
        } else {
            ((room + 1.0) / (aim + 1.0)).sqrt() * steeply((space / aim).min(1.0))
        }
    };
    let sites: Vec<_> = places
        .iter()
        .map(|place| Site { merit: place.site.merit * likeness(place), ..place.site })
        .collect();
    let mut picked = spread.pick(&sites, &[], count);
    if picked.len() < count {
        return None;
    }
    for _ in 0..ROUNDS * count {
        picked.remove(0);
        let others = spread.with_images(picked.iter().map(|&(tile, _)| tile));
        picked.extend(spread.pick(&sites, &others, 1));
    }
    let worst = picked.iter().map(|&(_, score)| score).fold(f32::MAX, f32::min);
    Some((picked.into_iter().map(|(tile, _)| tile).collect(), worst * aim.sqrt().sqrt()))
}
