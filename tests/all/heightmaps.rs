//! Heights to and from images.

use image::{DynamicImage, GrayImage, ImageBuffer, Luma, RgbImage};
use isogen::World;

use crate::rules::assert_legal;
use crate::support::Folder;

/// A cone of height 0 to 1 in a sea, on 120x80 pixels.
fn cone(x: u32, y: u32) -> f32 {
    (1.0 - (x as f32 - 60.0).hypot(y as f32 - 40.0) / 36.0).max(0.0)
}

fn opened(folder: &Folder, name: &str) -> World {
    World::generate(isogen::open(&folder.path(name), None).unwrap().recipe).unwrap()
}

#[test]
fn every_kind_of_image_gives_the_same_island() {
    let folder = Folder::new();
    let grey =
        DynamicImage::from(GrayImage::from_fn(120, 80, |x, y| [(cone(x, y) * 255.0) as u8].into()));
    let terrain_rgb = RgbImage::from_fn(120, 80, |x, y| {
        let [_, r, g, b] = (100_000 + (cone(x, y) * 37_000.0) as u32).to_be_bytes();
        [r, g, b].into()
    });
    // All of the relief is in the low byte.
    let faint =
        ImageBuffer::<Luma<u16>, _>::from_fn(120, 80, |x, y| [(cone(x, y) * 200.0) as u16].into());
    let images = [
        ("grey.png", grey.clone()),
        ("grey.tiff", grey.to_luma16().into()),
        ("float.tiff", grey.to_rgb32f().into()),
        ("alpha.PNG", grey.to_rgba8().into()),
        ("faint.png", faint.into()),
        ("terrain.png", terrain_rgb.into()),
        ("grey.jpg", grey.to_rgb8().into()),
    ];
    for (name, image) in images {
        image.save(folder.path(name)).unwrap();
        let world = opened(&folder, name);
        assert_legal(&world);
        let map = world.map();
        let water = world.map().stats().water_share;
        assert_eq!(map.size().to_string(), "160x107");
        assert!(
            map.height_at(80.0, 53.5) >= 37.0 && (map.height_at(104.0, 53.5) - 21.5).abs() < 2.0,
            "{name}"
        );
        assert!(name.ends_with("jpg") || (water - 0.58).abs() < 0.02, "{name}: {water}");
    }
}

#[test]
fn the_coast_follows_the_sea_threshold_and_not_the_levels() {
    let folder = Folder::new();
    GrayImage::from_fn(120, 80, |x, y| [(cone(x, y).powi(4) * 250.0).ceil() as u8].into())
        .save(folder.path("low.png"))
        .unwrap();
    let water = |flags: &str| {
        folder.run(&format!(
            "isogen low.png --size 60 --set rivers.amount=0 {flags} --format data -o map.json"
        ));
        folder.json("map.json")["water"]
            .as_array()
            .unwrap()
            .iter()
            .map(|level| level != 0)
            .collect::<Vec<_>>()
    };
    let coast = water("");
    assert!(
        coast == water("--levels 3") && coast == water("--levels 256") && coast.len() == 60 * 40
    );
    let count = |water: Vec<bool>| water.into_iter().filter(|&wet| wet).count();
    assert!(
        count(water("--set image.sea=40")) > count(coast) + 400
            && count(water("--set image.sea=-1")) == 0
    );
    assert!(count(water("--set water.share=0.8")).abs_diff(1920) < 100);
}

#[test]
fn a_coloured_image_is_read_only_when_asked() {
    let folder = Folder::new();
    RgbImage::from_fn(40, 40, |x, y| [x as u8 * 6, y as u8 * 6, 30].into())
        .save(folder.path("photo.png"))
        .unwrap();
    folder.refuses(1, "isogen photo.png --stats", &["photo.png", "image.brightness"]);
    assert!(
        folder
            .run("isogen photo.png --set image.brightness=true --size 30x10 --stats")
            .contains("[30,10]")
    );
}

#[test]
fn isogens_own_heightmap_comes_back_exactly() {
    for flags in [
        "--preset lakes --size 70x45",
        "--preset classic --levels 256 --set noise.wavelength=700",
        "--levels 2 --size 1",
    ] {
        let folder = Folder::new();
        folder.run(&format!("isogen {flags} -o a.csv"));
        folder.run(&format!("isogen {flags} --format heightmap -o heights.png"));
        folder.run("isogen heights.png -o b.csv");
        assert_eq!(folder.text("a.csv"), folder.text("b.csv"));
        assert_eq!(image::open(folder.path("heights.png")).unwrap().color(), image::ColorType::L16);
        assert_legal(&opened(&folder, "heights.png"));
    }
}

#[test]
fn paths_are_relative_and_sources_are_never_overwritten() {
    let folder = Folder::new();
    folder.write("before/art/thème.ron", "(base: \"arid\")");
    folder.write("before/maps/.keep", "");
    GrayImage::from_fn(120, 80, |x, y| [(cone(x, y) * 255.0) as u8].into())
        .save(folder.path("before/Höhe.png"))
        .unwrap();
    folder.run("isogen before/Höhe.png --size 20 --theme before/art/thème.ron -o before/maps/a.ron -o before/maps/a.tmx -o a.png");
    assert!(folder.text("before/maps/a.ron").contains(r#"Image("../Höhe.png")"#));
    std::fs::rename(folder.path("before"), folder.path("after")).unwrap();
    for file in ["a.ron", "a.tmx"] {
        assert!(!folder.run(&format!("isogen after/maps/{file} -o b.png")).contains("heights"));
        assert!(folder.bytes("a.png") == folder.bytes("b.png"));
    }
    folder.refuses(
        1,
        "isogen after/maps/a.ron -o after/maps/../Höhe.png --force",
        &["never overwritten"],
    );
    folder.refuses(
        1,
        "isogen after/maps/a.ron -o after/art/thème.ron --force",
        &["never overwritten"],
    );
}

#[test]
fn openttd_gets_these_heights_the_same_way_round() {
    let folder = Folder::new();
    folder.refuses(2, "isogen --size 100x40 --format openttd -o a.png", &["--size 128x64"]);
    for (levels, peak) in [(16, 30), (200, 0)] {
        let flags = format!(
            "--size 128x64 --levels {levels} --set land.flat_share=0 --set terrace.cap=false"
        );
        let printed = folder.run(&format!("isogen {flags} --format openttd -o a.png"));
        folder.run(&format!("isogen {flags} --format data -o a.json"));
        let data = folder.json("a.json");
        let image = image::open(folder.path("a.png")).unwrap().into_luma8();
        let told: u64 = printed.split("highest peak ").nth(1).unwrap().trim().parse().unwrap();
        assert!(
            printed.contains("64 x 128") && (told == peak || (peak == 0 && told > 30)),
            "{printed}"
        );
        for (column, row, &Luma([grey])) in image.enumerate_pixels() {
            let in_game = if grey == 0 { 0 } else { 1 + (u64::from(grey) - 1) * told / 255 };
            let ours = data["corners"][((63 - column) * 129 + row) as usize].as_u64().unwrap();
            assert_eq!(in_game, (ours + 1).saturating_sub(data["sea_level"].as_u64().unwrap()));
        }
    }
}
