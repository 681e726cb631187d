//! Users' own art.

use std::collections::HashSet;

use image::{Rgba, RgbaImage};
use isogen::{Slope, Theme, ThemeSource, World};

use crate::support::{Folder, assert_same_picture, picture, recipe};

fn themed(folder: &Folder, theme: &str, preset: &str, settings: &str) -> World {
    let mut recipe = recipe(preset, 2, (40, 40), settings);
    Theme::apply(ThemeSource::new(&folder.path(theme)), &mut recipe).unwrap();
    World::generate(recipe).unwrap()
}

/// Draws each slope as a polygon whose red is its mask, in an order and at places that vary.
pub fn sheet(width: u32, step: u32, slopes: &[Slope], background: [u8; 4]) -> RgbaImage {
    let pitch_x = width + 9;
    let pitch_y = width / 2 + 2 * step + 7;
    let mut image = RgbaImage::from_pixel(5 * pitch_x, 4 * pitch_y, background.into());
    for (index, slope) in (0..).zip(slopes) {
        let place = (index * 7 + width + step) % 19;
        let left = place % 5 * pitch_x + 1 + index % 6;
        let top = place / 5 * pitch_y + 1 + index % 4;
        let [n, e, s, w] = slope.rise().map(|rise| (2 - u32::from(rise)) as f32 * step as f32);
        for (x, y) in (0..width).flat_map(|x| (0..pitch_y).map(move |y| (x, y))) {
            let out = ((x as f32 + 0.5) / width as f32 * 2.0 - 1.0).abs();
            let tip = if x < width / 2 { w } else { e } + width as f32 / 4.0;
            if (n + (tip - n) * out..(s + width as f32 / 2.0) * (1.0 - out) + tip * out)
                .contains(&(y as f32 + 0.5))
            {
                image.put_pixel(
                    left + x,
                    top + y,
                    [slope.mask(), 200, (x % 2) as u8 * 50, 255].into(),
                );
            }
        }
    }
    image
}

/// The reds in the sprite of each tile of a rough map, which has every slope.
pub fn reds_by_slope(folder: &Folder) -> HashSet<(u8, u8)> {
    let world = themed(folder, "theme.ron", "classic", "levels=24 noise.wavelength=6");
    let reds = |tile| {
        let mask = world.map().slope(tile).mask();
        let sprite = world.tileset().tiles().sprite(world.scene().ground(tile).1);
        sprite.iter().filter(|pixel| pixel[3] > 0).map(move |pixel| (mask, pixel[0]))
    };
    world.map().size().area().tiles().flat_map(reds).collect()
}

#[test]
fn shuffled_sheets_are_detected_at_every_size() {
    let all: Vec<_> = Slope::all().collect();
    for (width, step) in [
        (16, 2),
        (32, 1),
        (32, 2),
        (32, 4),
        (32, 6),
        (48, 8),
        (64, 5),
        (64, 8),
        (64, 12),
        (132, 24),
        (256, 16),
        (256, 48),
    ] {
        let folder = Folder::new();
        let keyed = step % 3 == 0;
        sheet(width, step, &all, if keyed { [255, 0, 255, 255] } else { [0; 4] })
            .save(folder.path("sheet.png"))
            .unwrap();
        let printed = folder.run(&format!(
            "isogen theme detect sheet.png {} -o theme.ron",
            if keyed { "--key FF00FF" } else { "" }
        ));
        assert!(
            printed.contains("19 of 19")
                && printed.contains(&format!("{width}x{} with step {step}\n", width / 2)),
            "{width} {step}: {printed}"
        );
        let reds = reds_by_slope(&folder);
        assert!(
            reds.len() == 19 && reds.iter().all(|(mask, red)| mask == red),
            "{width} {step}: {reds:?}"
        );
    }
}

#[test]
fn missing_slopes_are_named_and_made_from_the_flat_tile() {
    let folder = Folder::new();
    sheet(64, 8, &Slope::all().filter(|slope| !slope.is_steep()).collect::<Vec<_>>(), [0; 4])
        .save(folder.path("sheet.png"))
        .unwrap();
    assert!(
        folder
            .run("isogen theme detect sheet.png -o theme.ron")
            .contains("from the flat tile: steep_S, steep_E, steep_W, steep_N")
    );
    assert!(
        reds_by_slope(&folder).iter().all(|&(mask, red)| red == if mask > 15 { 0 } else { mask })
    );
}

#[test]
fn detection_does_not_guess() {
    let folder = Folder::new();
    RgbaImage::from_fn(200, 50, |x, y| Rgba([9, 9, 9, u8::from(x % 50 < 40 && y < 40) * 255]))
        .save(folder.path("boxes.png"))
        .unwrap();
    folder.refuses(1, "isogen theme detect boxes.png -o theme.ron", &["outline of a slope"]);
    sheet(64, 8, &[Slope::FLAT], [0, 0, 255, 255]).save(folder.path("keyed.png")).unwrap();
    folder.refuses(1, "isogen theme detect keyed.png -o theme.ron", &["--key"]);
    folder.write("theme.ron", "mine");
    folder.refuses(
        1,
        "isogen theme detect keyed.png --key 0000ff -o theme.ron",
        &["theme.ron", "--force"],
    );
    folder.refuses(
        1,
        "isogen theme detect keyed.png --key 0000ff -o keyed.png --force",
        &["never overwritten"],
    );
}

