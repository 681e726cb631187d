//! Strokes in a recipe.

use isogen::settings::SETTINGS;
use isogen::{Area, Brush, Corner, Error, QUIET, Recipe, Stroke, Tile, World};
use proptest::prelude::*;

use crate::rules::assert_legal;
use crate::support::{SMALL, recipe, seeded, world};

pub fn strokes() -> impl Strategy<Value = Vec<Stroke>> {
    let brush = prop_oneof![
        Just(Brush::Raise),
        Just(Brush::Lower),
        (0..40_u8).prop_map(Brush::Level),
        Just(Brush::Smooth),
        Just(Brush::ClearProps),
        (-12..20_i8).prop_map(Brush::Hill),
        prop::sample::select(vec![
            Brush::Ramp,
            Brush::Paint("snow".into()),
            Brush::Scatter("palm".into()),
            Brush::Place("house".into()),
            Brush::Erase,
            Brush::Spawn(0),
            Brush::Spawn(2),
            Brush::Off(Box::new(Brush::Raise))
        ]),
        Just(Brush::River),
        Just(Brush::Road),
        Just(Brush::Plot),
    ];
    let path = prop::collection::vec((-8..64, -8..56).prop_map(|(x, y)| Corner(x, y)), 0..4);
    prop::collection::vec(
        (brush, 0..7_u8, path).prop_map(|(brush, radius, path)| Stroke { brush, radius, path }),
        1..16,
    )
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn any_run_of_strokes_leaves_a_legal_map(seed: u64, steep: bool, edits in strokes()) {
        let mut recipe = recipe("hills", seed, (56, 48), &format!("rivers.amount=0.9 terrace.steep={steep} tile.width=8 tile.step=1"));
        let sea_level = World::generate(recipe.clone()).unwrap().map().sea_level();
        recipe.edits = edits;
        let world = World::generate(recipe.clone()).unwrap();
        assert_legal(&world);
        prop_assert_eq!(world.map().sea_level(), sea_level);
        prop_assert_eq!(Recipe::parse(&recipe.to_ron("a.ron".as_ref()), "a.ron".as_ref()).unwrap(), recipe);
    }
}

/// Between them: gorges, lakes, a large sea, no water at all, and spawns to spoil or cut off.
const LANDS: [(&str, &str); 10] = [
    ("hills", "rivers.amount=1"),
    ("canyons", "terrace.steep=false"),
    ("mountains", "rivers.amount=0.9"),
    ("lakes", ""),
    ("archipelago", ""),
    ("classic", "props.density=0.5"),
    ("plains", "levels=24 spawns.count=3 spawns.fair=false"),
    ("hills", "spawns.count=3 resources.near=1"),
    ("tycoon", "towns.count=3"),
    ("skirmish", ""),
];

/// All that can be seen of each tile.
fn look(world: &World) -> Vec<impl PartialEq + use<>> {
    let map = world.map();
    let of_tile = |tile: Tile| {
        let mut cells = Vec::new();
        world.scene().cells(tile, |cell| cells.push(cell));
        (
            cells,
            map.river(tile),
            map.terrain(tile),
            map.prop(tile),
            tile.corners().map(|corner| map.material(corner)),
        )
    };
    map.size().area().tiles().map(of_tile).collect()
}

/// The edit must give what generating its recipe gives, and name every tile that it changes.
pub fn assert_local(world: &mut World, edit: impl FnOnce(&mut World) -> isogen::Result<Vec<Tile>>) {
    let before = world.clone();
    let changed = edit(world).unwrap_or_else(|error| {
        assert!(matches!(error, Error::NoRoom { .. }) && world.recipe() == before.recipe());
        Vec::new()
    });
    let recipe = world.recipe().clone();
    let about = recipe.to_ron("a.ron".as_ref());
    assert!(World::generate(recipe).unwrap().map() == world.map(), "{about}");
    for (tile, (old, new)) in
        world.map().size().area().tiles().zip(look(&before).into_iter().zip(look(world)))
    {
        assert!(old == new || changed.binary_search(&tile).is_ok(), "{tile:?}\n{about}");
    }
}

proptest! {
    #![proptest_config(seeded(140))]

    #[test]
    fn edits_in_place_give_the_map_of_their_recipe(seed: u64, land in 0..LANDS.len(), edits in strokes(), dragged: bool) {
        let (preset, settings) = LANDS[land];
        let world = World::generate(recipe(preset, seed, (56, 48), &format!("{SMALL} {settings}")));
        prop_assume!(world.is_ok());
        let mut world = world.unwrap();
        // Its copies share the art from now on.
        world.tileset();
        for mut stroke in edits {
            let rest = stroke.path.split_off(if dragged { stroke.path.len().min(1) } else { stroke.path.len() });
            assert_local(&mut world, |world| world.edit(stroke));
            let is_dragged_out = matches!(world.recipe().edits.last(), Some(Stroke { radius: 0..=2, .. }));
            for corner in rest.into_iter().take(if world.recipe().edits.is_empty() { 0 } else { 3 }) {
                assert_local(&mut world, |world| if is_dragged_out && corner.0 % 2 == 0 { world.move_end(corner) } else { world.extend(corner) });
            }
        }
        assert_legal(&world);
    }
}

