//! Scenes in the real Godot 4.

use std::path::Path;

use isogen::{Terrain, Tile, World};
use serde_json::{Value, json};

use crate::support::{Folder, SMALL_TILES, assert_similar_picture, flattened, solid};

const MAP: &str = "--preset tycoon --size 40x34 --set towns.count=3 --set rivers.amount=1 --set spawns.count=2 --set spawns.plot=3 --set terrace.cap=false --levels 20";

/// The example project with a script of the tests, and the map in it.
fn project(flags: &str) -> (Folder, World) {
    let folder = Folder::new();
    for file in [
        "examples/godot/project.godot",
        "examples/godot/main.tscn",
        "examples/godot/unit.gd",
        "tests/godot/inspect.gd",
        "tests/godot/click.gd",
    ] {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(file);
        std::fs::copy(&path, folder.path("").join(path.file_name().unwrap())).unwrap();
    }
    folder.run(&format!("isogen {MAP} {flags} -o map.tscn -o map.ron -o map.png"));
    godot(&folder, "godot --headless --import");
    let world = World::generate(isogen::Recipe::load(folder.path("map.ron")).unwrap()).unwrap();
    (folder, world)
}

#[track_caller]
fn godot(folder: &Folder, line: &str) -> String {
    let printed = folder.run(&format!(
        "timeout 120 env XDG_CONFIG_HOME={} {line} --audio-driver Dummy --path .",
        folder.path("").display()
    ));
    assert!(!printed.contains("ERROR"), "{printed}");
    printed
}

#[test]
#[ignore = "needs Godot 4 and Xvfb"]
fn godot_draws_the_scene_and_its_script_agrees_with_the_library() {
    for flags in ["--seed 4", "--seed 5 --tiles used --theme arid"] {
        let (folder, world) = project(flags);
        let map = world.map();
        let tiles: Vec<_> = map.size().area().tiles().collect();
        let points: Vec<_> = tiles
            .iter()
            .map(|tile| {
                [
                    tile.x as f32 + (tile.y * 5 % 8) as f32 / 8.0 + 0.06,
                    tile.y as f32 + (tile.x * 3 % 8) as f32 / 8.0 + 0.03,
                ]
            })
            .collect();
        let on_land = |&&[x, y]: &&[f32; 2]| map.water(Tile::new(x as i32, y as i32)).is_none();
        let pixels: Vec<_> = points
            .iter()
            .filter(on_land)
            .map(|&[x, y]| world.projection().project(x, y, map.height_at(x, y)))
            .collect();
        let ends: Vec<_> = tiles
            .iter()
            .step_by(37)
            .zip(tiles.iter().rev().step_by(23))
            .map(|(&from, &to)| [from, to])
            .collect();
        let pairs: Vec<_> = ends.iter().map(|ends| ends.map(|tile| [tile.x, tile.y])).collect();
        let last = *world.scene().props(map.size().area()).last().unwrap();
        let atlas = world.tileset().props();
        let opaque = atlas
            .cell()
            .area()
            .tiles()
            .zip(atlas.sprite(last.sprite))
            .find(|(_, pixel)| pixel[3] == 255)
            .unwrap()
            .0;
        let on_last_prop = [last.pixel.0 + opaque.x, last.pixel.1 + opaque.y];
        folder.write("questions.json", json!({"canvas": [2560, 1700], "origin": [1200, 350], "points": points, "pixels": pixels, "ends": pairs, "on_last_prop": on_last_prop}).to_string());
        godot(&folder, "xvfb-run -a godot -s inspect.gd");

        let [ours, theirs] =
            ["map.png", "godot.png"].map(|name| solid(&flattened(&folder.image(name), [0; 3])));
        // By default Godot recolours nearly transparent pixels as it imports an image.
        assert_similar_picture("godot", &ours, &theirs, 20);
        let answers = folder.json("answers.json");
        assert_eq!(answers["hidden"], json!([true, false]), "a unit sorts among the props");
        let tile = |pair: &Value| {
            Tile::new(pair[0].as_f64().unwrap() as i32, pair[1].as_f64().unwrap() as i32)
        };
        for (place, &[x, y]) in points.iter().enumerate() {
            assert!(
                (answers["heights"][place].as_f64().unwrap() - f64::from(map.height_at(x, y)))
                    .abs()
                    < 1e-4,
                "{x} {y}"
            );
        }
        for (place, &(x, y)) in pixels.iter().enumerate() {
            let (x, y) = world.projection().pick(map.heights(), x, y).unwrap();
            assert_eq!(tile(&answers["picks"][place]), Tile::new(x as i32, y as i32));
        }
        let cost = |tile: Tile| {
            world.theme().properties(map.terrain(tile))["cost"].to_string().parse::<f64>().unwrap()
        };
        for (place, &[from, to]) in ends.iter().enumerate() {
            let path: Vec<_> =
                answers["paths"][place].as_array().unwrap().iter().map(tile).collect();
            let total =
                path.get(1..).map(|entered| entered.iter().map(|&tile| cost(tile)).sum::<f64>());
            assert_eq!(total, world.path(from, to).map(|path| path.cost), "{from} {to}");
        }
        for (&tile, said) in tiles.iter().zip(answers["tiles"].as_array().unwrap()) {
            let terrain = map.terrain(tile);
            assert_eq!(
                (&said["terrain"], said["cost"].as_f64()),
                (&json!(world.theme().terrain_name(terrain)), Some(cost(tile))),
                "{tile}"
            );
            assert_eq!(
                [&said["walkable"], &said["solid"]],
                [world.walkable(tile), !world.walkable(tile)],
                "{tile}"
            );
            assert!(said["picked"] == true || terrain == Terrain::Water, "{tile}");
        }
    }
}

