//! What users have stored keeps its meaning.

use isogen::{Brush, Corner, PRESETS, Stroke, World};
use twox_hash::XxHash3_64;

use crate::support::{Folder, fixture, picture, recipe, world};

/// A change to any of these is a change to users' maps, and belongs in the changelog.
#[test]
fn golden_hashes_hold_on_any_number_of_threads() {
    let folder = Folder::new();
    for threads in [1, 3] {
        let hash = |preset: &isogen::Preset| {
            let mut isogen = folder.command("isogen");
            isogen.args([
                "--preset",
                preset.name,
                "--size",
                "150x90",
                "--format",
                "data",
                "-o",
                "map.json",
            ]);
            assert!(
                isogen
                    .env("RAYON_NUM_THREADS", threads.to_string())
                    .output()
                    .unwrap()
                    .status
                    .success()
            );
            let art =
                XxHash3_64::oneshot(&picture(&world(preset.name, 1, (16, 12), "spawns.plot=2")));
            format!(
                "{} map {:016x} picture {art:016x}\n",
                preset.name,
                XxHash3_64::oneshot(&folder.bytes("map.json"))
            )
        };
        crate::docs::assert_current(
            "tests/fixtures/golden.txt",
            &PRESETS.iter().map(hash).collect::<String>(),
        );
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
    let folder = Folder::new();
    let fixtures = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures");
    for name in ["version1.ron", "version1.tmx"] {
        let opened = isogen::open(&fixtures.join(name), None).unwrap();
        assert_eq!((&opened.recipe, opened.note), (&expected, None));
        assert!(World::generate(opened.recipe).is_ok());
    }
    folder.write("version1.tmx", std::fs::read(fixtures.join("version1.tmx")).unwrap());
    folder.run("isogen version1.tmx --seed 78 -o version1.tmx");
}

#[test]
fn a_version_1_map_whose_stored_heights_win_keeps_its_rivers() {
    let folder = Folder::new();
    let map = String::from_utf8(fixture("faded-prop-tiled-1.12.tmx.gz")).unwrap();
    let rivers = |text: &str| {
        folder.write("map.tmx", text);
        let world =
            World::generate(isogen::open(&folder.path("map.tmx"), None).unwrap().recipe).unwrap();
        world.map().size().area().tiles().map(|tile| world.map().river(tile)).collect::<Vec<_>>()
    };
    let expected = rivers(&map);
    assert!(expected.iter().flatten().count() > 10);
    assert_eq!(rivers(&map.replace("octaves: 4", "octaves: 1")), expected);
}

/// The checksums are of what isogen 0.1 made of these recipes.
#[test]
fn version_1_recipes_keep_their_heights_water_and_rivers() {
    let released = [
        ("classic", 0x1a00d818),
        ("hills", 0x74cd6ef1),
        ("mountains", 0xc842beae),
        ("island", 0x6ac76b88),
        ("archipelago", 0x569846b6),
        ("plains", 0x336673da),
        ("canyons", 0xbedb1b4b),
        ("lakes", 0x26ea60dc),
    ];
    for (name, expected) in released {
        let ron = String::from_utf8(fixture(&format!("version1-presets/{name}.ron"))).unwrap();
        let world = World::generate(isogen::Recipe::parse(&ron, name.as_ref()).unwrap()).unwrap();
        let map = world.map();
        let tiles = || map.size().area().tiles();
        let mut bytes = map.heights().grid().cells().to_vec();
        bytes.extend(tiles().map(|tile| map.water(tile).unwrap_or(0)));
        bytes.extend(tiles().map(|tile| map.river(tile).map_or(0, |side| side as u8 + 1)));
        let mut checksum = flate2::Crc::new();
        checksum.update(&bytes);
        assert_eq!(checksum.sum(), expected, "{name}");
    }
}

#[test]
fn a_version_1_theme_with_blends_opens() {
    let folder = Folder::new();
    let blends = "blends: [(dry, sand), (forest, grass), (grass, dry), (rock, dry), (snow, rock)]";
    folder.write("theme.ron", format!("(version: 1, base: \"arid\", {blends})"));
    folder.run("isogen --size 9 --theme theme.ron -o a.png");
    folder.run("isogen --size 9 --theme arid -o b.png");
    assert!(folder.bytes("a.png") == folder.bytes("b.png"));
}

/// The pixels and the flip of each tile and object on the user's layers.
fn users_sprites(folder: &Folder) -> Vec<(Vec<u8>, bool)> {
    let map = tiled::Loader::new().load_tmx_map(folder.path("map.tmx")).unwrap();
    let pixels = |tileset: &tiled::Tileset, id: u32| {
        let image = image::open(&tileset.image.as_ref().unwrap().source).unwrap();
        let width = tileset.tile_width;
        let height = tileset.tile_height;
        image
            .crop_imm(id % tileset.columns * width, id / tileset.columns * height, width, height)
            .into_bytes()
    };
    let mut sprites = Vec::new();
    for layer in map.layers().filter(|layer| !layer.properties.contains_key("kind")) {
        if let Some(cells) = layer.as_tile_layer() {
            let tiles = (0..24).filter_map(|x| cells.get_tile(x, 0));
            sprites.extend(tiles.map(|tile| (pixels(tile.get_tileset(), tile.id()), tile.flip_h)));
        }
        for object in layer.as_object_layer().iter().flat_map(|layer| layer.objects()) {
            let tile = object.get_tile().unwrap();
            sprites.push((pixels(tile.get_tileset(), tile.id()), tile.flip_h));
        }
    }
    sprites
}

#[test]
fn isogens_tiles_that_a_user_placed_on_a_version_1_map_look_the_same_after_exporting() {
    // Plain ground, which the new tileset has too; then a blend, a river, water and a soil wall.
    for (gids, keeps_old_tileset) in
        [(&[3, 0x8000_0000 | 200][..], false), (&[3, 700, 2100, 0x8000_0000 | 2400, 2620], true)]
    {
        let folder = Folder::new();
        let map = String::from_utf8(fixture("faded-prop-tiled-1.12.tmx.gz")).unwrap();
        folder.write("map.tmx", map.replace(r#" opacity="0.5""#, ""));
        for image in ["tiles.png", "props.png"] {
            folder.write(&format!("map.{image}"), fixture(&format!("version1-small.{image}")));
        }
        let mut cells = vec!["0".to_owned(); 24 * 20];
        cells.splice(..gids.len(), gids.iter().map(u32::to_string));
        let layer = format!(
            r#"<layer id="90" name="Mine" width="24" height="20"><data encoding="csv">{}</data></layer>"#,
            cells.join(",")
        );
        let text = folder.text("map.tmx");
        let after_ground = text.find("name=\"Ground 4\"").unwrap();
        let (below, above) =
            text.split_at(after_ground + text[after_ground..].find("</layer>").unwrap() + 8);
        folder.write("map.tmx", [below, &layer, above].concat());
        folder.edit("map.tmx", "</map>", r#"<objectgroup id="91" name="Trees"><object id="900" gid="2700" x="9" y="9"/></objectgroup></map>"#);
        let before = users_sprites(&folder);
        assert_eq!(before.len(), gids.len() + 1);
        for _ in 0..2 {
            assert!(!folder.run("isogen map.tmx -o map.tmx").contains(".bak"));
            assert!(users_sprites(&folder) == before);
            let text = folder.text("map.tmx");
            assert_eq!(text.matches("<tileset ").count(), 2 + usize::from(keeps_old_tileset));
            let places = ["Cover 4", "River 4", "Mine", "Ground 5"]
                .map(|name| text.find(&format!("name=\"{name}\"")).unwrap());
            assert!(places.is_sorted());
        }
    }
}
