//! Lowers the ground until the plots are flat again, and the drawn rivers lie on flats and ramps.
//!
//! Each rule only copies a dry corner's height to its neighbours. So lowering comes to an end, and
//! all that it lowers can drain the way that this corner did.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::site::Worksite;
use crate::generate::claims::Claims;
use crate::generate::water::rivers::bed_for;
use crate::geometry::place::{Corner, Tile};

/// Starts from `tiles`, and lets the water follow all that has moved since the log had `since`
/// changes. A tile stays as it is if its rule would move held ground.
pub(super) fn grade(site: &mut Worksite, mut tiles: Vec<Tile>, mut since: usize) {
    // A lake that drains leaves more of a river's bed dry.
    while !tiles.is_empty() {
        lower(site, tiles);
        tiles = site.refill(since);
        since = site.log.len();
    }
}

fn lower(site: &mut Worksite, tiles: Vec<Tile>) {
    let mut waiting = BinaryHeap::new();
    // A low tile lowers most, so taking it first spares the higher ones' work.
    let wait = |site: &Worksite, waiting: &mut BinaryHeap<_>, tile: Tile| {
        if site.claims(tile).contains(Claims::FLAT) || site.plan.drawn.contains_key(&tile) {
            waiting.push(Reverse((site.heights.tile(tile).0, tile)));
        }
    };
    tiles.into_iter().for_each(|tile| wait(site, &mut waiting, tile));
    while let Some(Reverse((_, tile))) = waiting.pop() {
        site.see(tile.area());
        let Some(pins) = needed(site, tile) else { continue };
        let moved = site.pin_unless_held(&pins);
        moved.into_iter().flat_map(Corner::tiles).for_each(|tile| wait(site, &mut waiting, tile));
    }
}

fn needed(site: &Worksite, tile: Tile) -> Option<[(Corner, u8); 4]> {
    if site.claims(tile).contains(Claims::FLAT) {
        Some(tile.corners().map(|corner| (corner, site.heights.tile(tile).0)))
    } else {
        bed_for(site.river(tile), tile, site.heights).filter(|_| site.is_dry(tile))
    }
}
