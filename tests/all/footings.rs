//! Work done in Tiled keeps its footing when the map is exported again.

use isogen::{Brush, Corner, Slope, Tile, World};

use crate::rules::{assert_legal, is_flat_and_dry};
use crate::saving::{Save, both_ways};
use crate::support::Folder;
use crate::tools::stroke;

both_ways!(
    forty_houses_stay_on_flat_dry_ground,
    the_ground_under_tiles_is_held_unless_their_layer_opts_out,
    props_and_flags_that_were_changed_come_back_as_edits
);

/// Tiles are 16x8 pixels, and a level is 2 high.
const EXPORT: &str = "isogen --size 64 --seed 4 --set tile.width=16 --set tile.step=2";

fn opened(folder: &Folder) -> World {
    let opened = isogen::open(&folder.path("map.tmx"), None).unwrap();
    assert_eq!(opened.note, None);
    World::generate(opened.recipe).unwrap()
}

/// A map with a tileset of the user's, whose gid 9001 is a house and 9002 a paving stone.
fn exported(flags: &str) -> Folder {
    let folder = Folder::new();
    folder.run(&format!("{EXPORT} {flags} -o map.tmx"));
    image::RgbaImage::from_pixel(32, 20, [200, 0, 200, 255].into())
        .save(folder.path("town.png"))
        .unwrap();
    let tileset = r#"<tileset firstgid="9001" name="town" tilewidth="16" tileheight="20" tilecount="2" columns="2"><image source="town.png" width="32" height="20"/></tileset> <layer "#;
    folder.edit("map.tmx", " <layer ", tileset);
    folder
}

/// An object whose base covers `tile` exactly.
pub fn house(world: &World, number: usize, tile: Tile, gid: u32, height: u32) -> String {
    let side = world.projection().tile_height();
    let lift = i32::from(world.map().level(tile)) * world.projection().step();
    let [x, y] = [tile.x, tile.y].map(|along| (along + 1) * side - lift);
    format!(
        r#"<object id="{}" name="house {number}" gid="{gid}" x="{x}" y="{y}" width="{}" height="{height}"/>"#,
        90_000 + number,
        2 * side
    )
}

fn objects(folder: &Folder, layer: &str) -> Vec<(f32, f32)> {
    let map = tiled::Loader::new().load_tmx_map(folder.path("map.tmx")).unwrap();
    let layer = map.layers().find(|own| own.name == layer).unwrap();
    layer.as_object_layer().unwrap().objects().map(|object| (object.x, object.y)).collect()
}

