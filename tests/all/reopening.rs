//! Opening a map that isogen wrote.

use crate::saving::{Save, both_ways, exported, in_tiled};

both_ways!(a_map_gives_itself_back, stored_heights_win);

fn a_map_gives_itself_back(save: Save) {
    for encoding in ["csv", "zlib"] {
        let folder = exported(&format!("--encoding {encoding}"));
        let first = folder.bytes("map.tmx");
        save(&folder);
        let printed = folder.run(&format!("isogen map.tmx --encoding {encoding} -o map.tmx"));
        assert!(folder.bytes("map.tmx") == first && !printed.contains("heights"), "{printed}");
    }
}

#[test]
#[ignore = "needs Tiled"]
fn every_encoding_that_tiled_saves_is_read() {
    let folder = exported("");
    let csv = r#" encoding="csv""#;
    let first = folder.text("map.tmx");
    for encoding in [
        "",
        r#" encoding="base64""#,
        r#" encoding="base64" compression="gzip""#,
        r#" encoding="base64" compression="zstd""#,
    ] {
        // Tiled saves every layer in the encoding of the last one that it read.
        let cells = if encoding.is_empty() {
            "<tile/>"
        } else if encoding.contains("gzip") {
            "H4sIAAAAAAAAA2NgYGAAABzfRCEEAAAA"
        } else if encoding.contains("zstd") {
            "KLUv/SAEIQAAAAAAAA=="
        } else {
            "AAAAAA=="
        };
        let extra = format!(
            r#"<layer id="999" name="Extra" width="1" height="1"><data{encoding}>{cells}</data></layer></map>"#
        );
        folder.write("map.tmx", first.replace("</map>", &extra));
        in_tiled(&folder);
        assert!(
            !folder.text("map.tmx").contains(csv)
                && folder.text("map.tmx").contains(&format!("<data{encoding}>")),
            "{encoding}"
        );
        let printed = folder.run("isogen map.tmx -o map.tmx -o again.csv");
        assert!(
            folder.text("again.csv") == folder.text("map.csv") && !printed.contains("heights"),
            "{printed}"
        );
    }
}

fn stored_heights_win(save: Save) {
    let folder = exported("");
    folder.edit("map.tmx", "lacunarity: 2", "lacunarity: 3");
    save(&folder);
    assert!(
        folder
            .run("isogen map.tmx -o map.tmx -o again.csv")
            .contains("no longer gives the stored heights")
    );
    assert_eq!(folder.text("again.csv"), folder.text("map.csv"));
    assert!(!folder.run("isogen map.tmx --seed 3 -o again.csv").contains("no longer"));
    assert_eq!(folder.text("again.csv"), folder.text("map.csv"));
}
