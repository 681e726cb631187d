//! Maps that share images and tilesets. No export may change how another map looks.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use proptest::prelude::*;
use twox_hash::XxHash3_64;

use crate::saving::{Save, both_ways, exported, in_tiled};
use crate::support::{Folder, SMALL_TILES, seeded};

both_ways!(
    an_image_that_points_at_a_shared_copy_stays_so,
    a_tileset_in_its_own_file_stays_there,
    additions_to_a_tileset_stay_while_its_tiles_do,
    a_map_in_a_subfolder_keeps_the_image_that_it_uses
);

/// A hash of the pixels of each image that a map names, in any format.
fn art_of(map: &Path) -> Vec<u64> {
    let text = std::fs::read_to_string(map).unwrap();
    let named = text.split('"').filter(|word| word.ends_with(".png") || word.ends_with(".tsx"));
    let art = |file: PathBuf| match file.extension().unwrap() == "tsx" {
        true => art_of(&file),
        false => vec![XxHash3_64::oneshot(image::open(file).unwrap().as_bytes())],
    };
    named.flat_map(|name| art(map.with_file_name(name))).collect()
}

/// The art of a map that is alone in its folder.
fn fresh_art(flags: &str) -> Vec<u64> {
    let folder = Folder::new();
    folder.run(&format!("isogen --size 2 {flags} -o a.tmx"));
    art_of(&folder.path("a.tmx"))
}

#[test]
fn a_map_of_the_same_name_gets_an_image_of_its_own() {
    let cases = [
        ("", "m.tmx", "--theme arid"),
        ("--split 16", "m_1_1.tmx", "--set tile.width=32 --set tile.step=4"),
    ];
    for (first, earlier, second) in cases {
        let folder = Folder::new();
        folder.run(&format!("isogen --size 32 {first} -o m.tmx"));
        let printed = folder.run(&format!("isogen --size 32 {second} -o m.tmj"));
        assert!(printed.contains("so the new image is m.2.tiles.png"), "{printed}");
        assert_eq!(art_of(&folder.path(earlier)), fresh_art(""));
        assert_eq!(art_of(&folder.path("m.tmj")), fresh_art(second));
        folder.run(&format!("isogen --size 32 {second} {first} -o m.tmj -o m.tmx"));
        assert_eq!(art_of(&folder.path(earlier)), fresh_art(second));
    }
}

#[test]
#[cfg(unix)]
fn the_images_of_a_linked_map_go_beside_the_real_one() {
    let folder = Folder::new();
    folder.run("isogen --size 8 -o real.tmx");
    std::fs::create_dir(folder.path("o")).unwrap();
    std::os::unix::fs::symlink("../real.tmx", folder.path("o/link.tmx")).unwrap();
    folder.run("isogen o/link.tmx --theme arid -o o/link.tmx");
    assert_eq!(art_of(&folder.path("real.tmx")), fresh_art("--theme arid"));
    assert!(folder.path("o/link.tmx").is_symlink() && folder.names_with("link").is_empty());
    assert_eq!(std::fs::read_dir(folder.path("o")).unwrap().count(), 1);
}

fn an_image_that_points_at_a_shared_copy_stays_so(save: Save) {
    let folder = exported("");
    folder.write("art/shared.png", folder.bytes("map.tiles.png"));
    std::fs::remove_file(folder.path("map.tiles.png")).unwrap();
    folder.edit("map.tmx", "map.tiles.png", "art/shared.png");
    save(&folder);
    for repaint in [false, true] {
        let mut shared = folder.image("art/shared.png");
        shared[(32, 30)][0] ^= u8::from(repaint);
        shared.save(folder.path("art/shared.png")).unwrap();
        assert!(!folder.run("isogen map.tmx --set props.density=1 -o map.tmx").contains(".bak"));
        assert!(
            folder.text("map.tmx").contains("art/shared.png")
                && !folder.path("map.tiles.png").exists()
        );
    }
    let shared = folder.bytes("art/shared.png");
    let smaller = "isogen map.tmx --set tile.width=32 -o map.tmx";
    folder.refuses(1, smaller, &["repainted", "shared.png"]);
    folder.run(&format!("{smaller} --force"));
    assert!(folder.bytes("art/shared.png") == shared);
    assert_eq!(art_of(&folder.path("map.tmx")), fresh_art("--set tile.width=32"));
}

