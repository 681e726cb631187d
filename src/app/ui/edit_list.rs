//! The list of the edits, where each can be found, switched off or deleted.

use egui_macroquad::egui::{Align, Button, Layout, RichText, ScrollArea, Ui};

use super::state::Actions;
use super::style::{FAINT, WARNING, button};
use super::tools::{Tool, describe};
use crate::app::editor::{Action, Change, Editor};
use crate::app::render::ViewAction;
use crate::{Problem, Stroke};

/// Returns the index of the edit under the pointer.
pub fn show(
    ui: &mut Ui,
    editor: &Editor,
    tools: &[Tool],
    problems: &[Problem],
    actions: &mut Actions,
) -> Option<usize> {
    let edits = &editor.recipe().edits;
    ui.horizontal(|ui| {
        ui.colored_label(
            FAINT,
            if edits.is_empty() {
                "What you draw is listed here."
            } else {
                "Click one to find it."
            },
        );
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let clear = ui.add_enabled(!edits.is_empty(), Button::new("Delete all"));
            if clear.on_hover_text("This can be undone").clicked() {
                actions.edit(Action::Change(Change::ClearStrokes));
            }
        });
    });
    let mut hovered = None;
    let height = ui.spacing().interact_size.y + 1.0;
    ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true).show_rows(
        ui,
        height,
        edits.len(),
        |ui, rows| {
            for index in rows {
                let problem = problems.iter().find(|problem| problem.edit == Some(index));
                let row = ui.horizontal(|ui| {
                    row(ui, index, &edits[index], &describe(tools, &edits[index]), problem, actions)
                });
                hovered = hovered.or(row.response.contains_pointer().then_some(index));
            }
        },
    );
    hovered
}

fn row(
    ui: &mut Ui,
    index: usize,
    stroke: &Stroke,
    name: &str,
    problem: Option<&Problem>,
    actions: &mut Actions,
) {
    let mut is_on = stroke.brush == *stroke.brush.when_on();
    if ui.checkbox(&mut is_on, "").on_hover_text("Switches it on or off").changed() {
        actions.edit(Action::Change(Change::SwitchEdit(index, is_on)));
    }
    let text = RichText::new(format!("{}  {name}", index + 1));
    let label = match problem {
        Some(problem) => {
            ui.selectable_label(false, text.color(WARNING)).on_hover_text(&problem.cause)
        }
        None => ui.selectable_label(false, if is_on { text } else { text.color(FAINT) }),
    };
    let middle = stroke.path.get(stroke.path.len() / 2).map(|corner| corner.tile());
    if let Some(tile) = problem.map(|problem| problem.tile).or(middle).filter(|_| label.clicked()) {
        actions.look(ViewAction::Find(tile));
    }
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        if button(ui, "×", "Deletes it") {
            actions.edit(Action::Change(Change::DeleteEdit(index)));
        }
    });
}
