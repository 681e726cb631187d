//! A large map answers a slider with a miniature, and drops work that has gone stale.

use super::rig::{Rig, small};
use crate::app::editor::{Action, Change, Job};
use crate::settings::Setting;
use crate::{Corner, Map, Preset, Size, Tile, World};

fn large() -> Rig {
    let mut recipe = Preset::named("hills").unwrap().fitted(Size::new(1500, 800));
    recipe.settings.tile = small().settings.tile;
    let mut rig = Rig::starting(recipe, None);
    rig.finish_all();
    rig
}

fn slide(rig: &mut Rig, share: f64) {
    rig.act(Action::Change(Change::Setting(Setting::named("water.share").unwrap(), share)));
}

/// The share of tiles on which the miniature gives the same `answer` as the map.
fn likeness<T: PartialEq>(sketch: &Map, map: &Map, answer: impl Fn(&Map, Tile) -> T) -> f64 {
    let scale = (map.size().width / sketch.size().width) as i32;
    let agrees = |&tile: &Tile| {
        answer(sketch, tile) == answer(map, Tile::new(tile.x * scale, tile.y * scale))
    };
    sketch.size().area().tiles().filter(agrees).count() as f64 / sketch.size().count() as f64
}

#[test]
fn a_slider_gets_a_miniature_first_which_looks_like_the_map() {
    let mut rig = large();
    slide(&mut rig, 0.5);
    assert!(matches!(rig.jobs[..], [Job::Sketch { .. }]));
    rig.finish_all();
    let [sketch, map] = [&rig.sketch, &rig.shown].map(|own| own.as_ref().unwrap());
    assert_eq!(sketch.size(), Size::new(500, 267));
    let coasts = likeness(sketch, map, |map, tile| map.water(tile).is_some());
    let terrains = likeness(sketch, map, Map::terrain);
    assert!(coasts > 0.9 && terrains > 0.8, "{coasts} and {terrains}");
}

#[test]
fn a_newer_change_stops_the_work_on_an_older_one() {
    let mut rig = large();
    let before = rig.shown.clone();
    slide(&mut rig, 0.3);
    rig.finish(0);
    slide(&mut rig, 0.4);
    assert!(matches!(rig.jobs[..], [Job::Generate { .. }, Job::Sketch { .. }]));
    rig.finish(0);
    assert!(rig.shown == before, "the stale map was finished");
    rig.finish_all();
    assert!(
        rig.shown.as_ref() == Some(World::generate(rig.editor.recipe().clone()).unwrap().map())
    );
}

#[test]
fn undoing_a_stroke_needs_no_miniature() {
    let mut rig = large();
    rig.press(Corner(40, 40));
    rig.act(Action::Release);
    rig.act(Action::Undo);
    assert!(matches!(rig.jobs[..], [Job::Generate { .. }]));
}
