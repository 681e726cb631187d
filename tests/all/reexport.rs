//! Exporting over a map that holds the user's work.

use isogen::{Brush, Corner, Recipe, Stroke};

use crate::saving::{Save, both_ways, exported};
use crate::support::Folder;

both_ways!(
    the_users_work_is_kept,
    edits_to_isogens_parts_are_refused,
    a_new_size_under_the_users_layers_is_refused,
    other_formats_mention_the_users_layers
);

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
    assert_eq!(work.len(), 11, "{work:#?}");
    let mut recipe: Recipe = isogen::open(&folder.path("map.tmx"), None).unwrap().recipe;
    recipe.edits.push(Stroke { brush: Brush::Raise, radius: 0, path: vec![Corner(5, 5)] });
    folder.write("raised.ron", recipe.to_ron(&folder.path("raised.ron")));
    assert!(folder.run("isogen raised.ron -o map.tmx").contains("under your tile layers"));
    assert!(
        folder
            .run("isogen map.tmx --set water.share=0.5 --levels 40 -o map.tmx")
            .contains("kept 5 of your layers")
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
    let edits: [(&str, Save); 8] = [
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
        ("another order", |folder| {
            let text = folder.text("map.tmx");
            let first = &text[text.find("<layer ").unwrap()..text.find("</layer>").unwrap()];
            let moved = text.replace(&format!("{first}</layer>"), "");
            folder.write(
                "map.tmx",
                moved.replacen("</layer>", &format!("</layer>{first}</layer>"), 1),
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
        let before = folder.snapshot();
        let work = users_work(&folder);
        folder.refuses(
            1,
            "isogen map.tmx --theme arctic -o other.csv -o map.tmx",
            &[cause, "--force"],
        );
        assert!(folder.snapshot() == before, "{cause}");
        folder.run("isogen map.tmx --theme arctic -o map.tmx --force");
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
