//! Covers the map with the miniature of the one that is on its way.

use egui_macroquad::egui::epaint::{Mesh, Vertex};
use egui_macroquad::egui::{Color32, Painter, pos2};

use super::overview::Overview;
use super::screen::Screen;
use super::state::State;
use crate::Size;
use crate::app::render::{BACKGROUND, Camera};

/// The squares a side of the net that carries its colours.
const NET: Size = Size::new(48, 48);
/// From so near that its tiles are wider than this, in device pixels, the old map tells more.
const WIDEST_TILE: f64 = 24.0;

/// Returns whether there was one to paint.
pub fn paint(painter: &Painter, state: State, overview: &mut Overview) -> bool {
    let Some(shown) = state.stage.sketch() else { return false };
    let scale = shown.shrunk_by as f64;
    let own = state.view.camera;
    let mut camera = Camera { centre: own.centre / scale, zoom: own.zoom * scale, ..own };
    let area =
        |size: Size| size.width.div_ceil(shown.shrunk_by) * size.height.div_ceil(shown.shrunk_by);
    if state.stage.shown().is_none_or(|old| area(old.map.size()) != shown.map.size().count()) {
        camera.fit(shown.bounds());
    }
    let screen = Screen::of(painter.ctx(), shown, camera, painter.clip_rect());
    if screen.tile_width() > WIDEST_TILE {
        return false;
    }
    let size = shown.map.size();
    let texture =
        overview.of(painter.ctx(), shown, state.stage.revision(), size.width.max(size.height));
    let mut mesh = Mesh::with_texture(texture);
    for knot in NET.corners().area().tiles() {
        let uv = pos2(knot.x as f32 / NET.width as f32, knot.y as f32 / NET.height as f32);
        let pos = screen.on_ground(uv.x * size.width as f32, uv.y * size.height as f32);
        mesh.vertices.push(Vertex { pos, uv, color: Color32::WHITE });
    }
    for square in NET.area().tiles() {
        let [n, e, s, w] =
            square.corners().map(|at| at.1 as u32 * NET.corners().width as u32 + at.0 as u32);
        mesh.indices.extend([n, e, s, n, s, w]);
    }
    let [red, green, blue] = BACKGROUND;
    painter.rect_filled(painter.clip_rect(), 0, Color32::from_rgb(red, green, blue));
    painter.add(mesh);
    true
}
