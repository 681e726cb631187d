//! The widths of rivers, and a sea that moves.

use std::collections::HashSet;

use isogen::{Export, Format, QUIET, Recipe, Tile, World};

use crate::rules::assert_legal;
use crate::support::{Folder, SMALL, world};

fn count(world: &World, has: impl Fn(&Tile) -> bool) -> usize {
    world.map().size().area().tiles().filter(has).count()
}

#[test]
fn rivers_widen_downstream() {
    for seed in 0..8 {
        let world = world("plains", seed, (160, 160), SMALL);
        let map = world.map();
        let area = world.map().size().area();
        let widths: HashSet<_> = area.tiles().map(|tile| map.river_width(tile)).collect();
        assert_eq!(widths, [0, 1, 2, 3].into(), "seed {seed}");
        let narrows = |tile: &Tile| {
            let next =
                map.river(*tile).map(|flow| tile.across(flow)).filter(|&next| area.contains(next));
            next.is_some_and(|next| (1..map.river_width(*tile)).contains(&map.river_width(next)))
        };
        assert!(count(&world, narrows) <= 1, "seed {seed}");
    }
}

#[test]
fn the_sea_moves_and_the_land_stays() {
    let mut rivers = 0;
    let mut dried = 0;
    for (preset, seed) in ["hills", "island", "canyons"]
        .into_iter()
        .flat_map(|preset| (0..4).map(move |seed| (preset, seed)))
    {
        let worlds = [-2, 0, 3]
            .map(|rise| world(preset, seed, (96, 96), &format!("{SMALL} water.rise={rise}")));
        worlds.iter().for_each(assert_legal);
        let [low, own, high] = worlds.each_ref().map(World::map);
        assert!(low.heights() == own.heights() && own.heights() == high.heights());
        assert_eq!([low, own, high].map(|map| map.sea_level()), [2, 4, 7]);
        let [shallow, usual, deep] = [low, own, high].map(|map| map.stats().water_share);
        assert!(shallow <= usual && usual < deep, "{preset} {seed}");
        rivers += count(&worlds[1], |&tile| own.river(tile).is_some());
        dried += count(&worlds[1], |&tile| own.river(tile).is_some() && low.river(tile).is_none());
    }
    // A river dries up if no straight slope leads down the bared seabed.
    assert!(dried * 10 <= rivers, "{dried} of {rivers}");
}

#[test]
fn stored_heights_rise_only_once() {
    let folder = Folder::new();
    let world = world("hills", 2, (64, 64), &format!("{SMALL} water.rise=2"));
    let heightmap = Export { format: Some(Format::Heightmap), ..Export::default() };
    heightmap.write(&world, &[folder.path("heights.png")], QUIET).unwrap();
    let mut recipe = isogen::open(&folder.path("heights.png"), None).unwrap().recipe;
    assert!(World::generate(recipe.clone()).unwrap().map() == world.map());
    recipe.settings.water.rise = 0;
    assert_eq!(World::generate(recipe).unwrap().map().sea_level(), 4);
}

#[test]
fn the_lakes_preset_has_lakes_at_many_levels() {
    let world = World::generate(Recipe::preset("lakes").unwrap()).unwrap();
    let map = world.map();
    let surfaces: HashSet<_> =
        map.size().area().tiles().filter_map(|tile| map.water(tile)).collect();
    assert!(surfaces.iter().filter(|&&level| level > map.sea_level()).count() >= 5, "{surfaces:?}");
}
