//! The panels around the map, and input on the map itself.

mod canvas;
mod dialogs;
mod input;
mod keys;
mod minimap;
mod notices;
mod panel;
mod seeds;
mod toolbar;

pub use dialogs::Dialogs;
use egui_macroquad::egui::{self, Color32, Context, FontId, TextStyle, vec2};
use macroquad::window::screen_dpi_scale;
pub use seeds::SeedBrowser;

use super::app::App;

const ACCENT: Color32 = Color32::from_rgb(122, 196, 96);
const WARNING: Color32 = Color32::from_rgb(245, 190, 90);

pub fn set_style(ctx: &Context) {
    ctx.set_theme(egui::Theme::Dark);
    ctx.options_mut(|options| options.zoom_with_keyboard = false);
    ctx.style_mut(|style| {
        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill) =
            (Color32::from_rgb(35, 40, 50), Color32::from_rgb(40, 46, 57));
        visuals.extreme_bg_color = Color32::from_rgb(22, 26, 33);
        visuals.selection.bg_fill = Color32::from_rgb(66, 124, 70);
        visuals.selection.stroke.color = Color32::WHITE;
        visuals.slider_trailing_fill = true;
        visuals.text_cursor.blink = false;
        visuals.widgets.noninteractive.fg_stroke.color = Color32::from_gray(196);
        visuals.widgets.noninteractive.bg_stroke.color = Color32::from_rgb(54, 61, 75);
        visuals.widgets.inactive.fg_stroke.color = Color32::from_gray(222);
        let widgets = &mut visuals.widgets;
        for (widget, fill) in [
            (&mut widgets.inactive, [56, 64, 79]),
            (&mut widgets.hovered, [72, 82, 101]),
            (&mut widgets.open, [56, 64, 79]),
        ] {
            widget.bg_fill = Color32::from_rgb(fill[0], fill[1], fill[2]);
            widget.weak_bg_fill = widget.bg_fill;
            widget.corner_radius = 4.into();
        }
        (style.spacing.item_spacing, style.spacing.button_padding) =
            (vec2(6.0, 4.0), vec2(7.0, 2.0));
        style.spacing.slider_width = 118.0;
        style.interaction.selectable_labels = false;
        style.animation_time = 0.0;
        style.text_styles.extend(
            [TextStyle::Body, TextStyle::Button].map(|text| (text, FontId::proportional(13.0))),
        );
    });
}

pub fn show(app: &mut App, ctx: &Context) {
    ctx.set_pixels_per_point(screen_dpi_scale());
    let notches = input::tidy(ctx);
    keys::handle(app, ctx);
    toolbar::top(app, ctx);
    toolbar::status(app, ctx);
    panel::show(app, ctx);
    canvas::show(app, ctx, notches);
    minimap::show(app, ctx);
    seeds::show(app, ctx);
    keys::help(app, ctx);
    notices::messages(app, ctx);
    match app.dialogs.show(ctx) {
        Some((purpose, Some(path))) => app.picked(purpose, path),
        Some((_, None)) => app.after_saving = None,
        None => notices::question(app, ctx),
    }
    if !ctx.input(|input| input.pointer.any_down()) && !ctx.wants_keyboard_input() {
        app.editor.end_gesture();
    }
}
