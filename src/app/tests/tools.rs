//! The tools that do more than follow the pointer, and the map that is open in Tiled.

use super::rig::{Rig, small};
use crate::app::editor::{Action, Change, Dialog, Offer, Order, Picked};
use crate::{Brush, Corner, Format, Recipe, Size, Stroke, Tile};

fn on_flat_land() -> Rig {
    let mut recipe = Recipe::preset("flat").unwrap();
    (recipe.size, recipe.settings.tile) = (Size::new(24, 20), small().settings.tile);
    let mut rig = Rig::starting(recipe, None);
    rig.finish_all();
    rig
}

fn drag(rig: &mut Rig, brush: Brush, path: &[(i32, i32)]) {
    rig.act(Action::SetBrush(Some(brush)));
    rig.press(Corner(path[0].0, path[0].1));
    for &(x, y) in path {
        rig.act(Action::Drag(Corner(x, y)));
        rig.assert_shows_its_recipe();
    }
    rig.act(Action::Release);
}

fn paths(rig: &Rig) -> Vec<Vec<(i32, i32)>> {
    rig.recipe()
        .edits
        .iter()
        .map(|edit| edit.path.iter().map(|at| (at.0, at.1)).collect())
        .collect()
}

#[test]
fn a_plot_keeps_only_its_two_corners_and_a_mere_click_makes_none() {
    let mut rig = Rig::new(None);
    drag(&mut rig, Brush::Plot, &[(3, 3)]);
    drag(&mut rig, Brush::Plot, &[(3, 3), (15, 15), (9, 7)]);
    assert_eq!(paths(&rig), [[(3, 3), (9, 7)]]);
}

#[test]
fn each_click_adds_a_leg_to_a_road_until_it_is_ended() {
    let mut rig = on_flat_land();
    rig.act(Action::SetBrush(Some(Brush::Road)));
    for (x, y) in [(2, 2), (9, 2), (9, 9), (9, 9), (15, 15), (20, 15)] {
        rig.click(Corner(x, y));
    }
    assert_eq!(paths(&rig), [[(2, 2), (9, 2)], [(9, 2), (9, 9)], [(15, 15), (20, 15)]]);
    rig.assert_shows_its_recipe();
}

#[test]
fn a_flag_is_dragged_from_where_it_stands_and_a_click_elsewhere_adds_one() {
    let mut rig = on_flat_land();
    for path in [&[(4, 4)][..], &[(15, 15)], &[(5, 4), (8, 8), (12, 3)]] {
        drag(&mut rig, Brush::Spawn(0), path);
        rig.finish_all();
    }
    assert_eq!(rig.shown.unwrap().spawns(), [Tile::new(12, 3), Tile::new(15, 15)]);
}

#[test]
fn a_typed_height_over_the_top_offers_more_levels_and_then_is_reached() {
    let mut rig = on_flat_land();
    rig.act(Action::SetHeight(Some(50)));
    drag(&mut rig, Brush::Level(0), &[(9, 9)]);
    assert_eq!(rig.editor.message().unwrap().offer, Some(Offer::MoreLevels));
    rig.act(Action::Change(Change::MoreLevels));
    rig.finish_all();
    assert_eq!(rig.shown.unwrap().heights().range()[1], 50);
}

#[test]
fn an_edit_can_be_switched_off_and_deleted_and_both_undone() {
    let mut rig = on_flat_land();
    let blank = rig.shown.clone();
    drag(&mut rig, Brush::Hill(5), &[(9, 9), (12, 9)]);
    let hilly = rig.shown.clone();
    for change in [Change::SwitchEdit(0, false), Change::DeleteEdit(0)] {
        for (action, expected) in [(Action::Change(change), &blank), (Action::Undo, &hilly)] {
            rig.act(action);
            rig.finish_all();
            assert!(rig.shown == *expected && blank != hilly);
        }
    }
}

