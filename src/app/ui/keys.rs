//! Keyboard shortcuts, and the help that lists them.

use egui_macroquad::egui::{self, Align2, Context, Event, Key, Modifiers, RichText};
use macroquad::input::{KeyCode, is_key_pressed};
use macroquad::math::dvec2;

use super::palette::Palette;
use super::state::{Actions, State};
use crate::app::editor::{Action, Change, Dialog};
use crate::app::render::ViewAction;

/// Points a second.
const PAN_SPEED: f64 = 900.0;
/// In seconds, so that a slow frame does not throw the view far.
const LONGEST_STEP: f32 = 0.1;

const HELP: [(&str, &str); 13] = [
    ("Drag, arrow keys", "Pan (with a brush: the right or middle button)"),
    ("Wheel", "Zoom about the cursor"),
    ("F", "Fit the map in the window"),
    ("0", "Zoom to actual pixels"),
    ("Q, E", "Turn the view"),
    ("R", "New seed"),
    ("[, ]", "A smaller or a larger brush"),
    ("Esc", "Close a menu, end a road, or put the brush away"),
    ("Ctrl+Z, Ctrl+Shift+Z", "Undo, redo"),
    ("Ctrl+O", "Open a recipe, a map or a heightmap"),
    ("Ctrl+S, Ctrl+Shift+S", "Save the recipe, save it under a new name"),
    ("Ctrl+E, F5", "Export, export again"),
    ("F1", "This help"),
];

pub fn shortcuts(
    ctx: &Context,
    state: State,
    palette: &Palette,
    help: &mut bool,
    actions: &mut Actions,
) {
    let focused = ctx.memory(|memory| memory.focused());
    let typing = focused.is_some_and(|id| egui::TextEdit::load_state(ctx, id).is_some());
    if typing || state.editor.is_asking() || state.editor.hand().is_down() {
        return;
    }
    // egui is not told of function keys.
    *help ^= is_key_pressed(KeyCode::F1);
    if is_key_pressed(KeyCode::F5) {
        actions.edit(Action::ExportAgain);
    }
    for event in ctx.input(|input| input.events.clone()) {
        let Event::Key { key, pressed: true, modifiers, repeat, .. } = event else { continue };
        if modifiers.command {
            actions.editor.extend(with_command(key, modifiers, repeat));
        } else if key == Key::Escape && !repeat {
            escape(ctx, state, help, actions);
        } else if !repeat {
            alone(key, palette, actions);
        }
    }
    if !ctx.wants_keyboard_input() {
        pan_with_arrows(ctx, actions);
    }
}

fn with_command(key: Key, Modifiers { shift, .. }: Modifiers, repeat: bool) -> Option<Action> {
    Some(match key {
        Key::Z if shift => Action::Redo,
        Key::Z => Action::Undo,
        Key::Y => Action::Redo,
        _ if repeat => return None,
        Key::S if shift => Action::OpenDialog(Dialog::Save),
        Key::S => Action::Save,
        Key::O => Action::OpenDialog(Dialog::Open),
        Key::E => Action::OpenDialog(Dialog::Export),
        _ => return None,
    })
}

/// Closes one thing, the topmost first.
fn escape(ctx: &Context, state: State, help: &mut bool, actions: &mut Actions) {
    let hand = state.editor.hand();
    // egui closes its menus by itself.
    if ctx.memory(|memory| memory.any_popup_open()) || std::mem::take(help) {
        return;
    }
    actions.edit(Action::DismissMessage);
    actions.edit(match hand.last_stop() {
        _ if state.editor.seeds().is_some() => Action::BrowseSeeds(None),
        Some(_) => Action::SetBrush(hand.brush().cloned()),
        None => Action::SetBrush(None),
    });
}

fn alone(key: Key, palette: &Palette, actions: &mut Actions) {
    match key {
        Key::R => actions.edit(Action::Change(Change::RandomSeed)),
        Key::Q => actions.look(ViewAction::TurnLeft),
        Key::E => actions.look(ViewAction::TurnRight),
        Key::F => actions.look(ViewAction::Fit),
        Key::Num0 => actions.look(ViewAction::ActualPixels),
        _ => palette.pick_by_key(key, actions),
    }
}

fn pan_with_arrows(ctx: &Context, actions: &mut Actions) {
    let held = |key| f64::from(ctx.input(|input| input.key_down(key) || input.key_pressed(key)));
    let heading = dvec2(
        held(Key::ArrowRight) - held(Key::ArrowLeft),
        held(Key::ArrowDown) - held(Key::ArrowUp),
    );
    if heading.length() > 0.0 {
        let seconds = ctx.input(|input| input.unstable_dt.min(LONGEST_STEP));
        let distance = PAN_SPEED * f64::from(seconds * ctx.pixels_per_point());
        actions.look(ViewAction::Pan(heading * distance));
    }
}

pub fn help(ctx: &Context, palette: &Palette, open: &mut bool) {
    let window = egui::Window::new("Keys").open(open).collapsible(false).resizable(false);
    window.anchor(Align2::CENTER_CENTER, [0.0, 0.0]).show(ctx, |ui| {
        egui::Grid::new("keys").spacing([24.0, 6.0]).show(ui, |ui| {
            for (keys, action) in HELP {
                ui.label(RichText::new(keys).strong());
                ui.label(action);
                ui.end_row();
            }
        });
        ui.separator();
        egui::Grid::new("tools").spacing([12.0, 4.0]).show(ui, |ui| {
            for row in palette.tools.chunks(5) {
                for tool in row {
                    ui.label(RichText::new(tool.key.name()).strong());
                    ui.label(tool.name);
                }
                ui.end_row();
            }
        });
    });
}
