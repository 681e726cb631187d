//! Lays the theme's resources: alike by every spawn, and the rest where they are contested.

use std::collections::VecDeque;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::chart::Chart;
use super::country::{Country, NEARBY};
use super::spread::{Site, Spread, stride};
use crate::basics::seed::Seed;
use crate::generate::claims::Claims;
use crate::geometry::grid::Grid;
use crate::geometry::place::{Side, Tile};
use crate::model::features::{PropKind, PropSlot};
use crate::model::recipe::Recipe;

/// How many tiles a deposit by a spawn has at each step from its nearest. The later ones are for
/// spawns with no room for the first.
const SHAPES: [&[usize]; 3] = [&[1, 2, 3, 2], &[1, 2, 1], &[1]];
/// The steps from a plot's edge to the first deposit, and from each to the next.
const FIRST_GAP: usize = 4;
const GAP: usize = 3;
/// The tiles of a contested deposit, and how far they may lie from its middle.
const FAR_TILES: usize = 14;
const FAR_RADIUS: i32 = 3;
/// The most places that are weighed for those.
const CANDIDATES: usize = 4096;

#[derive(Clone, Default)]
pub(crate) struct Deposits {
    /// Each tile's resource, or nothing on the tiles around a deposit. Of images, only the original is here.
    pub props: FxHashMap<Tile, PropSlot>,
    /// The middles of the contested ones, and the spawns for which they were chosen.
    contested: Option<Arc<(Vec<Tile>, Vec<Tile>)>>,
}

struct Prospector<'a> {
    recipe: &'a Recipe,
    country: Country<'a>,
    claims: &'a Grid<Claims>,
    /// With all their images.
    spawns: Vec<Tile>,
    seed: Seed,
    taken: FxHashMap<Tile, PropKind>,
}

impl Deposits {
    /// `chart` is that of the unedited land, so that an edit moves no deposit far from it.
    pub(in crate::generate) fn lay(
        &self,
        recipe: &Recipe,
        country: Country,
        claims: &Grid<Claims>,
        chart: Option<&Chart>,
        towns: &[Tile],
        spawns: &[Tile],
    ) -> Self {
        let mut all: Vec<_> =
            spawns.iter().flat_map(|&spawn| country.ground.heights.images(spawn)).collect();
        all.sort_unstable();
        all.dedup();
        let mut prospector = Prospector {
            recipe,
            country,
            claims,
            spawns: all,
            seed: Seed::new(recipe.seed, "deposits"),
            taken: FxHashMap::default(),
        };
        prospector.lay_near();
        let known = self.contested.clone().filter(|known| known.1 == spawns);
        let contested =
            known.or_else(|| Some(Arc::new((prospector.contested(chart?, towns), spawns.into()))));
        for (&middle, kind) in
            contested.iter().flat_map(|own| &own.0).zip(country.vocabulary.resources().cycle())
        {
            prospector.lay_far(middle, kind);
        }
        Self { props: prospector.props(), contested }
    }
}

