//! Times the command with ten and a hundred times the usual number of each thing.

use isogen::{Brush, Corner, Export, Preset, Size, Stroke};

use crate::measure::{ISOGEN, header, isogen, median, milliseconds, run};

const SIDE: i32 = 1024;

/// Places that are spread evenly over the map, clear of its edge.
fn places(count: usize) -> impl Iterator<Item = Corner> {
    let along =
        |n: usize, stride: f64| 32 + ((n as f64 * stride).fract() * f64::from(SIDE - 64)) as i32;
    (0..count).map(move |n| Corner(along(n, 0.754_877_7), along(n, 0.569_840_3)))
}

fn row(name: &str, counts: [usize; 3], time: impl Fn(usize) -> f64) {
    println!(
        "| {name} | {} |",
        counts.map(|count| format!("{count}: {:.0} ms", time(count))).join(" | ")
    );
}

pub fn table() {
    header(&["At 1024²", "Few", "Many", "Most"]);
    let brushes = [
        (Brush::Raise, 3, 10),
        (Brush::Hill(8), 10, 20),
        (Brush::River, 0, 20),
        (Brush::Road, 0, 20),
        (Brush::Plot, 0, 5),
    ];
    for (brush, radius, length) in brushes {
        row(&format!("`{brush:?}` edits"), [100, 1000, 10_000], |count| {
            let mut recipe =
                Preset::named("hills").unwrap().fitted(Size::new(SIDE as usize, SIDE as usize));
            let stroke = |from: Corner| Stroke {
                brush: brush.clone(),
                radius,
                path: vec![from, Corner(from.0 + length, from.1 + length)],
            };
            recipe.edits = places(count).map(stroke).collect();
            Export { force: true, ..Export::default() }
                .write_recipe(&recipe, "edits.ron".as_ref())
                .unwrap();
            isogen("edits.ron --stats")
        });
    }
    row("Towns", [10, 100, 1000], |count| {
        isogen(&format!("--preset tycoon --size {SIDE} --set towns.count={count} --stats"))
    });
    row("Spawns", [2, 8, 64], |count| {
        isogen(&format!("--size {SIDE} --set spawns.count={count} --stats"))
    });
    row("Added materials", [1, 3, 26], |count| {
        let material = |n| {
            format!(r#"m{n}: (colours: ["5a1408", "d8451a", "ffc040"], on: [grass], share: 0.03),"#)
        };
        let materials: String = (0..count).map(material).collect();
        std::fs::write("theme.ron", format!(r#"(base: "temperate", materials: {{{materials}}})"#))
            .unwrap();
        isogen(&format!("--size {SIDE} --theme theme.ron --stats"))
    });
    row("Objects in a TMX that is exported over", [400, 4000, 40_000], with_objects);
}

fn with_objects(count: usize) -> f64 {
    run(ISOGEN, &format!("--size {SIDE} -o bare.tmx"));
    let object = |(n, Corner(x, y))| {
        format!(
            r#"<object id="{}" gid="1" x="{}" y="{}" width="64" height="48"/>"#,
            9_000_000 + n,
            32 * x,
            32 * y
        )
    };
    let objects: String = (0..).zip(places(count)).map(object).collect();
    let layer = format!(r#""My objects">{objects}</objectgroup>"#);
    let map = std::fs::read_to_string("bare.tmx").unwrap().replace(r#""My objects"/>"#, &layer);
    median(3, || {
        std::fs::write("objects.tmx", &map).unwrap();
        milliseconds(|| run(ISOGEN, "objects.tmx --set water.share=0.3 -o objects.tmx"))
    })
}
