//! Maps that a game can start on: spawns, resources, towns and paths.

use std::collections::{HashMap, VecDeque};

use isogen::{Brush, PRESETS, Recipe, Side, Terrain, ThemeSource, Tile, World};
use proptest::prelude::*;
use rayon::prelude::*;

use crate::rules::{assert_legal, by_road};
use crate::support::{Folder, SMALL_TILES, recipe, seeded, world};
use crate::tools::stroke;

const SIZE: (usize, usize) = (96, 96);

/// The steps to each tile that can be reached on foot.
fn walk(world: &World, from: Tile) -> HashMap<Tile, u32> {
    let mut steps = HashMap::from([(from, 0)]);
    let mut frontier = VecDeque::from([from]);
    while let Some(tile) = frontier.pop_front() {
        for next in Side::ALL.map(|side| tile.across(side)) {
            if world.walkable(next) && !steps.contains_key(&next) {
                steps.insert(next, steps[&tile] + 1);
                frontier.push_back(next);
            }
        }
    }
    steps
}

fn squared(a: Tile, b: Tile) -> i32 {
    (a.x - b.x).pow(2) + (a.y - b.y).pow(2)
}

#[track_caller]
fn assert_playable(world: &World) {
    let about = world.recipe().to_ron("a.ron".as_ref());
    let settings = world.recipe().settings.spawns;
    let spawns = world.map().spawns();
    assert_eq!((spawns.len(), world.problems()), (settings.count as usize, Vec::new()), "{about}");
    let reached = walk(world, spawns[0]);
    for spawn in spawns {
        let is_fit = |tile: Tile| world.buildable(tile) && world.map().prop(tile).is_none();
        assert!(spawn.area().grown(2).tiles().all(is_fit), "{spawn}\n{about}");
        assert!(!settings.connected || reached.contains_key(spawn), "{spawn} is cut off\n{about}");
    }
}

fn every_preset_and_seed(seeds: u64) -> impl ParallelIterator<Item = (&'static str, u64)> {
    PRESETS.par_iter().flat_map_iter(move |preset| (0..seeds).map(move |seed| (preset.name, seed)))
}

#[test]
fn spawns_fit_on_every_preset_and_seed_and_keep_clear_of_the_edge() {
    every_preset_and_seed(40).for_each(|(preset, seed)| {
        for count in [2, 4, 8] {
            let world = world(preset, seed, SIZE, &format!("spawns.count={count}"));
            assert_playable(&world);
            let inland = world.map().size().area().grown(-10);
            assert!(
                preset == "classic"
                    || world.map().spawns().iter().all(|&spawn| inland.contains(spawn)),
                "{preset} {seed}"
            );
        }
    });
}

