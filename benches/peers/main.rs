//! Times isogen beside its peers, and prints the tables of `docs/performance.md`.
//!
//! `cargo bench` runs every section; `cargo bench -- export` runs one. It needs Debian's `openttd`,
//! `openttd-opengfx`, `gdb`, `tiled`, `xvfb` and `time`.
#![expect(clippy::unwrap_used, reason = "a missing tool should stop the run")]

mod crowds;
mod many;
mod tools;
mod viewer;

use std::hint::black_box;
use std::process::{Command, Output};
use std::time::Instant;

use isogen::{Brush, Corner, PRESETS, Preset, Recipe, Size, Stroke, World};
use noise::{MultiFractal, NoiseFn};
use quick_noise::simd::dispatch_simd;

const ISOGEN: &str = env!("CARGO_BIN_EXE_isogen");
const CLASSIC: &str = "--preset classic --set noise.wavelength=128 --set noise.octaves=5";
const RUNS: usize = 5;
/// With a map's side after it, this argument times the viewer on the display at hand.
const VIEWER_ROW: &str = "--viewer-row=";
/// With a preset's name after it, this one times the tools there.
const TOOL_ROWS: &str = "--tool-rows=";

fn main() {
    if let Some(preset) =
        std::env::args().find_map(|word| word.strip_prefix(TOOL_ROWS).map(String::from))
    {
        return println!("{}", tools::rows(&preset));
    }
    if let Some(side) =
        std::env::args().find_map(|word| word.strip_prefix(VIEWER_ROW)?.parse().ok())
    {
        return println!("{}", viewer::row(side));
    }
    let folder = tempfile::tempdir().unwrap();
    std::env::set_current_dir(folder.path()).unwrap();
    let chosen = std::env::args().skip(1).find(|word| !word.starts_with('-'));
    let sections: [(&str, fn()); 12] = [
        ("openttd", openttd),
        ("noise", noise),
        ("export", export),
        ("sizes", sizes),
        ("memory", memory),
        ("library", library),
        ("viewer", viewer),
        ("idle", idle),
        ("tools", tools),
        ("towns", many::towns),
        ("crowds", crowds::table),
        ("batches", many::batches),
    ];
    for (name, section) in sections
        .into_iter()
        .filter(|section| chosen.as_deref().is_none_or(|chosen| chosen == section.0))
    {
        println!("\n## {name}\n");
        section();
    }
}

fn run(program: &str, words: &str) -> Output {
    let mut command = Command::new(program);
    command.args(shlex::split(words).unwrap()).env("QT_QPA_PLATFORM", "offscreen");
    command.envs(
        ["HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"]
            .map(|name| (name, std::env::current_dir().unwrap())),
    );
    let output = command.output().unwrap_or_else(|error| panic!("{program}: {error}"));
    assert!(
        output.status.success(),
        "{program} {words}: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    output
}

fn median(runs: usize, mut measure: impl FnMut() -> f64) -> f64 {
    let mut values: Vec<_> = (0..runs).map(|_| measure()).collect();
    values.sort_by(f64::total_cmp);
    values[runs / 2]
}

fn milliseconds<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    black_box(work());
    start.elapsed().as_secs_f64() * 1e3
}

/// The whole command, writing into an empty folder each time.
fn isogen(words: &str) -> f64 {
    median(RUNS, || {
        let _ = std::fs::remove_dir_all("out");
        std::fs::create_dir("out").unwrap();
        milliseconds(|| run(ISOGEN, words))
    })
}

