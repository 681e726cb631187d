//! TMX, TMJ and Lua, read by other people's code.

use image::RgbaImage;
use isogen::{Export, QUIET, Tile};
use serde_json::Value;
use tiled::PropertyValue::{BoolValue, IntValue, StringValue};

use crate::support::{Folder, assert_same_picture, trimmed, world};

#[test]
fn the_tiled_crate_reads_back_every_tile() {
    for encoding in [isogen::Encoding::Csv, isogen::Encoding::Zlib] {
        let folder = Folder::new();
        let world = world("hills", 3, (97, 33), "spawns.count=1 spawns.plot=3");
        Export { encoding: Some(encoding), ..Export::default() }
            .write(&world, &[folder.path("map.tmx")], QUIET)
            .unwrap();
        let tmx = tiled::Loader::new().load_tmx_map(folder.path("map.tmx")).unwrap();
        let map = world.map();
        assert_eq!(
            (&tmx.properties["seed"], &tmx.properties["level_step"]),
            (&StringValue("3".into()), &IntValue(8))
        );
        let mut ground = 0;
        let mut water = 0;
        let mut objects = 0;
        let mut last_drawn = std::collections::HashMap::new();
        for layer in tmx.layers() {
            let Some(cells) = layer.as_tile_layer() else {
                objects += layer.as_object_layer().unwrap().objects().count();
                continue;
            };
            let (StringValue(kind), Some(&IntValue(level))) =
                (&layer.properties["kind"], layer.properties.get("level"))
            else {
                continue;
            };
            assert_eq!(layer.offset_y, -8.0 * level as f32);
            for (at, cell) in
                map.size().area().tiles().filter_map(|at| Some((at, cells.get_tile(at.x, at.y)?)))
            {
                let own = cell.get_tile().unwrap().properties.clone();
                if kind == "water" {
                    assert_eq!(
                        (map.water(at), &own["walkable"]),
                        (Some(level as u8), &BoolValue(false))
                    );
                    water += 1;
                } else if kind == "ground" {
                    assert_eq!(
                        (level, &own["slope"]),
                        (map.level(at).into(), &IntValue(map.slope(at).mask().into()))
                    );
                    ground += 1;
                }
                if own.contains_key("terrain") {
                    last_drawn.insert(at, own);
                }
            }
        }
        for (at, own) in last_drawn {
            let terrain = StringValue(world.theme().terrain_name(map.terrain(at)).into());
            assert_eq!(
                (&own["terrain"], &own["buildable"]),
                (&terrain, &BoolValue(world.buildable(at)))
            );
        }
        let wet = map.size().area().tiles().filter(|&tile| map.water(tile).is_some()).count();
        assert_eq!((ground, water, objects), (97 * 33, wet, map.props().count() + 1));
    }
}

#[test]
fn all_maps_of_a_theme_share_one_tileset_that_fits_4096_pixels() {
    let folder = Folder::new();
    folder.run("isogen --preset classic --size 3 -o a.tmx");
    folder.run("isogen --preset lakes --size 40 --seed 9 -o b.tmj");
    assert!(
        folder.bytes("a.tiles.png") == folder.bytes("b.tiles.png")
            && folder.bytes("a.props.png") == folder.bytes("b.props.png")
    );
    let tiles = folder.image("a.tiles.png");
    assert!(tiles.width().max(tiles.height()) <= 4096);
}

#[test]
fn layers_are_csv_up_to_256_tiles_a_side() {
    let folder = Folder::new();
    for (size, encoding) in [("256", "csv"), ("257x256", "base64")] {
        folder.run(&format!("isogen --preset classic --levels 2 --size {size} -o {size}.tmx"));
        assert!(
            folder.text(&format!("{size}.tmx")).contains(&format!("<data encoding=\"{encoding}\""))
        );
    }
}

