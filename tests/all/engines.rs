//! Exports in the loaders that games use.

use image::imageops;

use crate::support::{Folder, assert_same_picture, code_blocks, flattened, solid};

#[test]
#[ignore = "needs pytmx and pytiled-parser"]
fn python_loaders_read_the_tmx() {
    let folder = Folder::new();
    for encoding in ["csv", "zlib"] {
        folder.run(&format!("isogen --size 40x24 --encoding {encoding} --set spawns.count=1 --set spawns.plot=2 -o map.tmx"));
        let counts = folder.run(
            r#"python3 -c "import pathlib, pytmx, pytiled_parser
a, b = pytmx.TiledMap('map.tmx'), pytiled_parser.parse_map(pathlib.Path('map.tmx'))
print(sum(gid > 0 for l in a.layers if (l.properties or {}).get('kind') == 'ground' for _, _, gid in l),
      sum(gid > 0 for l in b.layers if (l.properties or {}).get('kind') == 'ground' for row in l.data for gid in row))""#,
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
    assert_same_picture("phaser", &solid(&ours), &solid(&theirs));
}

#[test]
#[ignore = "needs LÖVE and Xvfb"]
fn love_draws_the_lua_with_the_example() {
    let folder = Folder::new();
    let capture = "
        local draw = love.draw
        function love.draw()
          local canvas = love.graphics.newCanvas(2400, 1800)
          canvas:renderTo(function() love.graphics.clear(0, 0, 0, 1) love.graphics.translate(800, 600) draw() end)
          io.output('love.png')
          io.write(canvas:newImageData():encode('png'):getString())
          io.close()
          love.event.quit()
        end";
    folder.write("main.lua", [include_str!("../../examples/love/main.lua"), capture].concat());
    for tiles in ["all", "used"] {
        folder.run(&format!("isogen --preset tycoon --size 34x28 --set spawns.count=1 --tiles {tiles} -o map.lua -o map.png"));
        folder.run("timeout 120 xvfb-run -a love .");
        let [ours, theirs] =
            ["map.png", "love.png"].map(|name| solid(&flattened(&folder.image(name), [0; 3])));
        assert_same_picture("love", &ours, &theirs);
    }
}

#[test]
#[ignore = "needs LuaJIT and Lua 5.4"]
fn a_lua_map_loads_with_any_number_of_props() {
    let folder = Folder::new();
    let made = folder.try_run("isogen --preset lakes --size 520 --levels 6 --set props.density=1 --set tile.width=8 --set tile.step=1 -o map.lua --stats");
    let stats: serde_json::Value = serde_json::from_slice(&made.stdout).unwrap();
    let props: u64 =
        stats["props"].as_object().unwrap().values().map(|count| count.as_u64().unwrap()).sum();
    assert!(props > 70_000, "{props}");
    for lua in ["luajit", "lua5.4"] {
        let count = folder.run(&format!("{lua} -e \"local layers = require('map').layers local all = layers[#layers].objects print(#all, all[#all].id)\""));
        assert_eq!(count.trim(), format!("{props}\t{props}"));
    }
}
