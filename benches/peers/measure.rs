//! Runs a program, measures it, and prints the figures.

use std::hint::black_box;
use std::process::{Command, Output};
use std::time::Instant;

pub const ISOGEN: &str = env!("CARGO_BIN_EXE_isogen");
pub const RUNS: usize = 5;

pub fn run(program: &str, words: &str) -> Output {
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

pub fn median(runs: usize, mut measure: impl FnMut() -> f64) -> f64 {
    let mut values: Vec<_> = (0..runs).map(|_| measure()).collect();
    values.sort_by(f64::total_cmp);
    values[runs / 2]
}

pub fn milliseconds<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    black_box(work());
    start.elapsed().as_secs_f64() * 1e3
}

/// The whole command, writing into an empty folder each time.
pub fn isogen(words: &str) -> f64 {
    median(RUNS, || {
        let _ = std::fs::remove_dir_all("out");
        std::fs::create_dir("out").unwrap();
        milliseconds(|| run(ISOGEN, words))
    })
}

/// The command's peak memory.
pub fn megabytes(flags: &str) -> f64 {
    run("time", &format!("-f %M -o peak '{ISOGEN}' {flags}"));
    std::fs::read_to_string("peak").unwrap().trim().parse::<f64>().unwrap() / 1024.0
}

/// A shell command that prints the CPU time of each thread of `process`, for [`cpu_ms`].
pub fn cpu_clock(process: &str) -> String {
    format!("sed s/^/cpu:/ /proc/{process}/task/*/schedstat; echo read")
}

/// The CPU time between the two readings of [`cpu_clock`] in `output`.
pub fn cpu_ms(output: &Output) -> f64 {
    let nanoseconds =
        |line: &str| line.strip_prefix("cpu:")?.split(' ').next()?.parse::<f64>().ok();
    let readings: Vec<f64> = String::from_utf8_lossy(&output.stdout)
        .split("\nread\n")
        .map(|part| part.lines().filter_map(nanoseconds).sum::<f64>())
        .collect();
    assert!(readings.len() == 3 && readings[1] > readings[0], "the process could not be timed");
    (readings[1] - readings[0]) / 1e6
}

pub fn header(columns: &[&str]) {
    println!("| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
}

pub fn compare(work: &str, ours: f64, peer: &str, theirs: f64) {
    println!("| {work} | {ours:.1} ms | {peer} | {theirs:.0} ms | {:.1}x |", theirs / ours);
}
