//! Keyboard shortcuts, and the help that lists them.

use crate::Brush;
use egui_macroquad::egui::{self, Align2, Context, Event, Key, Modifiers, RichText};
use macroquad::input::{KeyCode, is_key_pressed};
use macroquad::math::dvec2;

use super::link::{Actions, State};
use crate::app::editor::{Action, Change, Dialog};
use crate::app::render::ViewAction;

/// Each brush with its key, its name and what it does.
pub const BRUSHES: [(Brush, Key, &str, &str); 5] = [
    (Brush::Raise, Key::Num1, "Raise", "Raises the ground by one level for each stroke"),
    (Brush::Lower, Key::Num2, "Lower", "Lowers the ground by one level for each stroke"),
    (
        Brush::Level(0),
        Key::Num3,
        "Level",
        "Levels the ground to the height where the stroke starts",
    ),
    (Brush::Smooth, Key::Num4, "Smooth", "Evens out bumps"),
    (Brush::ClearProps, Key::Num5, "Clear", "Removes props, such as trees"),
];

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
    ("1 to 5", "Raise, lower, level, smooth, clear props"),
    ("Esc", "No brush"),
    ("Ctrl+Z, Ctrl+Shift+Z", "Undo, redo"),
    ("Ctrl+O", "Open a recipe, a map or a heightmap"),
    ("Ctrl+S, Ctrl+Shift+S", "Save the recipe, save it under a new name"),
    ("Ctrl+E", "Export"),
    ("F1", "This help"),
];

pub fn shortcuts(ctx: &Context, state: State, help: &mut bool, actions: &mut Actions) {
    let focused = ctx.memory(|memory| memory.focused());
    let typing = focused.is_some_and(|id| egui::TextEdit::load_state(ctx, id).is_some());
    if typing || state.editor.is_asking() || state.editor.is_sculpting() {
        return;
    }
    // egui is not told of function keys.
    *help ^= is_key_pressed(KeyCode::F1);
    for event in ctx.input(|input| input.events.clone()) {
        let Event::Key { key, pressed: true, modifiers, repeat, .. } = event else { continue };
        if modifiers.command {
            actions.editor.extend(with_command(key, modifiers, repeat));
        } else if !repeat {
            *help &= key != Key::Escape;
            alone(key, actions);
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

fn alone(key: Key, actions: &mut Actions) {
    match key {
        Key::R => actions.edit(Action::Change(Change::RandomSeed)),
        Key::Q => actions.look(ViewAction::TurnLeft),
        Key::E => actions.look(ViewAction::TurnRight),
        Key::F => actions.look(ViewAction::Fit),
        Key::Num0 => actions.look(ViewAction::ActualPixels),
        Key::Escape => {
            actions.edit(Action::SetBrush(None));
            actions.edit(Action::BrowseSeeds(None));
            actions.edit(Action::DismissMessage);
        }
        _ => {
            if let Some(&(brush, ..)) = BRUSHES.iter().find(|&&(_, own, ..)| own == key) {
                actions.edit(Action::SetBrush(Some(brush)));
            }
        }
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

pub fn help(ctx: &Context, open: &mut bool) {
    let window = egui::Window::new("Keys").open(open).collapsible(false).resizable(false);
    window.anchor(Align2::CENTER_CENTER, [0.0, 0.0]).show(ctx, |ui| {
        egui::Grid::new("keys").spacing([24.0, 6.0]).show(ui, |ui| {
            for (keys, action) in HELP {
                ui.label(RichText::new(keys).strong());
                ui.label(action);
                ui.end_row();
            }
        });
    });
}
