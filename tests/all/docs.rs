//! The manual says what is true.

use std::path::Path;

use isogen::settings::{SETTINGS, Settings};

use crate::support::{Folder, code_blocks};

/// With `UPDATE=1` in the environment, rewrites the file instead.
#[track_caller]
pub fn assert_current(file: &str, expected: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(file);
    if std::env::var_os("UPDATE").is_some() {
        std::fs::write(&path, expected).unwrap();
    }
    assert_eq!(
        std::fs::read_to_string(path).unwrap(),
        expected,
        "{file} is out of date; `UPDATE=1 cargo test` rewrites it"
    );
}

#[test]
fn the_settings_page_is_current() {
    let page = include_str!("../../docs/settings.md");
    let header = "| Key | Default | Range | Meaning |\n|---|---|---|---|\n";
    let row = |setting: &isogen::settings::Setting| {
        format!(
            "| `{}` | {} | {} | {} |\n",
            setting.key,
            setting.text(&Settings::default()),
            setting.kind,
            setting.meaning
        )
    };
    let rows: String = SETTINGS.iter().map(row).collect();
    assert_current(
        "docs/settings.md",
        &[page.split(header).next().unwrap(), header, &rows].concat(),
    );
}

#[test]
fn every_command_and_file_in_the_manual_works() {
    for page in [
        "README.md",
        "docs/settings.md",
        "docs/formats.md",
        "docs/heightmaps.md",
        "docs/engines.md",
        "docs/themes.md",
        "docs/gallery.md",
        "docs/level.md",
        "docs/play.md",
    ] {
        let folder = Folder::new();
        // The files that a reader is said to have.
        let ramp = image::GrayImage::from_fn(64, 64, |x, y| [(x + y) as u8].into());
        for name in ["alps.png", "alps.tif", "grass.png"] {
            ramp.save(folder.path(name)).unwrap();
        }
        crate::themes::sheet(64, 8, &isogen::Slope::all().collect::<Vec<_>>(), [0; 4])
            .save(folder.path("slopes.png"))
            .unwrap();
        for ron in code_blocks(page, "ron") {
            folder.write(ron.lines().next().unwrap().trim_start_matches("// "), &ron);
        }
        let lines = code_blocks(page, "sh").concat();
        let commands: Vec<_> = lines.lines().filter(|line| line.starts_with("isogen ")).collect();
        assert!(!commands.is_empty(), "{page}");
        for command in commands {
            let opens_viewer =
                !["-o ", "--stats", "isogen presets", "isogen settings", "isogen completions"]
                    .iter()
                    .any(|word| command.contains(word));
            let command = command.split(" #").next().unwrap();
            let flag = if opens_viewer { " --stats" } else { "" };
            folder.run(&format!("{command}{flag}"));
        }
    }
}