/// What Tiled's Export Tileset does.
fn export_tileset(folder: &Folder, save: Save) {
    let text = folder.text("map.tmx");
    let end = "</tileset>";
    let tileset = &text[text.find("<tileset ").unwrap()..text.find(end).unwrap() + end.len()];
    folder.write("t.tsx", tileset.replace(r#" firstgid="1""#, ""));
    folder.edit("map.tmx", tileset, r#"<tileset firstgid="1" source="t.tsx"/>"#);
    if std::ptr::fn_addr_eq(save, in_tiled as Save) {
        folder.run("tiled --export-tileset tsx t.tsx saved.tsx");
        std::fs::rename(folder.path("saved.tsx"), folder.path("t.tsx")).unwrap();
    }
    save(folder);
}

fn a_tileset_in_its_own_file_stays_there(save: Save) {
    let folder = exported("");
    let tilesets = || folder.text("map.tmx").matches("<tileset ").count();
    let count = tilesets();
    export_tileset(&folder, save);
    let file = folder.bytes("t.tsx");
    for flags in ["--set props.density=1", "--force", "--theme arctic"] {
        assert!(folder.bytes("t.tsx") == file);
        let printed = folder.run(&format!("isogen map.tmx {flags} -o map.tmx"));
        assert!(!printed.contains(".bak") && !printed.contains("heights"), "{printed}");
        assert!(folder.text("map.tmx").contains(r#"source="t.tsx""#) && tilesets() == count);
    }
    let arctic = fresh_art("--theme arctic");
    assert_eq!(art_of(&folder.path("map.tmx")), arctic);
    tiled::Loader::new().load_tmx_map(folder.path("map.tmx")).unwrap();

    folder.write("second.tmx", folder.bytes("map.tmx"));
    folder.refuses(1, "isogen map.tmx --theme arid -o map.tmx", &["t.tsx", "second.tmx"]);
    folder.run("isogen map.tmx --theme arid -o map.tmx --force");
    assert_eq!(art_of(&folder.path("second.tmx")), arctic);
    assert_eq!(art_of(&folder.path("map.tmx")), fresh_art("--theme arid"));

    std::fs::remove_file(folder.path("t.tsx")).unwrap();
    folder.refuses(1, "isogen second.tmx -o second.tmx", &["t.tsx cannot be read"]);
}

fn additions_to_a_tileset_stay_while_its_tiles_do(save: Save) {
    let folder = exported("");
    let grid = r#"<grid orientation="isometric" width="64" height="32"/>"#;
    folder.edit("map.tmx", "<image ", &format!("{grid}<image "));
    save(&folder);
    folder.run("isogen map.tmx --theme arctic -o map.tmx");
    folder.edit(
        "map.tmx",
        "</tile>",
        r#"<animation><frame tileid="1" duration="9"/></animation></tile>"#,
    );
    save(&folder);
    folder.run("isogen map.tmx --set props.density=1 -o map.tmx");
    let text = folder.text("map.tmx");
    assert!(text.contains(grid) && text.contains("<frame") && folder.names_with(".bak").is_empty());
}

fn a_map_in_a_subfolder_keeps_the_image_that_it_uses(save: Save) {
    let folder = exported("");
    save(&folder);
    folder
        .write("levels/b.tmx", folder.text("map.tmx").replace("source=\"map.", "source=\"../map."));
    folder.run("isogen map.tmx --theme arid -o map.tmx");
    assert_eq!(art_of(&folder.path("levels/b.tmx")), fresh_art(""));
}

const OUTPUTS: [&str; 16] = [
    "-o m.tmx",
    "-o m.tmj",
    "-o m.lua",
    "-o m.json",
    "-o m.tmx -o m.lua",
    "-o m.tmx --split 4",
    "-o m.tmx --split 6",
    "-o m.tmj --split 4",
    "-o m_0_0.tmx",
    "-o m.png -o m.csv -o m.r16",
    "-o m.ron",
    "-o m.tiles.png",
    "-o m.2.tmx",
    "-o m.json --format data",
    "-o m.png --format heightmap",
    "-o m.props.png --format heightmap",
];
const LOOKS: [&str; 4] = ["", "--theme arid", "--theme arctic", "--set tile.width=12"];
const FOREIGN: [&str; 6] = ["m.csv", "m.png", "m.json", "m.tmx.bak", "m.2.props.png", "m_1_1.tmx"];

/// The text of each map in the folder, and its art.
fn maps(folder: &Folder) -> BTreeMap<String, (String, Vec<u64>)> {
    let is_map =
        |name: &String| [".tmx", ".tmj", ".lua", ".json"].iter().any(|end| name.ends_with(end));
    let names = folder.names_with("m").into_iter().filter(is_map);
    names.map(|name| (name.clone(), (folder.text(&name), art_of(&folder.path(&name))))).collect()
}

#[test]
fn no_run_of_exports_spoils_a_map_or_loses_a_foreign_file() {
    let arts = LOOKS.map(|look| fresh_art(&format!("{SMALL_TILES} {look}")));
    let step = (0..OUTPUTS.len(), 0..LOOKS.len(), 0..3, prop::bool::weighted(0.3));
    let foreign = prop::sample::subsequence(&FOREIGN[..], 0..4);
    proptest!(seeded(12), |(steps in prop::collection::vec(step, 14), foreign in foreign)| {
        let folder = Folder::new();
        foreign.iter().for_each(|name| folder.write(name, format!("mine: {name}")));
        for (output, look, seed, force) in steps {
            // Force over an image by name is the one way to ask for a map to be spoilt.
            let force = if force && !OUTPUTS[output].contains("s.png") { "--force" } else { "" };
            let line = format!("isogen --size 8 {SMALL_TILES} --seed {seed} {} {} {force}", LOOKS[look], OUTPUTS[output]);
            let before = (folder.snapshot(), maps(&folder));
            if !folder.try_run(&line).status.success() {
                prop_assert!(folder.snapshot() == before.0 && force.is_empty(), "{}", line);
            }
            for (name, (text, art)) in maps(&folder).into_iter().filter(|(_, map)| !map.1.is_empty()) {
                let untouched = before.1.get(&name).filter(|earlier| earlier.0 == text);
                let is_right = art == arts[look] && (OUTPUTS[output].contains(&name) || OUTPUTS[output].contains("split"));
                prop_assert!(is_right || untouched.is_some_and(|earlier| earlier.1 == art), "{} after {}", name, line);
            }
            let files: Vec<_> = folder.snapshot().into_values().flatten().collect();
            prop_assert!(foreign.iter().all(|name| files.contains(&format!("mine: {name}").into_bytes())), "{}", line);
        }
    });
}

#[test]
fn a_map_in_the_folder_above_keeps_its_image() {
    let folder = Folder::new();
    let export = "isogen --size 8 --set tile.width=8 --set tile.step=1 -o art/map.tmx";
    folder.write("art/readme", "");
    folder.run(export);
    folder.write(
        "level.tmx",
        folder.text("art/map.tmx").replace("source=\"map.", "source=\"art/map."),
    );
    let image = folder.bytes("art/map.tiles.png");
    assert!(folder.run(&format!("{export} --theme arid")).contains("level.tmx"));
    assert!(folder.bytes("art/map.tiles.png") == image);
}

#[test]
fn a_backup_that_holds_work_keeps_the_images_that_draw_it() {
    let folder = Folder::new();
    folder.run("isogen --size 8 --set tile.width=8 --set tile.step=1 -o map.tmx");
    folder.edit("map.tmx", "</map>", "<!-- mine --></map>");
    let image = folder.bytes("map.tiles.png");
    folder.run("isogen map.tmx --set tile.width=16 -o map.tmx");
    assert_eq!(
        folder.names_with(".bak"),
        ["map.props.png.bak", "map.tiles.png.bak", "map.tmx.bak"]
    );
    assert!(folder.bytes("map.tiles.png.bak") == image);
}
