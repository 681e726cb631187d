//! The whole map in a corner, with a frame that shows the view and moves it.

use egui_macroquad::egui::epaint::{Mesh, Vertex};
use egui_macroquad::egui::{
    self, Align2, Color32, ColorImage, Context, Pos2, Rect, Sense, StrokeKind, TextureOptions,
    pos2, vec2,
};
use macroquad::math::{DVec2, dvec2};

use crate::app::shell::app::App;

const WIDTH: f32 = 184.0;

pub fn show(app: &mut App, ctx: &Context) {
    let Some(shown) = &app.shown else { return };
    let (size, projection, halvings) =
        (shown.map.size(), shown.projection(), shown.texels.looks.len() - 1);
    let used = [size.width, size.height].map(|side| side.div_ceil(1 << halvings));
    let texture = app.minimap.get_or_insert_with(|| {
        let texels = (0..used[1]).flat_map(|y| &shown.texels.looks[halvings].row(y)[..used[0]]);
        let pixels = texels.map(|&[r, g, b, _]| Color32::from_rgb(r, g, b)).collect();
        ctx.load_texture("minimap", ColorImage { size: used, pixels }, TextureOptions::LINEAR)
    });
    let area =
        egui::Area::new("minimap".into()).order(egui::Order::Middle).pivot(Align2::RIGHT_BOTTOM);
    area.fixed_pos(app.viewport.max - vec2(10.0, 10.0)).show(ctx, |ui| {
        egui::Frame::popup(ui.style()).shadow(egui::Shadow::NONE).show(ui, |ui| {
            let (response, painter) = ui.allocate_painter(vec2(WIDTH, WIDTH / 2.0), Sense::drag());
            // The minimap is flat, so it stands for the ground at half the peak's height.
            let pixel = |u: f32, v: f32| {
                Pos2::from(projection.project(
                    u * size.width as f32,
                    v * size.height as f32,
                    f32::from(shown.peak) / 2.0,
                ))
            };
            let uvs = [pos2(0.0, 0.0), pos2(1.0, 0.0), pos2(1.0, 1.0), pos2(0.0, 1.0)];
            let to_mini = egui::emath::RectTransform::from_to(
                Rect::from_points(&uvs.map(|uv| pixel(uv.x, uv.y))),
                response.rect,
            );
            let vertices = uvs.map(|uv| Vertex {
                pos: to_mini * pixel(uv.x, uv.y),
                uv,
                color: Color32::WHITE,
            });
            painter.add(Mesh {
                indices: vec![0, 1, 2, 0, 2, 3],
                vertices: vertices.into(),
                texture_id: texture.id(),
            });

            let camera = &mut app.view.camera;
            if let Some(pointer) = response.interact_pointer_pos() {
                let target = to_mini.inverse().transform_pos_clamped(pointer);
                (camera.centre, app.fitted) = (dvec2(target.x.into(), target.y.into()), false);
            }
            let corners = [DVec2::ZERO, camera.view]
                .map(|device| to_mini * Pos2::from(camera.to_scene(device).as_vec2().to_array()));
            let frame = Rect::from_points(&corners).expand(1.0).intersect(response.rect);
            painter.rect_stroke(
                frame,
                2,
                (1.2, Color32::from_white_alpha(if app.fitted { 30 } else { 255 })),
                StrokeKind::Inside,
            );
        });
    });
}
