//! Draws the layers that the user added in Tiled, over the map.

use std::sync::Arc;

use egui_macroquad::egui::epaint::{Mesh, Vertex};
use egui_macroquad::egui::{
    Align2, Color32, ColorImage, Context, Painter, Pos2, Rect, Shape, TextureHandle,
    TextureOptions, Vec2, pos2,
};

use super::marks::{caption, outlined};
use super::screen::Screen;
use crate::formats::tiled::{Guest, GuestShape, Guests};

const OUTLINE: Color32 = Color32::from_rgb(255, 214, 110);
/// The width of a tile, in points, from which names are shown.
const NAMES_FROM: f32 = 20.0;

#[derive(Default)]
pub struct GuestPainter {
    guests: Arc<Guests>,
    textures: Vec<TextureHandle>,
}

impl GuestPainter {
    pub fn paint(&mut self, painter: &Painter, screen: Screen, guests: &Arc<Guests>) {
        if !Arc::ptr_eq(&self.guests, guests) {
            *self = Self { guests: guests.clone(), textures: load(painter.ctx(), guests) };
        }
        let tile_width = screen.tile_width() as f32 / screen.scale;
        let mut mesh = Mesh::default();
        for guest in &guests.all {
            let (x, y) = screen.shown.turned_point(guest.point);
            let height = guest.height.unwrap_or_else(|| screen.shown.map.surface_at(x, y));
            let foot = screen.at_height(x, y, height);
            match &guest.shape {
                GuestShape::Sprite { image, corners } => {
                    let texture = &self.textures[*image];
                    let vertices = corners.map(|(offset, [u, v])| Vertex {
                        pos: foot + Vec2::from(offset) * tile_width,
                        uv: pos2(u / texture.size_vec2().x, v / texture.size_vec2().y),
                        color: Color32::WHITE.gamma_multiply(guest.opacity),
                    });
                    if painter
                        .clip_rect()
                        .intersects(Rect::from_points(&vertices.map(|own| own.pos)))
                    {
                        add_quad(painter, &mut mesh, texture, vertices);
                    }
                }
                GuestShape::Outline { points, is_closed } => {
                    painter.add(std::mem::take(&mut mesh));
                    let on_screen = |&point: &(f32, f32)| {
                        let (x, y) = screen.shown.turned_point(point);
                        screen.at_height(x, y, height)
                    };
                    outline(
                        painter,
                        guest,
                        points.iter().map(on_screen).collect(),
                        *is_closed,
                        tile_width >= NAMES_FROM,
                    );
                }
            }
        }
        painter.add(mesh);
    }
}

fn load(ctx: &Context, guests: &Guests) -> Vec<TextureHandle> {
    // The limit that egui assumes is far under that of the textures which the map itself needs.
    let set_limit =
        |side: usize| ctx.input_mut(|input| std::mem::replace(&mut input.max_texture_side, side));
    let limit = set_limit(usize::MAX);
    let texture = |image: &crate::Grid<[u8; 4]>| {
        let size = [image.size().width, image.size().height];
        ctx.load_texture(
            "guest",
            ColorImage::from_rgba_unmultiplied(size, image.cells().as_flattened()),
            TextureOptions::NEAREST,
        )
    };
    let textures = guests.images.iter().map(texture).collect();
    // It also sets the width of the font's texture.
    set_limit(limit);
    textures
}

/// Sprites of one image that follow each other are one mesh.
fn add_quad(painter: &Painter, mesh: &mut Mesh, texture: &TextureHandle, vertices: [Vertex; 4]) {
    if mesh.texture_id != texture.id() {
        painter.add(std::mem::replace(mesh, Mesh::with_texture(texture.id())));
    }
    let first = mesh.vertices.len() as u32;
    mesh.vertices.extend(vertices);
    mesh.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
}

fn outline(painter: &Painter, guest: &Guest, points: Vec<Pos2>, is_closed: bool, has_room: bool) {
    let Some(&first) = points.first() else { return };
    if points.len() == 1 {
        painter.add(Shape::circle_stroke(first, 4.5, (1.5, Color32::BLACK)));
        painter.circle_filled(first, 4.0, OUTLINE);
    } else {
        outlined(painter, points, is_closed, OUTLINE);
    }
    if has_room {
        caption(painter, first - Vec2::Y * 6.0, Align2::CENTER_BOTTOM, &guest.name, OUTLINE);
    }
}
