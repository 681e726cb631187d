//! Shade, and themes that keep to a palette.

use std::collections::HashSet;

use isogen::{Brush, Corner, LayerKind, Stroke, Theme, ThemeSource, Tile, World};

use crate::support::{Folder, SMALL, picture, recipe, world};

#[test]
fn a_hill_is_lit_on_one_side_and_casts_a_shadow_on_the_other() {
    let mut world = world("flat", 1, (64, 64), SMALL);
    let open = world.map().shade(Tile::new(41, 29));
    world.edit(Stroke { brush: Brush::Level(10), radius: 2, path: vec![Corner(32, 32)] }).unwrap();
    let map = world.map();
    assert!(map.shade(Tile::new(27, 32)) > open + 3 && map.shade(Tile::new(36, 32)) < open - 3);
    assert!(map.shade(Tile::new(32, 32)) > open, "the top is lighter than the floor");
    assert!(map.level(Tile::new(41, 29)) == 4 && map.shade(Tile::new(41, 29)) < open);
    assert!(*map == *World::generate(world.recipe().clone()).unwrap().map());
}

#[test]
fn shade_is_a_layer_that_changes_nothing_else() {
    let [lit, plain] = ["", "light.relief=0"]
        .map(|light| world("hills", 3, (48, 48), &format!("{SMALL} {light}")));
    let cells = |world: &World, is_shade: bool| -> Vec<_> {
        let layers = world.scene().layers(world.map().size().area());
        let own = layers.iter().filter(|layer| (layer.kind() == LayerKind::Shade) == is_shade);
        own.flat_map(|layer| layer.cells()).collect()
    };
    assert!(cells(&lit, false) == cells(&plain, false) && cells(&plain, true).is_empty());
    let shaded = cells(&lit, true);
    assert!(shaded.len() > 1000 && shaded.iter().all(|&(tile, _)| lit.map().water(tile).is_none()));
}

fn colours(theme: ThemeSource, preset: &str, settings: &str) -> HashSet<[u8; 4]> {
    let mut recipe = recipe(preset, 5, (48, 48), settings);
    Theme::apply(theme, &mut recipe).unwrap();
    let picture = picture(&World::generate(recipe).unwrap());
    picture.pixels().map(|pixel| pixel.0).filter(|pixel| pixel[3] > 0).collect()
}

#[test]
fn the_pixel_theme_has_at_most_64_colours() {
    let of_preset = |preset| colours(ThemeSource::BuiltIn("pixel".into()), preset, "");
    let all: HashSet<_> =
        ["hills", "mountains", "island", "canyons"].into_iter().flat_map(of_preset).collect();
    assert!((32..=64).contains(&all.len()), "{}", all.len());
}

#[test]
fn every_sprite_keeps_to_the_palette() {
    let folder = Folder::new();
    folder.write(
        "theme.ron",
        r#"(tile: (width: 16, step: 2), palette: ["0f380f", "306230", "8bac0f", "e0f8d0"])"#,
    );
    let palette = [0x0f38_0fff_u32, 0x3062_30ff, 0x8bac_0fff, 0xe0f8_d0ff].map(u32::to_be_bytes);
    let theme = || ThemeSource::new(&folder.path("theme.ron"));
    assert_eq!(colours(theme(), "mountains", "light.relief=0"), palette.into());
    assert!((5..=8).contains(&colours(theme(), "mountains", "").len()));
    folder.write("theme.ron", format!("(palette: [{}])", "\"000000\",".repeat(257)));
    folder.refuses(1, "isogen --theme theme.ron --stats", &["palette", "256"]);
}
