//! Presets at other sizes, and the shape of their land.

use isogen::{Material, PRESETS, Preset, Recipe, Size, Slope, Terrain, Tile, World};

use crate::support::{Folder, world};

fn fitted(preset: &str, seed: u64, side: usize) -> World {
    let mut recipe = Preset::named(preset).unwrap().fitted(Size::new(side, side));
    recipe.seed = seed;
    World::generate(recipe).unwrap()
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// The share of bare tiles that are in a straight run of six of one slope.
fn stripes(world: &World) -> f64 {
    let map = world.map();
    let area = world.map().size().area();
    let is_bare =
        |tile: &Tile| matches!(map.terrain(*tile), Terrain::Land(Material::ROCK | Material::SNOW));
    let is_striped = |tile: &Tile| {
        let run = |dx: i32, dy: i32| {
            let ahead = (1..).map(|step| Tile::new(tile.x + dx * step, tile.y + dy * step));
            ahead.take_while(|&at| area.contains(at) && map.slope(at) == map.slope(*tile)).count()
        };
        map.slope(*tile) != Slope::FLAT && (run(1, 0) + run(-1, 0)).max(run(0, 1) + run(0, -1)) >= 5
    };
    area.tiles().filter(is_bare).filter(is_striped).count() as f64
        / area.tiles().filter(is_bare).count() as f64
}

#[test]
fn mountains_are_no_ramps_and_small_ones_have_room_to_build() {
    let striped = median((200..220).map(|seed| stripes(&fitted("mountains", seed, 128))));
    let flat = median(
        (200..220).map(|seed| fitted("mountains", seed, 24).map().stats().flat_share_of_land),
    );
    assert!(striped < 0.35 && flat >= 0.1, "{striped} {flat}");
}

#[test]
fn erosion_keeps_the_height_and_the_flat_land() {
    for seed in 0..6 {
        let stats = |erosion| {
            world(
                "hills",
                seed,
                (128, 128),
                &format!("terrace.cap=false land.flat_share=0 land.erosion={erosion}"),
            )
            .map()
            .stats()
        };
        let [plain, eroded] = [0.0, 0.3].map(stats);
        assert!(eroded.heights[1] + 2 >= plain.heights[1] && eroded != plain, "seed {seed}");
        assert!(eroded.flat_share_of_land > 0.75 * plain.flat_share_of_land, "seed {seed}");
    }
}

#[test]
fn more_levels_never_give_lower_hills() {
    for (preset, seed) in ["hills", "mountains", "plains", "island"]
        .into_iter()
        .flat_map(|preset| (4..8).map(move |seed| (preset, seed)))
    {
        let peak = |levels| {
            world(preset, seed, (96, 96), &format!("levels={levels}")).map().stats().heights[1]
        };
        let peaks = [8, 16, 24, 48, 96, 256].map(peak);
        assert!(peaks.is_sorted() && peaks[0] < peaks[5], "{preset} {seed}: {peaks:?}");
    }
    let folder = Folder::new();
    assert!(folder.run("isogen --levels 256 --stats").contains("slopes cap"));
    assert!(!folder.run("isogen --levels 12 --stats").contains("slopes cap"));
}

#[test]
fn a_preset_fits_the_size_unless_a_flag_says_otherwise() {
    let folder = Folder::new();
    let saved = |flags: &str| {
        folder.run(&format!("isogen {flags} -o a.ron --force"));
        Recipe::load(folder.path("a.ron")).unwrap().settings
    };
    let [small, own, large] =
        [24, 96, 1024].map(|side| saved(&format!("--preset island --size {side}")));
    assert!(small.levels < own.levels && own.levels < large.levels);
    assert!(
        small.noise.wavelength < own.noise.wavelength
            && own.noise.wavelength < large.noise.wavelength
    );
    assert_eq!(saved("a.ron --size 24"), large, "a recipe file holds plain values");
    let set = saved("--preset island --size 1024 --levels 20");
    assert_eq!((set.levels, set.noise), (20, large.noise));
    assert_eq!(saved("--preset classic --size 1024"), Recipe::default().settings);
}

#[test]
fn resizing_fits_only_what_the_user_has_left_alone() {
    for preset in PRESETS {
        let mut recipe = preset.fitted(Size::new(300, 200));
        recipe.settings.levels = 77;
        recipe.resize(Size::new(20, 8192));
        let mut expected = preset.fitted(Size::new(20, 8192));
        expected.settings.levels = 77;
        assert_eq!(recipe, expected, "{}", preset.name);
    }
}

#[test]
fn the_flat_preset_is_a_dry_sheet_that_can_be_dug_to_water() {
    let mut world = fitted("flat", 9, 40);
    let stats = world.map().stats();
    assert_eq!((stats.heights, stats.water_share, world.map().props().count()), ([4, 4], 0.0, 0));
    let middle = Tile::new(20, 20);
    assert_eq!(world.map().terrain(middle), Terrain::Land(Material::GRASS));
    world.lower(middle.corners()[0]).unwrap();
    assert_eq!(world.map().water(middle), Some(4));
}
