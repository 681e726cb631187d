//! What the viewer tells the user, and what it asks.

use egui_macroquad::egui::{self, Align2, Color32, Context, Modal, Rect, RichText, Ui, vec2};

use super::state::Actions;
use super::style::{CAUTION, ERROR, button, capitalised};
use crate::Problem;
use crate::app::editor::{Action, Answer, Change, Editor, Offer, Question};
use crate::app::render::ViewAction;
use crate::settings::SETTINGS;

pub fn messages(
    ctx: &Context,
    editor: &Editor,
    refusal: Option<&str>,
    problems: &[Problem],
    viewport: Rect,
    actions: &mut Actions,
) {
    let area =
        egui::Area::new("messages".into()).order(egui::Order::Middle).pivot(Align2::LEFT_TOP);
    area.fixed_pos(viewport.min + vec2(10.0, 10.0)).show(ctx, |ui| {
        let width = (viewport.width() - 60.0).max(200.0);
        ui.set_max_width(width);
        let plain = ui.visuals().window_fill;
        if let Some(error) = editor.generation_error().or(refusal) {
            banner(ui, error, ERROR, |_| ());
        }
        if let Some(message) = editor.message() {
            let mut accepted = false;
            let remedy = |ui: &mut Ui| {
                accepted = message.offer == Some(Offer::MoreLevels)
                    && button(ui, "Add levels", "The land stays as it is, and edits can go higher");
            };
            if banner(ui, &message.text, if message.failed { ERROR } else { plain }, remedy)
                || accepted
            {
                actions.edit(Action::DismissMessage);
            }
            actions.editor.extend(accepted.then_some(Action::Change(Change::MoreLevels)));
        }
        // The list of edits marks the others.
        if let Some(problem) = problems.last()
            && banner(ui, &capitalised(&problem.to_string()), CAUTION, |_| ())
        {
            actions.look(ViewAction::Find(problem.tile));
        }
    });
}

/// Returns whether its text was clicked.
fn banner(ui: &mut Ui, text: &str, fill: Color32, more: impl FnOnce(&mut Ui)) -> bool {
    let label = egui::Label::new(RichText::new(with_labels(text)).color(Color32::WHITE))
        .wrap()
        .sense(egui::Sense::click());
    let contents = |ui: &mut Ui| {
        let clicked = ui.add(label).clicked();
        more(ui);
        clicked
    };
    egui::Frame::popup(ui.style()).fill(fill).show(ui, contents).inner
}

/// The library names settings by their keys, and the panel by their labels.
pub fn with_labels(text: &str) -> String {
    let dotted = SETTINGS.iter().filter(|setting| setting.key.contains('.'));
    dotted.fold(text.into(), |text, setting| {
        text.replace(setting.key, &format!("“{}”", setting.label))
    })
}

struct Wording {
    title: &'static str,
    text: String,
    /// Enter gives the first, which never loses anything.
    answers: &'static [(&'static str, Answer)],
}

fn wording(question: &Question) -> Wording {
    match question {
        Question::Unsaved(_) => Wording {
            title: "Save your changes?",
            text: "The recipe has changes that are in no file.".into(),
            answers: &[
                ("Save", Answer::Yes),
                ("Discard", Answer::Discard),
                ("Cancel", Answer::Cancel),
            ],
        },
        Question::Recover(recipe) => Wording {
            title: "Restore unsaved work?",
            text: format!(
                "isogen stopped before this recipe was saved: seed {}, {} tiles, edits: {}.",
                recipe.seed,
                recipe.size,
                recipe.edits.len()
            ),
            answers: &[
                ("Restore", Answer::Yes),
                ("Discard", Answer::Discard),
                ("Later", Answer::Cancel),
            ],
        },
        Question::Replace(_, causes) => Wording {
            title: "This would lose work",
            text: causes.join("\n"),
            answers: &[("Cancel", Answer::Cancel), ("Replace, and keep .bak copies", Answer::Yes)],
        },
    }
}

pub fn ask(ctx: &Context, question: &Question, actions: &mut Actions) {
    let Wording { title, text, answers } = wording(question);
    let mut chosen = None;
    let modal = Modal::new("question".into()).show(ctx, |ui| {
        ui.set_width(420.0);
        ui.heading(title);
        ui.label(text);
        ui.add_space(8.0);
        ui.horizontal(|ui| {
            for &(label, answer) in answers {
                if ui.button(label).clicked() {
                    chosen = Some(answer);
                }
            }
        });
    });
    if let Some(answer) = chosen {
        actions.edit(Action::Answer(answer));
    } else if modal.is_top_modal && ctx.input(|input| input.key_pressed(egui::Key::Enter)) {
        actions.edit(Action::Answer(answers[0].1));
    } else if modal.should_close() {
        actions.edit(Action::Answer(Answer::Cancel));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_setting_has_a_label_of_its_own_which_messages_use() {
        let labels: std::collections::HashSet<_> =
            SETTINGS.iter().map(|setting| setting.label).collect();
        assert_eq!(labels.len(), SETTINGS.len());
        let message = with_labels(&crate::Error::NoRoom { asked: 9, fit: 1 }.to_string());
        assert!(message.starts_with("“Players” is 9") && !message.contains("spawns."), "{message}");
    }
}
