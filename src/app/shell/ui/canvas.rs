//! The mouse on the map: panning, zooming and sculpting, and what is drawn over the ground.

use crate::{Corner, Heights, Stroke, Tile};
use egui_macroquad::egui::{
    self, Align2, CentralPanel, Color32, Context, Event, FontId, Painter, PointerButton, Pos2,
    Response, Sense, Shape,
};
use macroquad::math::{DVec2, dvec2};

use crate::app::shell::app::App;
use crate::app::shell::camera::Camera;
use crate::app::shell::renderer::Overlay;
use crate::app::shell::sculpt::Sculpting;
use crate::app::shell::worker::Shown;

/// The width of a tile, in points, from which an overlay's numbers fit on it.
const LABEL_FROM: f64 = 44.0;

/// Between egui's points and the map.
#[derive(Clone, Copy)]
struct Screen {
    corner: Pos2,
    scale: f32,
    camera: Camera,
}

impl Screen {
    fn device(self, point: Pos2) -> DVec2 {
        let offset = (point - self.corner) * self.scale;
        dvec2(offset.x.into(), offset.y.into())
    }

    fn pick(self, shown: &Shown, ground: &Heights, point: Pos2) -> Option<(f32, f32)> {
        let pixel = self.camera.to_scene(self.device(point).floor() + 0.5).as_vec2();
        shown.projection().pick(ground, pixel.x, pixel.y)
    }

    fn on_ground(self, shown: &Shown, x: f32, y: f32) -> Pos2 {
        let device = self
            .camera
            .to_device(shown.projection().project(x, y, shown.map.height_at(x, y)))
            .as_vec2();
        self.corner + egui::vec2(device.x, device.y) / self.scale
    }
}

fn nearest_corner((x, y): (f32, f32)) -> Corner {
    Corner(x.round() as i32, y.round() as i32)
}

pub fn show(app: &mut App, ctx: &Context, notches: f32) {
    CentralPanel::default().frame(egui::Frame::NONE).show(ctx, |ui| {
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::drag());
        let (scale, size) = (ctx.pixels_per_point(), response.rect.size());
        app.viewport = response.rect;
        app.view.camera.view =
            (dvec2(size.x.into(), size.y.into()) * f64::from(scale)).ceil().max(DVec2::ONE);
        let screen =
            |app: &App| Screen { corner: response.rect.min, scale, camera: app.view.camera };
        navigate(app, &response, screen(app), notches);
        sculpt(app, &response, screen(app));
        let Some(shown) = &app.shown else { return };
        let ground = app.sculpting.as_ref().map_or(shown.map.heights(), Sculpting::ground);
        let point =
            response.hover_pos().and_then(|pointer| screen(app).pick(shown, ground, pointer));
        app.hovered = point.map(|(x, y)| Tile::new(x as i32, y as i32));
        labels(app.view.overlay, shown, screen(app), &painter);
        match (point, app.brush, app.hovered) {
            (Some(point), Some(brush), _) => {
                brush_cursor(
                    &Stroke { brush, radius: app.radius, path: vec![nearest_corner(point)] },
                    shown,
                    screen(app),
                    &painter,
                );
            }
            (_, _, Some(tile)) => {
                let outline = tile
                    .corners()
                    .map(|Corner(x, y)| screen(app).on_ground(shown, x as f32, y as f32));
                painter
                    .add(Shape::closed_line(outline.into(), (1.2, Color32::from_white_alpha(190))));
            }
            _ => (),
        }
    });
}

fn navigate(app: &mut App, response: &Response, screen: Screen, notches: f32) {
    let Some(bounds) = app.shown.as_ref().map(Shown::bounds) else { return };
    let before = app.view.camera;
    if response.dragged() && !(app.brush.is_some() && response.dragged_by(PointerButton::Primary)) {
        // Only what the pointer did since the press counts, even if it jumped there in this frame.
        let since_press = response
            .ctx
            .input(|input| Some(input.pointer.latest_pos()? - input.pointer.press_origin()?));
        let moved =
            since_press.filter(|_| response.drag_started()).unwrap_or(response.drag_delta());
        app.view.camera.pan(-screen.device(screen.corner + moved), bounds);
    }
    if let Some(pointer) = response.hover_pos().filter(|_| notches != 0.0) {
        // A touchpad sends fractions of a notch, which add up.
        let total = response.ctx.data_mut(|data| {
            let rest = data.get_temp_mut_or(response.id, 0.0_f32);
            let total = *rest + notches;
            *rest = total - total.round();
            total.round()
        });
        if total != 0.0 {
            app.view.camera.zoom_about(screen.device(pointer), total.into(), bounds);
        }
    }
    app.fitted &= app.view.camera == before;
}

