//! What the viewer tells the user, and what it asks.

use egui_macroquad::egui::{self, Align2, Color32, Context, Modal, Rect, RichText, Ui, vec2};

use super::link::Actions;
use super::style::ERROR;
use crate::app::editor::{Action, Answer, Editor, Question};

pub fn messages(ctx: &Context, editor: &Editor, viewport: Rect, actions: &mut Actions) {
    let area =
        egui::Area::new("messages".into()).order(egui::Order::Middle).pivot(Align2::LEFT_TOP);
    area.fixed_pos(viewport.min + vec2(10.0, 10.0)).show(ctx, |ui| {
        let width = (viewport.width() - 60.0).max(200.0);
        if let Some(error) = editor.generation_error() {
            banner(ui, error, true, width);
        }
        if let Some(message) = editor.message()
            && banner(ui, &message.text, message.failed, width)
        {
            actions.edit(Action::DismissMessage);
        }
    });
}

/// Returns whether it was clicked.
fn banner(ui: &mut Ui, text: &str, failed: bool, width: f32) -> bool {
    ui.set_max_width(width);
    let fill = if failed { ERROR } else { ui.visuals().window_fill };
    let label = egui::Label::new(RichText::new(text).color(Color32::WHITE))
        .wrap()
        .sense(egui::Sense::click());
    egui::Frame::popup(ui.style()).fill(fill).show(ui, |ui| ui.add(label).clicked()).inner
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
                "isogen stopped before this recipe was saved: seed {}, {} tiles, {} strokes.",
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
