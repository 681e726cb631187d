//! Recipes as links.

use std::io::Write;

use base64::prelude::*;
use isogen::{Recipe, Source};

use crate::support::Folder;

fn link_of(ron: &[u8]) -> String {
    let mut zlib = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    zlib.write_all(ron).unwrap();
    format!("#1{}", BASE64_URL_SAFE_NO_PAD.encode(zlib.finish().unwrap()))
}

#[test]
fn a_link_gives_its_recipe_back_however_it_was_passed_on() {
    let recipe = Recipe::load(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/level.ron")).unwrap();
    let link = format!("https://example.com/isogen/?a=1{}", recipe.to_link());
    for passed in [link.clone(), format!("<{}\r\n{}>.", &link[..76], &link[76..])] {
        assert_eq!(Recipe::from_link(&passed).unwrap(), recipe);
    }
    let folder = Folder::new();
    folder.run(&format!("isogen '{link}' -o a.ron"));
    assert_eq!(Recipe::load(folder.path("a.ron")).unwrap(), recipe);
}

#[test]
fn a_link_that_is_cut_short_anywhere_says_so() {
    let link = Recipe::default().to_link();
    for length in 2..link.len() {
        let error = Recipe::from_link(&link[..length]).unwrap_err().to_string();
        assert!(error.contains("cut short"), "{length}: {error}");
    }
    Folder::new().refuses(1, "isogen https://example.com/#top --stats", &["holds no map"]);
}

#[test]
fn a_link_keeps_to_the_limits_and_to_the_current_folder() {
    for (ron, words) in [
        (vec![b' '; 65 << 20], "limit of 64 MB"),
        (b"(size: 9000)".into(), "8192"),
        (br#"(source: Image("../secret.png"))"#.into(), "another folder"),
        (br#"(theme: "/etc/theme.ron")"#.into(), "another folder"),
    ] {
        assert!(
            Recipe::from_link(&link_of(&ron)).unwrap_err().to_string().contains(words),
            "{words}"
        );
    }
    let mut recipe = Recipe::default();
    recipe.source = Source::Image("/home/someone/alps.tif".into());
    assert_eq!(
        Recipe::from_link(&recipe.to_link()).unwrap().files(),
        [std::env::current_dir().unwrap().join("alps.tif")]
    );
}
