//! What must hold on every map, checked without any of the generator's code.

use std::collections::HashSet;

use isogen::{LayerKind, Side, Slope, Tile, World};

#[track_caller]
pub fn assert_legal(world: &World) {
    let about = || world.recipe().to_ron("recipe.ron".as_ref());
    let map = world.map();
    let scene = world.scene();
    let settings = world.recipe().settings;
    let area = map.size().area();
    let grid = map.heights().grid();
    assert!(u32::from(map.heights().range()[1]) < settings.levels, "too high\n{}", about());
    for tile in area.tiles() {
        let heights = tile.corners().map(|corner| grid[corner]);
        let level = map.level(tile);
        let slope = map.slope(tile);
        let materials = HashSet::from(tile.corners().map(|corner| map.material(corner)));
        let rules = [
            (heights == slope.rise().map(|rise| level + rise), "the slope matches the corners"),
            (settings.terrace.steep || !slope.is_steep(), "no steep tile unless allowed"),
            (map.water(tile).is_none_or(|surface| surface > level), "water lies over the ground"),
            (
                level >= map.sea_level() || map.water(tile) == Some(map.sea_level()),
                "the sea covers all under it",
            ),
            (Side::ALL.into_iter().all(|side| banked(world, tile, side)), "water has banks"),
            (
                map.prop(tile).is_none()
                    || (map.water(tile).is_none() && map.river(tile).is_none()),
                "no prop in water",
            ),
            (
                overlays(world, tile) == (materials.len() - 1, map.river(tile).is_some()),
                "each material and the river have a sprite",
            ),
            (is_legal_road(world, tile), "roads are linked, on flats, ramps and straight bridges"),
            (scene.water(tile).is_some() == map.water(tile).is_some(), "water has a sprite"),
            (
                map.river(tile).is_none() || drains(world, tile),
                "rivers run down to water or off the map",
            ),
        ];
        for (holds, rule) in rules {
            assert!(holds, "broken at {tile:?}: {rule}\n{}", about());
        }
    }
}

/// How many different covers a tile has, and whether it has a river's sprite.
fn overlays(world: &World, tile: Tile) -> (usize, bool) {
    let mut covers = HashSet::new();
    let mut has_river = false;
    world.scene().cells(tile, |cell| match cell.kind {
        LayerKind::Cover => _ = covers.insert(cell.sprite),
        kind => has_river |= kind == LayerKind::River,
    });
    (covers.len(), has_river)
}

/// The heights at the two ends of a side.
fn ends(world: &World, tile: Tile, side: Side) -> [u8; 2] {
    [0, 1].map(|end| world.map().heights().grid()[tile.corners()[(side as usize + end) % 4]])
}

fn banked(world: &World, tile: Tile, side: Side) -> bool {
    let map = world.map();
    let next = tile.across(side);
    let Some(surface) = map.water(tile).filter(|_| map.size().area().contains(next)) else {
        return true;
    };
    map.water(next) == Some(surface)
        || ends(world, tile, side).iter().all(|&height| height >= surface)
}

fn drains(world: &World, mut tile: Tile) -> bool {
    let map = world.map();
    let mut level = u8::MAX;
    for _ in 0..map.size().count() {
        let Some(flow) = map.river(tile) else { return false };
        let on_bed = map.slope(tile) == Slope::FLAT || map.slope(tile).downhill() == Some(flow);
        let next = tile.across(flow);
        if !on_bed || map.level(tile) > level || map.water(tile).is_some() {
            return false;
        }
        level = map.level(tile);
        if !map.size().area().contains(next) {
            return true;
        }
        if let Some(surface) = map.water(next) {
            return surface == level;
        }
        if map.slope(next) != Slope::FLAT && map.river(next) != Some(flow) {
            return false;
        }
        tile = next;
    }
    false
}

pub fn road_sides(world: &World, tile: Tile) -> Vec<Side> {
    Side::ALL.into_iter().filter(|&side| world.map().road(tile, side)).collect()
}

fn is_legal_road(world: &World, tile: Tile) -> bool {
    let map = world.map();
    let sides = road_sides(world, tile);
    let Some(&first) = sides.first() else { return true };
    let is_straight = sides == [first, first.opposite()];
    let lies_well = match (map.water(tile), map.river(tile), map.slope(tile).downhill()) {
        (Some(surface), ..) => {
            is_straight
                && sides.iter().all(|&side| {
                    map.water(tile.across(side)) == Some(surface)
                        || ends(world, tile, side) == [surface; 2]
                })
        }
        (_, Some(_), _) => is_straight && map.slope(tile) == Slope::FLAT,
        (.., Some(down)) => is_straight && sides.contains(&down),
        _ => map.slope(tile) == Slope::FLAT,
    };
    let is_met = |&side: &Side| {
        map.size().area().contains(tile.across(side))
            && map.road(tile.across(side), side.opposite())
    };
    lies_well && sides.iter().all(is_met) && map.prop(tile).is_none()
}

/// The tiles that can be reached from `start` by road.
pub fn by_road(world: &World, start: Tile) -> HashSet<Tile> {
    let mut reached = HashSet::from([start]);
    let mut frontier = vec![start];
    while let Some(tile) = frontier.pop() {
        let next = road_sides(world, tile).into_iter().map(|side| tile.across(side));
        frontier.extend(next.filter(|&next| reached.insert(next)));
    }
    reached
}

pub fn is_flat_and_dry(world: &World, tile: Tile) -> bool {
    let map = world.map();
    map.slope(tile) == Slope::FLAT && map.water(tile).is_none() && map.river(tile).is_none()
}
