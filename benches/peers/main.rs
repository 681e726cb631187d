//! Times isogen beside its peers, and prints the tables of `docs/performance.md`.
//!
//! `cargo bench` runs every section; `cargo bench -- export` runs one. It needs Debian's `openttd`,
//! `openttd-opengfx`, `gdb`, `tiled`, `xvfb` and `time`.
#![expect(clippy::unwrap_used, reason = "a missing tool should stop the run")]

mod command;
mod crowds;
mod library;
mod many;
mod measure;
mod openttd;
mod simplex;
mod tools;
mod viewer;
mod window;

use window::{TOOL_ROWS, VIEWER_ROW};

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
        ("openttd", openttd::tables),
        ("noise", simplex::table),
        ("export", command::export),
        ("sizes", command::sizes),
        ("memory", command::memory),
        ("library", library::table),
        ("viewer", window::viewer),
        ("idle", window::idle),
        ("tools", window::tools),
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
