//! The bar along the top: files, history and the view.

use egui_macroquad::egui::{self, Button, ComboBox, Context, Margin, Slider, TopBottomPanel, Ui};

use super::icons;
use super::state::{Actions, State};
use super::style::button;
use crate::app::editor::{Action, Dialog, Editor};
use crate::app::render::{Overlay, ViewAction};
use crate::app::seams::IN_PAGE;

const OVERLAYS: [(Overlay, &str); 6] = [
    (Overlay::None, "No overlay"),
    (Overlay::Grid, "Grid"),
    (Overlay::Height, "Height"),
    (Overlay::Slope, "Slope mask"),
    (Overlay::Buildable, "Buildable"),
    (Overlay::Walkable, "Walkable"),
];

pub fn show(ctx: &Context, state: State, actions: &mut Actions) {
    let frame = egui::Frame::side_top_panel(&ctx.style()).inner_margin(Margin::symmetric(10, 7));
    TopBottomPanel::top("tools").frame(frame).show(ctx, |ui| {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().slider_width = 70.0;
            files(ui, actions);
            ui.separator();
            history(ui, state.editor, actions);
            ui.separator();

            view(ui, state, actions);
        });
    });
}

fn files(ui: &mut Ui, actions: &mut Actions) {
    if button(ui, "Open", "Opens a recipe, a map that isogen exported, or a heightmap (Ctrl+O)") {
        actions.edit(Action::OpenDialog(Dialog::Open));
    }
    if button(ui, "Save", "Saves the recipe, with your edits (Ctrl+S)") {
        actions.edit(Action::Save);
    }
    if button(
        ui,
        "Export",
        "Writes the map for Tiled or an engine, or as a picture (Ctrl+E). F5 repeats the last export",
    ) {
        actions.edit(Action::OpenDialog(Dialog::Export));
    }
    let (label, tooltip) = if IN_PAGE {
        ("Copy link", "Copies the address, which brings anyone to this map")
    } else {
        ("Copy command", "Copies the command line that gives this map")
    };
    if button(ui, label, tooltip) {
        actions.edit(Action::CopyCommand);
    }
}

fn history(ui: &mut Ui, editor: &Editor, actions: &mut Actions) {
    for (label, keys, enabled, action) in [
        ("Undo", "Ctrl+Z", editor.history().can_undo(), Action::Undo),
        ("Redo", "Ctrl+Shift+Z", editor.history().can_redo(), Action::Redo),
    ] {
        if ui.add_enabled(enabled, Button::new(label)).on_hover_text(keys).clicked() {
            actions.edit(action);
        }
    }
}

fn view(ui: &mut Ui, state: State, actions: &mut Actions) {
    for (icon, tooltip, action) in [
        (icons::TURN_LEFT, "Turns the view left (Q)", ViewAction::TurnLeft),
        (icons::TURN_RIGHT, "Turns the view right (E)", ViewAction::TurnRight),
    ] {
        if icons::small_button(ui, icon, tooltip) {
            actions.look(action);
        }
    }
    if button(ui, "Fit", "Shows the whole map (F)") {
        actions.look(ViewAction::Fit);
    }
    let (_, current) = OVERLAYS[state.view.overlay as usize];
    ComboBox::from_id_salt("overlay").width(96.0).selected_text(current).show_ui(ui, |ui| {
        for (overlay, name) in OVERLAYS {
            if ui.selectable_label(overlay == state.view.overlay, name).clicked() {
                actions.look(ViewAction::SetOverlay(overlay));
            }
        }
    });
    let peak = state.stage.shown().map_or(1, |shown| shown.peak.max(1));
    let mut top_layer = state.view.top_layer.min(peak);
    ui.label("Layers");
    let slider = ui.add(Slider::new(&mut top_layer, 0..=peak));
    if slider.on_hover_text("Shows only the layers up to this level").changed() {
        // At its end the slider hides nothing, however high the ground grows.
        actions.look(ViewAction::SetTopLayer(if top_layer == peak { u8::MAX } else { top_layer }));
    }
}
