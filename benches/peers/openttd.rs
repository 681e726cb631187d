//! Times each preset beside OpenTTD's generator.

use isogen::{PRESETS, Preset};

use crate::measure::{
    ISOGEN, RUNS, compare, cpu_clock, cpu_ms, header, isogen, median, megabytes, milliseconds, run,
};

const CLASSIC: &str = "--preset classic --set noise.wavelength=128 --set noise.octaves=5";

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
    let clock = format!("-ex 'shell {}'", cpu_clock("$(pgrep -nx openttd)"));
    let game =
        "/usr/games/openttd -x -c openttd.cfg -g -G 1 -Q -v null:ticks=1 -s null -m null -b null";
    let output = run(
        "gdb",
        &format!(
            "-batch -ex 'break {function}' -ex run {clock} -ex finish {clock} -ex kill --args {game}"
        ),
    );
    cpu_ms(&output)
}

pub fn tables() {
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