/// Follows every event and not just the pointer's last place, so slow frames do not cut corners.
fn sculpt(app: &mut App, response: &Response, screen: Screen) {
    let (ctx, Some(shown), Some(brush)) = (&response.ctx, &mut app.shown, app.brush) else {
        return;
    };
    let free = app.question.is_none()
        && !app.dialogs.is_open()
        && !ctx.memory(|memory| memory.any_popup_open());
    for event in ctx.input(|input| input.events.clone()) {
        let pointer = match event {
            Event::PointerButton { pos, button: PointerButton::Primary, pressed: true, .. } => {
                let on_map = free
                    && response.rect.contains(pos)
                    && ctx.layer_id_at(pos).is_none_or(|layer| layer == response.layer_id);
                let start = screen.pick(shown, shown.map.heights(), pos).filter(|_| on_map);
                app.sculpting = start
                    .map(|point| Sculpting::start(shown, brush, app.radius, nearest_corner(point)));
                pos
            }
            Event::PointerButton { button: PointerButton::Primary, .. } => {
                app.sculpting
                    .take()
                    .into_iter()
                    .for_each(|sculpting| app.editor.add_stroke(sculpting.finish(shown)));
                continue;
            }
            Event::PointerMoved(pos) => pos,
            _ => continue,
        };
        if let Some(sculpting) = &mut app.sculpting
            && let Some(point) = screen.pick(shown, sculpting.ground(), pointer)
            && let area = sculpting.extend(shown, nearest_corner(point))
            && !area.is_empty()
        {
            app.renderer.invalidate(shown, Some(area));
        }
    }
}

/// A ring that lies on the slopes, and a dot on each corner that the brush takes.
fn brush_cursor(dab: &Stroke, shown: &Shown, screen: Screen, painter: &Painter) {
    let (Corner(x, y), reach) = (dab.path[0], f32::from(dab.radius) + 0.5);
    let points = 32 + 8 * usize::from(dab.radius);
    let on_ring = |point: usize| {
        let (sin, cos) = (point as f32 * std::f32::consts::TAU / points as f32).sin_cos();
        screen.on_ground(shown, x as f32 + reach * cos, y as f32 + reach * sin)
    };
    let ring: Vec<_> = (0..points).map(on_ring).collect();
    painter.add(Shape::closed_line(ring.clone(), (3.5, Color32::from_black_alpha(110))));
    painter.add(Shape::closed_line(ring, (1.6, Color32::WHITE)));
    if dab.radius <= 12 && f64::from(shown.projection().tile_width()) * screen.camera.zoom > 14.0 {
        for Corner(x, y) in dab.corners(shown.map.size()) {
            painter.circle_filled(screen.on_ground(shown, x as f32, y as f32), 1.8, Color32::WHITE);
        }
    }
}

fn labels(overlay: Overlay, shown: &Shown, screen: Screen, painter: &Painter) {
    let tile_width =
        f64::from(shown.projection().tile_width()) * screen.camera.zoom / f64::from(screen.scale);
    if tile_width < LABEL_FROM || !matches!(overlay, Overlay::Height | Overlay::Slope) {
        return;
    }
    for tile in screen
        .camera
        .visible(shown.projection(), shown.peak, 0.0)
        .grown(1)
        .within(shown.map.size().area())
        .tiles()
    {
        let middle = screen.on_ground(shown, tile.x as f32 + 0.5, tile.y as f32 + 0.5);
        if painter.clip_rect().contains(middle) {
            let number = if overlay == Overlay::Height {
                shown.map.level(tile)
            } else {
                shown.turn.back().slope(shown.map.slope(tile)).mask()
            };
            painter.text(
                middle,
                Align2::CENTER_CENTER,
                number,
                FontId::proportional(11.0),
                Color32::BLACK,
            );
        }
    }
}
