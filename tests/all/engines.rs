//! Exports in the loaders that games use.

use image::imageops;

use crate::support::{Folder, assert_same_picture, code_blocks, flattened, trimmed};

#[test]
#[ignore = "needs pytmx and pytiled-parser"]
fn python_loaders_read_the_tmx() {
    let folder = Folder::new();
    for encoding in ["csv", "zlib"] {
        folder.run(&format!("isogen --size 40x24 --encoding {encoding} --set spawns.count=1 --set spawns.plot=2 -o map.tmx"));
        let counts = folder.run(
            r#"python3 -c "import pathlib, pytmx, pytiled_parser
a, b = pytmx.TiledMap('map.tmx'), pytiled_parser.parse_map(pathlib.Path('map.tmx'))
print(sum(gid > 0 for l in a.layers if l.properties['kind'] == 'ground' for _, _, gid in l),
      sum(gid > 0 for l in b.layers if l.properties['kind'] == 'ground' for row in l.data for gid in row))""#,
        );
        assert_eq!(counts.lines().next(), Some("960 960"));
    }
}

#[test]
#[ignore = "needs Chromium, and Phaser's script at $PHASER_JS"]
fn phaser_draws_the_tmj_with_the_code_in_the_manual() {
    let folder = Folder::new();
    folder.run("isogen --size 24x20 --seed 4 --set rivers.amount=1 -o map.tmj -o map.png");
    folder.write(
        "phaser.js",
        std::fs::read(std::env::var("PHASER_JS").expect("PHASER_JS is set")).unwrap(),
    );
    let page = format!(
        "<body style='margin: 0; background: black'><script src='phaser.js'></script><script>{}
        new Phaser.Game({{ width: 1600, height: 1100, pixelArt: true, scene: {{
            preload, create() {{ create.call(this); this.cameras.main.setScroll(-720, -300); }} }} }});</script>",
        code_blocks("docs/engines.md", "js")[0]
    );
    folder.write("index.html", page);
    let is_root = folder.run("id -u").trim() == "0";
    folder.run(&format!(
        "chromium --headless --disable-gpu --no-first-run --disable-background-networking --disable-component-update --disable-sync \
         --disable-quic --user-data-dir=profile --allow-file-access-from-files --hide-scrollbars --window-size=1700,1300 \
         --virtual-time-budget=8000 --screenshot=phaser.png {} index.html",
        if is_root { "--no-sandbox" } else { "" }
    ));
    let ours = flattened(&folder.image("map.png"), [0; 3]);
    let theirs = imageops::crop_imm(&folder.image("phaser.png"), 0, 0, 1600, 1100).to_image();
    // Faint shadows vanish on black in one renderer and not in the other, so only solid pixels set the frame.
    let solid = |image: &image::RgbaImage| {
        trimmed(&image::RgbaImage::from_fn(image.width(), image.height(), |x, y| {
            if image.get_pixel(x, y).0[..3].iter().all(|&value| value < 3) {
                [0, 0, 0, 255].into()
            } else {
                *image.get_pixel(x, y)
            }
        }))
    };
    assert_same_picture("phaser", &solid(&ours), &solid(&theirs));
}