#[test]
fn one_export_writes_several_formats_and_is_repeated_by_one_action() {
    let mut rig = Rig::new(None);
    let order = Order {
        formats: vec![Format::Data, Format::Tmx, Format::Png, Format::Heightmap],
        ..Order::default()
    };
    rig.act(Action::OpenDialog(Dialog::Export));
    rig.act(Action::CloseDialog(Some(Picked::Export(rig.path("a.b.tmx"), order))));
    rig.finish_all();
    let read = |rig: &Rig| {
        ["a.b.tmx", "a.b.png", "a.b.data.json", "a.b.heights.png"]
            .map(|name| std::fs::read(rig.path(name)).unwrap())
    };
    let first = read(&rig);
    rig.click(Corner(5, 5));
    rig.act(Action::ExportAgain);
    rig.finish_all();
    assert!(first.iter().zip(read(&rig)).all(|(old, new)| *old != new) && rig.backups() == 0);
}

#[test]
fn what_tiled_saves_shows_at_once_and_costs_no_unsaved_work() {
    let mut rig = Rig::new(None);
    rig.export("map.tmx");
    rig.finish_all();
    rig.wait_a_second();
    rig.finish_all();
    rig.act(Action::Change(Change::Seed(9)));
    rig.click(Corner(5, 5));
    let map = rig.shown.clone().unwrap();
    let site = map
        .size()
        .area()
        .tiles()
        .find(|&tile| rig.editor.world().unwrap().buildable(tile))
        .unwrap();
    let [x, y] = [site.x, site.y].map(|along| 8 * along + 4 - 4 * i32::from(map.level(site)));
    let text = std::fs::read_to_string(rig.path("map.tmx")).unwrap();
    let prop = text.lines().find(|line| line.contains("<object ")).unwrap();
    let town = format!(
        r#"<objectgroup id="900" name="Town"><object id="9000" name="well" x="{x}" y="{y}"/></objectgroup></map>"#
    );
    std::fs::write(rig.path("map.tmx"), text.replacen(prop, "", 1).replace("</map>", &town))
        .unwrap();
    rig.wait_a_second();
    rig.finish_all();
    assert_eq!(rig.editor.tiled().guests().all[0].name, "well");
    assert!(matches!(
        rig.recipe().edits[..],
        [Stroke { brush: Brush::Raise, .. }, Stroke { brush: Brush::Erase, .. }]
    ));
    assert!(rig.recipe().seed == 9 && rig.editor.world().unwrap().buildable(site));
    rig.assert_shows_its_recipe();

    rig.act(Action::Undo);
    rig.act(Action::ExportAgain);
    rig.finish_all();
    assert!(
        rig.read("map.tmx") == *rig.recipe()
            && rig.recipe().edits.len() == 1
            && rig.recipe().footings.len() == 1
    );
}

#[test]
fn theme_files_are_remembered_the_last_first() {
    let mut rig = Rig::new(None);
    for name in ["a.ron", "b.ron", "a.ron"] {
        std::fs::write(rig.path(name), "(base: \"arid\")").unwrap();
        rig.act(Action::CloseDialog(Some(Picked::Theme(rig.path(name)))));
    }
    assert!(
        rig.editor.themes().iter().map(|path| path.file_name().unwrap()).eq(["a.ron", "b.ron"])
    );
}

#[test]
fn a_flag_that_is_dragged_to_an_island_gets_its_ford_when_it_is_let_go() {
    let mut recipe = on_flat_land().recipe().clone();
    recipe.edits = vec![Stroke {
        brush: Brush::Level(2),
        radius: 2,
        path: vec![Corner(12, -5), Corner(12, 25)],
    }];
    let mut rig = Rig::starting(recipe, None);
    rig.finish_all();
    rig.act(Action::SetBrush(Some(Brush::Spawn(0))));
    rig.click(Corner(4, 15));
    rig.finish_all();
    rig.press(Corner(4, 3));
    rig.act(Action::Drag(Corner(20, 10)));
    let way = |rig: &Rig| rig.editor.world().unwrap().path(Tile::new(4, 15), Tile::new(20, 10));
    assert!(way(&rig).is_none());
    rig.act(Action::Release);
    rig.finish_all();
    rig.assert_shows_its_recipe();
    assert!(way(&rig).is_some());
}
