//! The tools for designing a level do what they say, on any land.

use isogen::{Area, Brush, Corner, PRESETS, Recipe, Slope, Stroke, Terrain, Tile, World};
use proptest::prelude::*;

use crate::edits::strokes;
use crate::rules::{assert_legal, by_road, is_flat_and_dry, road_sides};
use crate::support::{Folder, SMALL, SMALL_TILES, recipe, seeded, world};

pub fn stroke(brush: Brush, radius: u8, path: &[(i32, i32)]) -> Stroke {
    Stroke { brush, radius, path: path.iter().map(|&(x, y)| Corner(x, y)).collect() }
}

fn edited(preset: &str, seed: u64, settings: &str, edits: &[Stroke]) -> World {
    let mut recipe = recipe(preset, seed, (64, 56), &format!("{SMALL} {settings}"));
    recipe.edits = edits.into();
    let world = World::generate(recipe).unwrap();
    assert_legal(&world);
    world
}

fn height(world: &World, x: i32, y: i32) -> i32 {
    world.map().heights().grid()[Corner(x, y)].into()
}

/// Each leg joins tiles near its stops, unless a problem names the edit.
fn assert_road_is_unbroken(world: &World, edit: usize) {
    let whole = world.map().size().area();
    let stops: Vec<_> = world.recipe().edits[edit]
        .path
        .iter()
        .map(|at| at.tile())
        .filter(|&at| whole.contains(at))
        .collect();
    if world.problems().iter().any(|problem| problem.edit == Some(edit)) {
        return;
    }
    let near = |stop: Tile| stop.area().grown(3).within(whole).tiles();
    for leg in stops.windows(2) {
        let is_joined = near(leg[0]).any(|start| {
            let reached = by_road(world, start);
            near(leg[1]).any(|end| reached.contains(&end))
        });
        assert!(is_joined, "{leg:?}\n{}", world.recipe().to_ron("a.ron".as_ref()));
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn rivers_never_climb_roads_are_unbroken_and_plots_are_flat_and_dry(seed: u64, preset in 0..PRESETS.len(), steep: bool, edits in strokes()) {
        let mut recipe = recipe(PRESETS[preset].name, seed, (56, 48), &format!("{SMALL} terrace.steep={steep}"));
        recipe.edits = edits;
        let world = World::generate(recipe.clone()).unwrap();
        assert_legal(&world);
        for (edit, Stroke { brush, path, .. }) in recipe.edits.iter().enumerate() {
            match (brush, path.first().zip(path.last())) {
                (Brush::Road, _) => assert_road_is_unbroken(&world, edit),
                (Brush::Plot, Some((a, b))) => {
                    let plot = Area { left: a.0.min(b.0), top: a.1.min(b.1), right: a.0.max(b.0), bottom: a.1.max(b.1) };
                    for tile in plot.within(recipe.size.area()).tiles() {
                        let is_clear = world.map().prop(tile).is_none_or(|prop| world.theme().prop_name(prop.kind) == "house");
                        prop_assert!(is_flat_and_dry(&world, tile) && is_clear, "{tile}\n{}", recipe.to_ron("a.ron".as_ref()));
                    }
                }
                _ => (),
            }
        }
    }
}

#[test]
fn a_drawn_river_keeps_to_its_line_on_every_land() {
    let river = stroke(Brush::River, 0, &[(6, 8), (24, 14), (30, 34), (52, 44)]);
    // Drawn later, and right across it.
    let range = stroke(Brush::Hill(8), 7, &[(10, 30), (45, 20)]);
    for (preset, seed) in PRESETS.iter().flat_map(|preset| (0..6).map(|seed| (preset.name, seed))) {
        let world = edited(
            preset,
            seed,
            "land.symmetry=none spawns.count=0 towns.count=0",
            &[river.clone(), range.clone()],
        );
        let map = world.map();
        let is_wet = |tile: Tile| map.river(tile).is_some() || map.water(tile).is_some();
        for Corner(x, y) in river.corners(map.size()) {
            assert!(
                Tile::new(x, y).area().grown(2).tiles().any(is_wet),
                "{preset} {seed}: dry at {x}, {y}"
            );
        }
    }
}

#[test]
fn a_drawn_river_takes_in_the_streams_that_it_meets() {
    let [mut fed, mut lost, mut all] = [0; 3];
    for seed in 0..24 {
        let before = edited("hills", seed, "rivers.amount=1", &[]);
        let after = edited(
            "hills",
            seed,
            "rivers.amount=1",
            &[stroke(Brush::River, 0, &[(28, 2), (28, 52)])],
        );
        let meets_line = |world: &World, from: Tile| {
            let map = world.map();
            let onward = |tile: &Tile| {
                Some(tile.across(map.river(*tile)?))
                    .filter(|&next| map.size().area().contains(next))
            };
            std::iter::successors(Some(from), onward)
                .any(|tile| (tile.x - 28).abs() <= 2 && (4..50).contains(&tile.y))
        };
        for tile in before
            .map()
            .size()
            .area()
            .tiles()
            .filter(|&tile| (tile.x - 28).abs() == 9 && meets_line(&before, tile))
        {
            all += 1;
            fed += usize::from(meets_line(&after, tile));
            lost += usize::from(after.map().river(tile).is_none());
        }
    }
    assert!(
        all >= 15 && fed * 10 >= all * 9 && lost * 10 <= all,
        "{fed} fed and {lost} lost of {all}"
    );
}

#[test]
fn roads_between_plots_are_built_on_every_mainland() {
    let edits = [
        stroke(Brush::Plot, 0, &[(8, 8), (15, 14)]),
        stroke(Brush::Plot, 0, &[(34, 10), (40, 18)]),
        stroke(Brush::Plot, 0, &[(14, 34), (22, 40)]),
        stroke(Brush::Road, 0, &[(12, 12), (36, 14), (18, 36)]),
    ];
    for preset in ["classic", "hills", "mountains", "plains", "canyons"] {
        for (seed, steep) in (0..10).map(|seed| (seed, seed % 3 > 0)) {
            let world =
                edited(preset, seed, &format!("water.share=0.03 terrace.steep={steep}"), &edits);
            let reached = by_road(&world, Tile::new(12, 12));
            assert!(
                reached.contains(&Tile::new(36, 14)) && reached.contains(&Tile::new(18, 36)),
                "{preset} {seed}: {:?}",
                world.problems()
            );
        }
    }
}

#[test]
fn a_road_bridges_narrow_water_forks_and_says_where_it_cannot_go() {
    let strait = |radius| stroke(Brush::Level(2), radius, &[(40, -9), (40, 70)]);
    let river = stroke(Brush::River, 0, &[(20, 1), (20, 55)]);
    let roads = [
        stroke(Brush::Road, 0, &[(5, 20), (60, 20)]),
        stroke(Brush::Road, 0, &[(10, 40), (10, 20)]),
    ];
    let world = edited("flat", 1, "", &[&[strait(1), river.clone()], &roads[..]].concat());
    let map = world.map();
    let bridges: Vec<_> = by_road(&world, Tile::new(5, 20))
        .into_iter()
        .filter(|&tile| map.terrain(tile) == Terrain::Bridge)
        .collect();
    assert!(
        bridges.iter().any(|&tile| map.river(tile).is_some())
            && bridges.iter().any(|&tile| map.water(tile).is_some())
    );
    assert!(bridges.iter().all(|&tile| world.walkable(tile) && !world.buildable(tile)));
    assert_eq!((road_sides(&world, Tile::new(10, 20)).len(), world.problems()), (3, Vec::new()));

    let world = edited("flat", 1, "", &[&[strait(8), river], &roads[..]].concat());
    let problems = world.problems();
    assert!(
        problems.len() == 1
            && problems[0]
                .to_string()
                .starts_with("edit 3: the road finds no way from (5, 20) to (60, 20)"),
        "{problems:?}"
    );
    let folder = Folder::new();
    folder.write("a.ron", world.recipe().to_ron("a.ron".as_ref()));
    assert!(folder.run("isogen a.ron -o a.csv").contains("warning: edit 3: the road"));
}

#[test]
fn a_hill_has_peaks_along_its_path_and_leaves_all_beyond_its_radius() {
    let hill = stroke(Brush::Hill(10), 12, &[(2, 28), (62, 28)]);
    let world = edited("flat", 1, "", std::slice::from_ref(&hill));
    let crest: Vec<_> = (2..=62).map(|x| height(&world, x, 28) - 4).collect();
    let [lowest, highest] = [crest.iter().min(), crest.iter().max()].map(|own| *own.unwrap());
    assert!((4..=7).contains(&lowest) && (9..=10).contains(&highest), "{crest:?}");
    for seed in 0..8 {
        let before = edited("classic", seed, "levels=60", &[]);
        let after = edited("classic", seed, "levels=60", std::slice::from_ref(&hill));
        for Tile { x, y } in before.map().size().area().tiles() {
            let allowed = if (y - 28).abs() >= 12 { 0..=0 } else { 0..=10 };
            assert!(
                allowed.contains(&(height(&after, x, y) - height(&before, x, y))),
                "{seed} {x} {y}"
            );
        }
    }
    let bay = edited("flat", 1, "", &[stroke(Brush::Hill(-4), 12, &[(30, 50)])]);
    assert_eq!(bay.map().water(Tile::new(30, 50)), Some(4));
}

#[test]
fn a_ramp_climbs_evenly_between_its_ends() {
    let world = edited(
        "flat",
        1,
        "",
        &[stroke(Brush::Level(14), 4, &[(45, 20)]), stroke(Brush::Ramp, 1, &[(5, 20), (45, 20)])],
    );
    assert!((0..=10).all(|step| (19..=21).all(|y| height(&world, 5 + 4 * step, y) == 4 + step)));
}

#[test]
fn more_levels_as_headroom_keep_the_land_and_let_a_brush_go_on() {
    for preset in PRESETS {
        let mut world = world(preset.name, 3, (40, 40), "");
        let levels = world.recipe().settings.levels;
        let mut taller = crate::support::world(
            preset.name,
            3,
            (40, 40),
            &format!("levels={} land.headroom=32", levels + 32),
        );
        assert!(
            taller.map().heights() == world.map().heights()
                && taller.map().props().eq(world.map().props()),
            "{}",
            preset.name
        );
        for (world, meets_top) in [(&mut world, true), (&mut taller, false)] {
            world.edit(stroke(Brush::Level(levels as u8), 1, &[(20, 20)])).unwrap();
            assert_eq!(world.meets_top(), meets_top);
        }
    }
}

#[test]
fn paint_and_props_outlast_the_seed_and_can_be_switched_off() {
    let mut edits = vec![
        stroke(Brush::Paint("snow".into()), 5, &[(20, 20)]),
        stroke(Brush::Place("ore".into()), 0, &[(40, 30), (42, 33)]),
        stroke(Brush::Scatter("cactus".into()), 8, &[(40, 30)]),
        stroke(Brush::Erase, 0, &[(42, 33)]),
        stroke(Brush::Spawn(1), 0, &[(10, 45)]),
    ];
    for seed in 0..6 {
        let world = edited("plains", seed, "water.share=0 rivers.amount=0 spawns.count=2", &edits);
        let map = world.map();
        let name = |tile: Tile| map.prop(tile).map(|prop| world.theme().prop_name(prop.kind));
        assert!(
            edits[0]
                .corners(map.size())
                .into_iter()
                .all(|at| Some(map.material(at)) == world.theme().material("snow"))
        );
        assert_eq!([name(Tile::new(40, 30)), name(Tile::new(42, 33))], [Some("ore"), None]);
        assert!((60..130).contains(
            &map.size().area().tiles().filter(|&tile| name(tile) == Some("cactus")).count()
        ));
        assert!(
            map.spawns()[1] == Tile::new(10, 45)
                && Tile::new(10, 45)
                    .area()
                    .grown(2)
                    .tiles()
                    .all(|tile| map.slope(tile) == Slope::FLAT)
        );
    }
    edits.iter_mut().for_each(|edit| edit.brush = edit.brush.switched(false));
    assert!(edited("hills", 1, "", &edits).map() == edited("hills", 1, "", &[]).map());
}

#[test]
fn an_edit_with_a_name_that_the_theme_lacks_is_refused() {
    let mut world = world("flat", 1, (9, 9), "");
    let error = world.edit(stroke(Brush::Paint("snad".into()), 1, &[(4, 4)])).unwrap_err();
    assert!(error.to_string().contains("did you mean `sand`") && world.recipe().edits.is_empty());
    let folder = Folder::new();
    folder.write("a.ron", r#"(edits: [(brush: Plot, radius: 0, path: []), (brush: Place("hous"), radius: 0, path: [])])"#);
    folder.refuses(2, "isogen a.ron --stats", &["edit 2", "`house`"]);
}

#[test]
fn the_example_level_has_all_that_the_manual_says_on_any_seed() {
    for seed in 0..8 {
        let mut recipe =
            Recipe::load(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/level.ron")).unwrap();
        (recipe.seed, recipe.settings.tile.width, recipe.settings.tile.step) = (seed, 8, 1);
        assert_is_the_level(&World::generate(recipe).unwrap());
    }
}

/// A bay, a range, a river from one to the other, three towns on one road with a bridge, a forest,
/// a desert and ore.
pub fn assert_is_the_level(world: &World) {
    assert_legal(world);
    assert_eq!(world.problems(), []);
    let map = world.map();
    let edits = |test: fn(&Brush) -> bool| {
        world.recipe().edits.iter().filter(move |edit| test(&edit.brush))
    };
    let count =
        |name: &str| map.props().filter(|prop| world.theme().prop_name(prop.kind) == name).count();
    assert!(count("conifer") > 60 && count("ore") > 5);
    let desert = edits(|brush| matches!(brush, Brush::Paint(_))).next().unwrap();
    assert_eq!(world.theme().terrain_name(map.terrain(desert.path[0].tile())), "sand");
    let source = edits(|brush| *brush == Brush::River).next().unwrap().path[0].tile();
    let mouth = std::iter::successors(Some(source), |&tile| Some(tile.across(map.river(tile)?)))
        .last()
        .unwrap();
    assert!(
        map.level(source) > map.sea_level() + 5
            && map.water(mouth) == Some(map.sea_level())
            && mouth.y > source.y + 30
    );
    let roads = by_road(world, edits(|brush| *brush == Brush::Road).next().unwrap().path[0].tile());
    assert!(roads.iter().any(|&tile| map.terrain(tile) == Terrain::Bridge));
    let is_served = |plot: &&Stroke| {
        let [a, b] = [plot.path[0], plot.path[1]];
        let plot = Area {
            left: a.0.min(b.0),
            top: a.1.min(b.1),
            right: a.0.max(b.0),
            bottom: a.1.max(b.1),
        };
        plot.tiles().all(|tile| is_flat_and_dry(world, tile))
            && plot.tiles().any(|tile| roads.contains(&tile))
    };
    assert_eq!(edits(|brush| *brush == Brush::Plot).filter(is_served).count(), 3);
}

#[test]
fn a_theme_repaints_roads_by_colour_or_by_sheet() {
    let folder = Folder::new();
    folder.write("a.ron", "(size: 12, edits: [(brush: Road, radius: 0, path: [(1, 1), (9, 8)])])");
    folder.write(
        "red.ron",
        r#"(base: "temperate", roads: (colours: ["fe0000", "fe0000", "fe0000"]))"#,
    );
    folder.run("isogen theme export red.ron -o kit");
    for theme in ["temperate", "red.ron", "kit/theme.ron"] {
        folder.run(&format!("isogen a.ron --theme {theme} -o a.png"));
        let red =
            folder.image("a.png").pixels().filter(|pixel| pixel.0 == [254, 0, 0, 255]).count();
        assert_eq!(red > 1000, theme != "temperate", "{theme}");
    }
    folder.write("bad.ron", r#"(roads: (sheet: "kit/props.png"))"#);
    folder.refuses(
        1,
        &format!("isogen a.ron {SMALL_TILES} --theme bad.ron --stats"),
        &["roads", "1728x48"],
    );
}

#[test]
fn a_road_shares_one_that_is_there() {
    let paved = |stops: &[(i32, i32)]| {
        let world = edited("flat", 1, "", &[stroke(Brush::Road, 0, stops)]);
        by_road(&world, Tile::new(5, 20)).len()
    };
    assert_eq!(paved(&[(5, 20), (60, 20), (30, 26)]), paved(&[(5, 20), (60, 20)]) + 6);
}

#[test]
fn a_drawn_river_goes_round_a_plot_on_its_line() {
    let plot = stroke(Brush::Plot, 0, &[(24, 16), (33, 25)]);
    let world = edited("flat", 1, "", &[plot, stroke(Brush::River, 0, &[(5, 20), (60, 20)])]);
    let map = world.map();
    let mut course =
        std::iter::successors(Some(Tile::new(5, 20)), |&tile| Some(tile.across(map.river(tile)?)));
    assert!(course.any(|tile| tile == Tile::new(50, 20)));
}
