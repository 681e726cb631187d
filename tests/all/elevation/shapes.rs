//! Nodata, coasts, basins and the number of levels.

use image::{ImageFormat, RgbaImage};
use isogen::{Recipe, Tile, World};

use super::files::{Compression, Ground, Tiff, encoded, hills};
use super::{correlation, opened};
use crate::support::Folder;

fn from_middle(x: f32, y: f32) -> f32 {
    (x - 0.5).hypot(y - 0.5)
}

fn marked(ground: &Ground, marker: f32) -> Ground {
    ground.map(|metres| if metres.is_nan() { marker } else { metres })
}

#[test]
fn nodata_is_sea_at_the_border_and_filled_inside() {
    let folder = Folder::new();
    let country = |x, y| if from_middle(x, y) < 0.35 { hills(x, y) } else { f32::NAN };
    let holed =
        Ground::new(
            100,
            100,
            |x, y| if from_middle(x, y) < 0.04 { f32::NAN } else { country(x, y) },
        );
    let unsigned = |marker| {
        Tiff::new(&marked(&holed, marker), 1, Compression::None, |m| (m as u16).to_le_bytes())
    };
    let sparse = Tiff::new(&holed, 2, Compression::None, |m| {
        if m.is_nan() { 7 } else { m as i16 }.to_le_bytes()
    });
    let white = holed.bytes(|m| {
        if m.is_nan() {
            [255, 255, 255, 0]
        } else {
            [m / 4.0, m / 4.0, m / 4.0, 255.0].map(|v| v as u8)
        }
    });
    let white = RgbaImage::from_raw(100, 100, white).unwrap().into();
    for (name, contents) in [
        ("declared.tif", unsigned(1200.0).nodata("1200").bytes()),
        ("undeclared.tif", unsigned(65535.0).bytes()),
        ("least.tif", Tiff::floats(&marked(&holed, f32::MIN)).nodata("-3.4e38").bytes()),
        ("nan.tif", Tiff::floats(&holed).nodata("nan").bytes()),
        ("sparse.tif", sparse.nodata("7").bytes()),
        ("zero.asc", marked(&holed, 0.0).esri("NODATA_value 0").into()),
        ("undeclared.asc", marked(&holed, -9999.0).esri("cellsize 5").into()),
        ("a.hgt", marked(&holed, -32768.0).bytes(|m| (m as i16).to_be_bytes())),
        ("a.exr", holed.exr("Y")),
        ("white.png", encoded(&white, ImageFormat::Png)),
    ] {
        folder.write(name, contents);
        let (world, note) = opened(&folder, name);
        let map = world.map();
        assert!(note.contains("62% nodata (0.5% filled, the rest sea)"), "{name}: {note}");
        assert!(correlation(&world, &Ground::new(100, 100, country)) > 0.95, "{name}");
        assert!((0.52..0.63).contains(&map.stats().water_share), "{name}");
        assert!(
            map.water(Tile::new(0, 0)).is_some() && map.water(Tile::new(80, 80)).is_none(),
            "{name}"
        );
    }
    assert!(
        folder
            .run("isogen undeclared.tif --set image.markers=false --stats")
            .contains("to 65535, no nodata")
    );
}

#[test]
fn a_real_height_that_equals_a_marker_is_kept() {
    let folder = Folder::new();
    let trench = Ground::new(40, 40, |x, _| (12000.0 * x - 11000.0).max(-9999.0));
    let mask = Ground::new(40, 40, |x, _| if x < 0.5 { 0.0 } else { 65535.0 });
    for ground in [trench, mask] {
        folder.write("a.asc", ground.esri("cellsize 5"));
        assert!(opened(&folder, "a.asc").1.contains("no nodata"));
    }
}

#[test]
fn the_coast_is_at_0_metres_however_deep_the_sea() {
    let folder = Folder::new();
    // A low island a tenth of the map wide, between a cliff into a trench and a long shelf.
    let ground = Ground::new(640, 320, |x, y| match x {
        ..0.4 => -9000.0,
        ..0.5 => 1.0 + 60.0 * y,
        _ => -18000.0 * (x - 0.5),
    });
    folder.write("a.tif", Tiff::floats(&ground).projected().bytes());
    let (world, note) = opened(&folder, "a.tif");
    let map = world.map();
    assert!(note.contains("-9000 to 61 m"), "{note}");
    let land = (0..=160).filter(|&x| map.height_at(x as f32, 40.0) >= map.sea_level().into());
    assert_eq!(land.collect::<Vec<_>>(), (64..=80).collect::<Vec<_>>());
    assert!(map.height_at(90.0, 40.0) > map.height_at(150.0, 40.0), "the seabed is flat");
    let top = world.recipe().settings.levels - 1;
    assert!(u32::from(map.heights().range()[1]) == top && u32::from(map.sea_level()) <= top / 2);
    assert_eq!(world.recipe().settings.biomes.snow_line, 1.0);
}

#[test]
fn levels_suit_the_file_and_the_size_unless_they_are_given() {
    let folder = Folder::new();
    // Mountains rise straight from one coast.
    let ground = Ground::new(160, 160, |x, y| match (x - 0.2, 0.4 - from_middle(x, y)) {
        (..0.0, _) | (_, ..0.0) => 0.0,
        (inland, _) => 20.0 + 1400.0 * (-(inland - 0.04).powi(2) * 150.0).exp(),
    });
    folder.write("a.asc", ground.esri("cellsize 100"));
    let with = |flags: &str| {
        let printed = folder.run(&format!("isogen a.asc {flags} --force -o a.ron"));
        let recipe = Recipe::load(folder.path("a.ron")).unwrap();
        let levels = recipe.settings.levels;
        let told = printed.contains(&format!("chose {levels} levels"));
        (levels, told, correlation(&World::generate(recipe).unwrap(), &ground))
    };
    let (chosen, told, fidelity) = with("");
    assert!((6..20).contains(&chosen) && told && fidelity > 0.9, "{chosen}: {fidelity}");
    assert!(with("--size 640").0 > 2 * chosen);
    assert!(with("--preset mountains").0 < 20);
    for flags in ["--levels 40", "--set LEVELS=40"] {
        let (levels, told, fidelity) = with(flags);
        assert!(levels == 40 && !told && fidelity < 0.8, "{levels}: {fidelity}");
    }
}

#[test]
fn a_crater_holds_a_lake() {
    let folder = Folder::new();
    let ground = Ground::new(80, 80, |x, y| 900.0 - 2000.0 * (from_middle(x, y) - 0.3).abs());
    folder.write("a.asc", ground.esri("cellsize 10"));
    let (world, _) = opened(&folder, "a.asc");
    assert!(correlation(&world, &ground) > 0.97 && world.map().water(Tile::new(80, 80)).is_some());

    folder
        .write("a.ron", "(source: Image(\"a.asc\"), size: 160, levels: 40, rivers: (amount: 0.3))");
    let silted = World::generate(Recipe::load(folder.path("a.ron")).unwrap()).unwrap();
    assert!(
        silted.map().water(Tile::new(80, 80)).is_none(),
        "a recipe that does not ask has a lake"
    );
}
