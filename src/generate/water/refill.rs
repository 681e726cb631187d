//! Brings the water up to date around ground that has moved.
//!
//! Water outside a window cannot tell that anything changed, as long as the same parts of the
//! window's rim are joined through it at every level. So the window grows until that holds, which
//! is at once for most edits, and around the whole lake for a dam.

use rustc_hash::FxHashMap;

use super::drain::drain;

use super::flood::{flood, over_tile};
use crate::geometry::grid::Grid;
use crate::geometry::heights::Heights;
use crate::geometry::place::{Area, Corner, Tile};

/// The tiles whose water changes, with their new water, and the area that this depends on. `moved`
/// has the corners' earlier heights.
pub(crate) fn refill(
    heights: &Heights,
    water: &Grid<u8>,
    sea_level: u8,
    moved: &FxHashMap<Corner, u8>,
) -> (Vec<(Tile, u8)>, Area) {
    let (mut tiles, seen) = if moved.iter().all(|(&corner, &was)| heights.grid()[corner] <= was) {
        drain(heights, water, sea_level, moved)
    } else {
        let bounds = Area::holding(moved.keys().map(|corner| corner.tile()));
        let margins = std::iter::successors(Some(2), |margin| Some(margin * 3));
        let mut windows = margins
            .map(|margin| Window::new(heights, water, sea_level, moved, bounds.grown(margin)));
        let window = windows
            .find(|window| window.hides_the_change(moved))
            .expect("the whole map has no rim");
        (window.water(), window.area)
    };
    tiles.retain(|&(tile, now)| water[tile] != now);
    (tiles, seen)
}

/// Some corners of the map. Its grids count from its own first corner.
struct Window {
    area: Area,
    sea_level: u8,
    before: Grid<u8>,
    after: Grid<u8>,
    /// The corners with land beyond them, each with the level of the water over it, or its own height.
    rim: Vec<(Tile, u8)>,
    /// The corners on the map's edge.
    brink: Vec<Tile>,
}

impl Window {
    fn new(
        heights: &Heights,
        water: &Grid<u8>,
        sea_level: u8,
        moved: &FxHashMap<Corner, u8>,
        area: Area,
    ) -> Self {
        let corners = heights.grid().size().area();
        let area = area.within(corners);
        let after = Grid::from_fn(area.size(), |x, y| {
            heights.grid().row(area.top as usize + y)[area.left as usize + x]
        });
        let mut before = after.clone();
        for (&Corner(x, y), &height) in moved {
            before[Tile::new(x - area.left, y - area.top)] = height;
        }
        let mut window =
            Self { area, sea_level, before, after, rim: Vec::new(), brink: Vec::new() };
        let own = area.size().area();
        for at in own.tiles().filter(|&at| !own.grown(-1).contains(at)) {
            let on_map = window.on_map(at);
            if corners.grown(-1).contains(on_map) {
                // A corner under water has it on all four of its tiles.
                window.rim.push((at, window.after[at].max(water[on_map])));
            } else {
                window.brink.push(at);
            }
        }
        window
    }

    fn on_map(&self, at: Tile) -> Tile {
        Tile::new(at.x + self.area.left, at.y + self.area.top)
    }

    fn hides_the_change(&self, moved: &FxHashMap<Corner, u8>) -> bool {
        let height = |Corner(x, y)| self.after[Tile::new(x - self.area.left, y - self.area.top)];
        let spans =
            moved.iter().map(|(&corner, &was)| [was.min(height(corner)), was.max(height(corner))]);
        let lowest = spans.clone().map(|[low, _]| low).min().unwrap_or(0).max(self.sea_level);
        // The sea drains all that lies over it, so a change of coast can tell at any level.
        let moves_coast =
            spans.clone().any(|[low, high]| low < self.sea_level && self.sea_level <= high);
        let highest = if moves_coast {
            self.before.range()[1].max(self.after.range()[1])
        } else {
            spans.map(|[_, high]| high).max().unwrap_or(0)
        };
        self.rim.is_empty()
            || (lowest..=highest).all(|level| {
                self.joins(&self.before, level, lowest) == self.joins(&self.after, level, lowest)
            })
    }

    /// For each corner of the rim, a number that it shares with those that water at `level` could
    /// reach from it. That is 1 where the water would run off, and 0 over the water.
    ///
    /// Water that stands under `lowest` runs off whatever happens in the window.
    fn joins(&self, ground: &Grid<u8>, level: u8, lowest: u8) -> Vec<u32> {
        let mut numbers: Grid<u32> = Grid::zeroed(ground.size());
        let mut spread = |mut frontier: Vec<Tile>, number: u32| {
            while let Some(at) = frontier.pop() {
                if numbers.get(at.x, at.y) == Some(0) && ground[at] <= level {
                    numbers[at] = number;
                    frontier.extend(at.area().grown(1).tiles());
                }
            }
        };
        let sea = ground.size().area().tiles().filter(|&at| ground[at] < self.sea_level);
        let drained = self.rim.iter().filter(|(_, surface)| *surface < lowest).map(|&(at, _)| at);
        spread(sea.chain(drained).chain(self.brink.iter().copied()).collect(), 1);
        for (number, &(at, _)) in (2..).zip(&self.rim) {
            spread(vec![at], number);
        }
        self.rim.iter().map(|&(at, _)| numbers[at]).collect()
    }

    fn water(&self) -> Vec<(Tile, u8)> {
        let mut walled = self.after.clone();
        for &(at, surface) in &self.rim {
            walled[at] = surface;
        }
        let surface = flood(&walled, self.sea_level);
        let corners = self.area.size().area();
        let tiles = Area { right: corners.right - 1, bottom: corners.bottom - 1, ..corners };
        let now =
            |at: Tile| (self.on_map(at), over_tile(self.after.around(at), surface.around(at)));
        tiles.tiles().map(now).collect()
    }
}
