//! Damaged files.

use std::io::Write;

use base64::prelude::*;
use isogen::{Export, QUIET, Theme, ThemeSource, World};
use proptest::prelude::*;
use proptest::sample::Index;

use crate::support::{Folder, seeded, world};

const SPLICES: [&str; 14] = [
    "",
    "0",
    "-1",
    "99999999999",
    "4294967295",
    "1e400",
    "NaN",
    "(",
    "]",
    "\"",
    "<",
    "é",
    "\0",
    "255",
];

/// Replaces a few words of `text`.
fn mutated(text: &str, mutations: &[(Index, usize)]) -> String {
    let mut words: Vec<&str> = text.split_inclusive(|c: char| !c.is_alphanumeric()).collect();
    let mut owned = Vec::new();
    for &(at, splice) in mutations {
        let word = words[at.index(words.len())];
        owned.push((
            at.index(words.len()),
            format!("{}{}", SPLICES[splice], word.trim_start_matches(char::is_alphanumeric)),
        ));
    }
    owned.iter().for_each(|(at, word)| words[*at] = word);
    words.concat()
}

fn mutations() -> impl Strategy<Value = Vec<(Index, usize)>> {
    prop::collection::vec((any::<Index>(), 0..SPLICES.len()), 1..3)
}

/// An error must say something; a recipe must give a map or such an error.
fn assert_handled(opened: isogen::Result<isogen::Recipe>) {
    if let Err(error) = opened.and_then(World::generate) {
        assert!(error.to_string().len() > 10, "{error}");
    }
}

const THEME: &str = r#"(version: 1, base: "arid", tile: (width: 16, step: 2), soil: ["111111", "222222", "333333"],
    materials: {grass: (sheet: "a.png", key: "ff00ff", slopes: {"flat": [(rect: (0, 0, 16, 12), offset: (0, 0))], "N": [(rect: (4, 4, 16, 12))]}),
        sand: (texture: "a.png"), rock: (tile: "a.png")},
    props: {palm: (sheet: "a.png", sprites: [(rect: (1, 1, 9, 9), foot: (4, 8))])}, terrains: {"dry": {"cost": 2, "hot": true}})"#;

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_mutated_recipe_never_panics(mutations in mutations()) {
        assert_handled(isogen::Recipe::parse(&mutated(include_str!("../fixtures/version1.ron"), &mutations), "a.ron".as_ref()));
    }

    #[test]
    fn a_mutated_theme_never_panics(mutations in mutations()) {
        let folder = Folder::new();
let mut recipe = crate::support::recipe("hills", 1, (8, 8), "");
        image::RgbaImage::from_pixel(24, 24, [9, 99, 9, 255].into()).save(folder.path("a.png")).unwrap();
        folder.write("theme.ron", mutated(THEME, &mutations));
        match Theme::apply(ThemeSource::new(&folder.path("theme.ron")), &mut recipe) {
            Ok(()) => prop_assert!(World::generate(recipe).unwrap().tileset().tiles().count() > 2000),
            Err(error) => prop_assert!(error.to_string().contains("theme.ron")),
        }
    }
}

#[test]
fn a_mutated_map_never_panics() {
    let folder = Folder::new();
    let world = world("hills", 1, (4, 3), "levels=4 tile.width=8 tile.step=1 props.density=1");
    Export::default().write(&world, &[folder.path("map.tmx")], QUIET).unwrap();
    folder.edit("map.tmx", "</map>", r#"<tileset firstgid="5000" source="a.tsx"/><group id="70"><layer id="71" name="a" width="4" height="3">
        <data encoding="csv">1,0,0,0,0,0,0,0,0,0,0,5000</data></layer><objectgroup id="72" offsety="3"><object id="5" gid="9" x="1" y="2"/></objectgroup></group></map>"#);
    // The tiles' properties are most of the file, and would take nearly every mutation.
    let text = folder.text("map.tmx");
    let from = text.find("<tile id=\"2\"").unwrap();
    let to = text.find("</tileset>").unwrap();
    let head = &text[..from];
    let tiles = &text[from..to];
    let tail = &text[to..];
    proptest!(seeded(200), |(in_head: bool, mutations in mutations())| {
        let parts = if in_head { [mutated(head, &mutations), tail.into()] } else { [head.into(), mutated(tail, &mutations)] };
        folder.write("map.tmx", parts.join(tiles));
        assert_handled(isogen::open(&folder.path("map.tmx"), None).map(|opened| opened.recipe));
        let _ = Export::default().write(&world, &[folder.path("map.tmx")], QUIET);
    });
}

#[test]
fn truncated_huge_and_deep_files_are_refused() {
    let folder = Folder::new();
    folder.run("isogen --size 8 --encoding zlib -o map.tmx -o map.ron -o map.png");
    for name in ["map.tmx", "map.ron", "map.png"] {
        folder.write(&format!("cut-{name}"), &folder.bytes(name)[..folder.bytes(name).len() / 2]);
        folder.refuses(1, &format!("isogen cut-{name} --stats"), &[&format!("cut-{name}")]);
    }
    let map = folder.text("map.tmx");
    folder.write("huge.tmx", map.replacen("width=\"8\"", "width=\"2000000000\"", 1));
    folder.refuses(1, "isogen huge.tmx --stats", &["8192"]);
    folder.write("deep.tmx", "<group>".repeat(100_000));
    folder.refuses(1, "isogen deep.tmx --stats", &["nested"]);
    folder.write("deep.ron", format!("(levels: {}", "[".repeat(100_000)));
    folder.refuses(1, "isogen deep.ron --stats", &["nested"]);

    let mut zeros = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::default());
    zeros.write_all(&vec![0; 64 << 20]).unwrap();
    let data = map.split("compression=\"zlib\">").nth(1).unwrap().split('<').next().unwrap();
    folder
        .write("bomb.tmx", map.replacen(data, &BASE64_STANDARD.encode(zeros.finish().unwrap()), 1));
    folder.refuses(1, "isogen bomb.tmx --stats", &["does not hold 8x8 cells"]);

    let mut header = Vec::new();
    png::Encoder::new(&mut header, 90_000, 90_000)
        .write_header()
        .unwrap()
        .write_chunk(png::chunk::IDAT, &[0; 9])
        .unwrap();
    folder.write("huge.png", header);
    folder.refuses(1, "isogen huge.png --stats", &["90000x90000", "16384"]);
}
