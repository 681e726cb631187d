//! A level is made in the real window with the mouse, and worked on in Tiled beside it.

use isogen::{Tile, World};

use crate::desktop::Desktop;
use crate::footings::house;
use crate::support::{assert_same_picture, trimmed};
use crate::tools::assert_is_the_level;

/// The palette's buttons, from the top.
const TOOLS: [&str; 15] = [
    "Pan", "Raise", "Lower", "Level", "Smooth", "Hill", "Ramp", "Paint", "Scatter", "Place",
    "Erase", "River", "Road", "Plot", "Spawn",
];
/// Places in the default window.
const HILL_HEIGHT: (i32, i32) = (533, 50);
const PROP_MENU: (i32, i32) = (450, 50);
const ORE: (i32, i32) = (430, 283);

fn take(desktop: &Desktop, tool: &str) {
    desktop.click((323, 53 + 35 * TOOLS.iter().position(|&own| own == tool).unwrap() as i32));
}

fn draw(desktop: &Desktop, points: &[(i32, i32)]) {
    let moves: Vec<_> =
        points.iter().map(|(x, y)| format!("mousemove {x} {y} sleep 0.25")).collect();
    desktop.change_map(&format!(
        "{} mousedown 1 sleep 0.25 {} mouseup 1",
        moves[0],
        moves.join(" ")
    ));
}

#[test]
#[ignore = "needs Xvfb, xdotool and Tiled"]
fn a_level_is_made_with_the_mouse_and_tiled_draws_its_export() {
    let mut desktop = Desktop::new();
    desktop.start("--preset flat --size 80 --set tile.width=32 --set tile.step=4");
    take(&desktop, "Hill");
    draw(&desktop, &[(640, 290), (810, 215), (980, 290)]);
    desktop.click(HILL_HEIGHT);
    desktop.act("key ctrl+a minus 5 Return");
    draw(&desktop, &[(770, 570), (860, 570)]);
    take(&desktop, "River");
    draw(&desktop, &[(810, 200), (780, 300), (840, 390), (810, 470)]);
    take(&desktop, "Plot");
    for (x, y) in [(650, 380), (980, 380), (920, 440)] {
        draw(&desktop, &[(x, y), (x, y + 20), (x, y + 40)]);
    }
    take(&desktop, "Road");
    for stop in [(650, 400), (980, 400), (920, 460)] {
        desktop.click(stop);
    }
    take(&desktop, "Paint");
    draw(&desktop, &[(1120, 380), (1180, 400)]);
    take(&desktop, "Scatter");
    draw(&desktop, &[(460, 400), (560, 440), (640, 470)]);
    // The Esc that closes the menu must leave the tool in hand.
    desktop.click(PROP_MENU);
    desktop.act("key Escape");
    desktop.click(PROP_MENU);
    desktop.click(ORE);
    draw(&desktop, &[(1050, 350), (1054, 352)]);
    desktop.write_file("ctrl+e", "level.tmx");

    let folder = &desktop.folder;
    assert_is_the_level(
        &World::generate(isogen::open(&folder.path("level.tmx"), None).unwrap().recipe).unwrap(),
    );
    folder.run("isogen level.tmx -o level.png");
    folder.run("tmxrasterizer level.tmx tiled.png");
    assert_same_picture(
        "level",
        &trimmed(&folder.image("tiled.png")),
        &trimmed(&folder.image("level.png")),
    );
}

#[test]
#[ignore = "needs Xvfb, xdotool and Tiled"]
fn the_viewer_draws_a_users_layers_as_tiled_does_once_it_has_saved_them() {
    let mut desktop = Desktop::new();
    desktop.folder.run("isogen --preset plains --size 11x9 --seed 5 -o map.tmx");
    desktop.start("map.tmx");
    desktop.change_map("key 0");
    let folder = &desktop.folder;
    let world =
        World::generate(isogen::open(&folder.path("map.tmx"), None).unwrap().recipe).unwrap();
    let magenta = |x: u32, y: u32| if x > y { [200, 0, 200, 255] } else { [0; 4] };
    image::RgbaImage::from_fn(64, 40, |x, y| magenta(x, y).into())
        .save(folder.path("town.png"))
        .unwrap();
    let tileset = r#"<tileset firstgid="9001" name="town" tilewidth="64" tileheight="40" tilecount="1" columns="1"><image source="town.png" width="64" height="40"/></tileset> <layer "#;
    let site = world
        .map()
        .size()
        .area()
        .grown(-3)
        .tiles()
        .find(|&tile| world.buildable(tile) && world.map().prop(tile).is_none())
        .unwrap();
    let cells: Vec<_> = world
        .map()
        .size()
        .area()
        .tiles()
        .map(|tile| if tile == Tile::new(8, 6) { 9001 | 1_u32 << 31 } else { 0 }.to_string())
        .collect();
    let layers = format!(
        r#"<layer id="800" name="Paving" width="11" height="9"><data encoding="csv">{}</data></layer><objectgroup id="801" name="Town">{}</objectgroup></map>"#,
        cells.join(","),
        house(&world, 1, site, 9001, 40)
    );
    folder.write(
        "new.tmx",
        folder.text("map.tmx").replacen(" <layer ", tileset, 1).replace("</map>", &layers),
    );
    let before = desktop.map();
    folder.run("tiled --export-map tmx new.tmx map.tmx");
    desktop.wait_for("the layers to show", || desktop.map() != before);
    desktop.settle();
    folder.run("tmxrasterizer map.tmx tiled.png");
    let only_magenta = |image: &image::RgbaImage| {
        trimmed(&image::RgbaImage::from_fn(image.width(), image.height(), |x, y| {
            Some(*image.get_pixel(x, y))
                .filter(|pixel| pixel.0 == magenta(1, 0))
                .unwrap_or([0; 4].into())
        }))
    };
    assert_same_picture(
        "guests",
        &only_magenta(&folder.image("tiled.png")),
        &only_magenta(&desktop.screen()),
    );
}
