//! Generation and geometry, through the library.

use std::collections::HashSet;

use isogen::settings::{Kind, SETTINGS, Setting};
use isogen::{
    Corner, Error, PRESETS, Picture, Recipe, Side, Size, Slope, Terrain, ThemeSource, Tile, World,
};
use proptest::prelude::*;
use twox_hash::XxHash3_64;

use crate::rules::assert_legal;
use crate::support::{Folder, picture, recipe, seeded, world};

/// Small tiles make the tileset quick to draw.
const SMALL: &str = "tile.width=8 tile.step=1";

#[test]
fn every_preset_is_legal_on_many_seeds() {
    for preset in PRESETS {
        let mut last = None;
        for seed in 0..20 {
            let size = [(64, 64), (97, 33), (40, 120), (1, 40), (23, 9)][seed as usize % 5];
            let world = World::generate_with(
                recipe(preset.name, seed, size, SMALL),
                last.as_ref(),
                isogen::QUIET,
            )
            .unwrap();
            assert_legal(&world);
            last = Some(world);
        }
    }
}

#[test]
fn every_theme_has_its_blends() {
    for (name, preset) in ThemeSource::BUILT_IN
        .into_iter()
        .flat_map(|name| ["mountains", "canyons", "lakes"].map(|preset| (name, preset)))
    {
        let mut recipe = recipe(
            preset,
            3,
            (96, 96),
            "tile.width=8 tile.step=1 biomes.dryness=0.4 biomes.snow_line=0.3",
        );
        recipe.theme = ThemeSource::BuiltIn(name.into());
        assert_legal(&World::generate(recipe).unwrap());
    }
}

fn ends(setting: &Setting) -> [f64; 2] {
    match setting.kind {
        Kind::Switch => [0.0, 1.0],
        Kind::Whole { min, max, .. } => [min.into(), max.into()],
        Kind::Real { min, max } => [min, max],
    }
}

/// Spawns may find no room; nothing else may fail.
fn assert_legal_or_crowded(mut recipe: Recipe) {
    recipe.settings.tile.step = recipe.settings.tile.step.min(recipe.settings.tile.width / 4);
    match World::generate(recipe) {
        Ok(world) => assert_legal(&world),
        Err(error) => assert!(matches!(error, Error::NoRoom { .. }), "{error}"),
    }
}

