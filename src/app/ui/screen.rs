//! Between egui's points and the map as it is shown.

use egui_macroquad::egui::{Context, Pos2, Rect, Vec2};
use macroquad::math::{DVec2, dvec2};

use super::link::State;
use crate::app::render::{Camera, Shown};
use crate::{Corner, Heights, Tile};

/// A point of the shown map, in tiles.
#[derive(Clone, Copy)]
pub struct Spot {
    pub x: f32,
    pub y: f32,
}

impl Spot {
    pub fn tile(self) -> Tile {
        Tile::new(self.x as i32, self.y as i32)
    }

    pub fn nearest_corner(self) -> Corner {
        Corner(self.x.round() as i32, self.y.round() as i32)
    }
}

#[derive(Clone, Copy)]
pub struct Screen<'a> {
    pub shown: &'a Shown,
    pub camera: Camera,
    /// Device pixels for each point.
    pub scale: f32,
    top_left: Pos2,
}

impl<'a> Screen<'a> {
    /// `None` until there is a map.
    pub fn new(ctx: &Context, state: State<'a>, viewport: Rect) -> Option<Self> {
        Some(Self {
            shown: state.stage.shown()?,
            camera: state.view.camera,
            scale: ctx.pixels_per_point(),
            top_left: viewport.min,
        })
    }

    pub fn device(self, point: Pos2) -> DVec2 {
        in_device_pixels(point - self.top_left, self.scale)
    }

    /// In device pixels.
    pub fn tile_width(self) -> f64 {
        f64::from(self.shown.projection().tile_width()) * self.camera.zoom
    }

    pub fn pick(self, ground: &Heights, point: Pos2) -> Option<Spot> {
        let pixel = self.camera.to_scene(self.device(point).floor() + 0.5).as_vec2();
        self.shown.projection().pick(ground, pixel.x, pixel.y).map(|(x, y)| Spot { x, y })
    }

    pub fn on_ground(self, x: f32, y: f32) -> Pos2 {
        let pixel = self.shown.projection().project(x, y, self.shown.map.height_at(x, y));
        let device = self.camera.to_device(pixel).as_vec2();
        self.top_left + Vec2::new(device.x, device.y) / self.scale
    }

    pub fn on_corner(self, Corner(x, y): Corner) -> Pos2 {
        self.on_ground(x as f32, y as f32)
    }
}

pub fn in_device_pixels(points: Vec2, scale: f32) -> DVec2 {
    dvec2(points.x.into(), points.y.into()) * f64::from(scale)
}
