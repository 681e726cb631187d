//! Times the command beside Tiled and at each size, and finds its peak memory.

use crate::measure::{ISOGEN, RUNS, compare, header, isogen, median, megabytes, milliseconds, run};

pub fn export() {
    header(&["Work", "isogen", "Peer", "Its time", "Faster by"]);
    let size = |name: &str| std::fs::metadata(name).unwrap().len() as f64 / 1e6;
    let ours = isogen("--size 1024 -o out/map.tmx");
    let theirs =
        median(3, || milliseconds(|| run("tiled", "--export-map tmx out/map.tmx out/tiled.tmx")));
    compare(
        &format!("`hills` 1024² to TMX, {:.1} MB", size("out/map.tmx")),
        ours,
        &format!("Tiled loads and saves it, {:.1} MB", size("out/tiled.tmx")),
        theirs,
    );
    let again = median(RUNS, || milliseconds(|| run(ISOGEN, "out/map.tmx -o out/map.tmx")));
    compare("Opening that and exporting over it", again, "The same", theirs);
    let ours = isogen("--size 128 -o out/map.png");
    run(ISOGEN, "--size 128 -o out/map.tmx");
    let theirs = median(3, || milliseconds(|| run("tmxrasterizer", "out/map.tmx out/tiled.png")));
    compare(
        &format!("`hills` 128² to PNG, {:.1} MB", size("out/map.png")),
        ours,
        &format!("`tmxrasterizer`, {:.1} MB", size("out/tiled.png")),
        theirs,
    );
}

pub fn sizes() {
    let sides = ["64", "256", "1024", "4096", "3001x701"];
    header(&[&["Milliseconds, seed 12345"], &sides[..]].concat());
    run(ISOGEN, "--preset mountains --size 1500 -o source.png --scale 0.02");
    run(ISOGEN, "theme export arid -o kit");
    let cases = [
        "--stats",
        "--preset lakes --stats",
        "--preset skirmish --stats",
        "--preset tycoon --stats",
        "--levels 16 --stats",
        "--levels 256 --set land.flat_share=0 --stats",
        "--set spawns.count=2 --set spawns.plot=3 --stats",
        "source.png --set image.brightness=true --stats",
        "--format data -o out/a.json",
        "-o out/a.tmx",
        "-o out/a.tscn",
        "--theme kit/theme.ron -o out/a.tmx",
        "--scale 0.02 -o out/a.png",
    ];
    for flags in cases {
        let times = sides
            .map(|side| format!("{:.0}", isogen(&format!("{flags} --seed 12345 --size {side}"))));
        println!("| `{}` | {} |", flags.replace("out/", ""), times.join(" | "));
    }
}

pub fn memory() {
    header(&["Command", "Peak memory"]);
    let cases = [
        "--size 2048 --levels 16 --set props.density=0 -o a.tmx",
        "--size 2048 --levels 256 --set props.density=0 --set land.flat_share=0 -o b.tmx",
        "--size 8192 --set props.density=0 -o c.tmx",
        "--size 500 -o a.png",
    ];
    for flags in cases {
        println!("| `{flags}` | {:.0} MB |", megabytes(flags));
    }
}
