//! Rivers that an edit blocks, and rivers that are stored with their heights.

use isogen::{Brush, Corner, Export, Format, QUIET, Side, Slope, Stroke, Tile, World};

use crate::rules::assert_legal;
use crate::support::{Folder, SMALL, world};

const PRESETS: [&str; 5] = ["canyons", "hills", "mountains", "lakes", "plains"];

fn river_tiles(world: &World) -> Vec<Tile> {
    world.map().size().area().tiles().filter(|&tile| world.map().river(tile).is_some()).collect()
}

/// How many of `tiles` have neither a river nor water.
fn dried(world: &World, tiles: &[Tile]) -> usize {
    let map = world.map();
    tiles.iter().filter(|&&tile| map.river(tile).is_none() && map.water(tile).is_none()).count()
}

#[test]
fn a_river_blocked_in_a_gorge_cuts_its_way_round() {
    let mut world = world("canyons", 143, (96, 96), SMALL);
    let before = world.map().clone();
    let rivers = river_tiles(&world);
    world.raise(Corner(27, 60)).unwrap();
    assert_legal(&world);
    let [old, new] = [&before, world.map()].map(|map| map.heights().grid());
    let moved = old.cells().iter().zip(new.cells()).filter(|(old, new)| old != new).count();
    assert!(rivers.len() > 150 && dried(&world, &rivers) <= 4 && moved <= 6, "{moved}");
    assert_eq!(new[Corner(27, 60)], old[Corner(27, 60)] + 1);
}

#[test]
fn no_single_corner_costs_more_than_the_river_near_it() {
    for (preset, seed) in
        PRESETS.into_iter().flat_map(|preset| (0..4).map(move |seed| (preset, seed)))
    {
        let whole = world(preset, seed, (64, 64), SMALL);
        let rivers = river_tiles(&whole);
        for (number, tile) in rivers.iter().enumerate().step_by(3) {
            let mut world = whole.clone();
            let corner = tile.corners()[number % 4];
            if number % 5 == 0 { world.lower(corner) } else { world.raise(corner) }.unwrap();
            // On a steep slope, one corner pulls many others along.
            let [old, new] = [&whole, &world].map(|world| world.map().heights().grid());
            let is_far = |tile: &Tile| {
                let near = tile.area().grown(8);
                !near.contains(corner.tiles()[0])
                    && near.tiles().all(|at| old.get(at.x, at.y) == new.get(at.x, at.y))
            };
            let far: Vec<_> = rivers.iter().copied().filter(is_far).collect();
            assert_eq!(dried(&world, &far), 0, "{preset} {seed} {corner:?}");
            if number % 7 == 0 {
                assert_legal(&world);
            }
        }
    }
}

/// How many river tiles fall down a ramp right beside another.
fn side_by_side(world: &World) -> usize {
    let map = world.map();
    let falls = |tile: Tile| map.river(tile).filter(|_| map.slope(tile) != Slope::FLAT);
    let has_twin = |tile: &Tile| {
        let beside = |flow: Side| tile.across(Side::ALL[(flow as usize + 1) % 4]);
        falls(*tile).is_some_and(|flow| falls(beside(flow)) == Some(flow))
    };
    map.size().area().grown(-1).tiles().filter(has_twin).count()
}

#[test]
fn rerouted_rivers_do_not_run_side_by_side() {
    let mut strokes = 0;
    let mut twins = 0;
    for (preset, seed) in
        PRESETS.into_iter().flat_map(|preset| (0..4).map(move |seed| (preset, seed)))
    {
        let whole = world(preset, seed, (64, 64), SMALL);
        for tile in river_tiles(&whole).into_iter().step_by(17) {
            let mut world = whole.clone();
            let height = (whole.map().level(tile) + 4 * (strokes % 2) as u8).saturating_sub(1);
            let path = vec![Corner(tile.x + 3, tile.y - 4), Corner(tile.x + 3, tile.y + 4)];
            world.edit(Stroke { brush: Brush::Level(height), radius: 2, path }).unwrap();
            assert_legal(&world);
            twins += side_by_side(&world).saturating_sub(side_by_side(&whole));
            strokes += 1;
        }
    }
    assert!(strokes > 50 && twins * 10 < strokes, "{twins} in {strokes} strokes");
}

#[test]
fn stored_heights_give_the_same_map() {
    for (preset, seed) in
        PRESETS.into_iter().flat_map(|preset| (0..5).map(move |seed| (preset, seed)))
    {
        let spawns = u8::from(preset == "plains") * 2;
        let mut world = world(preset, seed, (70, 56), &format!("{SMALL} spawns.count={spawns}"));
        for (brush, x) in [(Brush::Raise, 20), (Brush::ClearProps, 30), (Brush::Lower, 45)] {
            world
                .edit(Stroke { brush, radius: 2, path: vec![Corner(x, 0), Corner(x + 9, 56)] })
                .unwrap();
        }
        let folder = Folder::new();
        let heightmap = Export { format: Some(Format::Heightmap), ..Export::default() };
        heightmap.write(&world, &[folder.path("heights.png")], QUIET).unwrap();
        Export::default().write(&world, &[folder.path("map.tmx")], QUIET).unwrap();
        folder.edit("map.tmx", "lacunarity: 2", "lacunarity: 3");
        for name in ["heights.png", "map.tmx"] {
            let recipe = isogen::open(&folder.path(name), None).unwrap().recipe;
            assert!(recipe.source != isogen::Source::Noise);
            Export::default().write_recipe(&recipe, &folder.path(&format!("{name}.ron"))).unwrap();
            let stored = isogen::Recipe::load(folder.path(&format!("{name}.ron"))).unwrap();
            assert!(
                World::generate(stored).unwrap().map() == world.map(),
                "{preset} {seed} {name}"
            );
        }
    }
}

#[test]
fn stored_rivers_follow_the_river_settings() {
    let folder = Folder::new();
    folder.run("isogen --size 64 --format heightmap -o heights.png");
    let rivers = |amount: f64| {
        let mut recipe = isogen::open(&folder.path("heights.png"), None).unwrap().recipe;
        recipe.settings.rivers.amount = amount;
        river_tiles(&World::generate(recipe).unwrap())
    };
    assert!(rivers(0.0).is_empty() && !rivers(0.9).is_empty() && rivers(0.9) != rivers(0.6));
}
