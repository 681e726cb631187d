//! What `--stats` prints.

use serde_json::{Map, Value, json};

use crate::{PropKind, Prospects, Tile, World};

/// One line of JSON.
pub fn stats(world: &World) -> String {
    let map = world.map();
    let theme = world.theme();
    let stats = map.stats();
    let census = world.census();
    let places = |tiles: &[Tile]| tiles.iter().map(|tile| [tile.x, tile.y]).collect::<Vec<_>>();
    let counts = |counts: &[(PropKind, usize)]| {
        object(counts.iter().map(|&(kind, count)| (theme.prop_name(kind), count)))
    };
    let start = |own: &Prospects| json!({"buildable": own.buildable, "resources": counts(&own.resources), "distances": own.distances});
    let mut json = json!({
        "size": [map.size().width, map.size().height],
        "seed": world.recipe().seed.to_string(),
        "heights": stats.heights,
        "sea_level": map.sea_level(),
        "water_share": rounded(stats.water_share),
        "flat_share_of_land": rounded(stats.flat_share_of_land),
        "terrain_shares": object(census.terrains.iter().map(|&(own, share)| (theme.terrain_name(own), rounded(share)))),
        "props": counts(&census.props),
        "spawns": places(map.spawns()),
        "starts": census.spawns.iter().map(start).collect::<Vec<_>>(),
        "towns": places(map.towns()),
        "timings_ms": object(world.timings().iter().map(|&(stage, time)| (stage, rounded(time.as_secs_f64() * 1e3)))),
    });
    if world.recipe().settings.land.flat_share > 0.0 {
        json["flat_patch_share"] = rounded(map.flat_patch_share()).into();
    }
    format!("{json}\n")
}

fn rounded(value: f64) -> f64 {
    (value * 1e4).round() / 1e4
}

fn object<'a>(fields: impl Iterator<Item = (&'a str, impl Into<Value>)>) -> Map<String, Value> {
    fields.map(|(name, value)| (name.to_owned(), value.into())).collect()
}
