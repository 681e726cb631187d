//! Makes some tiles flat and dry, at the level that moves the least ground.

use super::grade::grade;
use super::site::{Value, Worksite};
use crate::generate::claims::Claims;
use crate::geometry::place::{Area, Corner, Tile};
use crate::geometry::slope::Slope;

/// How far the ground may lie from a footing's last level for it to keep that. A road beside it
/// may have cut or filled as much.
const FAITHFUL_WITHIN: u8 = 1;

/// The tiles also get `claims`. Returns whether it could be done, which only held ground prevents.
pub(super) fn level(
    site: &mut Worksite,
    tiles: &[Tile],
    claims: Claims,
    last_level: Option<u8>,
) -> bool {
    let tiles: Vec<_> = tiles.iter().copied().filter(|&tile| site.area().contains(tile)).collect();
    let mut corners: Vec<_> = tiles.iter().flat_map(|tile| tile.corners()).collect();
    corners.sort_unstable();
    corners.dedup();
    site.see(Area::holding(tiles.iter().copied()));
    let levels = levels(site, &corners, last_level);
    let claims = claims | Claims::FLAT | Claims::CLEAR;
    // Only if no level spares the earlier works are they lowered to meet it.
    for spare_others in [true, false] {
        for &level in &levels {
            let before = site.log.len();
            let moved =
                site.pin(&corners.iter().map(|&corner| (corner, level)).collect::<Vec<_>>());
            let is_harmless = |&corner: &Corner| match spare_others {
                true => !site.touches(corner, Claims::FIXED) && !is_on_drawn_river(site, corner),
                false => !site.touches(corner, Claims::HELD),
            };
            if moved.iter().all(is_harmless) {
                tiles.iter().for_each(|&tile| site.claim(tile, claims));
                let flooded = site.refill(before);
                let touched = moved.into_iter().flat_map(Corner::tiles).chain(flooded);
                grade(site, touched.collect(), site.log.len());
                if keeps_its_claims(site, before, &tiles) {
                    return true;
                }
            }
            site.undo_to(before);
        }
    }
    levels.is_empty()
}

/// The levels worth trying, best first. The lowest of them raises no dry ground, so it dams nothing.
fn levels(site: &Worksite, corners: &[Corner], last_level: Option<u8>) -> Vec<u8> {
    let mut surfaces: Vec<_> = corners.iter().map(|&corner| site.surface(corner)).collect();
    surfaces.sort_unstable();
    let Some((&lowest, &highest)) = surfaces.first().zip(surfaces.last()) else {
        return Vec::new();
    };
    let near = lowest.saturating_sub(FAITHFUL_WITHIN)
        ..=highest.saturating_add(FAITHFUL_WITHIN).min(site.plan.top);
    let last_level = last_level.filter(|level| near.contains(level));
    let middle = surfaces[surfaces.len() / 2];
    let mut levels: Vec<_> = (lowest..=highest).collect();
    levels.sort_by_key(|level| level.abs_diff(middle));
    last_level.into_iter().chain(levels).collect()
}

fn is_on_drawn_river(site: &Worksite, corner: Corner) -> bool {
    corner.tiles().iter().any(|tile| site.plan.drawn.contains_key(tile) && site.is_dry(*tile))
}

/// Whether `tiles`, and all that changed since the log had `since` changes, are as they claim.
fn keeps_its_claims(site: &Worksite, since: usize, tiles: &[Tile]) -> bool {
    let is_flat = |tile: Tile| {
        !site.claims(tile).contains(Claims::FLAT) || site.heights.tile(tile).1 == Slope::FLAT
    };
    tiles.iter().all(|&tile| site.is_dry(tile))
        && site.log[since..].iter().all(|change| match (change.before, change.after) {
            (Value::Height(_), _) => change.area().tiles().all(is_flat),
            (Value::Water(0), _) => {
                site.is_dry(change.tile) || !site.claims(change.tile).contains(Claims::CLEAR)
            }
            _ => true,
        })
}
