//! What is drawn over the ground: the cursor, and an overlay's numbers.

use std::f32::consts::TAU;

use egui_macroquad::egui::{Align2, Color32, Context, FontId, LayerId, Painter, Rect, Shape};

use super::link::State;
use super::screen::{Screen, Spot};
use crate::app::render::Overlay;
use crate::{Corner, Stroke, Tile};

/// The width of a tile, in points, from which an overlay's numbers fit on it.
const LABEL_FROM: f64 = 44.0;
/// The width of a tile, in device pixels, from which the dots of a brush stand apart.
const DOTS_FROM: f64 = 14.0;
/// The dots of a wider brush would hide the ground.
const DOTS_UP_TO_RADIUS: u8 = 12;

pub fn paint(ctx: &Context, state: State, viewport: Rect, hovered: Option<Spot>) {
    let Some(screen) = Screen::new(ctx, state, viewport) else { return };
    let painter = ctx.layer_painter(LayerId::background()).with_clip_rect(viewport);
    labels(&painter, screen, state.view.overlay);
    let Some(spot) = hovered else { return };
    if let Some(brush) = state.editor.brush() {
        let dab =
            Stroke { brush, radius: state.editor.radius(), path: vec![spot.nearest_corner()] };
        brush_cursor(&painter, screen, &dab);
    } else {
        let outline = spot.tile().corners().map(|corner| screen.on_corner(corner));
        painter.add(Shape::closed_line(outline.into(), (1.2, Color32::from_white_alpha(190))));
    }
}

/// A ring that lies on the slopes, and a dot on each corner that the brush takes.
fn brush_cursor(painter: &Painter, screen: Screen, dab: &Stroke) {
    let Corner(x, y) = dab.path[0];
    let reach = f32::from(dab.radius) + 0.5;
    let points = 32 + 8 * usize::from(dab.radius);
    let on_ring = |point: usize| {
        let (sin, cos) = (point as f32 * TAU / points as f32).sin_cos();
        screen.on_ground(x as f32 + reach * cos, y as f32 + reach * sin)
    };
    let ring: Vec<_> = (0..points).map(on_ring).collect();
    painter.add(Shape::closed_line(ring.clone(), (3.5, Color32::from_black_alpha(110))));
    painter.add(Shape::closed_line(ring, (1.6, Color32::WHITE)));
    if dab.radius <= DOTS_UP_TO_RADIUS && screen.tile_width() > DOTS_FROM {
        for corner in dab.corners(screen.shown.map.size()) {
            painter.circle_filled(screen.on_corner(corner), 1.8, Color32::WHITE);
        }
    }
}

fn labels(painter: &Painter, screen: Screen, overlay: Overlay) {
    let shown = screen.shown;
    let number: &dyn Fn(Tile) -> u8 = match overlay {
        _ if screen.tile_width() / f64::from(screen.scale) < LABEL_FROM => return,
        Overlay::Height => &|tile| shown.map.level(tile),
        Overlay::Slope => &|tile| shown.turn.back().slope(shown.map.slope(tile)).mask(),
        _ => return,
    };
    let visible = screen.camera.visible(shown.projection(), shown.peak, 0.0);
    for tile in visible.grown(1).within(shown.map.size().area()).tiles() {
        let middle = screen.on_ground(tile.x as f32 + 0.5, tile.y as f32 + 0.5);
        if painter.clip_rect().contains(middle) {
            let font = FontId::proportional(11.0);
            painter.text(middle, Align2::CENTER_CENTER, number(tile), font, Color32::BLACK);
        }
    }
}
