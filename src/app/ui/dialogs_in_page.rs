//! In a page the browser picks the files to open, and a file to write needs only a name.

use egui_macroquad::egui::{Context, Key, Modal, TextEdit};

use super::export_options;
use super::state::Actions;
use crate::app::editor::{Action, Dialog, Editor, Order, Picked};
use crate::app::page;

#[derive(Default)]
pub struct Dialogs {
    /// While a dialog is open.
    name: Option<String>,
    order: Order,
}

impl Dialogs {
    pub fn show(&mut self, ctx: &Context, editor: &Editor, actions: &mut Actions) {
        match editor.dialog() {
            None => self.name = None,
            // What is picked comes back as if it had been dropped.
            Some(Dialog::Open | Dialog::Theme) => {
                page::tell("pick", "", &[]);
                actions.edit(Action::CloseDialog(None));
            }
            Some(purpose) => self.ask_for_name(ctx, purpose, editor, actions),
        }
    }

    fn ask_for_name(
        &mut self,
        ctx: &Context,
        purpose: Dialog,
        editor: &Editor,
        actions: &mut Actions,
    ) {
        let name = self.name.get_or_insert_with(|| {
            editor.recent_file().file_stem().unwrap_or_default().to_string_lossy().into()
        });
        let is_export = purpose == Dialog::Export;
        let mut is_confirmed = ctx.input(|input| input.key_pressed(Key::Enter));
        let mut is_cancelled = false;
        let modal = Modal::new("name".into()).show(ctx, |ui| {
            ui.set_width(260.0);
            ui.heading(if is_export { "Export" } else { "Save the recipe" });
            ui.horizontal(|ui| {
                ui.label("Name");
                ui.add(TextEdit::singleline(name));
            });
            if is_export {
                export_options::show(ui, &mut self.order);
            }
            ui.add_space(8.0);
            ui.horizontal(|ui| {
                is_confirmed |= ui.button("Download").clicked();
                is_cancelled = ui.button("Cancel").clicked();
            });
        });
        let name = name.trim().replace(['/', '\\'], "-");
        if is_confirmed && !name.is_empty() {
            let picked = if is_export {
                Picked::Export(
                    format!("{name}.{}", self.order.extension()).into(),
                    self.order.clone(),
                )
            } else {
                Picked::Save(name.into())
            };
            actions.edit(Action::CloseDialog(Some(picked)));
        } else if is_cancelled || modal.should_close() {
            actions.edit(Action::CloseDialog(None));
        }
    }
}
