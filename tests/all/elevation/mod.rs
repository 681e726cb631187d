//! Elevation files as surveys and terrain tools write them.

mod bad_files;
mod files;
mod kinds;
mod shapes;

use isogen::{Corner, World};

use crate::rules::assert_legal;
use crate::support::Folder;

/// The world that a file gives with no flags, and what the user is told.
#[track_caller]
fn opened(folder: &Folder, name: &str) -> (World, String) {
    let opened = isogen::open(&folder.path(name), None).unwrap();
    let world = World::generate(opened.recipe).unwrap();
    assert_legal(&world);
    (world, opened.note.unwrap())
}

/// Pearson's coefficient between the map's corners and `ground`, wherever that is above 0.
fn correlation(world: &World, ground: &files::Ground) -> f64 {
    let grid = world.map().heights().grid();
    let mut pairs = Vec::new();
    for at in grid.size().area().tiles() {
        let x = (2 * at.x as usize + 1) * ground.width / (2 * grid.size().width);
        let y = (2 * at.y as usize + 1) * ground.height() / (2 * grid.size().height);
        let metres = ground.metres[y * ground.width + x];
        if metres > 0.0 {
            pairs.push([f64::from(metres), f64::from(grid[Corner(at.x, at.y)])]);
        }
    }
    let mean = |term: fn([f64; 2]) -> f64| {
        pairs.iter().copied().map(term).sum::<f64>() / pairs.len() as f64
    };
    let x = mean(|[x, _]| x);
    let y = mean(|[_, y]| y);
    let spread = (mean(|[x, _]| x * x) - x * x) * (mean(|[_, y]| y * y) - y * y);
    (mean(|[x, y]| x * y) - x * y) / spread.sqrt()
}
