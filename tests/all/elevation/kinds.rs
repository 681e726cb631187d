//! Each kind of file gives the ground that it holds.

use image::{DynamicImage, GrayImage, ImageFormat};

use super::files::{Compression, Ground, Tiff, encoded, hills};
use super::{correlation, opened};
use crate::support::Folder;

#[test]
fn the_same_whole_metres_give_the_same_map_in_every_format() {
    let folder = Folder::new();
    let ground = Ground::hills(70, 50);
    let tiffs = [
        ("u16.tif", Tiff::new(&ground, 1, Compression::None, |m| (m as u16).to_le_bytes())),
        ("i16.TIF", Tiff::new(&ground, 2, Compression::Zstd, |m| (m as i16).to_le_bytes())),
        ("i32.tiff", Tiff::new(&ground, 2, Compression::Lzma, |m| (m as i32).to_le_bytes())),
        ("u64.tif", Tiff::new(&ground, 1, Compression::Deflate, |m| (m as u64).to_le_bytes())),
    ];
    let esri = ground.esri("xllcorner 500000\nyllcorner 4000000\ncellsize 30");
    let numbered = |(y, line)| format!("{y},{line}\n");
    let columns: String = (0..70).map(|x| format!(",{x}")).collect();
    let pandas =
        columns + "\n" + &ground.table(",").lines().enumerate().map(numbered).collect::<String>();
    let mut files = vec![
        ("a.asc", esri.clone().into_bytes()),
        ("windows.ASC", format!("\u{feff}{}", esri.to_uppercase().replace('\n', "\r\n")).into()),
        ("grid.txt", esri.into()),
        ("a.csv", ground.table(",").into()),
        (
            "excel.CSV",
            format!("\u{feff}Heights\r\n{}\r\n", ground.table(",0;").replace('\n', "\r\n")).into(),
        ),
        ("pandas.csv", pandas.into()),
        ("a.hgt", ground.bytes(|m| (m as i16).to_be_bytes())),
        ("a.r16", ground.bytes(|m| (m as u16).to_le_bytes())),
        ("windows.raw", ground.bytes(|m| (m as u16).to_le_bytes())),
        ("mac.RAW", ground.bytes(|m| (m as u16).to_be_bytes())),
    ];
    files.extend(tiffs.map(|(name, tiff)| (name, tiff.projected().bytes())));
    let mut first = None;
    for (name, bytes) in files {
        folder.write(name, bytes);
        let (world, note) = opened(&folder, name);
        assert!(note.contains("70x50") && note.contains("no nodata"), "{name}: {note}");
        assert!(correlation(&world, &ground) > 0.98, "{name}");
        let heights = world.map().heights();
        assert!(first.get_or_insert(heights.clone()) == heights, "{name}");
    }
}

#[test]
fn floats_bytes_and_colours_keep_the_shape() {
    let folder = Folder::new();
    let ground = Ground::hills(64, 64);
    let unit = ground.map(|metres| metres / 1024.0);
    let bytes = ground.bytes(|metres| [(metres / 4.0) as u8]);
    let grey = DynamicImage::from(GrayImage::from_raw(64, 64, bytes.clone()).unwrap());
    let half = Tiff::new(&unit, 3, Compression::None, |m| half::f16::from_f32(m).to_le_bytes());
    let double = Tiff::new(&unit, 3, Compression::Zstd, |m| f64::from(m).to_le_bytes());
    for (name, kind, contents) in [
        ("f16.tif", "16-bit float TIFF", half.bytes()),
        ("f32.tif", "32-bit float GeoTIFF", Tiff::floats(&ground).projected().bytes()),
        ("f64.tif", "64-bit float TIFF", double.bytes()),
        ("y.exr", "EXR", unit.exr("Y")),
        ("r.exr", "EXR", unit.exr("R")),
        ("a.r32", "float raw", unit.bytes(f32::to_le_bytes)),
        ("float.raw", "float raw", unit.bytes(f32::to_le_bytes)),
        ("doubled.raw", "16-bit raw", ground.bytes(|metres| [(metres / 4.0) as u8; 2])),
        ("bytes.raw", "8-bit raw", bytes),
        ("a.webp", "WebP", encoded(&grey, ImageFormat::WebP)),
        ("a.bmp", "BMP", encoded(&grey, ImageFormat::Bmp)),
        ("a.TGA", "TGA", encoded(&grey, ImageFormat::Tga)),
        ("tile.png", "Terrarium", encoded(&ground.terrarium(), ImageFormat::Png)),
    ] {
        folder.write(name, contents);
        let (world, note) = opened(&folder, name);
        assert!(note.contains(kind) && note.contains("64x64"), "{name}: {note}");
        assert!(correlation(&world, &ground) > 0.98, "{name}");
    }
}

