//! Raises a bank across water, just to its surface.

use super::grade::grade;
use super::site::Worksite;
use crate::basics::seed::Seed;
use crate::geometry::place::Tile;

/// The share of its tiles at which a bank widens.
const BULGES: f32 = 0.3;

pub(super) fn raise(site: &mut Worksite, tiles: &[Tile]) {
    let mut pins = Vec::new();
    for &tile in tiles {
        site.see(tile.area().grown(2));
        let bulges = Seed::new(0, "fords").unit(tile.x, tile.y) < BULGES;
        let bank = tile
            .disc(1 + i32::from(bulges))
            .filter(|&near| site.water.get(near.x, near.y) == Some(site.water[tile]));
        pins.extend(bank.flat_map(Tile::corners).map(|corner| (corner, site.surface(corner))));
    }
    let before = site.log.len();
    site.pin_unless_held(&pins);
    let drained = site.refill(before);
    grade(site, drained, site.log.len());
}
