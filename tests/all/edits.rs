//! Strokes in a recipe.

use isogen::{Area, Brush, Corner, Recipe, Stroke, Tile, World};
use proptest::prelude::*;

use crate::rules::assert_legal;
use crate::support::{recipe, seeded, world};

fn strokes() -> impl Strategy<Value = Vec<Stroke>> {
    let brush = prop_oneof![
        Just(Brush::Raise),
        Just(Brush::Lower),
        (0..40_u8).prop_map(Brush::Level),
        Just(Brush::Smooth),
        Just(Brush::ClearProps)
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

    #[test]
    fn a_preview_moves_the_ground_as_the_stroke_will(seed: u64, edits in strokes()) {
        let mut world = world("mountains", seed, (56, 48), "rivers.amount=0");
        for stroke in edits {
            let (mut shown, before) = (world.map().clone(), world.map().heights().clone());
            for end in 0..stroke.path.len() {
                shown.preview(&Stroke { path: stroke.path[end.saturating_sub(1)..=end].to_vec(), ..stroke }, &before);
            }
            world.edit(stroke).unwrap();
            prop_assert!(shown.heights() == world.map().heights());
        }
    }
}

#[test]
fn a_stroke_changes_nothing_far_from_it() {
    for (preset, seed) in ["hills", "lakes", "canyons", "plains"]
        .into_iter()
        .flat_map(|preset| (0..6).map(move |seed| (preset, seed)))
    {
        let mut world = world(preset, seed, (128, 128), "spawns.count=2 spawns.plot=3");
        let (map, area) =
            (world.map().clone(), Area { left: 12, top: 12, right: 116, bottom: 116 });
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
        assert!(
            changed.iter().all(|&tile| summit.area().grown(8).contains(tile)),
            "{preset} {seed}: {changed:?} for {summit:?}"
        );
        assert_eq!(world.map().spawns(), map.spawns());
    }
}

#[test]
fn an_edit_reports_every_tile_whose_sprites_changed() {
    let mut world = world("hills", 2, (64, 64), "rivers.amount=0.9");
    let look = |world: &World| -> Vec<_> {
        let scene = world.scene();
        world
            .map()
            .size()
            .area()
            .tiles()
            .map(|tile| (tile, scene.ground(tile), scene.water(tile), world.map().prop(tile)))
            .collect()
    };
    for corner in (0..60).map(|n| Corner(n * 7 % 65, n * 29 % 65)) {
        let before = look(&world);
        let changed =
            if corner.0 % 2 == 0 { world.raise(corner) } else { world.lower(corner) }.unwrap();
        assert!(
            before
                .iter()
                .zip(look(&world))
                .all(|(old, new)| *old == new || changed.contains(&old.0)),
            "{corner:?}"
        );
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
