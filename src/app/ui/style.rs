//! The colours and spacing of every panel.

use egui_macroquad::egui::{self, Color32, Context, FontId, TextStyle, Ui, vec2};

pub const ACCENT: Color32 = Color32::from_rgb(122, 196, 96);
pub const WARNING: Color32 = Color32::from_rgb(245, 190, 90);
pub const FLAG: Color32 = Color32::from_rgb(222, 52, 48);
pub const TOWN: Color32 = Color32::from_rgb(246, 240, 220);
pub const CAUTION: Color32 = Color32::from_rgb(110, 80, 24);
pub const FAINT: Color32 = Color32::from_rgb(146, 154, 168);
pub const ERROR: Color32 = Color32::from_rgb(112, 38, 42);

pub fn set_style(ctx: &Context) {
    ctx.set_theme(egui::Theme::Dark);
    ctx.options_mut(|options| options.zoom_with_keyboard = false);
    ctx.style_mut(|style| {
        set_colours(&mut style.visuals);
        style.spacing.item_spacing = vec2(6.0, 4.0);
        style.spacing.button_padding = vec2(7.0, 2.0);
        style.spacing.slider_width = 118.0;
        style.interaction.selectable_labels = false;
        style.animation_time = 0.0;
        for text in [TextStyle::Body, TextStyle::Button] {
            style.text_styles.insert(text, FontId::proportional(13.0));
        }
    });
}

fn set_colours(visuals: &mut egui::Visuals) {
    visuals.panel_fill = Color32::from_rgb(35, 40, 50);
    visuals.window_fill = Color32::from_rgb(40, 46, 57);
    visuals.extreme_bg_color = Color32::from_rgb(22, 26, 33);
    visuals.selection.bg_fill = Color32::from_rgb(66, 124, 70);
    visuals.selection.stroke.color = Color32::WHITE;
    visuals.slider_trailing_fill = true;
    visuals.text_cursor.blink = false;
    let widgets = &mut visuals.widgets;
    widgets.noninteractive.fg_stroke.color = Color32::from_gray(196);
    widgets.noninteractive.bg_stroke.color = Color32::from_rgb(54, 61, 75);
    widgets.inactive.fg_stroke.color = Color32::from_gray(222);
    for (widget, fill) in [
        (&mut widgets.inactive, Color32::from_rgb(56, 64, 79)),
        (&mut widgets.hovered, Color32::from_rgb(72, 82, 101)),
        (&mut widgets.open, Color32::from_rgb(56, 64, 79)),
    ] {
        widget.bg_fill = fill;
        widget.weak_bg_fill = fill;
        widget.corner_radius = 4.into();
    }
}

/// Returns whether it was clicked.
pub fn button(ui: &mut Ui, label: &str, tooltip: &str) -> bool {
    ui.button(label).on_hover_text(tooltip).clicked()
}

pub fn capitalised(text: &str) -> String {
    text[..1].to_uppercase() + &text[1..]
}