#[test]
fn both_ends_of_every_setting_give_a_legal_map() {
    for (setting, preset) in
        SETTINGS.iter().flat_map(|setting| [(setting, "hills"), (setting, "classic")])
    {
        for value in ends(setting) {
            let mut recipe = recipe(preset, 5, (45, 38), SMALL);
            setting.set(&mut recipe.settings, value).unwrap();
            assert_legal_or_crowded(recipe);
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_mix_of_settings_gives_a_legal_map(
        seed: u64,
        size in (1..70_usize, 1..70_usize),
        shares in prop::collection::vec(prop_oneof![Just(0.0), Just(1.0), 0.0..1.0, 0.0..0.2], SETTINGS.len()),
    ) {
        let mut recipe = recipe("classic", seed, size, SMALL);
        for (setting, share) in SETTINGS.iter().zip(shares).filter(|(setting, _)| !setting.key.starts_with("tile.")) {
            let [low, high] = ends(setting);
            let value: f64 = low + (high - low) * share;
            setting.set(&mut recipe.settings, if matches!(setting.kind, Kind::Real { .. }) { value } else { value.round() }).unwrap();
        }
        recipe.settings.spawns.count %= 2;
        assert_legal_or_crowded(recipe);
    }
}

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
        let (water, flat) = (0.1 + (seed % 6) as f64 / 10.0, [0.2, 0.5, 0.8][seed as usize % 3]);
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
        let (map, grid) = (world.map(), world.map().heights().grid());
        let terrains: HashSet<_> =
            map.size().area().tiles().map(|tile| map.terrain(tile)).collect();
        assert!(
            terrains.contains(&Terrain::Water) && terrains.contains(&Terrain::River),
            "seed {seed}"
        );
        assert!(map.props().any(|prop| prop.kind <= isogen::PropKind::Conifer), "seed {seed}");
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
    let (mut levels, mut lakes, mut stagnant) = (HashSet::new(), 0, Vec::new());
    for (preset, seed) in ["lakes", "hills", "mountains", "plains"]
        .into_iter()
        .flat_map(|preset| (0..20).map(move |seed| (preset, seed)))
    {
        let world = world(preset, seed, (200, 160), "");
        let (map, area, mut seen) = (world.map(), world.map().size().area(), HashSet::new());
        let around = |tile: Tile| {
            Side::ALL.map(|side| tile.across(side)).into_iter().filter(|&next| area.contains(next))
        };
        for start in area.tiles().filter(|&tile| map.water(tile) > Some(map.sea_level())) {
            if seen.contains(&start) {
                continue;
            }
            let (mut lake, mut frontier) = (HashSet::from([start]), vec![start]);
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
        levels.len() >= 5 && lakes > 250 && stagnant.is_empty(),
        "of {lakes} lakes, these are stagnant: {stagnant:?}"
    );
}

#[test]
fn masks_put_the_sea_on_their_edges() {
    for seed in 0..10 {
        let (island, coast) = (
            world("island", seed, (80, 64), ""),
            world("hills", seed, (80, 64), "land.coast_sw=1 water.lakes=0"),
        );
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
        let (map, spawns) = (world.map(), world.map().spawns());
        let (mut reached, mut frontier) = (HashSet::from([spawns[0]]), vec![spawns[0]]);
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

#[test]
fn picking_is_the_inverse_of_projection() {
    for step in [1, 8, 15] {
        let world = world(
            "classic",
            9,
            (24, 17),
            &format!("levels=40 noise.wavelength=9 tile.step={step}"),
        );
        let (map, projection) = (world.map(), world.projection());
        for (tile, (u, v)) in
            map.size().area().tiles().flat_map(|tile| {
                [(0.1, 0.2), (0.5, 0.5), (0.9, 0.3), (0.7, 0.95)].map(|at| (tile, at))
            })
        {
            let (x, y) = (tile.x as f32 + u, tile.y as f32 + v);
            let pixel = projection.project(x, y, map.height_at(x, y));
            let picked = projection.pick(map.heights(), pixel.0, pixel.1).unwrap();
            assert!((picked.0 - x).abs() + (picked.1 - y).abs() < 0.01, "{picked:?} for {x}, {y}");
        }
        assert_eq!(projection.pick(map.heights(), 0.0, -2000.0), None);
        assert_eq!(map.height_at(3.0, 4.0), f32::from(map.heights().grid()[Corner(3, 4)]));
    }
}

#[test]
fn ground_sprites_meet_with_no_gap_and_no_overlap() {
    for (width, step) in [(8, 1), (8, 2), (36, 5), (64, 8), (64, 16), (132, 32)] {
        let world = world(
            "classic",
            2,
            (28, 28),
            &format!("levels=24 noise.wavelength=6 tile.width={width} tile.step={step}"),
        );
        let (scene, atlas, bounds) =
            (world.scene(), world.tileset().tiles(), world.scene().bounds());
        let mut cover = vec![vec![0_u8; bounds.size().height]; bounds.size().width];
        for tile in world.map().size().area().tiles() {
            let (level, sprite) = scene.ground(tile);
            let (x, y) =
                world.projection().project(tile.x as f32, tile.y as f32, f32::from(level) + 2.0);
            for (at, _) in atlas
                .cell()
                .area()
                .tiles()
                .zip(atlas.sprite(sprite))
                .filter(|(_, pixel)| pixel[3] == 255)
            {
                cover[(x as i32 - width / 2 + at.x - bounds.left) as usize]
                    [(y as i32 + at.y - bounds.top) as usize] += 1;
            }
        }
        for mut column in cover {
            column.dedup();
            assert!(column.iter().sum::<u8>() <= 1, "{column:?} at {width} and {step}");
        }
        assert!(
            world.map().size().area().tiles().any(|tile| world.map().slope(tile) != Slope::FLAT)
        );
    }
}

#[test]
fn a_scaled_picture_has_the_same_colours_and_no_seams() {
    let world = world("hills", 1, (20, 20), "");
    let full = picture(&world);
    let sum = |rgba: &[u8]| {
        rgba.chunks(4).map(|pixel| f64::from(pixel[1]) * f64::from(pixel[3])).sum::<f64>()
    };
    for scale in [0.07, 0.5, 0.8, 2.0] {
        let scaled = Picture::new(world.scene(), scale).unwrap();
        let (Size { width, height }, rgba) = (scaled.size(), scaled.image());
        assert!((sum(&rgba) / (scale * scale) / sum(&full) - 1.0).abs() < 0.01, "at {scale}");
        assert!(
            (width / 4..width * 3 / 4).all(|x| rgba[(height * 3 / 5 * width + x) * 4 + 3] == 255),
            "at {scale}"
        );
    }
}

/// A change to any of these is a change to users' maps, and belongs in the changelog.
#[test]
fn golden_hashes_hold_on_any_number_of_threads() {
    let folder = Folder::new();
    for threads in [1, 3] {
        let hash = |preset: &isogen::Preset| {
            let mut isogen = folder.command("isogen");
            isogen.args([
                "--preset",
                preset.name,
                "--size",
                "150x90",
                "--format",
                "data",
                "-o",
                "map.json",
            ]);
            assert!(
                isogen
                    .env("RAYON_NUM_THREADS", threads.to_string())
                    .output()
                    .unwrap()
                    .status
                    .success()
            );
            let art = XxHash3_64::oneshot(&picture(&world(preset.name, 1, (16, 12), "")));
            format!(
                "{} map {:016x} picture {art:016x}\n",
                preset.name,
                XxHash3_64::oneshot(&folder.bytes("map.json"))
            )
        };
        crate::docs::assert_current(
            "tests/fixtures/golden.txt",
            &PRESETS.iter().map(hash).collect::<String>(),
        );
    }
}
