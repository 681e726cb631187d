//! The bar of tools above the map, and the status line under it.

use crate::Stroke;
use egui_macroquad::egui::{
    self, Align, Button, ComboBox, Context, Layout, Margin, ProgressBar, Slider, TopBottomPanel, Ui,
};

use super::keys::BRUSHES;
use crate::app::shell::app::App;
use crate::app::shell::command_line::command_line;
use crate::app::shell::files::Purpose;
use crate::app::shell::renderer::Overlay;

const OVERLAYS: [(Overlay, &str); 5] = [
    (Overlay::None, "No overlay"),
    (Overlay::Grid, "Grid"),
    (Overlay::Height, "Height"),
    (Overlay::Slope, "Slope mask"),
    (Overlay::Buildable, "Buildable"),
];

pub fn button(ui: &mut Ui, label: &str, tooltip: &str) -> bool {
    ui.button(label).on_hover_text(tooltip).clicked()
}

pub fn top(app: &mut App, ctx: &Context) {
    let frame = egui::Frame::side_top_panel(&ctx.style()).inner_margin(Margin::symmetric(10, 7));
    TopBottomPanel::top("tools").frame(frame).show(ctx, |ui| {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().slider_width = 70.0;
            for group in [files, history, brushes] {
                group(app, ui);
                ui.separator();
            }
            view(app, ui);
        });
    });
}

fn files(app: &mut App, ui: &mut Ui) {
    if button(ui, "Open", "Opens a recipe, a map that isogen exported, or a heightmap (Ctrl+O)") {
        app.dialogs.open(Purpose::Open);
    }
    if button(ui, "Save", "Saves the recipe, with your strokes (Ctrl+S)") {
        app.save();
    }
    if button(ui, "Export", "Writes the map for Tiled or an engine, or as a picture (Ctrl+E)") {
        app.dialogs.open(Purpose::Export);
    }
    if button(ui, "Copy command", "Copies the command line that gives this map") {
        match command_line(&app.editor) {
            Ok(command) => {
                app.tell(format!("Copied: {command}"));
                ui.ctx().copy_text(command);
            }
            Err(problem) => app.fail(problem),
        }
    }
}

fn history(app: &mut App, ui: &mut Ui) {
    if ui.add_enabled(app.editor.can_undo(), Button::new("Undo")).on_hover_text("Ctrl+Z").clicked()
    {
        app.editor.undo();
    }
    if ui
        .add_enabled(app.editor.can_redo(), Button::new("Redo"))
        .on_hover_text("Ctrl+Shift+Z")
        .clicked()
    {
        app.editor.redo();
    }
}

fn brushes(app: &mut App, ui: &mut Ui) {
    ui.selectable_value(&mut app.brush, None, "Pan").on_hover_text("No brush (Esc)");
    for (brush, key, name, meaning) in BRUSHES {
        ui.selectable_value(&mut app.brush, Some(brush), name)
            .on_hover_text(format!("{meaning} ({})", key.name()));
    }
    ui.label("Size");
    ui.add(Slider::new(&mut app.radius, 0..=Stroke::MAX_RADIUS).logarithmic(true))
        .on_hover_text("The brush's radius in tiles; 0 takes single corners");
}

fn view(app: &mut App, ui: &mut Ui) {
    for (label, tooltip, quarters) in
        [("⟲", "Turns the view left (Q)", 3), ("⟳", "Turns the view right (E)", 1)]
    {
        if button(ui, label, tooltip) {
            app.turn = app.turn.then(crate::geometry::turn::Turn::new(quarters));
        }
    }
    app.fitted |= button(ui, "Fit", "Shows the whole map (F)");
    ComboBox::from_id_salt("overlay")
        .width(96.0)
        .selected_text(OVERLAYS[app.view.overlay as usize].1)
        .show_ui(ui, |ui| {
            for (overlay, name) in OVERLAYS {
                ui.selectable_value(&mut app.view.overlay, overlay, name);
            }
        });
    let peak = app.shown.as_ref().map_or(1, |shown| shown.peak.max(1));
    let mut top_layer = app.view.top_layer.min(peak);
    ui.label("Layers");
    if ui
        .add(Slider::new(&mut top_layer, 0..=peak))
        .on_hover_text("Shows only the layers up to this level")
        .changed()
    {
        app.view.top_layer = if top_layer == peak { u8::MAX } else { top_layer };
    }
}

pub fn status(app: &App, ctx: &Context) {
    TopBottomPanel::bottom("status").exact_height(26.0).show(ctx, |ui| {
        ui.horizontal_centered(|ui| {
            ui.label(under_cursor(app).unwrap_or_else(|| "Drag to pan, scroll to zoom, F1 for the keys".into()));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if let Some(shown) = &app.shown {
                    let (water, flat) = (shown.stats.water_share * 100.0, shown.stats.flat_share_of_land * 100.0);
                    let (time, zoom) = (shown.generation_time.as_secs_f64() * 1e3, app.view.camera.zoom * 100.0);
                    let digits = usize::from(zoom < 10.0);
                    ui.label(format!("Water {water:.0}%    Flat land {flat:.0}%    Generated in {time:.1} ms    Zoom {zoom:.digits$}%"));
                }
                if let Some(progress) = app.job.as_ref().and_then(|job| job.progress.lock().ok()) {
                    ui.add(ProgressBar::new(progress.1).desired_width(180.0).text(&progress.0));
                } else if app.worker.is_busy() {
                    ui.spinner();
                }
            });
        });
    });
}

/// In the map's own terms, however the view is turned.
fn under_cursor(app: &App) -> Option<String> {
    let shown = app.shown.as_ref()?;
    let (map, seen) =
        (&shown.map, app.hovered.filter(|&tile| shown.map.size().area().contains(tile))?);
    let (tile, slope) =
        (shown.turn.back().tile(map.size(), seen), shown.turn.back().slope(map.slope(seen)));
    let (level, terrain) = (map.level(seen), map.terrain(seen).name());
    Some(format!(
        "Tile {}, {}    Level {level}    Slope {} ({})    {terrain}",
        tile.x,
        tile.y,
        slope.name(),
        slope.mask()
    ))
}
