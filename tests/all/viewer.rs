//! The real window.

use image::{RgbaImage, imageops};
use isogen::{Brush, Recipe};

use crate::desktop::Desktop;
use crate::support::{Folder, assert_same_picture, flattened, trimmed};

/// Places in the default window.
const WATER_SLIDER: (i32, i32) = (136, 299);
const FLAT_SLIDER: (i32, i32) = (136, 276);
const SEED_FIELD: (i32, i32) = (150, 149);
const BROWSE: (i32, i32) = (255, 149);
const THUMBNAIL: (i32, i32) = (710, 266);
const MIDDLE: (i32, i32) = (790, 370);
const BACKGROUND: [u8; 3] = [24, 28, 36];

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_designers_whole_job_ends_in_the_command_lines_export() {
    let mut desktop = Desktop::new();
    desktop.start("--preset hills --size 48");
    desktop.click(BROWSE);
    desktop.click(THUMBNAIL);
    for slider in [WATER_SLIDER, FLAT_SLIDER] {
        let before = desktop.map();
        desktop.drag(slider, (30, 0));
        desktop.wait_for("the map to change during the drag", || desktop.map() != before);
        desktop.act("mouseup 1");
    }
    for (keys, at) in [("3", MIDDLE), ("e 2", (700, 380)), ("1", (850, 350))] {
        desktop.act(&format!("key {keys}"));
        desktop.drag(at, (60, 14));
        desktop.act("mouseup 1");
    }
    desktop.act("key ctrl+z ctrl+z ctrl+shift+z Escape");
    desktop.drag(WATER_SLIDER, (-10, 0));
    desktop.act("mouseup 1");
    desktop.write_file("ctrl+s", "job.ron");
    desktop.write_file("ctrl+e", "job.tmx");

    let saved = desktop.recipe("job.ron");
    let hills = Recipe::preset("hills").unwrap();
    assert!(
        saved.seed != hills.seed
            && saved.settings.land.flat_share > 0.3
            && saved.settings.water.share != hills.settings.water.share
    );
    assert!(matches!(
        saved.edits.iter().map(|stroke| stroke.brush.clone()).collect::<Vec<_>>()[..],
        [Brush::Level(_), Brush::Lower]
    ));
    desktop.folder.write("again/.keep", "");
    desktop.folder.run("isogen job.ron -o again/job.tmx");
    for name in ["job.tmx", "job.tiles.png", "job.props.png"] {
        assert!(
            desktop.folder.bytes(name) == desktop.folder.bytes(&format!("again/{name}")),
            "{name}"
        );
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn at_zoom_1_the_viewer_shows_the_exported_picture() {
    let cases = [
        "roads.ron",
        "--size 11x9 --seed 5 --levels 9 --set water.share=0.4 --set rivers.amount=1 --set props.density=1",
        "--size 22x26 --seed 3 --set water.share=0.5 --set tile.width=24 --set tile.step=6 --theme arid",
        "--size 26x22 --seed 3 --set water.share=0.3 --set tile.width=24 --set tile.step=4 --set rivers.amount=1 --set spawns.count=1 --set spawns.plot=1 --theme crowded.ron",
    ];
    let mut desktop = Desktop::new();
    desktop.folder.write("crowded.ron", crate::vocabulary::crowded(16, 32));
    let roads = "[(brush: Level(1), radius: 1, path: [(7, -2), (7, 12)]), (brush: Hill(2), radius: 4, path: [(1, 1)]), (brush: River, radius: 0, path: [(1, 5), (7, 5)]), \
        (brush: Road, radius: 0, path: [(1, 1), (3, 8), (10, 7), (3, 2)])]";
    desktop.folder.write(
        "roads.ron",
        format!(
            "(size: (11, 10), land: (flat_share: 1, lift: 2), water: (rise: 2), edits: {roads})"
        ),
    );
    for (number, flags) in cases.into_iter().enumerate() {
        desktop.folder.run(&format!("isogen {flags} -o map.png"));
        desktop.start(flags);
        desktop.change_map("key 0");
        let expected = trimmed(&flattened(&trimmed(&desktop.folder.image("map.png")), BACKGROUND));
        let view = imageops::crop_imm(&desktop.screen(), 346, 70, 924, 620).to_image();
        // The minimap covers the view's lower right corner, which these maps leave empty.
        let view = RgbaImage::from_fn(924, 620, |x, y| {
            *view.get_pixel(if x > 719 && y > 500 { 0 } else { x }, y)
        });
        assert_same_picture(&format!("viewer-{number}"), &expected, &trimmed(&view));
    }
    desktop.folder.run(&format!("isogen {} -o map.tmx", cases[3]));
    let map = desktop.folder.text("map.tmx");
    for layer in [
        "Soil ",
        "Water back ",
        "value=\"water\"",
        "Shade ",
        "Ground ",
        "Cover ",
        " (3)",
        "River ",
        "Water side ",
        "Props",
        "Markers",
    ] {
        assert!(map.contains(layer), "the last case lacks {layer}");
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn during_a_drag_a_turned_view_shows_the_finished_stroke() {
    let mut desktop = Desktop::new();
    desktop.start("--preset hills --size 56x40");
    desktop.change_map("key e 2");
    let before = desktop.map();
    desktop.drag(MIDDLE, (90, 20));
    desktop.wait_for("the stroke to show", || desktop.map() != before);
    // Off the map, the brush's ring is gone.
    desktop.change_map("mousemove 1000 710");
    let during = desktop.map();
    assert!(during != before);
    desktop.act("mouseup 1");
    desktop.act("key ctrl+z");
    desktop.wait_for("the stroke to go", || desktop.map() == before);
    desktop.act("key ctrl+shift+z");
    desktop.wait_for("the same stroke, generated anew", || desktop.map() == during);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn unsaved_work_survives_a_kill() {
    let mut desktop = Desktop::new();
    desktop.start("--size 24");
    // The digits would pick brushes, and R a random seed, if shortcuts were awake.
    desktop.click(SEED_FIELD);
    // All in one frame of a dozing window, so the shortcut must not swallow the letter after it.
    desktop.xdotool("sleep 1.2 key --delay 0 ctrl+a 4 3 2 1 r");
    desktop.act("key BackSpace Return");
    desktop.click(MIDDLE);
    desktop.act("key 1");
    desktop.click(MIDDLE);
    desktop.start("--size 30");
    desktop.act("key Return");
    desktop.write_file("ctrl+s", "back.ron");
    let back = desktop.recipe("back.ron");
    assert_eq!((back.seed, back.size.width, back.edits.len()), (4321, 24, 1));
    let copies = || {
        std::fs::read_dir(desktop.folder.path("isogen/unsaved"))
            .unwrap()
            .filter(|file| file.as_ref().unwrap().path().extension().unwrap() == "ron")
    };
    desktop.wait_for("the copy to go", || copies().count() == 0);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn edited_files_reload_and_an_error_keeps_the_last_map() {
    let mut desktop = Desktop::new();
    desktop.folder.write("theme.ron", "(base: \"temperate\")");
    desktop.folder.write("a.ron", "(seed: 1, size: 24, theme: \"theme.ron\")");
    desktop.start("a.ron");
    let first = desktop.map();
    desktop.folder.edit("a.ron", "seed: 1", "seed: 22");
    desktop.wait_for("the recipe to reload", || desktop.map() != first);
    desktop.act("key ctrl+z");
    assert!(desktop.map() == first);
    desktop.folder.edit("theme.ron", "temperate", "arctic");
    desktop.wait_for("the theme to reload", || desktop.map() != first);
    desktop.act("key Escape");
    let good = desktop.map();
    desktop.folder.edit("theme.ron", "arctic", "lunar");
    desktop.wait_for("the error to show", || {
        desktop.screen().get_pixel(356, 82).0 == [112, 38, 42, 255]
    });
    assert!(desktop.map() == good);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_screenshot_shows_the_window() {
    let desktop = Desktop::new();
    desktop.folder.run(&format!(
        "env DISPLAY={} '{}' --preset island --screenshot shot.png",
        desktop.display,
        env!("CARGO_BIN_EXE_isogen")
    ));
    let shot = desktop.folder.image("shot.png");
    let [red, _, blue, _] = shot.get_pixel(810, 570).0;
    assert!(
        shot.dimensions() == (1280, 720)
            && blue > 2 * red
            && shot.get_pixel(360, 90).0[..3] == BACKGROUND
    );
}

#[test]
#[ignore = "needs Xvfb"]
fn a_screenshot_replaces_a_tileset_only_by_force() {
    let Desktop { display, folder, .. } = &Desktop::new();
    folder.run("isogen --size 4 -o k.tmx");
    let shoot = format!(
        "env DISPLAY={display} '{}' --size 4 --screenshot k.tiles.png",
        env!("CARGO_BIN_EXE_isogen")
    );
    folder.refuses(1, &shoot, &["--force"]);
    folder.run(&format!("{shoot} --force"));
    assert!(folder.image("k.tiles.png").width() == 1280 && folder.path("k.tiles.png.bak").exists());
}

#[test]
#[ignore = "needs Xvfb"]
fn a_display_without_opengl_is_not_called_no_display() {
    let printed = Folder::new().expect(
        1,
        &format!(
            "env __EGL_VENDOR_LIBRARY_DIRS=. xvfb-run -a -s '-screen 0 640x480x24 -extension GLX' {} --screenshot a.png",
            env!("CARGO_BIN_EXE_isogen")
        ),
    );
    assert!(printed.contains("GLX") && !printed.contains("no display"), "{printed}");
}
