//! File dialogs drawn by egui, which need nothing from the desktop.

use std::path::Path;
use std::sync::Arc;

use egui_file_dialog::{DialogState, FileDialog};
use egui_macroquad::egui::{Align2, Context, DragValue, Ui};

use super::link::Actions;
use crate::app::editor::{Action, Dialog, Editor, ExportKind, Picked};
use crate::{FileKind, Format};

/// What can be exported: a name, the extension, and the format if the extension does not tell it.
const KINDS: [(&str, &str, Option<Format>); 9] = [
    ("Tiled map", "tmx", None),
    ("Tiled JSON", "tmj", None),
    ("Tiled Lua", "lua", None),
    ("Picture", "png", None),
    ("Heights as text", "csv", None),
    ("Heights as 16-bit raw", "r16", None),
    ("Game data", "json", Some(Format::Data)),
    ("Heightmap", "png", Some(Format::Heightmap)),
    ("OpenTTD heightmap", "png", Some(Format::Openttd)),
];

pub struct Dialogs {
    open: Option<(Dialog, FileDialog)>,
    /// The place in [`KINDS`] of the kind to export.
    kind: usize,
    scale: f64,
}

impl Dialogs {
    pub fn new() -> Self {
        Self { open: None, kind: 0, scale: 1.0 }
    }

    pub fn show(&mut self, ctx: &Context, editor: &Editor, actions: &mut Actions) {
        let open = self.open.take();
        let Some(purpose) = editor.dialog() else { return };
        let mut dialog = match open {
            Some((own, dialog)) if own == purpose => dialog,
            _ => self.start(purpose, editor.recent_file()),
        };
        let kind_before = self.kind;
        if purpose == Dialog::Export {
            dialog.update_with_right_panel_ui(ctx, &mut |ui, _| {
                options(ui, &mut self.kind, &mut self.scale)
            });
        } else {
            dialog.update(ctx);
        }
        if dialog.state() != DialogState::Open {
            actions.edit(Action::CloseDialog(dialog.take_picked().map(|path| match purpose {
                Dialog::Open => Picked::Open(path),
                Dialog::Theme => Picked::Theme(path),
                Dialog::Save => Picked::Save(path),
                Dialog::Export => Picked::Export(path, self.export_kind()),
            })));
        } else if self.kind == kind_before {
            // Otherwise it starts again, which is the only way to change the name in its field.
            self.open = Some((purpose, dialog));
        }
    }

    fn export_kind(&self) -> ExportKind {
        let (_, extension, format) = KINDS[self.kind];
        ExportKind { extension, format, scale: self.scale }
    }

    fn start(&self, purpose: Dialog, recent: &Path) -> FileDialog {
        let (title, extension) = match purpose {
            Dialog::Open => ("Open a recipe, a map or a heightmap", ""),
            Dialog::Theme => ("Choose a theme", ""),
            Dialog::Save => ("Save the recipe", "ron"),
            Dialog::Export => ("Export", self.export_kind().extension),
        };
        let offered = std::path::absolute(recent).unwrap_or_default().with_extension(extension);
        let mut dialog = FileDialog::new()
            .title(title)
            .anchor(Align2::CENTER_CENTER, [0.0, 0.0])
            .default_size([760.0, 420.0])
            .initial_directory(offered.with_file_name(""))
            .default_file_name(&offered.file_name().unwrap_or_default().to_string_lossy());
        match purpose {
            Dialog::Open => dialog.pick_file(),
            Dialog::Theme => {
                let themes = Arc::new(|path: &Path| FileKind::of(path) == FileKind::Recipe);
                dialog = dialog.add_file_filter("Themes", themes).default_file_filter("Themes");
                dialog.pick_file();
            }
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

fn options(ui: &mut Ui, kind: &mut usize, scale: &mut f64) {
    ui.set_min_width(180.0);
    for (index, (name, extension, _)) in KINDS.into_iter().enumerate() {
        ui.radio_value(kind, index, format!("{name} (.{extension})"));
    }
    ui.separator();
    ui.horizontal(|ui| {
        ui.label("Picture scale");
        ui.add(DragValue::new(scale).range(0.001..=16.0).speed(0.01));
    });
}
