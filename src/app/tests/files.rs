//! Saving, exporting, reloading, recovering and quitting.

use std::path::Path;

use super::rig::{Rig, small};
use crate::app::editor::{Action, Answer, Change, Order, Picked, Question, Seeds};
use crate::app::seams::Fate;
use crate::settings::{Setting, Symmetry};
use crate::{Corner, Recipe, Size, Source};

fn set_seed(rig: &mut Rig, seed: u64) {
    rig.act(Action::Change(Change::Seed(seed)));
    rig.finish_all();
}

#[test]
fn saving_asks_for_a_name_once() {
    let mut rig = Rig::new(None);
    set_seed(&mut rig, 5);
    rig.act(Action::Save);
    rig.save_as("a.ron.ron");
    set_seed(&mut rig, 6);
    rig.act(Action::Save);
    assert_eq!(rig.read("a.ron").seed, 6);
    assert!(!rig.editor.is_unsaved() && rig.crash_copy.is_none() && rig.backups() == 0);
}

#[test]
fn saving_over_a_half_finished_change_asks_and_keeps_a_backup() {
    let mut rig = Rig::new(Some("a.ron"));
    set_seed(&mut rig, 5);
    std::fs::write(rig.path("a.ron"), "(seed: ").unwrap();
    rig.wait_a_second();
    assert!(rig.shows_failure());
    rig.act(Action::Save);
    rig.answer(Answer::Cancel);
    assert_eq!(std::fs::read_to_string(rig.path("a.ron")).unwrap(), "(seed: ");
    rig.act(Action::Save);
    assert!(matches!(rig.editor.question(), Some(Question::Replace(..))));
    rig.answer(Answer::Yes);
    assert_eq!((rig.read("a.ron").seed, rig.backups()), (5, 1));
}

#[test]
fn exporting_again_after_a_change_makes_no_backups() {
    let mut rig = Rig::new(None);
    for (seed, name) in (5..).zip(["map.tmx", "map.ron", "map.tmx", "map.ron"]) {
        set_seed(&mut rig, seed);
        rig.export(name);
        rig.finish_all();
        assert!(rig.read(name).seed == seed && !rig.editor.is_unsaved(), "{name}");
    }
    assert_eq!(rig.backups(), 0);
}

#[test]
fn a_file_that_was_opened_earlier_is_known_and_any_other_is_not() {
    let mut rig = Rig::new(Some("first.ron"));
    rig.write("second.ron", &Recipe { seed: 2, ..small() });
    rig.write("other.ron", &Recipe { seed: 3, ..small() });
    rig.open("second.ron");
    rig.finish_all();
    set_seed(&mut rig, 5);
    rig.export("first.ron");
    rig.finish_all();
    assert_eq!((rig.read("first.ron").seed, rig.backups()), (5, 0));
    assert!(rig.editor.is_unsaved(), "the open file has not been written");

    rig.export("other.ron");
    rig.finish_all();
    assert_eq!((rig.read("other.ron").seed, rig.backups()), (5, 1));
}

#[test]
fn changes_made_during_an_export_stay_unsaved() {
    let mut rig = Rig::new(None);
    rig.export("map");
    rig.click(Corner(5, 5));
    rig.export("second.tmx");
    assert!(rig.shows_failure());
    rig.finish_all();
    assert!(rig.editor.is_unsaved() && rig.read("map.tmx") == small());
}

#[test]
fn quitting_asks_about_unsaved_work() {
    let mut rig = Rig::new(None);
    set_seed(&mut rig, 5);
    rig.act(Action::Quit);
    rig.answer(Answer::Cancel);
    rig.act(Action::Quit);
    rig.answer(Answer::Yes);
    rig.act(Action::CloseDialog(None));
    rig.act(Action::Save);
    rig.save_as("a");
    assert!(!rig.has_quit, "a cancelled quit went ahead");

    set_seed(&mut rig, 6);
    rig.act(Action::Quit);
    rig.answer(Answer::Yes);
    assert!(rig.has_quit && rig.read("a.ron").seed == 6);
}