#[test]
#[ignore = "needs Tiled"]
fn tiled_draws_what_isogen_draws() {
    let cases = [
        "--preset classic --size 1x1",
        "--preset classic --size 32 --levels 64 --set noise.wavelength=8",
        "--preset hills --size 1x40",
        "--preset hills --size 60x33 --set spawns.count=1 --set spawns.plot=2 --encoding zlib",
        "--preset canyons --size 32 --set tile.width=36 --set tile.step=9",
        "--preset island --size 32 --theme arctic",
    ];
    for (number, flags) in cases.into_iter().enumerate() {
        let folder = Folder::new();
        folder.run(&format!("isogen {flags} -o map.tmx -o map.png"));
        folder.run("tmxrasterizer map.tmx tiled.png");
        assert_same_picture(
            &format!("tiled-{number}"),
            &trimmed(&folder.image("map.png")),
            &trimmed(&folder.image("tiled.png")),
        );
    }
}

#[test]
#[ignore = "needs Tiled"]
fn stages_meet_without_a_seam() {
    let folder = Folder::new();
    folder.run("isogen --size 40x30 --set props.density=0 --split 16x20 -o map.tmx -o map.png");
    let world = folder.json("map.world");
    assert_eq!(world["maps"].as_array().unwrap().len(), 6);
    folder.run("tmxrasterizer map.world tiled.png");
    // Tiled crops a world to its stages' flat outlines.
    let whole = isogen::Preset::named("hills").unwrap().fitted(isogen::Size::new(40, 30));
    let top = -isogen::World::generate(whole).unwrap().scene().bounds().top;
    let ours: RgbaImage =
        image::imageops::crop_imm(&folder.image("map.png"), 0, top as u32, 70 * 32, 70 * 16)
            .to_image();
    assert_same_picture("stages", &ours, &folder.image("tiled.png"));
}

/// Text that would break each format if it were not escaped.
const AWKWARD: &str = "a \"b\" <c> ]] & \\ é\n\t'd'\r--";

fn awkward_map(folder: &Folder) {
    folder.write("theme.ron", format!("(base: \"temperate\", terrains: {{\"grass\": {{{AWKWARD:?}: {AWKWARD:?}, \"friction\": 0.3, \"lives\": 2}}}})"));
    folder.run("isogen --size 40x24 --theme theme.ron --set spawns.count=1 --set spawns.plot=2 -o m.tmx -o m.tmj -o m.lua");
}

#[test]
fn awkward_text_stays_text() {
    let folder = Folder::new();
    awkward_map(&folder);
    let tmx = tiled::Loader::new().load_tmx_map(folder.path("m.tmx")).unwrap();
    assert_eq!(
        tmx.tilesets()[0].get_tile(0).unwrap().properties[AWKWARD],
        StringValue(AWKWARD.into())
    );
    let tmj = folder.json("m.tmj");
    let properties = tmj["tilesets"][0]["tiles"][0]["properties"].as_array().unwrap();
    assert!(
        properties
            .iter()
            .any(|property| property["name"] == AWKWARD && property["value"] == AWKWARD)
    );
    folder.run("isogen m.tmx -o m.tmx");
}

