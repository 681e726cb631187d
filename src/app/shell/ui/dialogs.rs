//! File dialogs drawn by egui, which need nothing from the desktop.

use std::path::{Path, PathBuf};

use crate::{Export, FileKind, Format};
use egui_file_dialog::{DialogState, FileDialog};
use egui_macroquad::egui::{Align2, Context, DragValue, Ui};

use crate::app::shell::files::Purpose;

/// What can be exported: a name, the extension, and the format if the extension does not tell it.
const KINDS: [(&str, &str, Option<Format>); 8] = [
    ("Tiled map", "tmx", None),
    ("Tiled JSON", "tmj", None),
    ("Tiled Lua", "lua", None),
    ("Picture", "png", None),
    ("Heights as text", "csv", None),
    ("Game data", "json", Some(Format::Data)),
    ("Heightmap", "png", Some(Format::Heightmap)),
    ("OpenTTD heightmap", "png", Some(Format::Openttd)),
];

pub struct Dialogs {
    open: Option<(Purpose, FileDialog)>,
    /// The file last worked with. Dialogs start in its folder, and offer its name.
    recent: PathBuf,
    kind: usize,
    scale: f64,
}

impl Dialogs {
    pub fn new() -> Self {
        Self {
            open: None,
            recent: std::path::absolute("map").unwrap_or_default(),
            kind: 0,
            scale: 1.0,
        }
    }

    pub fn start_beside(&mut self, path: &Path) {
        self.recent = std::path::absolute(path).unwrap_or_default();
    }

    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    pub fn export_extension(&self) -> &'static str {
        KINDS[self.kind].1
    }

    pub fn export_options(&self) -> Export {
        Export { format: KINDS[self.kind].2, scale: Some(self.scale), ..Export::default() }
    }

    pub fn open(&mut self, purpose: Purpose) {
        let (title, extension) = match purpose {
            Purpose::Open => ("Open a recipe, a map or a heightmap", ""),
            Purpose::Theme => ("Choose a theme", ""),
            Purpose::Save => ("Save the recipe", "ron"),
            Purpose::Export => ("Export", self.export_extension()),
        };
        let name = self.recent.with_extension(extension);
        let mut dialog = FileDialog::new()
            .title(title)
            .anchor(Align2::CENTER_CENTER, [0.0, 0.0])
            .default_size([760.0, 420.0])
            .initial_directory(self.recent.with_file_name(""))
            .default_file_name(&name.file_name().unwrap_or_default().to_string_lossy());
        if purpose == Purpose::Export {
            dialog.labels_mut().overwrite_file_modal_text =
                "exists. Export over it? Layers that you added to a TMX are kept.".into();
        }
        if purpose == Purpose::Theme {
            let themes = std::sync::Arc::new(|path: &Path| FileKind::of(path) == FileKind::Recipe);
            dialog = dialog.add_file_filter("Themes", themes).default_file_filter("Themes");
        }
        if extension.is_empty() {
            dialog.pick_file()
        } else {
            dialog.save_file()
        }
        self.open = Some((purpose, dialog));
    }

    /// When a dialog closes, returns what it was for and the file, if one was picked.
    pub fn show(&mut self, ctx: &Context) -> Option<(Purpose, Option<PathBuf>)> {
        let (purpose, dialog) = self.open.as_mut()?;
        let kind_before = self.kind;
        if *purpose == Purpose::Export {
            dialog.update_with_right_panel_ui(ctx, &mut |ui, _| {
                options(ui, &mut self.kind, &mut self.scale)
            });
        } else {
            dialog.update(ctx);
        }
        if dialog.state() != DialogState::Open {
            return self.open.take().map(|(purpose, mut dialog)| (purpose, dialog.take_picked()));
        }
        // The dialog has no way to change the name in its field but to start again.
        if self.kind != kind_before {
            self.open(Purpose::Export);
        }
        None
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