#[test]
fn quitting_waits_for_an_export_and_stops_if_that_fails() {
    for (name, succeeds) in [("map.csv", true), ("nowhere/map.csv", false)] {
        let mut rig = Rig::new(None);
        set_seed(&mut rig, 5);
        rig.export(name);
        rig.act(Action::Quit);
        rig.answer(Answer::Discard);
        assert!(!rig.has_quit);
        rig.finish_all();
        assert_eq!((rig.has_quit, rig.shows_failure()), (succeeds, !succeeds));
    }
}

#[test]
fn a_file_that_does_not_open_leaves_the_work_as_it_was() {
    let mut rig = Rig::new(None);
    set_seed(&mut rig, 5);
    rig.open("missing.ron");
    rig.answer(Answer::Discard);
    rig.finish_all();
    assert!(rig.shows_failure() && rig.recipe().seed == 5 && rig.crash_copy.is_some());
}

#[test]
fn restored_work_is_never_saved_into_the_open_file() {
    let lost = Recipe { seed: 77, ..small() };
    let mut rig = Rig::new(Some("a.ron"));
    for (answer, fate) in [
        (Answer::Cancel, Fate::Leave),
        (Answer::Discard, Fate::Discard),
        (Answer::Yes, Fate::Adopt),
    ] {
        assert_eq!(*rig.recipe(), small());
        rig.act(Action::FoundLeftover(Box::new(lost.clone())));
        rig.answer(answer);
        assert_eq!(rig.fate, Some(fate));
    }
    assert_eq!(rig.crash_copy.as_ref(), Some(&lost));
    rig.act(Action::Save);
    rig.save_as("b.ron");
    assert_eq!((rig.read("a.ron"), rig.read("b.ron")), (small(), lost));
}

#[test]
fn a_broken_theme_keeps_the_last_map_until_it_is_mended() {
    let mut rig = Rig::new(None);
    let theme = rig.path("theme.ron");
    std::fs::write(&theme, "(base: \"arid\")").unwrap();
    rig.act(Action::CloseDialog(Some(Picked::Theme(theme.clone()))));
    rig.finish_all();
    rig.wait_a_second();
    let good = rig.shown.clone();

    std::fs::write(&theme, "(base: ").unwrap();
    rig.wait_a_second();
    rig.finish_all();
    rig.click(Corner(5, 5));
    rig.finish_all();
    assert!(rig.editor.generation_error().is_some() && rig.shown == good);

    std::fs::write(&theme, "(base: \"arctic\")").unwrap();
    rig.wait_a_second();
    rig.finish_all();
    assert!(rig.editor.generation_error().is_none() && rig.recipe().edits.len() == 1);
    rig.assert_shows_its_recipe();
}

#[test]
fn thumbnails_are_of_the_present_settings() {
    let mut rig = Rig::new(None);
    rig.act(Action::BrowseSeeds(Some(40)));
    rig.finish(0);
    rig.act(Action::Change(Change::Size(Size::new(4, 4))));
    rig.finish_all();
    let thumbnails = rig.editor.seeds().unwrap().thumbnails();
    assert_eq!(thumbnails.len(), Seeds::COUNT);
    assert!(thumbnails.iter().all(|thumbnail| thumbnail.as_ref().unwrap().size.width < 100));
}

#[test]
fn the_command_names_the_nearest_preset_and_what_differs() {
    let mut recipe = Recipe::preset("island").unwrap();
    recipe.seed = 7;
    recipe.settings.water.share = 0.4;
    let mut rig = Rig::starting(recipe, None);
    rig.act(Action::CopyCommand);
    assert_eq!(rig.clipboard, "isogen --preset island --seed 7 --size 96x96 --set water.share=0.4");
}

#[test]
#[cfg(unix)]
fn a_command_with_strokes_needs_a_file_whose_name_stays_one_word() {
    let mut rig = Rig::starting(small(), None);
    rig.click(Corner(3, 3));
    rig.act(Action::CopyCommand);
    assert!(rig.shows_failure() && rig.clipboard.is_empty());
    let name = "it's \"a\" $map; <1>]]\n.ron";
    rig.act(Action::Save);
    rig.save_as(name);
    rig.act(Action::CopyCommand);
    assert_eq!(Path::new(&shlex::split(&rig.clipboard).unwrap()[1]), rig.path(name));
}

