//! Opening a map again, and exporting over it. Each case runs on isogen's own file, and again on
//! that file as Tiled saves it.

use isogen::{Brush, Corner, Recipe, Stroke, World};

use crate::support::{Folder, recipe};

/// How the map is saved after each change by the user.
type Save = fn(&Folder);

fn in_tiled(folder: &Folder) {
    folder.run("tiled --export-map tmx map.tmx saved.tmx");
    std::fs::rename(folder.path("saved.tmx"), folder.path("map.tmx")).unwrap();
}

macro_rules! both_ways {
    ($($case:ident),+) => {
        mod as_written { $(#[test] fn $case() { super::$case(|_| ()) })+ }
        mod saved_by_tiled { $(#[test] #[ignore = "needs Tiled"] fn $case() { super::$case(super::in_tiled) })+ }
    };
}

both_ways!(
    a_map_gives_itself_back,
    stored_heights_win,
    the_users_work_is_kept,
    edits_to_isogens_parts_are_refused,
    a_new_size_under_the_users_layers_is_refused,
    other_formats_mention_the_users_layers
);

fn exported(flags: &str) -> Folder {
    let folder = Folder::new();
    folder.run(&format!("isogen --size 24x20 --seed 18446744073709551615 --set spawns.count=1 --set spawns.plot=2 {flags} -o map.tmx -o map.csv"));
    folder
}

fn a_map_gives_itself_back(save: Save) {
    for encoding in ["csv", "zlib"] {
        let folder = exported(&format!("--encoding {encoding}"));
        let first = folder.bytes("map.tmx");
        save(&folder);
        let printed = folder.run(&format!("isogen map.tmx --encoding {encoding} -o map.tmx"));
        assert!(folder.bytes("map.tmx") == first && !printed.contains("heights"), "{printed}");
    }
}

#[test]
#[ignore = "needs Tiled"]
fn every_encoding_that_tiled_saves_is_read() {
    let (folder, csv) = (exported(""), r#" encoding="csv""#);
    let first = folder.text("map.tmx");
    for encoding in [
        "",
        r#" encoding="base64""#,
        r#" encoding="base64" compression="gzip""#,
        r#" encoding="base64" compression="zstd""#,
    ] {
        // Tiled saves every layer in the encoding of the last one that it read.
        let cells = if encoding.is_empty() {
            "<tile/>"
        } else if encoding.contains("gzip") {
            "H4sIAAAAAAAAA2NgYGAAABzfRCEEAAAA"
        } else if encoding.contains("zstd") {
            "KLUv/SAEIQAAAAAAAA=="
        } else {
            "AAAAAA=="
        };
        let extra = format!(
            r#"<layer id="999" name="Extra" width="1" height="1"><data{encoding}>{cells}</data></layer></map>"#
        );
        folder.write("map.tmx", first.replace("</map>", &extra));
        in_tiled(&folder);
        assert!(
            !folder.text("map.tmx").contains(csv)
                && folder.text("map.tmx").contains(&format!("<data{encoding}>")),
            "{encoding}"
        );
        let printed = folder.run("isogen map.tmx -o map.tmx -o again.csv");
        assert!(
            folder.text("again.csv") == folder.text("map.csv") && !printed.contains("heights"),
            "{printed}"
        );
    }
}

fn stored_heights_win(save: Save) {
    let folder = exported("");
    folder.edit("map.tmx", "octaves: 4", "octaves: 1");
    save(&folder);
    assert!(
        folder
            .run("isogen map.tmx -o map.tmx -o again.csv")
            .contains("no longer gives the stored heights")
    );
    assert_eq!(folder.text("again.csv"), folder.text("map.csv"));
    assert!(!folder.run("isogen map.tmx --seed 3 -o again.csv").contains("no longer"));
    assert_eq!(folder.text("again.csv"), folder.text("map.csv"));
}

/// Gives the map two tilesets, a property and four layers of the user's, between isogen's own.
fn add_users_work(folder: &Folder) {
    image::RgbaImage::from_pixel(128, 32, [200, 0, 0, 255].into())
        .save(folder.path("town.png"))
        .unwrap();
    let tileset = |name| {
        format!(
            r#"name="{name}" tilewidth="64" tileheight="32" tilecount="2" columns="2"><image source="town.png" width="128" height="32"/></tileset>"#
        )
    };
    folder.write("roads.tsx", format!("<tileset {}", tileset("roads")));
    let tilesets = format!(
        r#"<tileset firstgid="9001" {}<tileset firstgid="9003" source="roads.tsx"/> <layer "#,
        tileset("town")
    );
    folder.edit("map.tmx", " <layer ", &tilesets);
    folder.edit(
        "map.tmx",
        "<properties>",
        r#"<properties><property name="music" value="a &amp; b"/>"#,
    );
    folder.edit("map.tmx", r#"name="Ground 4""#, r#"name="Ground 4" opacity="0.5""#);
    let mut cells = vec![0_u32; 24 * 20];
    (cells[0], cells[5 * 24 + 5], cells[479]) = (9002 | 0x8000_0000, 9004 | 0x6000_0000, 30);
    let cells = cells.iter().map(u32::to_string).collect::<Vec<_>>().join(",");
    let town = format!(
        r#"<layer id="501" name="Town" width="24" height="20"><data encoding="csv">{cells}</data></layer> <objectgroup "#
    );
    folder.edit("map.tmx", " <objectgroup ", &town);
    let rest = r#"<group id="502" name="Logic"><objectgroup id="503" name="Triggers">
        <object id="9000" name="gate" gid="2147492649" x="10" y="10" width="64" height="32"><properties><property name="opens" type="bool" value="true"/></properties></object>
        </objectgroup></group><imagelayer id="504" name="Sky"><image source="town.png" width="128" height="32"/></imagelayer></map>"#;
    folder.edit("map.tmx", "</map>", rest);
}

/// All that the user added, as the `tiled` crate understands it.
fn users_work(folder: &Folder) -> Vec<String> {
    let map = tiled::Loader::new().load_tmx_map(folder.path("map.tmx")).unwrap();
    let mut work = vec![format!("{:?}", map.properties.get("music"))];
    for layer in map.layers().filter(|layer| {
        !layer.properties.contains_key("kind")
            || ["Ground 4", "Props"].contains(&layer.name.as_str())
    }) {
        work.push(format!("{} {}", layer.name, layer.opacity));
        if let Some(cells) = layer.as_tile_layer().filter(|_| layer.name == "Town") {
            let tiles = (0..24)
                .flat_map(|x| (0..20).map(move |y| (x, y)))
                .filter_map(|(x, y)| Some((x, y, cells.get_tile(x, y)?)));
            work.extend(tiles.map(|(x, y, tile)| {
                format!(
                    "{x} {y} {} {} {:?}",
                    tile.get_tileset().name,
                    tile.id(),
                    (tile.flip_h, tile.flip_v, tile.flip_d)
                )
            }));
        }
        for object in layer
            .as_group_layer()
            .into_iter()
            .flat_map(|group| group.layers())
            .flat_map(|layer| layer.as_object_layer().unwrap().objects())
        {
            let tile = object.get_tile().unwrap();
            work.push(format!(
                "{} {} {} {} {:?}",
                object.id(),
                object.name,
                tile.get_tileset().name,
                tile.flip_h,
                object.properties
            ));
        }
    }
    work
}

fn the_users_work_is_kept(save: Save) {
    let folder = exported("");
    add_users_work(&folder);
    save(&folder);
    let work = users_work(&folder);
    assert_eq!(work.len(), 10, "{work:#?}");
    let mut recipe: Recipe = isogen::open(&folder.path("map.tmx"), None).unwrap().recipe;
    recipe.edits.push(Stroke { brush: Brush::Raise, radius: 0, path: vec![Corner(5, 5)] });
    folder.write("raised.ron", recipe.to_ron(&folder.path("raised.ron")));
    assert!(
        folder
            .run("isogen raised.ron -o map.tmx")
            .contains("1 of your tiles and 0 of your objects stand where the ground moved")
    );
    assert!(
        folder
            .run("isogen map.tmx --set water.share=0.5 --levels 40 -o map.tmx")
            .contains("and 1 of your objects")
    );
    save(&folder);
    folder.run("isogen map.tmx --set props.density=1 --theme arctic -o map.tmx");
    assert_eq!(users_work(&folder), work);
    let map = tiled::Loader::new().load_tmx_map(folder.path("map.tmx")).unwrap();
    assert_eq!(
        map.layers().map(|layer| layer.id()).collect::<std::collections::HashSet<_>>().len(),
        map.layers().count()
    );
}

fn edits_to_isogens_parts_are_refused(save: Save) {
    let edits: [(&str, Save); 7] = [
        ("own layers were edited (Padding 1)", |folder| {
            folder.edit("map.tmx", "csv\">\n0,", "csv\">\n7,")
        }),
        ("own layers were edited (Props)", |folder| {
            folder.edit("map.tmx", "\"/>\n  <object ", "\" rotation=\"5\"/>\n  <object ")
        }),
        ("own layers were edited (Markers)", |folder| {
            folder.edit("map.tmx", "Spawn 1", "Red team")
        }),
        ("deleted", |folder| {
            let text = folder.text("map.tmx");
            folder.write(
                "map.tmx",
                [&text[..text.find("<layer ").unwrap()], text.split_once("</layer>").unwrap().1]
                    .concat(),
            );
        }),
        ("tiles of `isogen tiles` were edited", |folder| {
            folder.edit("map.tmx", r#"type="float" value="1""#, r#"type="float" value="9""#)
        }),
        ("tiles of `isogen tiles` were edited", |folder| {
            folder.edit(
                "map.tmx",
                "</tile>",
                r#"<animation><frame tileid="1" duration="9"/></animation></tile>"#,
            )
        }),
        ("repainted", |folder| {
            let mut tiles = folder.image("map.tiles.png");
            tiles.put_pixel(32, 30, [255, 0, 255, 255].into());
            tiles.save(folder.path("map.tiles.png")).unwrap();
        }),
    ];
    for (cause, edit) in edits {
        let folder = exported("");
        edit(&folder);
        add_users_work(&folder);
        save(&folder);
        let (before, work) = (folder.snapshot(), users_work(&folder));
        folder.refuses(
            1,
            "isogen map.tmx --set props.density=1 -o other.csv -o map.tmx",
            &[cause, "--force"],
        );
        assert!(folder.snapshot() == before, "{cause}");
        folder.run("isogen map.tmx --set props.density=1 -o map.tmx --force");
        let replaced = if cause == "repainted" { "map.tiles.png" } else { "map.tmx" };
        assert!(
            Some(folder.bytes(&format!("{replaced}.bak"))) == before[&folder.path(replaced)],
            "{cause}"
        );
        assert_eq!(users_work(&folder), work);
        folder.run("isogen map.tmx -o map.tmx");
    }
}

fn a_new_size_under_the_users_layers_is_refused(save: Save) {
    let folder = exported("");
    folder.run("isogen map.tmx --size 30 -o map.tmx");
    folder.run("isogen map.tmx --size 24x20 -o map.tmx");
    add_users_work(&folder);
    save(&folder);
    let work = users_work(&folder);
    folder.refuses(
        1,
        "isogen map.tmx --size 30 -o map.tmx",
        &["size changes from 24x20", "--force"],
    );
    folder.refuses(
        1,
        "isogen map.tmx --set tile.width=32 -o map.tmx",
        &["32x16 pixels", "--force"],
    );
    folder.run("isogen map.tmx --size 30 -o map.tmx --force");
    assert_eq!(users_work(&folder), work);
    assert!(folder.text("map.tmx").contains(r#"name="Town" width="30" height="30""#));
}

fn other_formats_mention_the_users_layers(save: Save) {
    let folder = exported("");
    add_users_work(&folder);
    save(&folder);
    assert!(folder.run("isogen map.tmx -o map.lua").contains("Tiled's own export"));
}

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

/// These files are as format version 1 wrote them. They must never be regenerated.
#[test]
fn version_1_files_open_whole() {
    let mut expected = recipe(
        "classic",
        77,
        (20, 16),
        "water.share=0.2 rivers.amount=0.8 props.density=0.5 tile.width=32 tile.step=4",
    );
    expected.edits =
        [Brush::Raise, Brush::Lower, Brush::Level(7), Brush::Smooth, Brush::ClearProps]
            .into_iter()
            .zip(0..)
            .map(|(brush, n)| Stroke {
                brush,
                radius: n as u8,
                path: vec![Corner(4 * n, 3), Corner(4 * n + 1, 9)],
            })
            .collect();
    let (folder, fixtures) =
        (Folder::new(), std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures"));
    for name in ["version1.ron", "version1.tmx"] {
        let opened = isogen::open(&fixtures.join(name), None).unwrap();
        assert_eq!((&opened.recipe, opened.note), (&expected, None));
        assert!(World::generate(opened.recipe).is_ok());
    }
    folder.write("version1.tmx", std::fs::read(fixtures.join("version1.tmx")).unwrap());
    folder.run("isogen version1.tmx --seed 78 -o version1.tmx");
}

#[test]
fn a_layer_over_the_ground_stays_over_ground_with_more_levels() {
    let folder = Folder::new();
    folder.run(
        "isogen --size 24x20 --levels 6 --set water.share=0 --set land.flat_share=0 -o map.tmx",
    );
    add_users_work(&folder);
    folder.run("isogen map.tmx --levels 20 --set land.flat_share=0 -o map.tmx");
    let text = folder.text("map.tmx");
    assert!(text.contains("Ground 8") && text.find("name=\"Town\"") > text.rfind("name=\"Ground "));
}

#[test]
fn a_copy_of_isogens_layer_and_an_unreadable_layer_are_the_users() {
    let folder = exported("");
    let text = folder.text("map.tmx");
    let layer = &text[text.find("<layer ").unwrap()..text.find("</layer>").unwrap()];
    let copy = layer
        .replace("id=\"1\" name=\"Padding 1", "id=\"700\" name=\"Copy of Padding 1")
        .replacen("0,", "oops,", 1);
    folder.edit("map.tmx", "</map>", &format!("{copy}</layer></map>"));
    folder.run("isogen map.tmx --set props.density=1 -o map.tmx");
    assert!(
        folder.text("map.tmx").contains("Copy of Padding 1")
            && folder.text("map.tmx").contains("oops")
    );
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
