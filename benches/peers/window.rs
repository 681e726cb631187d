//! The sections that need a window, each on a display of its own.

use std::process::Output;

use crate::measure::{ISOGEN, cpu_clock, cpu_ms, header, run};
use crate::{tools, viewer};

/// With a map's side after it, this argument times the viewer on the display at hand.
pub const VIEWER_ROW: &str = "--viewer-row=";
/// With a preset's name after it, this one times the tools there.
pub const TOOL_ROWS: &str = "--tool-rows=";

pub fn viewer() {
    header(&viewer::COLUMNS);
    for side in [64, 256, 1024, 4096] {
        print_in_window(&format!("{VIEWER_ROW}{side}"));
    }
}

/// The CPU time of an untouched window, over five seconds.
pub fn idle() {
    let clock = cpu_clock("$!");
    let script = format!("'{ISOGEN}' & sleep 5; {clock}; sleep 5; {clock}; kill $!");
    std::fs::write("idle.sh", script).unwrap();
    let share = cpu_ms(&on_display("sh idle.sh")) / 5000.0;
    println!("An idle window takes {:.1}% of a core.", share * 100.0);
}

pub fn tools() {
    header(&tools::COLUMNS);
    print_in_window(&format!("{TOOL_ROWS}hills"));
}

/// Runs this program again on a display of its own, and prints the rows that it gives.
fn print_in_window(argument: &str) {
    let this = std::env::current_exe().unwrap();
    let output = on_display(&format!("'{}' {argument}", this.display()));
    String::from_utf8_lossy(&output.stdout)
        .lines()
        .filter(|line| line.starts_with('|'))
        .for_each(|row| println!("{row}"));
}

fn on_display(command: &str) -> Output {
    run("xvfb-run", &format!("-a -s '-screen 0 1280x720x24' {command}"))
}
