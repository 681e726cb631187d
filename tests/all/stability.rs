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
            let art = XxHash3_64::oneshot(&picture(&world(preset.name, 1, (16, 12), "")));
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