#[test]
fn of_files_that_are_dropped_together_the_one_that_names_the_others_opens() {
    let mut rig = Rig::new(None);
    let other = Recipe { seed: 5, ..small() };
    rig.write("b.ron", &other);
    rig.act(Action::Dropped(["a.png", "b.ron", "c.prj"].map(|name| rig.path(name)).into()));
    rig.finish_all();
    assert_eq!(*rig.recipe(), other);
    std::fs::write(rig.path("theme.ron"), r#"(base: "arid")"#).expect("the folder can be written");
    rig.act(Action::Dropped(["a.png", "theme.ron"].map(|name| rig.path(name)).into()));
    assert_eq!((rig.recipe().seed, rig.recipe().files().len()), (5, 1));
}

/// Changes the file as a save in Tiled would, and lets the viewer notice.
fn touch(rig: &mut Rig, name: &str) {
    rig.wait_a_second();
    rig.finish_all();
    let text = std::fs::read_to_string(rig.path(name)).unwrap();
    std::fs::write(rig.path(name), text + "\n").unwrap();
    rig.wait_a_second();
    rig.finish_all();
}

#[test]
fn quarter_turns_make_the_map_square_so_that_it_can_be_saved() {
    let mut rig = Rig::new(Some("a.ron"));
    let symmetry = Setting::named("land.symmetry").unwrap();
    rig.act(Action::Change(Change::Setting(symmetry, Symmetry::Turn4 as u8 as f64)));
    rig.act(Action::Save);
    assert_eq!(rig.read("a.ron").size, Size::new(20, 20));
    rig.act(Action::Change(Change::Size(Size::new(30, 20))));
    assert_eq!(rig.recipe().size, Size::new(30, 30));
}

#[test]
fn a_save_in_tiled_freezes_no_recipe_whose_heightmap_has_changed() {
    let mut rig = Rig::new(None);
    let ramp =
        |steep: u32| image::GrayImage::from_fn(20, 20, move |x, y| [(x * steep + y) as u8].into());
    ramp(1).save(rig.path("dem.png")).unwrap();
    rig.write("a.ron", &Recipe { source: Source::Image(rig.path("dem.png")), ..small() });
    rig.open("a.ron");
    rig.finish_all();
    rig.click(Corner(5, 5));
    rig.export("map.tmx");
    rig.finish_all();
    let before = rig.recipe().clone();
    ramp(9).save(rig.path("dem.png")).unwrap();
    touch(&mut rig, "map.tmx");
    assert_eq!(*rig.recipe(), before);
}

#[test]
fn restored_work_replaces_the_open_map_only_with_a_backup() {
    let mut rig = Rig::new(None);
    rig.click(Corner(5, 5));
    rig.export("map.tmx");
    rig.finish_all();
    rig.act(Action::FoundLeftover(Box::new(Recipe { seed: 77, ..small() })));
    rig.answer(Answer::Yes);
    rig.export("map.tmx");
    rig.finish_all();
    assert_eq!((rig.read("map.tmx").seed, rig.backups()), (77, 1));
}

#[test]
fn a_split_export_is_not_taken_for_the_whole_map_of_its_name() {
    let mut rig = Rig::new(None);
    rig.export("map.tmx");
    rig.finish_all();
    rig.click(Corner(5, 5));
    let order = Order { split: Some(Size::new(12, 20)), ..Order::default() };
    rig.act(Action::CloseDialog(Some(Picked::Export(rig.path("map.tmx"), order))));
    rig.finish_all();
    touch(&mut rig, "map.tmx");
    assert_eq!(rig.recipe().edits.len(), 1);
}

#[test]
fn a_file_that_is_dropped_on_the_last_dialog_calls_off_the_quit() {
    let mut rig = Rig::new(None);
    set_seed(&mut rig, 5);
    rig.act(Action::Quit);
    rig.answer(Answer::Yes);
    std::fs::write(rig.path("theme.ron"), r#"(base: "arid")"#).unwrap();
    rig.act(Action::Dropped(vec![rig.path("theme.ron")]));
    rig.act(Action::Save);
    rig.save_as("a");
    assert!(!rig.has_quit);
}
