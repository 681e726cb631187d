//! What the maps of isogen 0.1 do not spell out.

use std::collections::HashMap;

use super::cells;
use super::xml::Element;
use crate::geometry::grid::Grid;
use crate::geometry::heights::Heights;
use crate::geometry::place::{Side, Tile};
use crate::geometry::slope::Slope;
use crate::model::features::River;

pub(super) fn tileset_kind(tileset: &Element) -> Option<&'static str> {
    let has = |property| tileset.named("tile").any(|tile| tile.property(property).is_some());
    [("slope", "tiles"), ("prop", "props")]
        .into_iter()
        .find(|(property, _)| has(property))
        .map(|(_, kind)| kind)
}

/// The rivers, from their sprites in the ground layers. Each leaves by its lowest open end.
pub(super) fn rivers(
    map: &Element,
    tileset: &Element,
    first_gid: u32,
    heights: &Heights,
) -> Option<Grid<River>> {
    let first_river = tileset.named("tile").find(|tile| tile.property("terrain") == Some("river"));
    let first_river = first_gid.checked_add(first_river?.number("id")?)?;
    let sprites = river_sprites();
    let size = heights.size();
    let mut links = HashMap::new();
    for layer in map.layers().into_iter().filter(|layer| layer.property("kind") == Some("ground")) {
        let _ = cells::read(layer, |cell, gid| {
            let tile = Tile::new((cell % size.width) as i32, (cell / size.width) as i32);
            if let Some(&own) = sprites.get(gid.wrapping_sub(first_river) as usize)
                && size.area().contains(tile)
            {
                links.insert(tile, own);
            }
        });
    }
    let sides = |tile: Tile| {
        let own = links[&tile];
        Side::ALL.into_iter().filter(move |side| own & side.bit() != 0)
    };
    let mut ends: Vec<_> =
        links.keys().flat_map(|&tile| sides(tile).map(move |side| (tile, side))).collect();
    ends.retain(|&(tile, side)| !links.contains_key(&tile.across(side)));
    // Ends are taken from the back, and each leads through its whole river.
    ends.sort_by_key(|&(tile, side)| {
        std::cmp::Reverse((side.ends(heights.grid().around(tile)), tile, side))
    });
    let mut rivers: Grid<River> = Grid::zeroed(size);
    while let Some((tile, flow)) = ends.pop() {
        if rivers[tile].exists() {
            continue;
        }
        rivers[tile] = River::leaving(flow);
        for side in sides(tile).filter(|&side| side != flow) {
            rivers[tile].join(side);
            if links.contains_key(&tile.across(side)) {
                ends.push((tile.across(side), side.opposite()));
            }
        }
    }
    Some(rivers)
}

/// The sides that each river sprite crosses. They were numbered by slope, and then by a key with
/// two bits for each side, which are 0 if it is not crossed.
fn river_sprites() -> Vec<u8> {
    let links = |key: u8| -> u8 {
        Side::ALL.into_iter().filter(|&side| key >> (2 * side as u8) & 3 != 0).map(Side::bit).sum()
    };
    let fits = |slope: Slope, links: u8| match slope.downhill() {
        Some(down) => links & !down.opposite().bit() == down.bit(),
        None => slope == Slope::FLAT,
    };
    Slope::all()
        .flat_map(|slope| (1..=255).map(links).filter(move |&links| fits(slope, links)))
        .collect()
}