#[test]
fn an_exported_theme_draws_the_same_map() {
    for name in ThemeSource::BUILT_IN {
        let folder = Folder::new();
        folder.run(&format!("isogen theme export {name} -o kit"));
        let mut built_in = recipe("mountains", 2, (40, 40), "");
        Theme::apply(ThemeSource::BuiltIn(name.into()), &mut built_in).unwrap();
        let built_in = World::generate(built_in).unwrap();
        let exported = themed(&folder, "kit/theme.ron", "mountains", "");
        assert_same_picture(name, &picture(&built_in), &picture(&exported));
        assert!(built_in.tileset().tiles().image() == exported.tileset().tiles().image());
        assert!(
            built_in
                .theme()
                .terrains()
                .into_iter()
                .all(|terrain| built_in.theme().properties(terrain)
                    == exported.theme().properties(terrain))
        );
        folder.write("kit/ground.png", "repainted");
        folder.refuses(
            1,
            &format!("isogen theme export {name} -o kit"),
            &["ground.png", "--force"],
        );
    }
}

#[test]
fn an_exported_theme_has_a_line_for_each_thing_and_keeps_text_as_text() {
    let folder = Folder::new();
    let terrains = r#"{"snow": {"say \"hi\"": "a\\b\n// c), 雪", "grip": 2.0, "tier": 2}}"#;
    folder.write("theme.ron", format!("(tile: (width: 16, step: 2), terrains: {terrains})"));
    folder.run("isogen theme export theme.ron -o kit");
    let [original, exported] = ["theme.ron", "kit/theme.ron"]
        .map(|name| Theme::load(&ThemeSource::new(&folder.path(name))).unwrap());
    let snow = isogen::Terrain::Land(isogen::Material::SNOW);
    assert_eq!(original.properties(snow), exported.properties(snow));
    let text = folder.text("kit/theme.ron");
    assert!(text.contains("\n    tile: (width: 16, step: 2),\n"), "{text}");
    assert_eq!(text.lines().filter(|line| line.contains("rect:")).count(), 6 * 19 + 10 * 8);
    assert!(!text.contains("None") && !text.contains("Some"), "{text}");
}

#[test]
fn one_texture_or_one_tile_is_enough_and_stays_crisp() {
    let folder = Folder::new();
    let colours = [[10, 120, 30, 255], [90, 180, 60, 255]];
    RgbaImage::from_fn(8, 8, |x, y| colours[(x + y) as usize % 2].into())
        .save(folder.path("texture.png"))
        .unwrap();
    let diamond = |x: u32, y: u32| (x as f32 - 15.5).abs() / 2.0 + (y as f32 - 7.5).abs() <= 8.0;
    RgbaImage::from_fn(32, 16, |x, y| {
        if diamond(x, y) { colours[x as usize / 4 % 2] } else { [0; 4] }.into()
    })
    .save(folder.path("tile.png"))
    .unwrap();
    for kind in ["texture", "tile"] {
        folder.write("theme.ron", format!("(materials: {{rock: ({kind}: \"{kind}.png\")}}, props: {{conifer: (sheet: \"tile.png\")}})"));
        let world = themed(&folder, "theme.ron", "classic", "tile.width=96 tile.step=10");
        let shades = |sprite: u16| -> HashSet<_> {
            world
                .tileset()
                .tiles()
                .sprite(sprite)
                .iter()
                .copied()
                .filter(|pixel| pixel[3] > 0)
                .collect()
        };
        assert_eq!(shades(0), HashSet::from(colours), "{kind}");
        let slope = world
            .map()
            .size()
            .area()
            .tiles()
            .find(|&tile| world.map().slope(tile).name() == "NW")
            .unwrap();
        assert!(
            shades(world.scene().ground(slope).1).is_disjoint(&shades(0)),
            "{kind}: slopes are lit"
        );
    }
}

#[test]
fn a_wrong_entry_is_named() {
    let folder = Folder::new();
    sheet(64, 8, &[Slope::FLAT], [0; 4]).save(folder.path("sheet.png")).unwrap();
    let slopes = |slopes: &str| {
        format!(
            "(tile: (width: 64, step: 8), materials: {{sand: (sheet: \"sheet.png\", slopes: {{{slopes}}})}})"
        )
    };
    let cases = [
        (
            slopes(r#""NE": [(rect: (900, 0, 64, 48))]"#),
            &["materials.sand", "slopes.NE", "leaves the image"][..],
        ),
        (slopes(r#""flat": [(rect: (0, 0, 2, 2))]"#), &["slopes.flat", "under half"]),
        (slopes(r#""flat": [(offset: (0, 0))]"#), &["slopes.flat", "rect", "file"]),
        (slopes(r#""flat": [(file: "gone.png")]"#), &["slopes.flat", "gone.png"]),
        (slopes(r#""steep_X": []"#), &["did you mean"]),
        ("(materials: {snow: (texture: \"gone.png\")})".into(), &["materials.snow", "gone.png"]),
        ("(tile: (width: 64, step: 17))".into(), &["tile.step", "16"]),
        ("(\n  materails: {})".into(), &["theme.ron:2:", "did you mean `materials`"]),
        ("(terrains: {\"grass\": {\"walkable\": 3}})".into(), &["terrains.grass.walkable"]),
        ("(version: 2, glitter: true)".into(), &["version 2", "newer"]),
    ];
    for (theme, words) in cases {
        folder.write("theme.ron", theme);
        folder.refuses(1, "isogen --theme theme.ron --stats", words);
    }
}
