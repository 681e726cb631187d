//! Files that an export cannot merge with are refused or backed up.

use crate::saving::{Save, add_house, both_ways, exported, in_tiled};
use crate::support::{Folder, SMALL_TILES, fixture};

both_ways!(seeds_neither_pile_up_nor_push_out_layers, old_stages_go_unless_they_hold_work);

#[test]
fn another_programs_map_is_neither_opened_nor_replaced() {
    let folder = Folder::new();
    folder.write("map.tmx", r#"<map orientation="orthogonal" width="2" height="2"/>"#);
    folder.refuses(1, "isogen map.tmx --stats", &["isometric", "`recipe`"]);
    folder.refuses(1, "isogen --size 8 -o map.tmx", &["not a map that isogen wrote", "--force"]);
    folder.run("isogen --size 8 -o map.tmx --force");
    assert!(folder.text("map.tmx.bak").contains("orthogonal"));
}

#[test]
fn a_changed_tmj_or_lua_is_refused_and_backups_pile_up() {
    for name in ["map.tmj", "map.lua"] {
        let folder = Folder::new();
        folder.run(&format!("isogen --size 9 -o {name}"));
        folder.write(name, folder.text(name).replace('\n', "\r\n"));
        folder.run(&format!("isogen --size 9 -o {name}"));
        for backup in ["bak", "2.bak"] {
            folder.edit(name, "Padding 1", backup);
            folder.refuses(1, &format!("isogen --size 9 -o {name}"), &["changed since", "--force"]);
            folder.run(&format!("isogen --size 9 -o {name} --force"));
            assert!(folder.text(&format!("{name}.{backup}")).contains(backup));
        }
    }
}

#[test]
fn strokes_that_only_the_map_holds_get_a_backup() {
    let folder = Folder::new();
    folder.write("a.ron", "(size: 9, edits: [(brush: Raise, radius: 1, path: [(3, 3)])])");
    folder.run("isogen a.ron -o map.tmx");
    assert!(!folder.run("isogen map.tmx --seed 2 -o map.tmx").contains(".bak"));
    assert!(
        folder.run("isogen --size 9 -o map.tmx").contains("strokes")
            && folder.text("map.tmx.bak").contains("Raise")
    );
}

#[test]
fn one_output_does_not_break_another_file() {
    let folder = exported("");
    folder.run("isogen map.tmx --split 12 -o part.tmx");
    let before = folder.snapshot();
    folder.refuses(1, "isogen map.tmx --format heightmap -o map.tmx", &["another kind of file"]);
    folder.refuses(1, "isogen map.tmx -o map.tiles.png", &["tileset image"]);
    folder.refuses(1, "isogen part_1_1.tmx -o part_1_1.tmx", &["--split"]);
    assert!(folder.snapshot() == before);
}

#[test]
fn slashes_inside_a_string_are_not_comments() {
    let folder = Folder::new();
    folder.run("isogen --preset classic --size 400 -o map.tmx");
    folder.edit("map.tmx", "octaves: 4", "octaves: 1");
    folder.run("isogen map.tmx -o stored.ron");
    assert!(folder.text("stored.ron").contains("//"), "the stored heights are base64");
    assert!(!folder.run("isogen stored.ron --seed 2 -o stored.ron").contains(".bak"));
}

#[test]
fn numbers_and_pictures_that_isogen_cannot_prove_its_own_get_a_backup() {
    let folder = Folder::new();
    folder.write("my.csv", "1,2,3\n");
    folder.write("my.r16", [0; 8]);
    let export =
        |seed| folder.run(&format!("isogen --size 8 --seed {seed} -o my.csv -o my.r16 -o my.png"));
    for seed in 0..3 {
        export(seed);
    }
    assert_eq!(folder.names_with(".bak"), ["my.csv.bak", "my.r16.bak"]);
    assert_eq!(folder.text("my.csv.bak"), "1,2,3\n");

    // An editor may keep a picture's text chunks, and a table's heights may stay legal.
    let mut retouched = folder.bytes("my.png");
    retouched[100] ^= 1;
    folder.write("my.png", &retouched);
    let sculpted = folder.text("my.csv").replace(|c: char| c.is_ascii_digit(), "1");
    folder.write("my.csv", &sculpted);
    export(9);
    assert!(folder.bytes("my.png.bak") == retouched && folder.text("my.csv.2.bak") == sculpted);
}

#[test]
fn the_only_copy_of_a_recipe_outlasts_any_number_of_seeds() {
    for output in ["z.tmx", "z.tmj", "z.lua", "z.png --format heightmap"] {
        let folder = Folder::new();
        let export = |flags: &str| {
            folder.run(&format!("isogen --size 12 {SMALL_TILES} {flags} -o {output}"))
        };
        let name = output.split(' ').next().unwrap();
        export("--seed 991 --set land.valleys=0.13");
        let tuned = folder.bytes(name);
        assert!(export("").contains(".bak: it has other settings"));
        for seed in 10..15 {
            export(&format!("--seed {seed}"));
        }
        assert_eq!(folder.names_with(".bak"), [format!("{name}.2.bak"), format!("{name}.bak")]);
        assert!(folder.bytes(&format!("{name}.bak")) == tuned);
        assert!(!export("--seed 14").contains(".bak"), "the same recipe loses nothing");
    }
}

fn seeds_neither_pile_up_nor_push_out_layers(save: Save) {
    let folder = exported("");
    add_house(&folder, "map.tmx");
    save(&folder);
    folder.run("isogen --size 20 -o map.tmx --force");
    let with_layer = folder.bytes("map.tmx.bak");
    folder.edit("map.tmx", "name=\"house", "name=\"castle");
    folder.write("a.ron", "(size: 20, edits: [(brush: Raise, radius: 1, path: [(3, 3)])])");
    for recipe in ["a.ron", "--preset classic --size 20"] {
        let backups_after = |seed| {
            folder.run(&format!("isogen {recipe} --seed {seed} -o map.tmx"));
            folder.names_with(".bak").len()
        };
        let counts = [2, 3, 4, 5].map(backups_after);
        assert_eq!(counts[1], counts[3]);
    }
    let backups = folder.names_with(".bak");
    assert!(folder.bytes("map.tmx.bak") == with_layer);
    assert!(backups.iter().any(|backup| folder.text(backup).contains("Raise")));
    assert!(folder.text("map.tmx").contains("castle"));
}

fn old_stages_go_unless_they_hold_work(save: Save) {
    let folder = Folder::new();
    let split = |flags: &str| format!("isogen --size 64 {SMALL_TILES} -o p.tmx --split {flags}");
    folder.run(&format!("isogen --size 8 {SMALL_TILES} -o p_7_7.tmx"));
    folder.run(&split("16x16"));
    assert!(folder.run(&split("32x32")).contains("removed 12 stages"));
    std::fs::rename(folder.path("p_1_1.tmx"), folder.path("map.tmx")).unwrap();
    add_house(&folder, "map.tmx");
    save(&folder);
    std::fs::rename(folder.path("map.tmx"), folder.path("p_1_1.tmx")).unwrap();
    folder.refuses(1, &split("64x64"), &["p_1_1.tmx: it holds work of yours"]);
    folder.run(&split("64x64 --force"));
    assert_eq!(folder.names_with(".tmx"), ["p_0_0.tmx", "p_1_1.tmx.bak", "p_7_7.tmx"]);
    assert!(folder.text("p_1_1.tmx.bak").contains("name=\"house"));
}

#[test]
fn whatever_tiled_can_set_on_a_prop_is_an_edit() {
    let folder = Folder::new();
    let faded = String::from_utf8(fixture("faded-prop-tiled-1.12.tmx.gz")).unwrap();
    for setting in [r#"opacity="0.5""#, r#"visible="0""#, r#"template="tree.tx""#] {
        folder.write("map.tmx", faded.replace(r#"opacity="0.5""#, setting));
        folder.refuses(1, "isogen map.tmx -o map.tmx", &["own layers were edited (Props)"]);
    }
    folder.write("map.tmx", faded.replace("0.5\"/>", "1\"/>"));
    assert!(!folder.run("isogen map.tmx -o map.tmx").contains(".bak"));
}

#[test]
#[ignore = "needs Tiled"]
fn an_infinite_map_says_what_to_untick() {
    let folder = exported("");
    folder.edit("map.tmx", r#"infinite="0""#, r#"infinite="1""#);
    in_tiled(&folder);
    assert!(folder.text("map.tmx").contains("<chunk"));
    folder.refuses(1, "isogen map.tmx --stats", &["untick Infinite"]);
    folder.refuses(1, "isogen --size 24x20 -o map.tmx", &["untick Infinite"]);
}