fn header(columns: &[&str]) {
    println!("| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
}

fn compare(work: &str, ours: f64, peer: &str, theirs: f64) {
    println!("| {work} | {ours:.1} ms | {peer} | {theirs:.0} ms | {:.1}x |", theirs / ours);
}

/// The CPU time that OpenTTD spends in one function of its generator, which runs on one thread.
fn openttd_ms(side: usize, function: &str, rivers: u8) -> f64 {
    let power = side.ilog2();
    let creation = format!(
        "map_x={power}\nmap_y={power}\nland_generator=1\ntgen_smoothness=1\nvariety=0\namount_of_rivers={rivers}"
    );
    let config = format!(
        "[version]\nini_version=2\n[difficulty]\nterrain_type=2\nquantity_sea_lakes=1\n[game_creation]\n{creation}\n"
    );
    std::fs::write("openttd.cfg", config).unwrap();
    let clock = "-ex 'shell sed s/^/cpu:/ /proc/$(pgrep -nx openttd)/task/*/schedstat; echo read'";
    let game =
        "/usr/games/openttd -x -c openttd.cfg -g -G 1 -Q -v null:ticks=1 -s null -m null -b null";
    let output = run(
        "gdb",
        &format!(
            "-batch -ex 'break {function}' -ex run {clock} -ex finish {clock} -ex kill --args {game}"
        ),
    );
    let nanoseconds =
        |line: &str| line.strip_prefix("cpu:")?.split(' ').next()?.parse::<f64>().ok();
    let readings: Vec<f64> = String::from_utf8_lossy(&output.stdout)
        .split("\nread\n")
        .map(|part| part.lines().filter_map(nanoseconds).sum::<f64>())
        .collect();
    assert!(readings.len() == 3 && readings[1] > readings[0], "OpenTTD could not be timed");
    (readings[1] - readings[0]) / 1e6
}

fn openttd() {
    header(&["Work", "isogen", "Peer", "Its time", "Faster by"]);
    let heights = median(3, || openttd_ms(4096, "GenerateTerrainPerlin", 0));
    compare(
        "`classic` 4096², `--stats`",
        isogen(&format!("{CLASSIC} --size 4096 --stats")),
        "OpenTTD, heights",
        heights,
    );
    println!();
    let version1 =
        concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/version1-presets/hills.ron");
    let presets =
        PRESETS.iter().map(|Preset { name, .. }| (format!("`{name}`"), format!("--preset {name}")));
    let cases: Vec<_> =
        presets.chain([("Version 1's `hills`".into(), format!("'{version1}'"))]).collect();
    header(&[
        "Against OpenTTD with rivers",
        "1024²",
        "Faster by",
        "4096²",
        "Faster by",
        "Peak memory",
    ]);
    let columns = [1024, 4096].map(|side| {
        // In turns, so that a busy second on the machine costs each one run and none all.
        let round = |_| {
            let time = |(_, flags): &(_, String)| {
                milliseconds(|| run(ISOGEN, &format!("{flags} --size {side} --stats")))
            };
            cases.iter().map(time).chain([openttd_ms(side, "GenerateLandscape", 2)]).collect()
        };
        let rounds: Vec<Vec<_>> = (0..RUNS * if side < 4096 { 3 } else { 1 }).map(round).collect();
        let of_case = |index: usize| {
            let mut times = rounds.iter().map(|round| round[index]);
            median(rounds.len(), || times.next().unwrap())
        };
        (0..=cases.len()).map(of_case).collect::<Vec<_>>()
    });
    let theirs = columns.each_ref().map(|column| column[cases.len()]);
    println!("| OpenTTD | {:.0} ms | | {:.0} ms | | |", theirs[0], theirs[1]);
    for (index, (name, flags)) in cases.iter().enumerate() {
        let cells = [0, 1].map(|size| {
            format!("{:.0} ms | {:.1}x", columns[size][index], theirs[size] / columns[size][index])
        });
        println!(
            "| {name} | {} | {:.0} MB |",
            cells.join(" | "),
            megabytes(&format!("{flags} --size 4096 --stats"))
        );
    }
}

/// The command's peak memory.
fn megabytes(flags: &str) -> f64 {
    run("time", &format!("-f %M -o peak '{ISOGEN}' {flags}"));
    std::fs::read_to_string("peak").unwrap().trim().parse::<f64>().unwrap() / 1024.0
}

#[dispatch_simd(A)]
fn quick_noise(side: usize, frequency: f32, octaves: usize, out: &mut [f32]) {
    let grid = quick_noise::Grid::<2, A>::new(side, side);
    let builder = quick_noise::BatchNoise::<2, quick_noise::Fbm, quick_noise::Simplex>::builder(
        grid.x_iter(),
        grid.y_iter(),
    );
    builder.octaves(octaves).frequency(frequency).fill(out);
}

fn noise() {
    const SIDE: usize = 2048;
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let ours = |wavelength: f64| {
        let mut recipe = Recipe::default();
        recipe.size = Size::new(SIDE - 1, SIDE - 1);
        recipe.settings.noise.wavelength = wavelength;
        recipe.settings.noise.octaves = 5;
        median(RUNS, || {
            one_thread.install(|| World::generate(recipe.clone())).unwrap().timings()[0]
                .1
                .as_secs_f64()
                * 1e3
        })
    };
    let mut out = vec![0.0; SIDE * SIDE];
    header(&["Wavelength", "isogen", "quick-noise", "Faster by", "`Fbm<Simplex>`", "Faster by"]);
    for wavelength in [8_u16, 16, 32, 64, 128, 256, 512] {
        let ours = ours(wavelength.into());
        // isogen leaves out octaves that are finer than a tile.
        let octaves = (wavelength.ilog2() as usize + 1).min(5);
        let frequency = 1.0 / f32::from(wavelength);
        let quick = median(RUNS, || {
            milliseconds(|| quick_noise(SIDE, frequency, octaves, black_box(&mut out)))
        });
        let fbm = noise::Fbm::<noise::Simplex>::new(1)
            .set_octaves(octaves)
            .set_frequency(frequency.into());
        let all = || {
            (0..SIDE * SIDE)
                .map(|at| fbm.get([(at % SIDE) as f64, (at / SIDE) as f64]))
                .sum::<f64>()
        };
        let cells = [quick, median(3, || milliseconds(all))]
            .map(|time| format!("{time:.0} ms | {:.1}x", time / ours));
        println!("| {wavelength} | {ours:.1} ms | {} |", cells.join(" | "));
    }
}

fn export() {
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

fn sizes() {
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

fn memory() {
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

fn library() {
    /// Each at another corner, since the cost depends on what is there.
    const RAISES: usize = 1001;
    header(&[
        "`hills`",
        "`World::generate`",
        "`World::raise`, median",
        "99 in 100",
        "Generate with 5,000 strokes",
        "One more, median",
        "99 in 100",
    ]);
    let mut medians = Vec::new();
    for side in [64, 256, 1024, 4096] {
        let mut recipe = Recipe::preset("hills").unwrap();
        recipe.size = Size::new(side as usize, side as usize);
        let mut times = |recipe: &Recipe| {
            let generate = median(RUNS, || milliseconds(|| World::generate(recipe.clone())));
            let mut world = World::generate(recipe.clone()).unwrap();
            let place =
                |n: usize, stride: f64| ((n as f64 * stride).fract() * f64::from(side)) as i32;
            let raise = |n| {
                milliseconds(|| world.raise(Corner(place(n, 0.754_877_7), place(n, 0.569_840_3))))
                    * 1e3
            };
            let mut raises: Vec<_> = (0..RAISES).map(raise).collect();
            raises.sort_by(f64::total_cmp);
            medians.push((generate * 1e3, raises[RAISES / 2]));
            format!(
                "{generate:.1} ms | {:.1} µs | {:.0} µs",
                raises[RAISES / 2],
                raises[RAISES * 99 / 100]
            )
        };
        let plain = times(&recipe);
        let stroke = |n: i32| Stroke {
            brush: [Brush::Raise, Brush::Lower, Brush::Smooth, Brush::Level(8)][n as usize % 4]
                .clone(),
            radius: 3,
            path: (0..10)
                .map(|step| Corner(n * 7919 % side + step, n * 104_729 % side + step / 2))
                .collect(),
        };
        recipe.edits = (0..5000).map(stroke).collect();
        println!("| {side}² | {plain} | {} |", times(&recipe));
    }
    let [(_, small), (generate, large)] = [medians[2], medians[6]];
    println!(
        "\nA raise at 4096² takes {:.2}x that at 256², and 1/{:.0} of generating.",
        large / small,
        generate / large
    );
}

fn viewer() {
    header(&viewer::COLUMNS);
    for side in [64, 256, 1024, 4096] {
        print_in_window(&format!("{VIEWER_ROW}{side}"));
    }
}

/// The CPU time of an untouched window, over five seconds.
fn idle() {
    let script = format!(
        "'{ISOGEN}' & sleep 5; cat /proc/$!/task/*/schedstat; sleep 5; echo read; cat /proc/$!/task/*/schedstat; kill $!"
    );
    std::fs::write("idle.sh", script).unwrap();
    let output = run("xvfb-run", "-a -s '-screen 0 1280x720x24' sh idle.sh");
    let nanoseconds = |line: &str| line.split(' ').next()?.parse::<f64>().ok();
    let readings: Vec<f64> = String::from_utf8_lossy(&output.stdout)
        .split("read")
        .map(|part| part.lines().filter_map(nanoseconds).sum::<f64>())
        .collect();
    println!("An idle window takes {:.1}% of a core.", (readings[1] - readings[0]) / 5e7);
}

fn tools() {
    header(&tools::COLUMNS);
    print_in_window(&format!("{TOOL_ROWS}hills"));
}

/// Runs this program again on a display of its own, and prints the rows that it gives.
fn print_in_window(argument: &str) {
    let this = std::env::current_exe().unwrap();
    let output =
        run("xvfb-run", &format!("-a -s '-screen 0 1280x720x24' '{}' {argument}", this.display()));
    String::from_utf8_lossy(&output.stdout)
        .lines()
        .filter(|line| line.starts_with('|'))
        .for_each(|row| println!("{row}"));
}
