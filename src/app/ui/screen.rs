//! Between egui's points and the map as it is shown.

use egui_macroquad::egui::{Context, Pos2, Rect, Vec2};
use macroquad::math::{DVec2, dvec2};

use super::state::State;
use crate::app::render::{Camera, Shown};
use crate::{Corner, Figure, Heights, Tile};

/// How many tiles in front of the ground that it hides a prop may stand.
const TALLEST_PROP: i32 = 8;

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
        Some(Self::of(ctx, state.stage.shown()?, state.view.camera, viewport))
    }

    pub fn of(ctx: &Context, shown: &'a Shown, camera: Camera, viewport: Rect) -> Self {
        Self { shown, camera, scale: ctx.pixels_per_point(), top_left: viewport.min }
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
        let projection = self.shown.projection();
        let (x, y) = projection.pick(ground, pixel.x, pixel.y)?;
        // On water, the pointer means its surface and not its bed.
        let water = self
            .shown
            .map
            .water
            .get(x as i32, y as i32)
            .map(f32::from)
            .filter(|&level| level > ground.at(x, y));
        let on_surface = water.map(|level| projection.unproject(pixel.x, pixel.y, level));
        let (x, y) = on_surface
            .filter(|&(x, y)| x < ground.size().width as f32 && y < ground.size().height as f32)
            .unwrap_or((x, y));
        Some(Spot { x, y })
    }

    pub fn on_ground(self, x: f32, y: f32) -> Pos2 {
        self.at_height(x, y, self.shown.map.surface_at(x, y))
    }

    /// The middle of a tile of the unturned map.
    pub fn on_tile(self, tile: Tile) -> Pos2 {
        let (x, y) = self.shown.turned_point((tile.x as f32 + 0.5, tile.y as f32 + 0.5));
        self.on_ground(x, y)
    }

    pub fn on_unturned_corner(self, Corner(x, y): Corner) -> Pos2 {
        let (x, y) = self.shown.turned_point((x as f32, y as f32));
        self.on_ground(x, y)
    }

    /// The foot of the frontmost prop that is drawn at `point`, or else the ground there.
    pub fn pick_prop(self, point: Pos2) -> Option<Spot> {
        let ground = self.pick(self.shown.map.heights(), point)?;
        let pixel = self.camera.to_scene(self.device(point));
        let atlas = self.shown.art.tileset.props();
        let is_hit = |prop: &Figure| {
            let at = Tile::new(
                pixel.x.floor() as i32 - prop.pixel.0,
                pixel.y.floor() as i32 - prop.pixel.1,
            );
            let alpha =
                || atlas.sprite(prop.sprite)[at.y as usize * atlas.cell().width + at.x as usize][3];
            // A prop's shadow is fainter than this.
            atlas.cell().area().contains(at) && alpha() > 128
        };
        let props = self.shown.scene().props(ground.tile().area().grown(TALLEST_PROP));
        Some(props.into_iter().rfind(is_hit).map_or(ground, |prop| Spot { x: prop.x, y: prop.y }))
    }

    pub fn at_height(self, x: f32, y: f32, height: f32) -> Pos2 {
        let pixel = self.shown.projection().project(x, y, height);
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