#[test]
fn small_edits_to_rivers_and_shores_give_the_map_of_their_recipe() {
    for (seed, (preset, settings)) in (0..).zip(LANDS) {
        let mut world = world(preset, seed, (120, 90), &format!("{SMALL} {settings}"));
        world.tileset();
        for number in 0..70 {
            let map = world.map();
            let is_wet = |tile: &Tile| {
                map.river(*tile).is_some()
                    || map.water(*tile) == Some(map.level(*tile) + 1) && number % 3 == 0
            };
            let wet: Vec<_> = map.size().area().tiles().filter(is_wet).collect();
            let Some(tile) = wet.get(number * 7919 % wet.len().max(1)) else { continue };
            let brush = if number % 4 == 0 { Brush::Lower } else { Brush::Raise };
            let stroke = Stroke {
                brush,
                radius: (number % 5 / 3) as u8,
                path: vec![tile.corners()[number % 4]],
            };
            assert_local(&mut world, |world| world.edit(stroke));
        }
        assert_legal(&world);
    }
}

#[test]
fn a_setting_reruns_only_the_stages_that_read_it() {
    let mut first = recipe("hills", 4, (64, 64), "spawns.count=1 spawns.plot=2");
    first.edits.push(Stroke {
        brush: Brush::Raise,
        radius: 3,
        path: vec![Corner(9, 9), Corner(50, 40)],
    });
    let earlier = World::generate_with(first.clone(), None, QUIET).unwrap();
    for setting in SETTINGS {
        let mut changed = first.clone();
        let now = setting.get(&first.settings);
        let values = [now + 0.1, now - 0.1, now + 4.0, 1.0 - now];
        assert!(values.into_iter().any(|value| setting.set(&mut changed.settings, value).is_ok()));
        let reused = World::generate_with(changed.clone(), Some(&earlier), QUIET).unwrap();
        assert!(reused.map() == World::generate(changed).unwrap().map(), "{}", setting.key);
        let ran = |stage| reused.timings().iter().any(|timing| timing.0 == stage);
        let (group, name) = setting.group_and_name();
        assert_eq!(ran("noise"), group == "noise", "{}", setting.key);
        assert!(!(ran("valleys") && (["rivers", "terrace"].contains(&group) || name == "levels")));
        assert!(!(ran("rivers") && ["biomes", "props", "spawns", "tile"].contains(&group)));
        assert!(!(ran("biomes") && ["props", "tile"].contains(&group)));
    }
}

#[test]
fn a_stroke_changes_nothing_far_from_it() {
    for (preset, seed) in ["hills", "lakes", "canyons", "plains"]
        .into_iter()
        .flat_map(|preset| (0..6).map(move |seed| (preset, seed)))
    {
        let mut world = world(preset, seed, (128, 128), "spawns.count=2 spawns.plot=3");
        let map = world.map().clone();
        let area = Area { left: 12, top: 12, right: 116, bottom: 116 };
        // On a summit a new level can dam nothing.
        let is_summit = |tile: &Tile| {
            tile.area().grown(3).tiles().all(|near| {
                map.level(near) <= map.level(*tile)
                    && map.river(near).is_none()
                    && map.water(near).is_none()
            })
        };
        let clear =
            |tile: &Tile| map.spawns().iter().all(|spawn| !spawn.area().grown(6).contains(*tile));
        let below_top = |tile: &Tile| {
            u32::from(map.level(*tile)) + 3 < world.recipe().settings.levels
                && map.water(*tile).is_none()
        };
        let summit = area
            .tiles()
            .filter(is_summit)
            .filter(clear)
            .filter(below_top)
            .max_by_key(|&tile| map.level(tile))
            .unwrap();
        let changed = world.raise(summit.corners()[0]).unwrap();
        assert!(changed.contains(&summit), "{preset} {seed}");
        let is_reshaded = |tile| {
            summit.area().grown(19).contains(tile) && world.map().shade(tile) != map.shade(tile)
        };
        assert!(
            changed.iter().all(|&tile| summit.area().grown(8).contains(tile) || is_reshaded(tile)),
            "{preset} {seed}: {changed:?} for {summit:?}"
        );
        assert_eq!(world.map().spawns(), map.spawns());
    }
}

#[test]
fn a_levelled_site_stays_level_through_any_seed_and_waits_outside_the_map() {
    let site = Stroke { brush: Brush::Level(9), radius: 4, path: vec![Corner(40, 40)] };
    for (seed, side) in (0..8).map(|seed| (seed, [64, 20][seed as usize % 2])) {
        let mut world = world("hills", seed, (side, side), "");
        let changed = world.edit(site.clone()).unwrap();
        assert_eq!(changed.is_empty(), side == 20);
        assert!(
            site.corners(world.map().size())
                .iter()
                .all(|&corner| world.map().heights().grid()[corner] == 9)
        );
    }
}

#[test]
fn a_pit_fills_and_a_dammed_river_finds_a_way_or_ends() {
    let mut world = world("plains", 1, (96, 96), "levels=16");
    let inner = world.map().size().area().grown(-12);
    let river = inner
        .tiles()
        .find(|&tile| {
            tile.area().grown(6).tiles().all(|near| world.map().water(near).is_none())
                && world.map().river(tile).is_some()
        })
        .unwrap();
    let rivers =
        |world: &World| inner.tiles().filter(|&tile| world.map().river(tile).is_some()).count();
    let before = rivers(&world);
    world.raise(river.corners()[0]).unwrap();
    assert_legal(&world);
    assert!(world.map().river(river).is_none() && rivers(&world) + 10 > before);
    world
        .edit(Stroke {
            brush: Brush::Level(world.map().level(river) - 2),
            radius: 2,
            path: vec![river.corners()[0]],
        })
        .unwrap();
    assert_legal(&world);
    assert!(world.map().water(river).is_some());
}
