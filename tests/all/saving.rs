//! Runs a case on isogen's own map, and again on that map as Tiled saves it.

use crate::support::Folder;

/// How the map is saved after each change by the user.
pub type Save = fn(&Folder);

pub fn in_tiled(folder: &Folder) {
    folder.run("tiled --export-map tmx map.tmx saved.tmx");
    std::fs::rename(folder.path("saved.tmx"), folder.path("map.tmx")).unwrap();
}

macro_rules! both_ways {
    ($($case:ident),+) => {
        mod as_written { $(#[test] fn $case() { super::$case(|_| ()) })+ }
        mod saved_by_tiled { $(#[test] #[ignore = "needs Tiled"] fn $case() { super::$case(crate::saving::in_tiled) })+ }
    };
}

pub(crate) use both_ways;

pub fn exported(flags: &str) -> Folder {
    let folder = Folder::new();
    folder.run(&format!("isogen --size 24x20 --seed 18446744073709551615 --set spawns.count=1 --set spawns.plot=2 {flags} -o map.tmx -o map.csv"));
    folder
}

/// Gives a map a layer of the user's with one object.
pub fn add_house(folder: &Folder, map: &str) {
    let layer = r#"<objectgroup id="900" name="Town"><object id="9000" name="house" x="9" y="9"/></objectgroup></map>"#;
    folder.edit(map, "</map>", layer);
}
