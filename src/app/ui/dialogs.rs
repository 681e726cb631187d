//! File dialogs drawn by egui, which need nothing from the desktop.

use std::path::Path;
use std::sync::Arc;

use egui_file_dialog::{DialogState, FileDialog};
use egui_macroquad::egui::{Align2, Checkbox, ComboBox, Context, DragValue, Ui, vec2};

use super::link::Actions;
use crate::app::editor::{Action, Dialog, Editor, FORMATS, Order, Picked};
use crate::bytes::paths::has_extension;
use crate::{Encoding, Format, Size, Tiles};

const HEIGHTMAPS: &[&str] = &[
    "tif", "tiff", "hgt", "asc", "raw", "r16", "r32", "csv", "exr", "png", "jpg", "jpeg", "webp",
    "bmp", "tga",
];
const ENCODINGS: [(Option<Encoding>, &str); 3] =
    [(None, "By size"), (Some(Encoding::Csv), "CSV"), (Some(Encoding::Zlib), "zlib")];
/// The size that stages are first offered at.
const STAGE: Size = Size::new(64, 64);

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
            dialog.update_with_right_panel_ui(ctx, &mut |ui, _| options(ui, &mut self.order));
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
        let mut dialog = FileDialog::new()
            .title(title)
            .anchor(Align2::CENTER_CENTER, [0.0, 0.0])
            .default_size(vec2(760.0, 440.0).min(ctx.screen_rect().size() * 0.9))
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

/// Only the options that apply to the formats that are ticked.
fn options(ui: &mut Ui, order: &mut Order) {
    ui.set_min_width(190.0);
    for (format, name, extension, _) in FORMATS {
        let mut is_ticked = order.formats.contains(&format);
        let is_the_only = order.formats == [format];
        if ui.add(Checkbox::new(&mut is_ticked, format!("{name} (.{extension})"))).changed()
            && !is_the_only
        {
            order.formats.retain(|&own| own != format);
            order.formats.extend(is_ticked.then_some(format));
        }
    }
    ui.separator();
    if order.formats.contains(&Format::Png) {
        ui.horizontal(|ui| {
            ui.label("Picture scale");
            ui.add(DragValue::new(&mut order.scale).range(0.001..=16.0).speed(0.01));
        });
    }
    if order.formats.contains(&Format::Tmx) {
        let mut index = ENCODINGS.iter().position(|&(own, _)| own == order.encoding).unwrap_or(0);
        ComboBox::from_label("Layer format").width(76.0).show_index(
            ui,
            &mut index,
            ENCODINGS.len(),
            |index| ENCODINGS[index].1,
        );
        order.encoding = ENCODINGS[index].0;
    }
    if order.formats.iter().any(|format| format.has_tilesets()) {
        let mut only_used = order.tiles == Some(Tiles::Used);
        if ui
            .checkbox(&mut only_used, "Only the tiles in use")
            .on_hover_text("Smaller images, which Unity and Bevy need")
            .changed()
        {
            order.tiles = Some(if only_used { Tiles::Used } else { Tiles::All });
        }
    }
    let can_split = order.formats.iter().any(|format| format.is_tiled());
    let mut is_split = can_split && order.split.is_some();
    if can_split {
        ui.checkbox(&mut is_split, "Split into stages");
    }
    order.split = is_split.then(|| order.split.unwrap_or(STAGE));
    if let Some(stage) = &mut order.split {
        ui.horizontal(|ui| {
            ui.add(DragValue::new(&mut stage.width).range(1..=Size::MAX_SIDE));
            ui.label("×");
            ui.add(DragValue::new(&mut stage.height).range(1..=Size::MAX_SIDE));
        });
    }
}
