//! The landscape that each setting promises.

use std::collections::HashSet;

use isogen::{Error, Side, Terrain, Tile, World};

use crate::support::{recipe, world};

#[test]
fn classic_spans_its_levels_and_has_nothing_else() {
    let world = world("classic", 4, (200, 200), "");
    let map = world.map();
    assert_eq!(
        (map.stats().heights, map.stats().water_share, map.props().count()),
        ([0, 15], 0.0, 0)
    );
}

#[test]
fn steep_chooses_19_slopes_or_15() {
    for (steep, count) in [(true, 19), (false, 15)] {
        let world = world(
            "classic",
            1,
            (128, 128),
            &format!("levels=24 noise.wavelength=8 terrace.steep={steep}"),
        );
        assert_eq!(
            world
                .map()
                .size()
                .area()
                .tiles()
                .map(|tile| world.map().slope(tile))
                .collect::<HashSet<_>>()
                .len(),
            count
        );
    }
}

#[test]
fn hills_meets_its_shares() {
    for seed in 0..20 {
        let water = 0.1 + (seed % 6) as f64 / 10.0;
        let flat = [0.2, 0.5, 0.8][seed as usize % 3];
        let world = world(
            "hills",
            seed,
            (256, 256),
            &format!("water.share={water} land.flat_share={flat}"),
        );
        let stats = world.map().stats();
        assert!((stats.water_share - water).abs() <= 0.05, "seed {seed}: {stats:?}");
        assert!(
            stats.flat_share_of_land >= world.map().flat_patch_share()
                && world.map().flat_patch_share() >= flat,
            "seed {seed}"
        );
    }
}

#[test]
fn hills_has_water_rivers_and_trees_but_no_pimples() {
    for seed in 0..90 {
        let world = world("hills", seed, [(96, 96), (64, 64), (97, 33)][seed as usize % 3], "");
        let map = world.map();
        let grid = world.map().heights().grid();
        let terrains: HashSet<_> =
            map.size().area().tiles().map(|tile| map.terrain(tile)).collect();
        assert!(
            terrains.contains(&Terrain::Water) && terrains.contains(&Terrain::River),
            "seed {seed}"
        );
        assert!(
            map.props()
                .any(|prop| ["broadleaf", "conifer"].contains(&world.theme().prop_name(prop.kind))),
            "seed {seed}"
        );
        for at in grid.size().area().tiles() {
            let around = || {
                Side::ALL
                    .into_iter()
                    .map(|side| at.across(side))
                    .filter_map(|near| grid.get(near.x, near.y))
            };
            assert!(
                around().any(|near| near >= grid[at]) && around().any(|near| near <= grid[at]),
                "seed {seed} at {at:?}"
            );
        }
    }
}

#[test]
fn lakes_lie_at_several_levels_and_have_outflows() {
    let mut levels = HashSet::new();
    let mut lakes = 0;
    let mut stagnant = Vec::new();
    for (preset, seed) in ["lakes", "hills", "mountains", "plains"]
        .into_iter()
        .flat_map(|preset| (0..20).map(move |seed| (preset, seed)))
    {
        let world = world(preset, seed, (200, 160), "");
        let map = world.map();
        let area = world.map().size().area();
        let mut seen = HashSet::new();
        let around = |tile: Tile| {
            Side::ALL.map(|side| tile.across(side)).into_iter().filter(|&next| area.contains(next))
        };
        for start in area.tiles().filter(|&tile| map.water(tile) > Some(map.sea_level())) {
            if seen.contains(&start) {
                continue;
            }
            let mut lake = HashSet::from([start]);
            let mut frontier = vec![start];
            while let Some(tile) = frontier.pop() {
                frontier.extend(
                    around(tile)
                        .filter(|&next| map.water(next) == map.water(start) && lake.insert(next)),
                );
            }
            let downstream =
                |&tile: &Tile| Some(tile.across(map.river(area.contains(tile).then_some(tile)?)?));
            let leaves = |tile: Tile| {
                map.river(tile).is_some()
                    && std::iter::successors(Some(tile), downstream).all(|at| !lake.contains(&at))
            };
            // Two lakes that meet at a corner are one, and one at the map's edge spills over it.
            let touches_another = |tile: &Tile| {
                tile.area().grown(1).tiles().any(|near| {
                    !area.contains(near) || (map.water(near).is_some() && !lake.contains(&near))
                })
            };
            if !lake.iter().flat_map(|&tile| around(tile)).any(leaves)
                && !lake.iter().any(touches_another)
            {
                stagnant.push((preset, seed, start, lake.len()));
            }
            levels.insert(map.water(start));
            lakes += 1;
            seen.extend(lake);
        }
    }
    assert!(
        levels.len() >= 5 && lakes > 250 && stagnant.len() * 100 <= lakes,
        "of {lakes} lakes, these are stagnant: {stagnant:?}"
    );
}

#[test]
fn masks_put_the_sea_on_their_edges() {
    for seed in 0..10 {
        let island = world("island", seed, (80, 64), "");
        let coast = world("hills", seed, (80, 64), "land.coast_sw=1 water.lakes=0");
        let area = island.map().size().area();
        assert!(
            area.tiles()
                .filter(|&tile| !area.grown(-1).contains(tile))
                .all(|tile| island.map().water(tile).is_some())
        );
        assert!((0..80).all(|x| coast.map().water(Tile::new(x, 63)).is_some()), "seed {seed}");
    }
}

#[test]
fn spawns_stand_apart_on_clear_plots_within_reach() {
    for seed in 0..10 {
        let world = world("hills", seed, (160, 128), "spawns.count=4 spawns.plot=5");
        let map = world.map();
        let spawns = world.map().spawns();
        let mut reached = HashSet::from([spawns[0]]);
        let mut frontier = vec![spawns[0]];
        while let Some(tile) = frontier.pop() {
            frontier.extend(
                Side::ALL
                    .map(|side| tile.across(side))
                    .into_iter()
                    .filter(|&next| world.walkable(next) && reached.insert(next)),
            );
        }
        assert_eq!(spawns.len(), 4);
        for (index, spawn) in spawns.iter().enumerate() {
            assert!(reached.contains(spawn));
            assert!(
                spawn
                    .area()
                    .grown(2)
                    .tiles()
                    .all(|tile| world.buildable(tile) && map.prop(tile).is_none())
            );
            assert!(
                spawns[..index]
                    .iter()
                    .all(|other| (other.x - spawn.x).abs().max((other.y - spawn.y).abs()) >= 10)
            );
        }
    }
}

#[test]
fn too_many_spawns_is_an_error_that_says_how_many_fit() {
    let Err(Error::NoRoom { asked: 64, fit }) =
        World::generate(recipe("plains", 1, (48, 48), "spawns.count=64"))
    else {
        panic!("64 fit")
    };
    assert_eq!(
        world("plains", 1, (48, 48), &format!("spawns.count={fit}")).map().spawns().len(),
        fit
    );
    assert!(
        World::generate(recipe("plains", 1, (48, 48), &format!("spawns.count={}", fit + 1)))
            .is_err()
    );
}
