//! A symmetric map is exactly its own image, whatever is drawn on it.

use isogen::settings::Symmetry;
use isogen::{Corner, Error, PRESETS, Recipe, Side, Size, Tile, World};
use proptest::prelude::*;

use crate::edits::{assert_local, strokes};
use crate::rules::assert_legal;
use crate::support::{Folder, SMALL, recipe, seeded, world};

const KINDS: [&str; 4] = ["mirror", "mirror4", "turn2", "turn4"];

/// Where a point goes on a map of this width and height.
type Motion = fn([f32; 2], [f32; 2]) -> [f32; 2];

fn motions(symmetry: Symmetry) -> &'static [Motion] {
    match symmetry {
        Symmetry::None => &[],
        Symmetry::Mirror => &[|[x, y], [w, _]| [w - x, y]],
        Symmetry::Mirror4 => &[|[x, y], [w, _]| [w - x, y], |[x, y], [_, h]| [x, h - y]],
        Symmetry::Turn2 => &[|[x, y], [w, h]| [w - x, h - y]],
        Symmetry::Turn4 => &[|[x, y], [w, _]| [w - y, x]],
    }
}

#[track_caller]
fn assert_symmetric(world: &World) {
    let map = world.map();
    let about = || world.recipe().to_ron("a.ron".as_ref());
    let size = [map.size().width as f32, map.size().height as f32];
    for motion in motions(world.recipe().settings.land.symmetry) {
        let moved = |Tile { x, y }| {
            let [x, y] = motion([x as f32 + 0.5, y as f32 + 0.5], size).map(|at| at.floor() as i32);
            Tile::new(x, y)
        };
        for tile in map.size().area().tiles() {
            let image = moved(tile);
            let same_corner = |corner @ Corner(x, y): Corner| {
                let [x, y] = motion([x as f32, y as f32], size);
                let ground = |at| (map.heights().grid()[at], map.material(at));
                ground(corner) == ground(Corner(x as i32, y as i32))
            };
            let flows_to = |tile: Tile| map.river(tile).map(|side| tile.across(side));
            let roads = |tile: Tile| {
                Side::ALL
                    .into_iter()
                    .filter(move |&side| map.road(tile, side))
                    .map(move |side| tile.across(side))
            };
            let prop = map.prop(tile).map(|prop| (prop.sprite(), motion([prop.x, prop.y], size)));
            for (holds, what) in [
                (tile.corners().into_iter().all(same_corner), "heights and materials"),
                (map.water(tile) == map.water(image), "water"),
                (
                    flows_to(tile).map(moved) == flows_to(image)
                        && map.river_width(tile) == map.river_width(image),
                    "rivers",
                ),
                (roads(tile).all(|next| roads(image).any(|other| other == moved(next))), "roads"),
                (prop == map.prop(image).map(|prop| (prop.sprite(), [prop.x, prop.y])), "props"),
            ] {
                assert!(holds, "{what} at {tile}\n{}", about());
            }
        }
        for markers in [map.spawns(), map.towns()] {
            assert!(
                markers.iter().all(|&tile| markers.contains(&moved(tile))),
                "{markers:?}\n{}",
                about()
            );
        }
    }
}

fn symmetric(
    preset: &str,
    seed: u64,
    kind: &str,
    (width, height): (usize, usize),
    more: &str,
) -> Recipe {
    let size = (width, if kind == "turn4" { width } else { height });
    recipe(preset, seed, size, &format!("{SMALL} land.symmetry={kind} {more}"))
}

proptest! {
    #![proptest_config(seeded(160))]

    #[test]
    fn every_symmetry_is_exact_on_even_and_odd_sizes(seed: u64, preset in 0..PRESETS.len(), kind in 0..4_usize, size in (60..90_usize, 60..90_usize), steep: bool) {
        let more = format!("terrace.steep={steep} spawns.count=4 spawns.plot={} towns.count={} resources.near=1 resources.far=2", 4 + seed % 2, seed % 5);
        let world = World::generate(symmetric(PRESETS[preset].name, seed, KINDS[kind], size, &more)).unwrap();
        assert_legal(&world);
        assert_symmetric(&world);
    }

    #[test]
    fn edits_are_mirrored_as_they_are_drawn(seed: u64, preset in 0..PRESETS.len(), kind in 0..4_usize, size in (55..57_usize, 47..49_usize), edits in strokes()) {
        let more = format!("spawns.count={} spawns.plot=3", seed % 2 * 4);
        let mut world = World::generate(symmetric(PRESETS[preset].name, seed, KINDS[kind], size, &more)).unwrap();
        world.tileset();
        for stroke in edits.into_iter().take(8) {
            assert_local(&mut world, |world| world.edit(stroke));
        }
        assert_legal(&world);
        assert_symmetric(&world);
    }
}

#[test]
fn a_seam_is_no_rougher_than_the_land_around_it() {
    for kind in KINDS {
        // How sharply the ground bends across the middle, and across a line well away from it.
        let mut bends = [0; 2];
        for seed in 0..12 {
            let world = world("hills", seed, (96, 96), &format!("land.symmetry={kind}"));
            let height = |along: i32, across: i32| {
                let corner =
                    if kind == "mirror" { Corner(across, along) } else { Corner(along, across) };
                i32::from(world.map().heights().grid()[corner])
            };
            for (bend, line) in bends.iter_mut().zip([48, 26]) {
                *bend += (0..=96)
                    .map(|at| {
                        (height(at, line - 2) + height(at, line + 2) - 2 * height(at, line)).abs()
                    })
                    .sum::<i32>();
            }
        }
        // The two sides of a mirror always bend alike, which counts for 1.4 times as much.
        assert!(bends[0] * 2 <= bends[1] * 3, "{kind}: {bends:?}");
    }
}

#[test]
fn a_symmetry_is_named_as_people_type_it_and_a_quarter_turn_needs_a_square() {
    for name in ["turn4", "\"turn4\"", "Turn4 /* four players */"] {
        let mut recipe =
            Recipe::parse(&format!("(land: (symmetry: {name}))"), "a.ron".as_ref()).unwrap();
        assert_eq!(recipe.settings.land.symmetry, Symmetry::Turn4);
        recipe.size = Size::new(9, 8);
        assert!(
            matches!(World::generate(recipe), Err(Error::Invalid(problem)) if problem.contains("square"))
        );
    }
    Folder::new().refuses(2, "isogen --set land.symmetry=turn3 --stats", &["turn3", "mirror4"]);
}
