//! What the viewer tells the user, and what it asks.

use std::time::Duration;

use egui_macroquad::egui::{self, Align2, Color32, Context, Modal, RichText, vec2};

use crate::app::shell::app::App;
use crate::app::shell::files::Question;

/// How long good news stays. An error stays until it is dismissed.
const LINGER: Duration = Duration::from_secs(8);
const ERROR: Color32 = Color32::from_rgb(112, 38, 42);

pub fn messages(app: &mut App, ctx: &Context) {
    app.message.take_if(|message| !message.failed && message.since.elapsed() > LINGER);
    let area =
        egui::Area::new("messages".into()).order(egui::Order::Middle).pivot(Align2::LEFT_TOP);
    let width = (app.viewport.width() - 60.0).max(200.0);
    area.fixed_pos(app.viewport.min + vec2(10.0, 10.0)).show(ctx, |ui| {
        let mut banner = |text: &str, failed: bool| {
            let frame = egui::Frame::popup(ui.style()).fill(if failed {
                ERROR
            } else {
                ui.visuals().window_fill
            });
            ui.set_max_width(width);
            let label = egui::Label::new(RichText::new(text).color(Color32::WHITE))
                .wrap()
                .sense(egui::Sense::click());
            frame.show(ui, |ui| ui.add(label).clicked()).inner
        };
        if let Some(error) = &app.generation_error {
            banner(error, true);
        }
        app.message.take_if(|message| banner(&message.text, message.failed));
    });
}

pub fn question(app: &mut App, ctx: &Context) {
    let Some(question) = app.question.take() else { return };
    let (title, text, answers): (_, String, &[&str]) = match &question {
        Question::Unsaved(_) => (
            "Save your changes?",
            "The recipe has changes that are in no file.".into(),
            &["Save", "Discard", "Cancel"],
        ),
        Question::Recover(_, recipe) => {
            let about = format!(
                "seed {}, {} tiles, {} strokes",
                recipe.seed,
                recipe.size,
                recipe.edits.len()
            );
            (
                "Restore unsaved work?",
                format!("isogen stopped before this recipe was saved: {about}."),
                &["Restore", "Discard", "Later"],
            )
        }
        Question::Replace { causes, .. } => (
            "This would lose work",
            causes.join("\n"),
            &["Cancel", "Replace, and keep .bak copies"],
        ),
    };
    let modal = Modal::new("question".into()).show(ctx, |ui| {
        ui.set_width(420.0);
        ui.heading(title);
        ui.label(text);
        ui.add_space(8.0);
        ui.horizontal(|ui| {
            answers.iter().enumerate().fold(None, |chosen, (index, &answer)| {
                ui.button(answer).clicked().then_some(index).or(chosen)
            })
        })
        .inner
    });
    // Enter gives the first answer, which never loses anything.
    let entered = modal.is_top_modal && ctx.input(|input| input.key_pressed(egui::Key::Enter));
    match (question, modal.inner.or(entered.then_some(0))) {
        (Question::Unsaved(leaving), Some(0)) => {
            app.after_saving = Some(leaving);
            app.save();
        }
        (Question::Unsaved(leaving), Some(1)) => app.leave(leaving),
        (Question::Recover(slot, recipe), Some(0)) => app.recover(slot, *recipe),
        (Question::Recover(slot, _), Some(1)) => slot.discard(),
        (Question::Replace { path, purpose, .. }, Some(1)) => app.replace(path, purpose),
        (question, None) if !modal.should_close() => app.question = Some(question),
        _ => app.after_saving = None,
    }
}
