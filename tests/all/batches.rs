//! Many maps: shared tilesets, lists of seeds, and tilesets of only the sprites in use.

use crate::support::{Folder, SMALL_TILES, assert_same_picture, trimmed};

fn bytes_in(folder: &Folder, name: &str) -> u64 {
    std::fs::read_dir(folder.path(name))
        .unwrap()
        .map(|entry| entry.unwrap().metadata().unwrap().len())
        .sum()
}

#[test]
fn fifty_maps_share_one_tileset_and_are_those_of_single_runs() {
    let folder = Folder::new();
    let made =
        folder.try_run("isogen --size 48 --seeds 1..50 --tilesets art -o map{seed}.tmx --stats");
    let stats = String::from_utf8(made.stdout).unwrap();
    assert_eq!(
        (stats.lines().count(), folder.names_with(".tmx").len(), folder.names_with(".png").len()),
        (50, 50, 0)
    );
    assert!(stats.lines().nth(26).unwrap().contains(r#""seed":"27""#));
    assert!(bytes_in(&folder, "") + bytes_in(&folder, "art") <= 45_000_000);
    assert_eq!(
        folder.run("isogen --size 48 --seed 27 --tilesets art -o one.tmx"),
        "seed 27\nwrote one.tmx\n"
    );
    assert!(folder.bytes("one.tmx") == folder.bytes("map27.tmx"));
    let map = tiled::Loader::new().load_tmx_map(folder.path("one.tmx")).unwrap();
    assert!(map.tilesets()[0].image.as_ref().unwrap().source.ends_with("art/temperate.tiles.png"));
}

#[test]
fn a_shared_file_is_never_replaced() {
    let folder = Folder::new();
    let export = |flags: &str| {
        folder.run(&format!("isogen --size 9 {SMALL_TILES} --tilesets a/b/c/art {flags}"))
    };
    export("-o one.tmx -o one.tmj -o one.lua -o one.tscn");
    assert!(
        ["one.tmj", "one.lua", "one.tscn"]
            .iter()
            .all(|map| folder.text(map).contains("\"a/b/c/art/temperate.props.png\""))
    );
    let files =
        ["tiles.png", "tiles.tsx", "tiles.tres"].map(|name| format!("a/b/c/art/temperate.{name}"));
    let before = files.each_ref().map(|file| folder.bytes(file));

    folder.write("temperate.ron", r#"(base: "temperate", terrains: {"grass": {"cost": 9}})"#);
    export(&format!("--theme temperate.ron {SMALL_TILES} -o two.tmx -o two.tscn"));
    assert!(
        folder.text("two.tmx").contains("temperate.tiles.2.tsx")
            && folder.text("two.tscn").contains("temperate.tiles.2.tres")
    );
    export("--set tile.step=2 -o one.tmx");
    assert!(folder.text("one.tmx").contains("temperate.2.tiles.tsx"));
    assert!(files.each_ref().map(|file| folder.bytes(file)) == before);

    // A map keeps its shared tilesets without being told.
    folder.run("isogen one.tmx --seed 3 -o one.tmx");
    assert!(
        folder.text("one.tmx").contains("temperate.2.tiles.tsx")
            && folder.names_with(".png").is_empty()
    );
}

#[test]
fn stages_share_their_tilesets() {
    let folder = Folder::new();
    for theme in ["temperate", "arid"] {
        folder
            .run(&format!("isogen --size 32 --theme {theme} {SMALL_TILES} --split 16x16 -o a.tmx"));
        assert_eq!(folder.names_with(".tsx"), ["a.props.tsx", "a.tiles.tsx"]);
        assert!(folder.bytes("a_1_1.tmx").len() < 100_000);
    }
}

#[test]
fn bad_lists_of_seeds_are_refused() {
    let folder = Folder::new();
    for (flags, words) in [
        ("--seeds 1..3 -o map.tmx", "{seed}"),
        ("--seeds 5..1 --stats", "backwards"),
        ("--seeds 1,x --stats", "`x`"),
        ("--seeds 0..18446744073709551615 --stats", "limit"),
        ("--seeds 1..3", "goes with"),
        ("--tiles used --tilesets art -o a.tmx", "cannot go with"),
    ] {
        folder.refuses(2, &format!("isogen --size 8 {flags}"), &[words]);
    }
    folder.run("isogen --size 8 --seeds '3, 9..=10,3,' -o {seed}.csv");
    assert_eq!(folder.names_with("."), ["10.csv", "3.csv", "9.csv"]);
}

#[test]
#[ignore = "needs Tiled"]
fn used_tiles_fit_in_small_images_and_draw_the_same() {
    let folder = Folder::new();
    for flags in ["--preset tycoon --size 60", "--size 20 --set tile.width=256 --set tile.step=32"]
    {
        folder.run(&format!("isogen {flags} --tiles used -o a.tmx -o picture.png --force"));
        folder.run("tmxrasterizer a.tmx tiled.png");
        assert_same_picture(
            "used",
            &trimmed(&folder.image("tiled.png")),
            &trimmed(&folder.image("picture.png")),
        );
        let image = folder.image("a.tiles.png");
        assert!(image.width().max(image.height()) <= 2048 || flags.contains("256"));
    }
    folder.run("isogen --size 30 --tiles used -o b.tmx");
    let text = folder.text("b.tmx");
    folder.edit("b.tmx", text.lines().find(|line| line.contains("<object id=")).unwrap(), "");
    folder.run("isogen b.tmx --set props.density=0.3 -o b.tmx");
    assert!(folder.text("b.tmx").contains("Erase") && folder.image("b.tiles.png").width() <= 2048);
}
