//! The line under the map.

use egui_macroquad::egui::{Align, Context, Layout, ProgressBar, TopBottomPanel};

use super::screen::Spot;
use super::state::State;
use crate::Tile;
use crate::app::render::Shown;

/// In a narrower window, in points, the figures make way for the place under the cursor.
const ROOM_FOR_FIGURES: f32 = 1000.0;

pub fn show(ctx: &Context, state: State, hovered: Option<Spot>) {
    let shown = state.stage.shown();
    let place = shown.zip(hovered).and_then(|(shown, spot)| describe(shown, spot.tile()));
    TopBottomPanel::bottom("status").exact_height(26.0).show(ctx, |ui| {
        ui.horizontal_centered(|ui| {
            ui.label(place.as_deref().unwrap_or_default());
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if let Some(shown) = shown
                    .filter(|_| place.is_none() || ctx.screen_rect().width() >= ROOM_FOR_FIGURES)
                {
                    ui.label(figures(shown, state.view.camera.zoom));
                }
                if let Some((doing, share)) = state.editor.progress() {
                    ui.add(ProgressBar::new(share).desired_width(180.0).text(doing));
                } else if state.editor.is_generating() || state.stage.is_preparing() {
                    ui.spinner();
                }
            });
        });
    });
}

/// In the map's own terms, however the view is turned.
fn describe(Shown { map, turn, art, .. }: &Shown, seen: Tile) -> Option<String> {
    if !map.size().area().contains(seen) {
        return None;
    }
    let Tile { x, y } = turn.back().tile(map.size(), seen);
    let slope = turn.back().slope(map.slope(seen));
    let level = map.level(seen);
    let terrain = art.theme.terrain_name(map.terrain(seen));
    let prop = map
        .prop(seen)
        .map_or(String::new(), |prop| format!(", {}", art.theme.prop_name(prop.kind)));
    Some(format!(
        "Tile {x}, {y}    Level {level}    Slope {} ({})    {terrain}{prop}",
        slope.name(),
        slope.mask()
    ))
}

fn figures(shown: &Shown, zoom: f64) -> String {
    let water = shown.water_share() * 100.0;
    let flat = shown.flat_share_of_land() * 100.0;
    let time = shown.generation_time.as_secs_f64() * 1e3;
    let zoom = zoom * 100.0;
    let digits = usize::from(zoom < 10.0);
    let cap = shown
        .map
        .cap()
        .map_or(String::new(), |level| format!("Slopes cap it at level {level}    "));
    format!(
        "{cap}Water {water:.0}%    Flat land {flat:.0}%    Generated in {time:.1} ms    Zoom {zoom:.digits$}%"
    )
}
