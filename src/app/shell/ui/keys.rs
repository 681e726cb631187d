//! Keyboard shortcuts, and the help that lists them.

use crate::Brush;
use egui_macroquad::egui::{self, Align2, Context, Event, Key, RichText};
use macroquad::input::{KeyCode, is_key_pressed};
use macroquad::math::dvec2;

use crate::app::seed::random_seed;
use crate::app::shell::app::App;
use crate::app::shell::files::Purpose;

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
    (Brush::ClearProps, Key::Num5, "Clear", "Removes trees, bushes and boulders"),
];

/// Device pixels a second.
const PAN_SPEED: f64 = 900.0;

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

pub fn handle(app: &mut App, ctx: &Context) {
    let typing = ctx
        .memory(|memory| memory.focused())
        .is_some_and(|id| egui::TextEdit::load_state(ctx, id).is_some());
    if typing || app.dialogs.is_open() || app.question.is_some() || app.sculpting.is_some() {
        return;
    }
    // egui is not told of function keys.
    app.help ^= is_key_pressed(KeyCode::F1);
    for event in ctx.input(|input| input.events.clone()) {
        let Event::Key { key, pressed: true, modifiers, repeat, .. } = event else { continue };
        match (modifiers.command, key) {
            (true, Key::Z) if modifiers.shift => app.editor.redo(),
            (true, Key::Z) => app.editor.undo(),
            (true, Key::Y) => app.editor.redo(),
            _ if repeat => (),
            (true, Key::S) if modifiers.shift => app.dialogs.open(Purpose::Save),
            (true, Key::S) => app.save(),
            (true, Key::O) => app.dialogs.open(Purpose::Open),
            (true, Key::E) => app.dialogs.open(Purpose::Export),
            (true, _) => (),
            (_, Key::R) => app.editor.change(|recipe| recipe.seed = random_seed()),
            (_, Key::Q) => app.turn = app.turn.then(crate::geometry::turn::Turn::new(3)),
            (_, Key::E) => app.turn = app.turn.then(crate::geometry::turn::Turn::new(1)),
            (_, Key::F) => app.fitted = true,
            (_, Key::Num0) => (app.fitted, app.view.camera.zoom) = (false, 1.0),
            (_, Key::Escape) => {
                (app.brush, app.help, app.seeds, app.message) = (None, false, None, None)
            }
            _ => {
                app.brush =
                    BRUSHES.iter().find(|brush| brush.1 == key).map(|brush| brush.0).or(app.brush)
            }
        }
    }
    let (heading, seconds) = ctx.input(|input| {
        let held = |key| f64::from(input.key_down(key) || input.key_pressed(key));
        (
            dvec2(
                held(Key::ArrowRight) - held(Key::ArrowLeft),
                held(Key::ArrowDown) - held(Key::ArrowUp),
            ),
            input.unstable_dt.min(0.1),
        )
    });
    if let Some(shown) =
        app.shown.as_ref().filter(|_| heading.length() > 0.0 && !ctx.wants_keyboard_input())
    {
        app.view
            .camera
            .pan(heading * PAN_SPEED * f64::from(seconds * ctx.pixels_per_point()), shown.bounds());
        app.fitted = false;
    }
}

pub fn help(app: &mut App, ctx: &Context) {
    let window = egui::Window::new("Keys").open(&mut app.help).collapsible(false).resizable(false);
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