#[test]
#[ignore = "needs Godot 4"]
fn the_examples_unit_walks_over_a_bridge_to_the_tile_that_is_clicked() {
    let (folder, world) = project("--seed 7 --set spawns.count=0");
    let walked = godot(&folder, "godot --headless --fixed-fps 20 -s click.gd");
    let goal = world.map().towns()[2];
    let (x, y) = world.projection().project(
        goal.x as f32 + 0.5,
        goal.y as f32 + 0.5,
        world.map().level(goal).into(),
    );
    assert!(walked.contains(" bridge") && !walked.contains(" water"), "{walked}");
    assert!(walked.contains(&format!("on {goal} road\ndrawn at ({x:.1}, {y:.1})")), "{walked}");
}

#[test]
fn a_scene_follows_the_rule_for_replacing_files() {
    let folder = Folder::new();
    let export = |flags: &str| format!("isogen --size 12 {SMALL_TILES} {flags} -o map.tscn");
    folder.run(&export(""));
    folder.run(&export(""));
    assert_eq!(
        folder.names_with("."),
        ["isogen_map.gd", "map.props.png", "map.tiles.png", "map.tiles.tres", "map.tscn"]
    );
    assert!(folder.run(&export("--seed 9")).contains("map.tscn.bak: it has seed 6"));

    // A copy still needs the old art.
    folder.write("copy.tscn", folder.text("map.tscn").replace("path=\"", "path=\"res://"));
    let tile_set = folder.bytes("map.tiles.tres");
    folder.run(&export("--seed 9 --theme arid"));
    assert!(
        folder.bytes("map.tiles.tres") == tile_set
            && folder.text("map.tscn").contains("map.2.tiles.tres")
    );

    folder.edit(
        "map.tscn",
        "[node name=\"Props\"",
        "[node name=\"Mine\" type=\"Node\" parent=\".\"]\n\n[node name=\"Props\"",
    );
    folder.refuses(1, &export("--seed 9 --theme arid"), &["map.tscn", "--force"]);
}