impl Prospector<'_> {
    fn original(&self, tile: Tile) -> Tile {
        self.country.ground.heights.original(tile)
    }

    fn is_free(&self, tile: Tile) -> bool {
        self.country.mark(tile).is_walkable()
            && self.country.ground.is_open(tile)
            && !self.claims[tile].contains(Claims::CLEAR)
            && !self.country.ground.heights.is_on_axis(tile)
            && !self.taken.contains_key(&self.original(tile))
            && !self
                .spawns
                .iter()
                .any(|&spawn| self.recipe.settings.spawn_plot(spawn).contains(tile))
    }

    /// The squared distance to the nearest spawn but `own`.
    fn to_rival(&self, tile: Tile, own: Option<Tile>) -> i32 {
        let rivals = self.spawns.iter().filter(|&&spawn| Some(spawn) != own);
        rivals.map(|spawn| spawn.squared_distance(tile)).min().unwrap_or(i32::MAX)
    }

    fn lay_near(&mut self) {
        let settings = &self.recipe.settings;
        let kinds = self.country.vocabulary.resources();
        let count = kinds.clone().count() * settings.resources.near as usize;
        if count == 0 || self.spawns.is_empty() {
            return;
        }
        let first = settings.spawns.plot as usize / 2 + FIRST_GAP;
        let reach = (NEARBY as usize).max(2 * first);
        let originals = self.spawns.iter().copied().filter(|&spawn| self.original(spawn) == spawn);
        let mut homes: Vec<_> =
            originals.map(|spawn| (spawn, self.rings(spawn, reach), Vec::new())).collect();
        for (number, kind) in kinds.cycle().take(count).enumerate() {
            let wanted = first + GAP * (number % 4);
            let fit = |shape: &'static [usize]| {
                let has_room = |&start: &usize| {
                    homes.iter().all(|(_, rings, _)| {
                        rings[start..].iter().zip(shape).all(|(ring, &tiles)| ring.len() >= tiles)
                    })
                };
                Some((
                    shape,
                    (1..=reach + 1 - shape.len())
                        .filter(has_room)
                        .min_by_key(|start| start.abs_diff(wanted))?,
                ))
            };
            let Some((shape, start)) = SHAPES.into_iter().find_map(fit) else { return };
            for (spawn, rings, earlier) in &mut homes {
                let tiles = self.best_deposit(*spawn, &rings[start..], shape, earlier);
                rings.iter_mut().for_each(|ring| ring.retain(|tile| !tiles.contains(tile)));
                self.taken.extend(
                    tiles.iter().map(|&tile| (self.country.ground.heights.original(tile), kind)),
                );
                earlier.push(tiles[0]);
            }
        }
    }

    /// For each number of steps from a spawn, the free tiles that are nearer to it than to any other.
    fn rings(&self, spawn: Tile, reach: usize) -> Vec<Vec<Tile>> {
        let mut seen = FxHashSet::from_iter([spawn]);
        let mut rings = vec![vec![spawn]];
        for steps in 0..reach {
            let beside =
                rings[steps].iter().flat_map(|tile| Side::ALL.map(|side| tile.across(side)));
            rings.push(
                beside
                    .filter(|&tile| seen.insert(tile) && self.country.mark(tile).is_walkable())
                    .collect(),
            );
        }
        for (steps, ring) in (0_i32..).zip(&mut rings) {
            ring.retain(|&tile| {
                self.to_rival(tile, Some(spawn)) > steps * steps && self.is_free(tile)
            });
        }
        rings
    }

    /// The tiles of a deposit of `shape` that is compact, far from rivals and apart from the `earlier` ones.
    fn best_deposit(
        &self,
        spawn: Tile,
        rings: &[Vec<Tile>],
        shape: &[usize],
        earlier: &[Tile],
    ) -> Vec<Tile> {
        let around = |&head: &Tile| {
            let nearest = |(ring, &count): (&Vec<Tile>, &usize)| {
                let mut tiles = ring.clone();
                tiles.select_nth_unstable_by_key(count - 1, |tile| {
                    (tile.squared_distance(head), *tile)
                });
                tiles.truncate(count);
                tiles
            };
            let tiles: Vec<_> = rings.iter().zip(shape).flat_map(nearest).collect();
            let sprawl: i32 = tiles.iter().map(|tile| tile.squared_distance(head)).sum();
            let shared = tiles
                .iter()
                .filter(|&&tile| self.to_rival(tile, Some(spawn)) <= NEARBY * NEARBY)
                .count();
            let crowding = earlier
                .iter()
                .map(|other| (NEARBY * NEARBY / 2 - other.squared_distance(head)).max(0))
                .max()
                .unwrap_or(0);
            let slopes =
                tiles.iter().filter(|&&tile| !self.country.mark(tile).is_buildable()).count()
                    as i32;
            let flaws =
                2 * sprawl + crowding + 4 * slopes + (self.seed.at(head.x, head.y) % 16) as i32;
            ((shared, flaws), tiles)
        };
        rings[0].iter().map(around).min().map_or_else(Vec::new, |(_, tiles)| tiles)
    }

    /// Places to which two spawns have as far to walk or, failing those, that are far from all.
    fn contested(&self, chart: &Chart, towns: &[Tile]) -> Vec<Tile> {
        let cells = chart.levels.size();
        let mut owners: Grid<Option<u8>> = Grid::from_fn(cells, |_, _| None);
        let mut frontier: VecDeque<_> =
            self.spawns.iter().map(|&spawn| chart.cell(spawn)).collect();
        (0..=u8::MAX).zip(&frontier).for_each(|(owner, &cell)| owners[cell] = Some(owner));
        let mut borders = FxHashSet::default();
        while let Some(cell) = frontier.pop_front() {
            for next in Side::ALL
                .map(|side| cell.across(side))
                .into_iter()
                .filter(|&next| chart.level(next).is_some())
            {
                if owners[next].is_none() {
                    owners[next] = owners[cell];
                    frontier.push_back(next);
                } else if owners[next] != owners[cell] {
                    borders.insert(cell);
                }
            }
        }
        let step = stride(cells, CANDIDATES) as i32;
        let is_weighed = |cell: &Tile| {
            chart.level(*cell).is_some()
                && (borders.contains(cell) || (cell.x % step, cell.y % step) == (0, 0))
        };
        let inland = self.country.area().grown(-2 * FAR_RADIUS);
        let site = |cell: Tile| {
            let tile = chart.middle(cell);
            let is_nobodys = self.to_rival(tile, None) > (NEARBY + 1).pow(2);
            let is_roomy = inland.contains(tile)
                && Side::ALL.into_iter().all(|side| chart.level(cell.across(side)).is_some());
            let is_reached = self.spawns.is_empty() || owners[cell].is_some();
            let virtues = [
                (is_nobodys, 0.001),
                (borders.contains(&cell), 0.1),
                (is_roomy, 0.3),
                (is_reached, 0.5),
            ];
            let merit: f32 = virtues
                .into_iter()
                .map(|(holds, otherwise)| if holds { 1.0 } else { otherwise })
                .product();
            Site { tile, merit: merit * (0.7 + 0.3 * self.seed.unit(cell.x, cell.y)) }
        };
        let sites: Vec<_> = cells.area().tiles().filter(is_weighed).map(site).collect();
        let settings = &self.recipe.settings;
        let symmetry = settings.land.symmetry;
        let count = (settings.resources.far as usize).div_ceil(symmetry.order())
            * self.country.vocabulary.resources().count();
        let enough = 0.6
            * (self.recipe.size.count() as f32 / (count * symmetry.order()).max(1) as f32).sqrt();
        let clearance =
            2 * FAR_RADIUS + 1 + if towns.is_empty() { 0 } else { settings.towns.plot as i32 / 2 };
        let spread = Spread { size: self.recipe.size, symmetry, clearance, enough };
        spread
            .pick(&sites, &[towns, &self.spawns].concat(), count)
            .into_iter()
            .map(|(tile, _)| tile)
            .collect()
    }

    fn lay_far(&mut self, middle: Tile, kind: PropKind) {
        let is_nobodys = |tile: Tile| self.to_rival(tile, None) > NEARBY * NEARBY;
        let mut tiles: Vec<_> = middle
            .disc(FAR_RADIUS)
            .filter(|&tile| self.is_free(tile) && (is_nobodys(tile) || !is_nobodys(middle)))
            .collect();
        tiles.sort_by_key(|tile| {
            (tile.squared_distance(middle) as u32 + self.seed.at(tile.x, tile.y) % 4, *tile)
        });
        for tile in tiles.into_iter().take(FAR_TILES) {
            self.taken.insert(self.original(tile), kind);
        }
    }

    fn props(&self) -> FxHashMap<Tile, PropSlot> {
        let around = self
            .taken
            .keys()
            .flat_map(|tile| tile.area().grown(1).within(self.country.area()).tiles());
        let glades = around.map(|tile| (self.original(tile), PropSlot::EMPTY));
        glades
            .chain(
                self.taken.iter().map(|(&tile, &kind)| {
                    (tile, PropSlot::new(kind, self.seed.at(tile.x, tile.y)))
                }),
            )
            .collect()
    }
}
