//! File dialogs drawn by egui, which need nothing from the desktop.

use std::path::Path;
use std::sync::Arc;

use egui_file_dialog::{DialogState, FileDialog};
use egui_macroquad::egui::{Align2, Context, vec2};

use super::export_options;
use super::state::Actions;
use crate::app::editor::{Action, Dialog, Editor, Order, Picked};
use crate::bytes::paths::has_extension;

const HEIGHTMAPS: &[&str] = &[
    "tif", "tiff", "hgt", "asc", "raw", "r16", "r32", "csv", "tsv", "exr", "png", "jpg", "jpeg",
    "webp", "bmp", "tga",
];

#[derive(Default)]
pub struct Dialogs {
    open: Option<(Dialog, FileDialog)>,
    order: Order,
}

impl Dialogs {
    pub fn show(&mut self, ctx: &Context, editor: &Editor, actions: &mut Actions) {
        let open = self.open.take();
        let Some(purpose) = editor.dialog() else { return };
        let mut dialog = match open {
            Some((own, dialog)) if own == purpose => dialog,
            _ => self.start(ctx, purpose, editor.recent_file()),
        };
        let extension = self.order.extension();
        if purpose == Dialog::Export {
            dialog.update_with_right_panel_ui(ctx, &mut |ui, _| {
                export_options::show(ui, &mut self.order)
            });
        } else {
            dialog.update(ctx);
        }
        if dialog.state() != DialogState::Open {
            actions.edit(Action::CloseDialog(dialog.take_picked().map(|path| match purpose {
                Dialog::Open => Picked::Open(path),
                Dialog::Theme => Picked::Theme(path),
                Dialog::Save => Picked::Save(path),
                Dialog::Export => Picked::Export(path, self.order.clone()),
            })));
        } else if self.order.extension() == extension {
            // Otherwise it starts again, which is the only way to change the name in its field.
            self.open = Some((purpose, dialog));
        }
    }

    fn start(&self, ctx: &Context, purpose: Dialog, recent: &Path) -> FileDialog {
        let (title, extension) = match purpose {
            Dialog::Open => ("Open a recipe, a map or a heightmap", ""),
            Dialog::Theme => ("Choose a theme", "ron"),
            Dialog::Save => ("Save the recipe", "ron"),
            Dialog::Export => ("Export", self.order.extension()),
        };
        let offered = std::path::absolute(recent).unwrap_or_default().with_extension(extension);
        let size = vec2(900.0, 440.0).min(ctx.screen_rect().size() * 0.9);
        let mut dialog = FileDialog::new()
            .title(title)
            .anchor(Align2::CENTER_CENTER, [0.0, 0.0])
            .default_size(size)
            // Its rows come out a little wider than their room, so without a limit it grows in every frame.
            .max_size(vec2(size.x, f32::INFINITY))
            .initial_directory(offered.with_file_name(""))
            .default_file_name(&offered.file_name().unwrap_or_default().to_string_lossy());
        let kinds = match purpose {
            Dialog::Open => vec![
                ("All that isogen opens", [&["ron", "tmx"], HEIGHTMAPS].concat()),
                ("Recipes", vec!["ron"]),
                ("Tiled maps", vec!["tmx"]),
                ("Heightmaps", HEIGHTMAPS.into()),
            ],
            Dialog::Theme => vec![("Themes", vec![extension])],
            Dialog::Save | Dialog::Export => Vec::new(),
        };
        // A dialog that saves is filtered by its extension, and one that opens by these kinds.
        dialog = match kinds.first() {
            Some((name, _)) => dialog.default_file_filter(name),
            None => dialog
                .add_save_extension("This kind", extension)
                .default_save_extension("This kind"),
        };
        for (name, extensions) in kinds {
            dialog = dialog.add_file_filter(
                name,
                Arc::new(move |path: &Path| extensions.iter().any(|own| has_extension(path, own))),
            );
        }
        match purpose {
            Dialog::Open | Dialog::Theme => dialog.pick_file(),
            Dialog::Save => dialog.save_file(),
            Dialog::Export => {
                dialog.labels_mut().overwrite_file_modal_text =
                    "exists. Export over it? Layers that you added to a TMX are kept.".into();
                dialog.save_file();
            }
        }
        dialog
    }
}
