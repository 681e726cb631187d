//! Files that an export cannot merge with are refused or backed up.

use crate::saving::exported;
use crate::support::Folder;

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
        folder.run(&format!("isogen --size 8 -o {name}"));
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
    folder.refuses(1, "isogen map.tmx -o map.tiles.png", &["another kind of file"]);
    folder.refuses(1, "isogen map.tmx --set tile.width=32 -o map.lua", &["map.tmx uses it"]);
    folder.refuses(1, "isogen part_1_1.tmx -o part_1_1.tmx", &["--split"]);
    assert!(folder.snapshot() == before);
    folder.run("isogen map.tmx --set tile.width=32 -o map.lua -o map.tmx");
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