#[test]
fn fords_and_passes_join_spawns_by_the_rules_of_the_theme() {
    let folder = Folder::new();
    folder.write("hard.ron", r#"(base: "temperate", terrains: {"river": {"walkable": false}, "rock": {"walkable": false}, "forest": {"buildable": false}})"#);
    for (preset, seed) in ["archipelago", "mountains", "canyons", "lakes"]
        .into_iter()
        .flat_map(|preset| (0..10).map(move |seed| (preset, seed)))
    {
        let mut recipe = recipe(
            preset,
            seed,
            SIZE,
            "spawns.count=5 spawns.connected=true tile.width=8 tile.step=1",
        );
        recipe.theme = ThemeSource::new(&folder.path("hard.ron"));
        let world = World::generate(recipe).unwrap();
        assert_playable(&world);
        assert_legal(&world);
    }
}

#[test]
fn a_spawn_keeps_its_index_and_its_reach_through_edits() {
    for (preset, seed) in ["skirmish", "hills", "mountains"]
        .into_iter()
        .flat_map(|preset| (0..4).map(move |seed| (preset, seed)))
    {
        let mut world = world(preset, seed, SIZE, "spawns.count=4");
        let spawns = world.map().spawns().to_vec();
        world.edit(stroke(Brush::Hill(9), 9, &[(spawns[0].x, spawns[0].y)])).unwrap();
        world.edit(stroke(Brush::Level(0), 7, &[(48, -9), (48, 105)])).unwrap();
        assert_eq!(world.map().spawns(), spawns);
        assert_playable(&world);
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn three_five_or_six_players_start_alike(seed: u64, preset in 1..PRESETS.len(), count in prop::sample::select(vec![3, 5, 6])) {
        let settings = format!("land.symmetry=none towns.count=0 spawns.count={count} resources.near=2 resources.far=3");
        let world = world(PRESETS[preset].name, seed, SIZE, &settings);
        let map = world.map();
        let ore = world.theme().prop("ore");
        let is_ore = |tile: &Tile| map.prop(*tile).map(|prop| prop.kind) == ore;
        let mut rooms = Vec::new();
        let mut mines = Vec::new();
        for (&spawn, prospects) in map.spawns().iter().zip(world.census().spawns) {
            let nearby = || map.size().area().tiles().filter(move |&tile| squared(tile, spawn) <= 20 * 20);
            let is_own = |tile: &Tile| map.spawns().iter().all(|&other| squared(*tile, other) >= squared(*tile, spawn));
let steps = walk(&world, spawn);
            let mut distances: Vec<_> = nearby().filter(is_ore).filter(is_own).map(|tile| steps.get(&tile).copied()).collect();
            distances.sort_unstable();
            rooms.push(nearby().filter(|&tile| world.buildable(tile)).count());
            prop_assert_eq!((prospects.buildable, prospects.resources[0].1), (rooms[rooms.len() - 1], distances.len()));
            prop_assert_eq!(prospects.distances, map.spawns().iter().map(|other| steps.get(other).copied()).collect::<Vec<_>>());
            mines.push(distances);
        }
        prop_assert!(mines.iter().all(|own| own.len() == 16 && *own == mines[0]), "{mines:?}");
        prop_assert!(map.size().area().tiles().filter(is_ore).count() > 16 * count + 8);
        rooms.sort_unstable();
        prop_assert!(rooms[count - 1] * 4 <= rooms[0] * 5, "{rooms:?}");
    }
}

#[test]
fn contested_deposits_lie_as_far_from_one_spawn_as_from_another() {
    for seed in 0..10 {
        let world = world("plains", seed, SIZE, "spawns.count=3 resources.far=3");
        let walks: Vec<_> = world.map().spawns().iter().map(|&spawn| walk(&world, spawn)).collect();
        let ore: Vec<_> = world
            .map()
            .props()
            .filter(|prop| Some(prop.kind) == world.theme().prop("ore"))
            .collect();
        assert!(ore.len() >= 30, "{seed}");
        for prop in ore {
            let mut steps: Vec<_> =
                walks.iter().map(|steps| steps[&Tile::new(prop.x as i32, prop.y as i32)]).collect();
            steps.sort_unstable();
            assert!(steps[1] - steps[0] <= 16, "{seed}: {steps:?}");
        }
    }
}

#[test]
fn six_towns_with_houses_are_joined_wherever_there_is_a_mainland() {
    every_preset_and_seed(40).filter(|&(preset, _)| preset != "archipelago").for_each(
        |(preset, seed)| {
            let world = world(preset, seed, SIZE, "towns.count=6 tile.width=8 tile.step=1");
            let map = world.map();
            let roads = by_road(&world, map.towns()[0]);
            assert!(
                map.towns().len() == 6 && map.towns().iter().all(|town| roads.contains(town)),
                "{preset} {seed}: {:?}",
                world.problems()
            );
            for town in map.towns() {
                let props = town.area().grown(4).tiles().filter_map(|tile| map.prop(tile));
                assert!(
                    props.filter(|prop| world.theme().prop_name(prop.kind) == "house").count() >= 8,
                    "{preset} {seed}"
                );
            }
            if seed < 4 {
                assert_legal(&world);
            }
        },
    );
}

#[test]
fn towns_favour_the_waterside() {
    let [mut by_water, mut towns, mut waterside, mut land] = [0; 4];
    for seed in 0..10 {
        let world = world("tycoon", seed, SIZE, "");
        let map = world.map();
        let is_wet = |tile: Tile| map.water(tile).is_some() || map.river(tile).is_some();
        let is_by_water =
            |tile: &Tile| tile.area().grown(7).within(map.size().area()).tiles().any(is_wet);
        let sites = || {
            map.size()
                .area()
                .grown(-4)
                .tiles()
                .filter(|tile| !tile.area().grown(4).tiles().any(is_wet))
        };
        by_water += map.towns().iter().copied().filter(is_by_water).count();
        towns += map.towns().len();
        waterside += sites().filter(is_by_water).count();
        land += sites().count();
    }
    assert!(
        by_water * land * 2 > waterside * towns * 3,
        "{by_water} of {towns}, {waterside} of {land}"
    );
}

#[test]
fn a_path_is_the_cheapest_by_the_themes_costs_and_takes_bridges() {
    let mut recipe: Recipe = recipe("flat", 1, (40, 30), "");
    recipe.edits = vec![stroke(Brush::Level(2), 1, &[(20, -5), (20, 40)])];
    let mut strait = World::generate(recipe).unwrap();
    let [from, to] = [Tile::new(3, 3), Tile::new(36, 3)];
    assert_eq!(strait.path(from, to), None);
    strait.edit(stroke(Brush::Road, 0, &[(12, 25), (28, 25)])).unwrap();
    assert!(
        strait
            .path(from, to)
            .unwrap()
            .tiles
            .iter()
            .any(|&tile| strait.map().terrain(tile) == Terrain::Bridge)
    );

    let world = world("tycoon", 2, (48, 48), "towns.count=3");
    let map = world.map();
    let price = |tile: Tile| {
        world.theme().properties(map.terrain(tile))["cost"].to_string().parse::<f64>().unwrap()
    };
    let start = map.towns()[0];
    let mut costs = HashMap::from([(start, 0.0)]);
    let mut changed = VecDeque::from([start]);
    while let Some(tile) = changed.pop_front() {
        for next in
            Side::ALL.map(|side| tile.across(side)).into_iter().filter(|&next| world.walkable(next))
        {
            let cost = costs[&tile] + price(next);
            if costs.get(&next).is_none_or(|&known| cost < known) {
                costs.insert(next, cost);
                changed.push_back(next);
            }
        }
    }
    for goal in map.size().area().grown(1).tiles().step_by(7) {
        let path = world.path(start, goal);
        assert_eq!(path.as_ref().map(|path| path.cost), costs.get(&goal).copied(), "{goal}");
        let is_step =
            |pair: &[Tile]| (pair[0].x - pair[1].x).abs() + (pair[0].y - pair[1].y).abs() == 1;
        assert!(path.is_none_or(
            |path| path.tiles.windows(2).all(is_step) && path.tiles.last() == Some(&goal)
        ));
    }
}

#[test]
fn the_figures_and_the_exports_tell_of_towns_and_starts() {
    let folder = Folder::new();
    let flags =
        format!("--preset tycoon --set spawns.count=2 --set resources.near=1 {SMALL_TILES}");
    folder.run(&format!("isogen {flags} --format data -o data.json"));
    let data = folder.json("data.json");
    let stats: serde_json::Value =
        serde_json::from_slice(&folder.try_run(&format!("isogen {flags} -o a.tmx --stats")).stdout)
            .unwrap();
    for (index, terrain) in data["terrains"].as_array().unwrap().iter().enumerate() {
        let tiles = data["terrain"].as_array().unwrap().iter().filter(|&own| own == index).count();
        let share = stats["terrain_shares"][terrain["name"].as_str().unwrap()].as_f64().unwrap();
        assert!((share - tiles as f64 / 9216.0).abs() < 1e-4, "{terrain}");
    }
    for (kind, count) in stats["props"].as_object().unwrap() {
        assert_eq!(
            *count,
            data["props"].as_array().unwrap().iter().filter(|prop| prop["kind"] == **kind).count()
        );
    }
    assert_eq!(stats["towns"][5][1], data["towns"][5]["y"]);
    assert_eq!(stats["starts"][1]["resources"]["ore"], 8);
    assert!(folder.text("a.tmx").contains(r#"name="Town 6" type="town""#));
    assert!(!folder.run("isogen a.tmx --stats").contains("own heights"));
    assert!(folder.run("isogen --size 20 --set towns.count=9 --stats").contains("towns fit"));
}

#[test]
fn finished_heights_keep_their_spawns_and_towns() {
    let folder = Folder::new();
    for preset in ["tycoon", "skirmish"] {
        folder.run(&format!("isogen --preset {preset} --format heightmap -o {preset}.png"));
        let reopened = World::generate(
            isogen::open(&folder.path(&format!("{preset}.png")), None).unwrap().recipe,
        )
        .unwrap();
        let first = World::generate(Recipe::preset(preset).unwrap()).unwrap();
        let [a, b] = [first.map(), reopened.map()];
        assert!(
            (a.heights(), a.spawns(), a.towns()) == (b.heights(), b.spawns(), b.towns()),
            "{preset}"
        );
    }
}
