//! The whole map in a corner, with a frame that shows the view and moves it.

use egui_macroquad::egui::emath::RectTransform;
use egui_macroquad::egui::epaint::{Mesh, Vertex};
use egui_macroquad::egui::{
    self, Align2, Color32, Context, Pos2, Rect, Sense, StrokeKind, TextureId, Ui, pos2, vec2,
};
use macroquad::math::{DVec2, dvec2};

use super::overview::Overview;
use super::state::{Actions, State};
use super::style::{FLAG, TOWN};
use crate::app::render::{Shown, View, ViewAction};

const WIDTH: f32 = 184.0;

#[derive(Default)]
pub struct Minimap {
    overview: Overview,
}

impl Minimap {
    pub fn show(&mut self, ctx: &Context, state: State, viewport: Rect, actions: &mut Actions) {
        let Some(shown) = state.stage.shown() else { return };
        let texture = self.overview.of(
            ctx,
            state.stage.sketch().unwrap_or(shown),
            state.stage.revision(),
            WIDTH as usize,
        );
        let area = egui::Area::new("minimap".into())
            .order(egui::Order::Middle)
            .pivot(Align2::RIGHT_BOTTOM);
        area.fixed_pos(viewport.max - vec2(10.0, 10.0)).show(ctx, |ui| {
            let frame = egui::Frame::popup(ui.style()).shadow(egui::Shadow::NONE);
            frame.show(ui, |ui| contents(ui, shown, state.view, texture, actions));
        });
    }
}

fn contents(ui: &mut Ui, shown: &Shown, view: &View, texture_id: TextureId, actions: &mut Actions) {
    let (response, painter) = ui.allocate_painter(vec2(WIDTH, WIDTH / 2.0), Sense::drag());
    let size = shown.map.size();
    // The minimap is flat, so it stands for the ground at half the peak's height.
    let height = f32::from(shown.peak) / 2.0;
    let in_scene = |uv: Pos2| {
        Pos2::from(shown.projection().project(
            uv.x * size.width as f32,
            uv.y * size.height as f32,
            height,
        ))
    };
    let uvs = [pos2(0.0, 0.0), pos2(1.0, 0.0), pos2(1.0, 1.0), pos2(0.0, 1.0)];
    let to_mini = RectTransform::from_to(Rect::from_points(&uvs.map(in_scene)), response.rect);
    let vertices = uvs.map(|uv| Vertex { pos: to_mini * in_scene(uv), uv, color: Color32::WHITE });
    painter.add(Mesh { indices: vec![0, 1, 2, 0, 2, 3], vertices: vertices.into(), texture_id });

    let towns = shown.map.towns().iter().map(|town| (town, 1.8, TOWN));
    for (tile, radius, colour) in
        towns.chain(shown.map.spawns().iter().map(|spawn| (spawn, 3.0, FLAG)))
    {
        let uv = pos2(
            (tile.x as f32 + 0.5) / size.width as f32,
            (tile.y as f32 + 0.5) / size.height as f32,
        );
        painter.circle(to_mini * in_scene(uv), radius, colour, (1.0, Color32::WHITE));
    }
    if let Some(pointer) = response.interact_pointer_pos() {
        let target = to_mini.inverse().transform_pos_clamped(pointer);
        actions.look(ViewAction::Centre(dvec2(target.x.into(), target.y.into())));
    }
    let corners = [DVec2::ZERO, view.camera.view]
        .map(|device| to_mini * Pos2::from(view.camera.to_scene(device).as_vec2().to_array()));
    let frame = Rect::from_points(&corners).expand(1.0).intersect(response.rect);
    let colour = Color32::from_white_alpha(if view.fitted { 30 } else { 255 });
    painter.rect_stroke(frame, 2, (1.2, colour), StrokeKind::Inside);
}
