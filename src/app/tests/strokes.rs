//! Strokes show at once, and nothing that happens meanwhile loses them.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::rig::{Rig, raise, small};
use crate::app::editor::{Action, Answer, Change};
use crate::{Brush, Corner, Recipe, Size, Stroke};

const HERE: Corner = Corner(8, 8);
const THERE: Corner = Corner(15, 11);
const ELSEWHERE: Corner = Corner(3, 16);

#[test]
fn a_drag_is_shown_whole_as_it_goes_and_is_one_step() {
    let mut rig = Rig::new(None);
    rig.act(Action::SetBrush(Some(Brush::Level(0))));
    rig.press(HERE);
    for corner in [THERE, THERE, ELSEWHERE] {
        rig.act(Action::Drag(corner));
        rig.assert_shows_its_recipe();
    }
    rig.act(Action::Release);
    assert!(rig.jobs.is_empty(), "a stroke caused a generation");
    assert_eq!(
        rig.recipe().edits,
        [Stroke { brush: Brush::Level(3), ..raise(&[HERE, THERE, ELSEWHERE]) }]
    );
    assert_eq!(rig.crash_copy.as_ref(), Some(rig.recipe()));
    rig.act(Action::Undo);
    assert!(!rig.editor.is_unsaved() && rig.crash_copy.is_none());
}

#[test]
fn a_stroke_begun_during_generation_lands_on_the_new_map() {
    let mut rig = Rig::new(None);
    rig.act(Action::Change(Change::Seed(9)));
    rig.press(HERE);
    rig.act(Action::Drag(THERE));
    rig.finish(0);
    rig.act(Action::Drag(ELSEWHERE));
    assert!(rig.jobs.is_empty());
    assert_eq!(
        *rig.recipe(),
        Recipe { seed: 9, edits: vec![raise(&[HERE, THERE, ELSEWHERE])], ..small() }
    );
    rig.assert_shows_its_recipe();
}

#[test]
fn a_stroke_that_drowns_the_map_leaves_an_island_for_the_spawn() {
    let mut recipe = small();
    recipe.settings.spawns.count = 1;
    recipe.settings.spawns.plot = 1;
    let mut rig = Rig::starting(recipe, None);
    rig.finish_all();
    rig.act(Action::SetBrush(Some(Brush::Level(0))));
    rig.act(Action::SetRadius(Stroke::MAX_RADIUS));

    rig.act(Action::Press { corner: HERE, height: 0 });
    let world = rig.editor.world().unwrap();
    assert!(!rig.shows_failure() && world.buildable(world.map().spawns()[0]));
    rig.assert_shows_its_recipe();
}

#[test]
fn strokes_made_while_a_file_opens_are_asked_about() {
    let mut rig = Rig::new(Some("a.ron"));
    let other = Recipe { seed: 5, ..small() };
    rig.write("b.ron", &other);
    rig.open("b.ron");
    rig.click(HERE);
    rig.press(THERE);
    rig.finish_all();

    let strokes = [raise(&[HERE]), raise(&[THERE])];
    assert!(rig.asks_to_save() && rig.editor.history().can_undo());
    assert_eq!(rig.crash_copy.as_ref().unwrap().edits, strokes);
    rig.answer(Answer::Yes);
    rig.finish_all();
    assert_eq!(rig.read("a.ron").edits, strokes);
    assert!(*rig.recipe() == other && !rig.editor.history().can_undo());
    rig.assert_shows_its_recipe();
}

#[test]
fn unsaved_strokes_outlast_new_strokes_in_the_file() {
    let mut rig = Rig::new(Some("a.ron"));
    rig.click(HERE);
    rig.act(Action::Save);
    rig.click(THERE);
    let before = rig.recipe().clone();
    rig.write("a.ron", &Recipe { seed: 5, edits: vec![raise(&[ELSEWHERE, HERE])], ..small() });
    rig.wait_a_second();
    rig.finish_all();

    let both =
        Recipe { seed: 5, edits: vec![raise(&[ELSEWHERE, HERE]), raise(&[THERE])], ..small() };
    assert_eq!(*rig.recipe(), both);
    assert!(rig.editor.is_unsaved() && rig.crash_copy == Some(both));
    rig.assert_shows_its_recipe();
    rig.act(Action::Undo);
    assert_eq!(*rig.recipe(), before);
}

#[test]
fn a_reload_waits_for_the_stroke_and_does_not_double_it() {
    let mut rig = Rig::new(Some("a.ron"));
    rig.press(HERE);
    let file = Recipe { seed: 555, edits: vec![raise(&[HERE, THERE])], ..small() };
    rig.write("a.ron", &file);
    rig.wait_a_second();
    rig.act(Action::Drag(THERE));
    rig.act(Action::Release);
    rig.wait_a_second();
    assert!(*rig.recipe() == file && !rig.editor.is_unsaved());
}

#[test]
fn strokes_made_while_quitting_waits_for_an_export_are_asked_about() {
    let mut rig = Rig::new(None);
    rig.export("map.csv");
    rig.act(Action::Quit);
    rig.click(HERE);
    rig.finish_all();
    assert!(rig.asks_to_save() && !rig.has_quit);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn the_map_catches_up_with_the_recipe_whenever_jobs_finish(
        steps in prop::collection::vec((0..12, 0..24, 0..20), 1..24),
    ) {
        let mut rig = Rig::starting(small(), None);
        for (step, x, y) in steps {
            match step {
                0 | 1 => rig.press(Corner(x, y)),
                2..=4 => rig.act(Action::Drag(Corner(x, y))),
                5 => rig.act(Action::Release),
                6 => rig.act(Action::Adjust(Change::Size(Size::new(x as usize + 1, 20)))),
                7 => rig.act(Action::Undo),
                8 => rig.act(Action::Redo),
                _ if rig.jobs.is_empty() => (),
                _ => rig.finish(0),
            }
            prop_assert!(rig.jobs.len() <= 1);
        }
        rig.finish_all();
        rig.assert_shows_its_recipe();
    }
}
