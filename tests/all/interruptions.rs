//! Exports that cannot finish.

use std::process::{Child, Stdio};

use isogen::{Export, QUIET};

use crate::saving::{Save, add_house, both_ways, exported};
use crate::support::{Folder, world};

both_ways!(a_save_during_the_export_wins);

#[test]
fn one_output_that_fails_leaves_all_files_as_they_were() {
    let folder = Folder::new();
    folder.run("isogen --size 8 -o map.tmx");
    std::fs::create_dir(folder.path("taken.png")).unwrap();
    let before = folder.snapshot();
    for bad in ["missing/map.png", "taken.png", "map.tiles.png"] {
        folder.refuses(
            1,
            &format!("isogen --size 9 --theme arid -o map.tmx -o {bad}"),
            &[bad.split('/').next().unwrap()],
        );
        assert!(folder.snapshot() == before);
    }
}

#[test]
#[cfg(unix)]
fn a_full_disk_a_kill_or_a_closed_pipe_loses_nothing() {
    let folder = Folder::new();
    let isogen = env!("CARGO_BIN_EXE_isogen");
    folder.run("isogen --size 8 -o map.tmx -o map.png");
    let before = folder.snapshot();
    // Past a limit on file size, writes fail as on a full disk; or, unless its signal is ignored, the process is killed.
    let export = format!("ulimit -f 64; \"{isogen}\" --size 30 -o map.png -o map.tmx");
    folder.refuses(1, &format!("sh -c 'trap \"\" XFSZ; {export}'"), &["map.tmx", "too large"]);
    assert!(folder.snapshot() == before);
    assert!(!folder.try_run(&format!("sh -c 'ulimit -c 0; {export}'")).status.success());
    assert!(before.iter().all(|(path, bytes)| folder.snapshot()[path] == *bytes));

    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let status = folder
        .command("isogen")
        .args(["--size", "9", "--stats", "-o", "map.tmx"])
        .stdout(writer.try_clone().unwrap())
        .stderr(writer)
        .status();
    assert!(status.unwrap().success() && folder.text("map.tmx").contains("width=\"9\""));
}

fn a_save_during_the_export_wins(save: Save) {
    let folder = exported("");
    let saved = std::sync::OnceLock::new();
    let save_once = |_: &str, _| {
        saved.get_or_init(|| {
            add_house(&folder, "map.tmx");
            save(&folder);
            folder.bytes("map.tmx")
        });
    };
    let world = world("hills", 1, (24, 20), "");
    let paths = [folder.path("other.csv"), folder.path("map.tmx")];
    let export = Export { force: true, ..Export::default() };
    let error = export.write(&world, &paths, &save_once).unwrap_err().to_string();
    assert!(error.contains("map.tmx: it was saved from elsewhere"), "{error}");
    assert!(Some(&folder.bytes("map.tmx")) == saved.get() && !paths[0].exists());
    export.write(&world, &paths, QUIET).unwrap();
    assert!(folder.text("map.tmx").contains("name=\"house"));
}

/// An export that is frozen in the middle of writing a large picture.
#[cfg(target_os = "linux")]
fn frozen_export(folder: &Folder) -> Child {
    let mut command = folder.command("env");
    // Tests that run in the background would pass on an ignored SIGINT.
    command.args(["--default-signal=INT", env!("CARGO_BIN_EXE_isogen")]);
    let mut export =
        command.args(["--size", "480", "-o", "large.png"]).stderr(Stdio::null()).spawn().unwrap();
    while !folder.names_with(".isogen-").iter().any(|name| folder.path(name).join("1").exists()) {
        assert!(export.try_wait().unwrap().is_none(), "the export ended unseen");
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    folder.run(&format!("sh -c 'kill -STOP {}'", export.id()));
    export
}

#[test]
#[cfg(target_os = "linux")]
fn an_interrupted_export_leaves_nothing_behind() {
    let folder = Folder::new();
    let mut export = frozen_export(&folder);
    folder.run(&format!("sh -c 'kill -INT {0}; kill -CONT {0}'", export.id()));
    assert!(!export.wait().unwrap().success());
    assert_eq!(folder.names_with(""), [""; 0]);
}

#[test]
#[cfg(target_os = "linux")]
fn the_next_export_sweeps_up_after_a_kill_and_only_then() {
    let folder = Folder::new();
    folder.write(".isogen-config/lock", "mine");
    let mut export = frozen_export(&folder);
    folder.run("isogen --size 4 -o a.csv");
    let while_running = folder.names_with(".isogen-").len();
    export.kill().and_then(|()| export.wait()).unwrap();
    folder.run("isogen --size 4 -o a.csv");
    assert_eq!(
        (while_running, folder.names_with("")),
        (2, vec![".isogen-config".into(), "a.csv".into()])
    );
}
