//! The command line's promises.

use isogen::PRESETS;
use isogen::settings::SETTINGS;

use crate::support::Folder;

#[test]
fn lists_presets_settings_and_completions() {
    let folder = Folder::new();
    let first_words = |line: &str| {
        folder
            .run(line)
            .lines()
            .map(|line| line.split(' ').next().unwrap().to_owned())
            .collect::<Vec<_>>()
    };
    assert_eq!(
        first_words("isogen presets"),
        PRESETS.iter().map(|preset| preset.name).collect::<Vec<_>>()
    );
    assert_eq!(
        first_words("isogen settings"),
        SETTINGS.iter().map(|setting| setting.key).collect::<Vec<_>>()
    );
    assert!(
        folder.run("isogen completions bash").contains("--screenshot")
            && folder.run("isogen --help").contains("Examples")
    );
}

#[test]
fn stats_are_one_json_object_on_stdout() {
    let output = Folder::new().try_run(
        "isogen --preset Hills --size 64X32 --seed 18446744073709551615 --stats -o MAP.TMX",
    );
    let stats: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(
        (&stats["size"], &stats["seed"]),
        (&serde_json::json!([64, 32]), &"18446744073709551615".into())
    );
    assert!(stats["timings_ms"]["noise"].is_number() && stats["water_share"].as_f64() > Some(0.1));
    let told = String::from_utf8(output.stderr).unwrap();
    assert!(
        told.contains("seed 18446744073709551615")
            && told.contains("wrote MAP.TMX")
            && !told.contains('\x1b'),
        "{told}"
    );
}

#[test]
#[cfg(target_os = "linux")]
fn without_a_display_it_says_how_to_export() {
    let printed = Folder::new().expect(1, "isogen");
    assert!(
        printed.lines().count() == 1
            && printed.contains("no display")
            && printed.contains("-o map.tmx"),
        "{printed}"
    );
}

#[test]
fn wrong_usage_is_status_2_and_names_the_cause() {
    let folder = Folder::new();
    folder.write("a.ron", "()");
    let cases = [
        ("--preset hils", "did you mean `hills`"),
        ("--theme arctik", "did you mean `arctic`"),
        ("--set water.shar=1", "did you mean `water.share`"),
        ("--set octaves=3", "did you mean `noise.octaves`"),
        ("--set water.share=NaN", "water.share must be from 0 to 1"),
        ("--set noise.wavelength=inf", "noise.wavelength must be"),
        ("--set noise.octaves=2.5", "whole number"),
        ("--set tile.step=17", "at most half"),
        ("--set water.share", "KEY=VALUE"),
        ("--size -4", "1 to 8192"),
        ("--size 8193x2", "1 to 8192"),
        ("--levels 257", "2 to 256"),
        ("--seed -1", "whole number"),
        ("a.ron --preset hills", "--preset goes with an image"),
        ("-o map.bmp", ".tmx"),
        ("-o map.png --scale NaN", "scale"),
        ("-o map.png --scale 1e-12", "under a pixel"),
        ("--size 1024 -o map.png", "--scale 0.49"),
    ];
    for (flags, cause) in cases {
        folder.refuses(2, &format!("isogen {flags} --stats"), &[cause]);
    }
}

#[test]
fn a_recipe_holds_every_setting_and_gives_the_same_map() {
    let folder = Folder::new();
    folder.run(
        "isogen --preset lakes --seed random --size 30x20 --set water.share=0.31 -o a.ron -o a.png",
    );
    folder.run("isogen a.ron -o b.png");
    assert!(folder.bytes("a.png") == folder.bytes("b.png"));
    assert!(SETTINGS.iter().all(|setting| {
        folder.text("a.ron").contains(&format!("{}: ", setting.group_and_name().1))
    }));
}

#[test]
fn a_recipe_is_replaced_only_if_it_was_opened_or_by_force() {
    let folder = Folder::new();
    folder.run("isogen --size 8 -o a.ron");
    folder.refuses(1, "isogen --size 9 -o a.ron", &["a.ron", "--force"]);
    folder.run("isogen a.ron --size 9 -o a.ron");
    folder.run("isogen --size 10 -o a.ron --force");
    assert!(
        folder.text("a.ron").contains("(10, 10)") && folder.text("a.ron.bak").contains("(9, 9)")
    );
}

#[test]
fn recipes_work_as_people_save_them() {
    let folder = Folder::new();
    let clean = "(version: 1, seed: 5, size: (20, 20), noise: (wavelength: 30.0, octaves: 3))";
    let typed = "// mine\r\nRecipe(\r\n\tsize: 20, /* é */ seed: \"5\",\r\n\tnoise: (octaves: 3.0, wavelength: 30,),\r\n)\r\n";
    let utf16: Vec<u8> =
        format!("\u{feff}{typed}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    folder.write("clean.ron", clean);
    folder.run("isogen clean.ron -o clean.csv");
    for bytes in [typed.into(), format!("\u{feff}{typed}").into_bytes(), utf16] {
        folder.write("Größe 地図.RON", bytes);
        folder.run("isogen 'Größe 地図.RON' -o typed.csv");
        assert_eq!(folder.text("typed.csv"), folder.text("clean.csv"));
    }
}

#[test]
fn a_mistake_in_a_recipe_is_named_with_its_place() {
    let folder = Folder::new();
    let cases = [
        ("(\n  noise: (octavs: 3))", &["a.ron:2:11", "did you mean `octaves`"][..]),
        ("(water: (share: 1.5))", &["a.ron:1:", "water.share must be from 0 to 1"]),
        ("(water: (share: NaN))", &["water.share"]),
        ("(terrace: (steep: \"maybe\"))", &["terrace.steep", "true or false"]),
        ("(size: (-3, 9))", &["size must be", "8192"]),
        ("(seed: 1, seed: 2)", &["twice"]),
        ("(\n\n  seed: 1\n  levels: 4)", &["a.ron:", "comma"]),
        ("(magic: (x: [1]), version: 2)", &["version 2", "newer isogen"]),
        ("(edits: [(brush: Raise, radius: 99, path: [])])", &["edit 1", "radius"]),
        ("(theme: \"lunar\")", &["lunar"]),
    ];
    for (ron, words) in cases {
        folder.write("a.ron", ron);
        folder.refuses(1, "isogen a.ron --stats", words);
    }
}

#[test]
fn someone_elses_picture_table_or_comments_get_a_backup() {
    let folder = Folder::new();
    image::RgbaImage::new(2, 2).save(folder.path("a.png")).unwrap();
    folder.write("a.csv", "unit,cost\n");
    folder.write("a.ron", "(size: 4) // tiny");
    for backups in [3, 0] {
        let printed = folder.run("isogen a.ron -o a.png -o a.csv -o a.ron");
        assert_eq!(printed.matches(".bak").count(), backups, "{printed}");
    }
    assert_eq!(folder.text("a.csv.bak"), "unit,cost\n");
}
