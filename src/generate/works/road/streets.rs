//! Lays a town's streets on its flat plot.

use super::lay::pave;
use super::survey::Survey;
use crate::basics::seed::Seed;
use crate::generate::works::site::Worksite;
use crate::geometry::place::{Area, Side, Tile};
use crate::geometry::slope::Slope;

/// The distance between side streets, which leaves two rows of houses.
const BLOCK: i32 = 3;

/// A high street runs right through, and side streets of any length leave it.
pub(crate) fn lay_streets(site: &mut Worksite, plot: Area) {
    site.see(plot);
    let middle = Tile::new(plot.left.midpoint(plot.right), plot.top.midpoint(plot.bottom));
    let reach = (plot.right - plot.left - 1) / 2;
    let mut random = Seed::new(Seed::new(0, "streets").at(middle.x, middle.y).into(), "");
    let high_street = Side::ALL[random.between(0.0, 2.0) as usize];
    for along in [high_street, high_street.opposite()] {
        let tiles = street(site, middle, along, reach);
        // The last tile is left for the road out of town.
        for (number, &corner) in
            tiles[..tiles.len().saturating_sub(1)].iter().enumerate().step_by(BLOCK as usize)
        {
            for across in [along.turned(1), along.turned(3)] {
                let shortest = if number == 0 { reach - 1 } else { -1 };
                street(
                    site,
                    corner,
                    across,
                    random.between(shortest as f32, reach as f32 + 0.9) as i32,
                );
            }
        }
    }
}

/// Returns its tiles. It stops short of any that is not fit.
fn street(site: &mut Worksite, from: Tile, heading: Side, length: i32) -> Vec<Tile> {
    let survey = Survey::of(site);
    let is_fit = |&tile: &Tile| {
        survey.admits(tile) && !survey.is_wet(tile) && site.heights.tile(tile).1 == Slope::FLAT
    };
    let tiles: Vec<_> =
        from.ray(heading).take(length.max(0) as usize + 1).take_while(is_fit).collect();
    tiles.iter().rev().skip(1).for_each(|&tile| pave(site, tile, heading));
    tiles
}
