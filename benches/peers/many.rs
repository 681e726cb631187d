//! Times the command on many towns, many maps and many stages.

use crate::measure::{ISOGEN, compare, header, isogen, milliseconds, run};

pub fn towns() {
    header(&["Size", "Towns", "`tycoon`", "`hills`", "Ratio", "For each tile"]);
    for (side, towns) in [(256, 6), (1024, 100), (4096, 100), (4096, 1600)] {
        let tycoon =
            isogen(&format!("--preset tycoon --size {side} --set towns.count={towns} --stats"));
        let hills = isogen(&format!("--preset hills --size {side} --stats"));
        let each = tycoon * 1e6 / f64::from(side * side);
        println!(
            "| {side}² | {towns} | {tycoon:.1} ms | {hills:.1} ms | {:.2} | {each:.0} ns |",
            tycoon / hills
        );
    }
}

pub fn batches() {
    header(&["Work", "isogen", "Against", "Its time", "Faster by"]);
    let together = isogen("--size 48 --seeds 1..50 --tilesets out/art -o out/{seed}.tmx");
    let apart = milliseconds(|| {
        (1..=50).map(|seed| run(ISOGEN, &format!("--size 48 --seed {seed} -o {seed}.tmx"))).count()
    });
    compare(
        "Fifty maps of 48², with `--seeds` and `--tilesets`",
        together,
        "Fifty runs without",
        apart,
    );
    let whole = isogen("--size 1024 -o out/map.tmx");
    compare(
        "1024² to one TMX",
        whole,
        "`--split 16x16`",
        isogen("--size 1024 --split 16x16 -o out/map.tmx"),
    );
}
