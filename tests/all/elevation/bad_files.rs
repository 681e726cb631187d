//! Elevation files that are damaged, too large, ambiguous or something else.

use image::ImageFormat;
use isogen::{Size, World};
use proptest::prelude::*;
use proptest::sample::Index;

use super::files::{Compression, Ground, Tiff, encoded};
use crate::support::{Folder, seeded};

#[test]
fn each_fault_is_named() {
    let folder = Folder::new();
    let ground = Ground::hills(20, 20);
    let esri = ground.esri("cellsize 1");
    let srtm = ground.bytes(|m| (m as i16).to_be_bytes());
    let tiff = || Tiff::floats(&ground);
    let points: String =
        (0..20).map(|at| format!("{},{},900\n", at % 5 * 30, at / 5 * 30)).collect();
    let faults: [(&str, Vec<u8>, &[&str]); 17] = [
        ("a.xyz", b"0 0 5".into(), &["unknown kind", "GeoTIFF", ".hgt", ".r16", "TGA"]),
        ("a.json", b"{}".into(), &["only writes", "GeoTIFF"]),
        ("short.asc", esri.replace("nrows 20", "nrows 21").into(), &["420", "after 400"]),
        ("long.asc", esri.replace("nrows 20", "nrows 19").into(), &["line 23", "more heights"]),
        ("typo.asc", esri.replace("cellsize", "celsize").into(), &["line 3", "`cellsize`"]),
        ("huge.asc", esri.replace("s 20", "s 90000").into(), &["90000x90000", "16384"]),
        ("void.asc", ground.map(|_| 5.0).esri("nodata_value 5").into(), &["no heights"]),
        ("ragged.csv", b"1,2,3\n4,5\n".into(), &["line 2", "2 values"]),
        ("word.csv", b"1,2\n4,high\n".into(), &["line 2, column 2", "`high`"]),
        ("error.csv", b"#DIV/0!,2\n4,5\n6,7\n".into(), &["line 1, column 1"]),
        ("comma.csv", b"1,2\n4,\"1,234\"\n".into(), &["`1,234`", "thousands"]),
        ("points.csv", format!("x,y,z\n{points}").into(), &["x, y and z"]),
        ("odd.hgt", srtm[..799].into(), &["799 bytes", "cut short"]),
        ("cut.hgt", srtm[..782].into(), &["391 samples", "image.width"]),
        ("huge.tif", tiff().shorts(256, &[40000]).bytes(), &["40000x20", "16384"]),
        ("codec.tif", tiff().shorts(259, &[34712]).bytes(), &["compression", "34712"]),
        ("cut.tif", tiff().bytes()[..300].into(), &["damaged"]),
    ];
    for (name, contents, words) in faults {
        folder.write(name, contents);
        folder.refuses(1, &format!("isogen {name} --stats"), &[&[name], words].concat());
    }
    assert!(folder.run("isogen cut.hgt --set image.width=23 --stats").contains("23x17"));
    folder.refuses(1, "isogen cut.hgt --set image.width=20 --stats", &["do not fill rows"]);

    folder.write("huge.exr", Ground::hills(20000, 1).exr("Y"));
    folder.refuses(1, "isogen huge.exr --stats", &["20000x1", "16384"]);
    for name in ["huge.raw", "huge.csv"] {
        std::fs::File::create(folder.path(name)).unwrap().set_len((1 << 30) + 2).unwrap();
        folder.refuses(1, &format!("isogen {name} --stats"), &["1024 MB"]);
    }
}

#[test]
fn a_lossy_exr_that_asks_for_all_memory_is_refused() {
    let folder = Folder::new();
    let mut bytes = Ground::hills(64, 32).exr_with("Y", exr::prelude::Compression::DWAA(None));
    folder.write("a.exr", &bytes);
    folder.run("isogen a.exr --size 8 --stats");
    // The block begins with its version, 2, and a count of 0. The ninth after it counts coefficients.
    let start = [2_u64, 0].map(u64::to_le_bytes).concat();
    let block = bytes.windows(start.len()).position(|part| part == start).unwrap();
    bytes[block + 9 * 8 + 6] = 1;
    folder.write("a.exr", bytes);
    folder.refuses(1, "isogen a.exr --stats", &["a.exr", "compressed block"]);
}

#[test]
fn a_theme_given_as_the_file_suggests_the_flag() {
    let folder = Folder::new();
    for theme in [
        "(base: \"arid\")",
        "(soil: [\"111111\", \"222222\", \"333333\"])",
        "(materials: {grass: (tile: \"gone.png\")})",
    ] {
        folder.write("theme.ron", theme);
        folder.refuses(1, "isogen theme.ron --stats", &["--theme theme.ron"]);
    }
    folder.write("recipe.ron", "(seed: 3, base: \"arid\")");
    folder.refuses(1, "isogen recipe.ron --stats", &["unknown key `base`"]);
}

#[test]
fn a_mutated_elevation_file_never_panics() {
    let folder = Folder::new();
    let ground = Ground::hills(9, 7);
    let tiff = |compression| {
        Tiff::new(&ground, 2, compression, |m| (m as i16).to_le_bytes())
            .projected()
            .nodata("-1")
            .bytes()
    };
    let files = [
        ("a.tif", tiff(Compression::Deflate)),
        ("b.tif", tiff(Compression::Zstd)),
        ("c.tif", tiff(Compression::Lzma)),
        ("a.asc", ground.esri("xllcorner 7\nyllcorner 46\ncellsize 0.01\nNODATA_value -1").into()),
        ("a.csv", ground.table(",").into()),
        ("N46E007.hgt", ground.bytes(|m| (m as i16).to_be_bytes())),
        ("a.raw", ground.bytes(|m| (m as u16).to_le_bytes())),
        ("a.r32", ground.bytes(f32::to_le_bytes)),
        ("a.exr", ground.exr("Y")),
        ("a.webp", encoded(&ground.terrarium(), ImageFormat::WebP)),
        ("a.bmp", encoded(&ground.terrarium(), ImageFormat::Bmp)),
        ("a.tga", encoded(&ground.terrarium(), ImageFormat::Tga)),
    ];
    let byte = prop_oneof![any::<u8>(), prop::sample::select(&b"\0\x01\xff\n ,-e9"[..])];
    let changes = prop::collection::vec((any::<Index>(), byte), 1..4);
    let cut = prop::option::weighted(0.1, any::<Index>());
    proptest!(seeded(720), |(file in 0..files.len(), changes in changes, cut in cut)| {
        let (name, mut bytes) = files[file].clone();
        let length = bytes.len();
        for (at, byte) in changes {
            bytes[at.index(length)] = byte;
        }
        bytes.truncate(cut.map_or(length, |cut| cut.index(length)));
        folder.write(name, bytes);
        // Few levels and tiles keep each case quick.
        let mut preset = isogen::Recipe::default();
        preset.settings.levels = 5;
        let world = isogen::open(&folder.path(name), Some(preset)).and_then(|mut opened| {
            opened.recipe.size = Size::new(8, 8);
            World::generate(opened.recipe)
        });
        if let Err(error) = world {
            prop_assert!(error.to_string().contains(name), "{}", error);
        }
    });
}
