//! Mends the input that egui gets from miniquad.

use egui_macroquad::egui::text::{CCursor, CCursorRange};
use egui_macroquad::egui::{Context, Event, Id, Key, TextEdit, vec2};
use macroquad::input::{KeyCode, is_key_down, is_key_pressed, is_key_released};

/// How far one notch of the wheel scrolls a panel, in points.
const SCROLL: f32 = 48.0;

/// Returns how many notches the wheel has turned.
pub fn tidy(ctx: &Context) -> f32 {
    select_on_tab(ctx);
    let held = |key| is_key_down(key) || is_key_pressed(key) || is_key_released(key);
    let control = held(KeyCode::LeftControl) || held(KeyCode::RightControl);
    ctx.input_mut(|input| {
        // A shortcut's letter arrives as text too. One typed without Ctrl in the same frame stays.
        let plain_key = |event: &Event| match event {
            Event::Key { key, pressed: true, modifiers, .. } if !modifiers.command => {
                Some(key.name())
            }
            _ => None,
        };
        let typed: Vec<_> = input.events.iter().filter_map(plain_key).collect();
        let is_shortcut = |text: &str| {
            matches!(text.as_bytes(), [b'a'..=b'z' | b'A'..=b'Z'])
                && !typed.iter().any(|key| key.eq_ignore_ascii_case(text))
        };
        input
            .events
            .retain(|event| !matches!(event, Event::Text(text) if control && is_shortcut(text)));
        // Systems report a notch as anything from 1 to 120, which the backend divides by 90.
        let notch = |event: &Event| {
            if let Event::MouseWheel { delta, .. } = event {
                (delta.y * 90.0).clamp(-1.0, 1.0)
            } else {
                0.0
            }
        };
        let notches = input.events.iter().map(notch).sum();
        input.smooth_scroll_delta = vec2(0.0, notches * SCROLL);
        notches
    })
}

/// Selects the text of a field that Tab has just led to, so that typing replaces it.
fn select_on_tab(ctx: &Context) {
    let focused = ctx.memory(|memory| memory.focused());
    let tabbed = ctx.input(|input| input.key_pressed(Key::Tab));
    // The field that had the focus when Tab was pressed, until another has it.
    let left: Option<Option<Id>> = ctx.data(|data| data.get_temp(Id::new("tabbed")));
    if tabbed {
        ctx.data_mut(|data| data.insert_temp(Id::new("tabbed"), focused));
    } else if let Some(id) = focused.filter(|_| left.is_some_and(|left| left != focused)) {
        ctx.data_mut(|data| data.remove::<Option<Id>>(Id::new("tabbed")));
        if let Some(mut state) = TextEdit::load_state(ctx, id) {
            state
                .cursor
                .set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(usize::MAX))));
            state.store(ctx, id);
        }
    }
}