/// Takes out what a TMX has only for working on it: its locks, and the empty layer for the user.
fn as_for_a_game(folder: &Folder) {
    let text = folder.text("m.tmx").replace(r#" locked="1""#, "");
    let (own, users) = text.rsplit_once(r#"<objectgroup id=""#).unwrap();
    let id: usize = users.split('"').next().unwrap().parse().unwrap();
    let own =
        own.replace(&format!(r#"nextlayerid="{}""#, id + 1), &format!(r#"nextlayerid="{id}""#));
    folder.write("m.tmx", own + "</map>");
}

#[test]
#[ignore = "needs Tiled"]
fn tmj_is_what_tiled_makes_of_the_tmx() {
    let folder = Folder::new();
    awkward_map(&folder);
    as_for_a_game(&folder);
    folder.run("tiled --export-map json m.tmx tiled.json");
    let mut ours = folder.json("m.tmj");
    let theirs = folder.json("tiled.json");
    ours.as_object_mut().unwrap().remove("isogen");
    fn assert_same(ours: &Value, theirs: &Value, at: String) {
        match (ours, theirs) {
            (Value::Object(a), Value::Object(b)) => {
                a.keys()
                    .chain(b.keys())
                    .filter(|key| !key.ends_with("version"))
                    .for_each(|key| assert_same(&ours[key], &theirs[key], format!("{at}.{key}")));
            }
            (Value::Array(a), Value::Array(b)) if a.len() == b.len() => {
                a.iter().zip(b).for_each(|(a, b)| assert_same(a, b, at.clone()))
            }
            _ => assert_eq!(ours, theirs, "at {at}"),
        }
    }
    assert_same(&ours, &theirs, String::new());
}

#[test]
#[ignore = "needs Tiled and Lua"]
fn lua_is_what_tiled_makes_of_the_tmx() {
    let folder = Folder::new();
    awkward_map(&folder);
    // Tiled's own Lua does not survive a bare carriage return.
    folder.write("theme.ron", folder.text("theme.ron").replace("\\r", ""));
    folder.run("isogen m.tmx -o m.tmx -o m.lua");
    as_for_a_game(&folder);
    folder.run("tiled --export-map lua m.tmx tiled.lua");
    let compare = "local function same(a, b, at)
        if type(a) ~= 'table' or type(b) ~= 'table' then return assert(a == b or at:find('version$'), at) end
        for key in pairs(a) do same(a[key], b[key], at .. '.' .. key) end
        for key in pairs(b) do assert(a[key] ~= nil, at .. '.' .. key) end
    end
    same(dofile('m.lua'), dofile('tiled.lua'), 'map')";
    folder.write("compare.lua", compare);
    folder.run("lua5.4 compare.lua");
}

#[test]
fn game_data_holds_the_map() {
    let folder = Folder::new();
    let world = world("hills", 3, (50, 40), "spawns.count=1 spawns.plot=3");
    Export { format: Some(isogen::Format::Data), ..Export::default() }
        .write(&world, &[folder.path("map.json")], QUIET)
        .unwrap();
    let data = folder.json("map.json");
    let map = world.map();
    assert_eq!(data["corners"], serde_json::json!(map.heights().grid().cells()));
    for (cell, tile) in map.size().area().tiles().enumerate() {
        let terrain = &data["terrains"][data["terrain"][cell].as_u64().unwrap() as usize];
        assert_eq!(
            (&data["slope"][cell], &terrain["name"]),
            (&map.slope(tile).mask().into(), &world.theme().terrain_name(map.terrain(tile)).into())
        );
        assert_eq!(data["water"][cell], map.water(tile).unwrap_or(0));
        assert_eq!(data["river"][cell], map.river(tile).map_or(0, |side| side as u8 + 1));
        assert_eq!(
            data["flags"][cell],
            u8::from(world.walkable(tile)) + 2 * u8::from(world.buildable(tile))
        );
    }
    for (cell, at) in map.size().corners().area().tiles().enumerate() {
        let name = world.theme().terrain_name(isogen::Terrain::Land(map.material(at.corners()[0])));
        assert_eq!(
            data["terrains"][data["material"][cell].as_u64().unwrap() as usize]["name"],
            name
        );
    }
    let prop = map.props().next().unwrap();
    let Tile { x, y } = map.spawns()[0];
    assert_eq!(
        (&data["props"][0]["kind"], &data["props"][0]["x"]),
        (&world.theme().prop_name(prop.kind).into(), &f64::from(prop.x).into())
    );
    assert_eq!(
        data["spawns"],
        serde_json::json!([{"x": x, "y": y, "z": map.level(Tile::new(x, y))}])
    );
}