#[test]
fn a_picture_with_the_reds_of_terrarium_is_not_taken_for_it() {
    let folder = Folder::new();
    let pixel = |x: u32, y: u32| [100 + x as u8, 3 * x as u8, 2 * y as u8].into();
    image::RgbImage::from_fn(50, 50, pixel).save(folder.path("dusk.png")).unwrap();
    folder.refuses(1, "isogen dusk.png --stats", &["image.brightness", "image.terrarium"]);
    assert!(folder.run("isogen dusk.png --set image.terrarium=true --stats").contains("Terrarium"));
}

#[test]
fn a_file_in_degrees_keeps_its_proportions() {
    let folder = Folder::new();
    let ground = Ground::hills(50, 50);
    let srtm = ground.bytes(|m| (m as i16).to_be_bytes());
    let esri =
        |cell| ground.esri(&format!("xllcorner 10\nyllcorner 59.9\ncellsize {cell}")).into_bytes();
    folder.write("local.prj", "PROJCS[\"a site's own grid\",GEOGCS[\"WGS 84\"]]");
    for (name, contents, size) in [
        ("degrees.tif", Tiff::floats(&ground).placed(2, [0.01, 0.01], 60.25).bytes(), "80x160"),
        ("oblong.tif", Tiff::floats(&ground).placed(1, [40.0, 10.0], 60.25).bytes(), "160x40"),
        ("degrees.asc", esri(0.004), "80x160"),
        ("local.asc", esri(0.004), "160x160"),
        ("metres.asc", esri(0.5), "160x160"),
        ("N59E010.hgt", srtm.clone(), "81x160"),
        ("s61w045.SRTMGL1.hgt", srtm, "79x160"),
    ] {
        folder.write(name, contents);
        assert_eq!(opened(&folder, name).0.map().size().to_string(), size, "{name}");
    }
}

#[test]
fn a_geotiffs_scale_unit_and_direction_are_applied() {
    let folder = Folder::new();
    let item =
        |role, value| format!("<Item name=\"X\" sample=\"0\" role=\"{role}\">{value}</Item>");
    let metadata = [item("scale", "0.5"), item("offset", "-1000"), item("unittype", "ft")].concat();
    let steps = Ground::new(20, 20, |x, _| if x < 0.5 { 0.0 } else { 22000.0 });
    folder.write("feet.tif", Tiff::floats(&steps).projected().text(42112, &metadata).bytes());
    let (_, note) = opened(&folder, "feet.tif");
    assert!(note.contains("-305 to 3048 m"), "{note}");

    let northward = Ground::new(50, 50, |x, y| hills(x, 1.0 - y));
    folder.write("up.tif", Tiff::floats(&northward).placed(1, [30.0, -30.0], 5e6).bytes());
    assert!(correlation(&opened(&folder, "up.tif").0, &Ground::hills(50, 50)) > 0.98);
}

#[test]
fn isogens_own_table_comes_back_exactly() {
    for flags in ["--preset mountains --size 70x45", "--size 2x30", "--levels 2 --size 1"] {
        let folder = Folder::new();
        folder.run(&format!("isogen {flags} -o a.csv"));
        folder.run("isogen a.csv -o b.csv");
        assert_eq!(folder.text("a.csv"), folder.text("b.csv"));
        assert!(folder.run("isogen a.csv --set image.sea=0 --stats").contains("\"sea_level\":1"));
        assert!(folder.run("isogen a.csv --size 9x9 --stats").contains("[9,9]"));
    }
}

#[test]
fn a_file_that_changes_after_it_was_opened_is_read_again() {
    let folder = Folder::new();
    let ground = Ground::hills(40, 40);
    let inverted = ground.map(|metres| 1100.0 - metres);
    folder.write("a.r16", ground.bytes(|m| (m as u16).to_le_bytes()));
    let recipe = isogen::open(&folder.path("a.r16"), None).unwrap().recipe;
    folder.write("a.r16", inverted.bytes(|m| (m as u16).to_le_bytes()));
    assert!(correlation(&isogen::World::generate(recipe).unwrap(), &inverted) > 0.9);
}

#[test]
fn raw_samples_under_zero_are_sea() {
    let folder = Folder::new();
    let metres = |at: usize| (400.0 * ((at % 65) as f32 / 10.0).sin() + (at / 65) as f32) as i16;
    for (name, bytes) in
        [("low.raw", i16::to_le_bytes as fn(_) -> _), ("high.r16", i16::to_be_bytes)]
    {
        folder.write(name, (0..65 * 65).map(metres).flat_map(bytes).collect::<Vec<_>>());
        let (world, note) = opened(&folder, name);
        assert!(note.contains("signed") && world.map().stats().water_share > 0.3, "{note}");
    }
}