fn forty_houses_stay_on_flat_dry_ground(save: Save) {
    let folder = exported("");
    let first = opened(&folder);
    let sites: Vec<_> =
        first.map().size().area().tiles().filter(|&tile| first.buildable(tile)).collect();
    // Some stand alone, and some wall to wall.
    let sites: Vec<_> = (0..40)
        .map(|number| sites[number / 2 * sites.len() / 21 + number % 2 * (1 + number % 7)])
        .collect();
    let houses: String = sites
        .iter()
        .enumerate()
        .map(|(number, &tile)| house(&first, number, tile, 9001, 20))
        .collect();
    let slope = first
        .map()
        .size()
        .area()
        .tiles()
        .find(|&tile| {
            first.map().slope(tile).downhill().is_some() && first.map().water(tile).is_none()
        })
        .unwrap();
    let on_slope = |world: &World| {
        let lift = 2.0 * world.map().surface_at(slope.x as f32 + 0.5, slope.y as f32 + 0.5);
        (slope.x as f32 * 8.0 + 4.0 - lift, slope.y as f32 * 8.0 + 4.0 - lift)
    };
    let (x, y) = on_slope(&first);
    let loose = r#"<group id="803" name="Sky"><properties><property name="grounded" type="bool" value="false"/></properties><objectgroup id="804" name="Birds"><object id="91001" x="99" y="99"/></objectgroup></group>"#;
    folder.edit("map.tmx", "</map>", &format!(r#"<objectgroup id="801" name="Town">{houses}</objectgroup><objectgroup id="802" name="Signs"><object id="91000" x="{x}" y="{y}"><point/></object></objectgroup>{loose}</map>"#));
    save(&folder);
    folder.run("isogen map.tmx -o map.tmx");
    assert!(
        opened(&folder).map().heights() == first.map().heights(),
        "merely exporting again moved ground"
    );

    let mut roads = first.recipe().clone();
    roads.seed = 9;
    roads.edits = (0..5)
        .map(|row| {
            stroke(
                [Brush::Road, Brush::River][row as usize % 2].clone(),
                0,
                &[(2, 6 + 12 * row), (60, 9 + 12 * row)],
            )
        })
        .collect();
    folder.write("roads.ron", roads.to_ron(&folder.path("roads.ron")));
    let mut moved = 0;
    for change in [
        "map.tmx --set water.share=0.35",
        "map.tmx --seed 5",
        "map.tmx --set props.density=1",
        "map.tmx --seed 6 --set water.share=0.8",
        "map.tmx --set water.rise=3",
        "roads.ron",
    ] {
        let before = objects(&folder, "Town");
        let printed = folder.run(&format!("isogen {change} -o map.tmx -o with.csv"));
        save(&folder);
        let world = opened(&folder);
        assert_legal(&world);
        for (number, ((&tile, now), before)) in
            sites.iter().zip(objects(&folder, "Town")).zip(before).enumerate()
        {
            let lift = 2.0 * f32::from(world.map().level(tile));
            assert_eq!(
                now,
                (tile.x as f32 * 8.0 + 8.0 - lift, tile.y as f32 * 8.0 + 8.0 - lift),
                "{change}"
            );
            assert!(
                world.buildable(tile)
                    && is_flat_and_dry(&world, tile)
                    && world.map().prop(tile).is_none(),
                "{change}: {tile}"
            );
            assert!(
                number > 3
                    || printed.contains(&format!("house {number} at {tile}")) == (now != before),
                "{printed}"
            );
            moved += usize::from(now != before);
        }
        let sign = objects(&folder, "Signs")[0];
        let expected = on_slope(&world);
        assert!((sign.0 - expected.0).abs() < 0.1 && (sign.1 - expected.1).abs() < 0.1, "{change}");
        assert!(folder.text("map.tmx").contains(r#"x="99" y="99""#));
        folder.run("isogen map.tmx -o alone.csv");
        assert!(folder.text("alone.csv") == folder.text("with.csv"), "{change}");
    }
    assert!(moved > 80, "{moved}");
}

fn the_ground_under_tiles_is_held_unless_their_layer_opts_out(save: Save) {
    let folder = exported("");
    let first = opened(&folder);
    let on_level = |level: u8| -> Vec<_> {
        let tiles = first.map().size().area().tiles();
        tiles
            .filter(|&tile| first.map().level(tile) == level && first.map().water(tile).is_none())
            .step_by(9)
            .take(30)
            .collect()
    };
    let layer = |id: u32, level: u8, more: &str| {
        let paved = on_level(level);
        let cells: Vec<_> = first
            .map()
            .size()
            .area()
            .tiles()
            .map(|tile| if paved.contains(&tile) { "9002" } else { "0" })
            .collect();
        format!(
            r#"<layer id="{id}" name="Paving {level}" width="64" height="64" offsety="-{}">{more}<data encoding="csv">{}</data></layer>"#,
            2 * level,
            cells.join(",")
        )
    };
    let opt_out =
        r#"<properties><property name="grounded" type="bool" value="false"/></properties>"#;
    folder.edit(
        "map.tmx",
        "</map>",
        &[layer(801, 5, ""), layer(802, 9, ""), layer(803, 7, opt_out), "</map>".into()].concat(),
    );
    save(&folder);
    let corners = |world: &World, tile: Tile| {
        tile.corners().map(|corner| world.map().heights().grid()[corner])
    };
    for change in ["--set water.share=0.35", "--seed 5", "--seed 6"] {
        let printed = folder.run(&format!("isogen map.tmx {change} -o map.tmx"));
        assert!(
            printed.contains("held the ground of 60 tiles") && printed.contains("`grounded`"),
            "{printed}"
        );
        save(&folder);
        let world = opened(&folder);
        assert_legal(&world);
        for tile in [on_level(5), on_level(9)].concat() {
            assert_eq!(corners(&world, tile), corners(&first, tile), "{change}");
            let was_bare = first.map().prop(tile).is_none() && first.map().river(tile).is_none();
            assert!(
                !was_bare
                    || (world.map().water(tile).is_none() && world.map().prop(tile).is_none()),
                "{change} {tile}"
            );
        }
        assert!(on_level(7).into_iter().any(|tile| corners(&world, tile) != corners(&first, tile)));
    }
    folder.refuses(1, "isogen map.tmx --levels 8 -o map.tmx", &["too few levels", "--force"]);
}

fn props_and_flags_that_were_changed_come_back_as_edits(save: Save) {
    let folder = exported("--set spawns.count=3 --set spawns.plot=2");
    let first = opened(&folder);
    let map = first.map();
    let text = folder.text("map.tmx");
    let (props, flags) = text.split_at(text.find(r#"name="Markers""#).unwrap());
    let props: Vec<_> = props.lines().filter(|line| line.contains("<object ")).take(3).collect();
    let flags: Vec<_> = flags
        .match_indices("<object ")
        .map(|(at, _)| &flags[at..][..flags[at..].find("</object>").unwrap() + 9])
        .collect();
    let figures = first.scene().props(map.size().area());
    let tile_of = |number: usize| Tile::new(figures[number].x as i32, figures[number].y as i32);
    let bare: Vec<_> = map
        .size()
        .area()
        .grown(-9)
        .tiles()
        .filter(|&tile| first.buildable(tile) && map.prop(tile).is_none())
        .step_by(90)
        .collect();
    // The object as it is once dragged from the ground of one point to the middle of a tile.
    let dragged = |object: &str, (x, y): (f32, f32), to: Tile, id: &str| {
        let rise = 2.0 * (f32::from(map.level(to)) - map.height_at(x, y));
        let mut object = object.replacen("id=\"", &format!("id=\"{id}"), 1);
        for (axis, by) in [(" x=\"", to.x as f32 + 0.5 - x), (" y=\"", to.y as f32 + 0.5 - y)] {
            let old = object.split(axis).nth(1).unwrap().split('"').next().unwrap().to_owned();
            object = object.replacen(
                &format!("{axis}{old}"),
                &format!("{axis}{}", old.parse::<f32>().unwrap() + 8.0 * by - rise),
                1,
            );
        }
        object
    };
    let prop = |number: usize, to, id| {
        dragged(props[number], (figures[number].x, figures[number].y), to, id)
    };
    let flag = |number: usize, to, id| {
        dragged(
            flags[number],
            (map.spawns()[number].x as f32 + 0.5, map.spawns()[number].y as f32 + 0.5),
            to,
            id,
        )
    };
    folder.edit("map.tmx", props[0], "");
    folder.edit("map.tmx", props[1], &prop(1, bare[0], ""));
    folder.edit("map.tmx", props[2], &format!("{}{}", props[2], prop(2, bare[1], "900")));
    folder.edit("map.tmx", flags[0], "");
    folder.edit("map.tmx", flags[1], &flag(1, bare[2], ""));
    folder.edit("map.tmx", flags[2], &format!("{}{}", flags[2], flag(2, bare[3], "900")));
    save(&folder);
    // The second command does not open the map, and the edits must come along all the same.
    std::fs::copy(folder.path("map.tmx"), folder.path("edited.tmx")).unwrap();
    for command in
        ["isogen map.tmx".into(), format!("{EXPORT} --set spawns.count=3 --set spawns.plot=2")]
    {
        std::fs::copy(folder.path("edited.tmx"), folder.path("map.tmx")).unwrap();
        // They outlast a second export too, which finds them in the map's recipe alone.
        for _ in 0..2 {
            assert!(!folder.run(&format!("{command} -o map.tmx")).contains(".bak"));
        }
        let world = opened(&folder);
        let kind = |world: &World, tile: Tile| world.map().prop(tile).map(|prop| prop.kind);
        let [gone, moved, copied] = [0, 1, 2].map(tile_of);
        assert_eq!(
            [gone, moved, copied, bare[0], bare[1]].map(|tile| kind(&world, tile)),
            [None, None, kind(&first, copied), kind(&first, moved), kind(&first, copied)]
        );
        assert_eq!(world.map().spawns(), [bare[2], map.spawns()[2], bare[3]]);
        assert_eq!(
            world.recipe().edits[0].path,
            [gone.min(moved), gone.max(moved)].map(|tile| Corner(tile.x, tile.y))
        );
        assert_eq!(world.map().slope(bare[3]), Slope::FLAT);
    }
}

#[test]
fn a_flag_that_is_taken_away_again_stays_away_though_an_older_edit_did_the_same() {
    let folder = Folder::new();
    let spawn = |path| format!("(brush: Spawn(0), radius: 0, path: [{path}])");
    let edits = [spawn("(4, 4)"), spawn(""), spawn("(9, 9)")].join(",");
    folder.write("a.ron", format!("(size: 16, tile: (width: 8, step: 1), edits: [{edits}])"));
    folder.run("isogen a.ron -o map.tmx");
    let text = folder.text("map.tmx");
    let flag = &text[text.find("<object ").unwrap()..text.find("</object>").unwrap() + 9];
    folder.edit("map.tmx", flag, "");
    folder.run("isogen a.ron -o map.tmx");
    assert_eq!(opened(&folder).map().spawns(), []);
}

#[test]
fn a_new_map_has_locked_tile_layers_and_an_empty_layer_on_top() {
    let folder = exported("");
    let text = folder.text("map.tmx");
    assert_eq!(text.matches("<layer ").count(), text.matches(r#" locked="1""#).count());
    assert!(
        text.ends_with("name=\"My objects\"/>\n</map>\n")
            && !isogen::open(&folder.path("map.tmx"), None).unwrap().has_user_layers
    );
    folder.edit("map.tmx", r#" locked="1""#, "");
    folder.run("isogen map.tmx --seed 5 -o map.tmx");
    let text = folder.text("map.tmx");
    assert_eq!(
        (text.matches("<layer ").count() - 1, 1),
        (text.matches(r#" locked="1""#).count(), text.matches("My objects").count())
    );
}
