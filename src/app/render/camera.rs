//! Which part of the map the window shows.

use crate::{Area, Projection, Tile};
use macroquad::math::{DVec2, dvec2};

const MAX_ZOOM: f64 = 32.0;
/// Notches of the wheel that double the zoom.
const NOTCHES: f64 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The scene's pixel in the middle of the view.
    pub centre: DVec2,
    /// Device pixels for each of the scene's.
    pub zoom: f64,
    /// The view's size in device pixels.
    pub view: DVec2,
}

impl Camera {
    /// The scene's pixel at the view's top left. It moves by whole device pixels, so panning cannot shimmer.
    pub fn origin(&self) -> DVec2 {
        (self.centre * self.zoom - self.view / 2.0).round() / self.zoom
    }

    pub fn to_scene(self, device: DVec2) -> DVec2 {
        self.origin() + device / self.zoom
    }

    pub fn to_device(self, (x, y): (f32, f32)) -> DVec2 {
        (dvec2(x.into(), y.into()) - self.origin()) * self.zoom
    }

    /// The zoom at which all of `bounds` is in view.
    fn fitting_zoom(&self, bounds: Area) -> f64 {
        (self.view * 0.96 / dvec2(bounds.size().width as f64, bounds.size().height as f64))
            .min_element()
            .clamp(1e-4, 4.0)
    }

    pub fn fit(&mut self, bounds: Area) {
        self.zoom = self.fitting_zoom(bounds);
        self.centre =
            dvec2((bounds.left + bounds.right).into(), (bounds.top + bounds.bottom).into()) / 2.0;
    }

    /// Keeps the pixel at `device` where it is. The steps pass through 1, 2, 4... exactly.
    pub fn zoom_about(&mut self, device: DVec2, notches: f64, bounds: Area) {
        let steps = ((self.zoom.log2() * NOTCHES).round() + notches).round();
        self.zoom_to(device, (steps / NOTCHES).exp2(), bounds);
    }

    pub fn zoom_to(&mut self, device: DVec2, zoom: f64, bounds: Area) {
        let fixed = self.centre + (device - self.view / 2.0) / self.zoom;
        self.zoom = zoom.clamp(self.fitting_zoom(bounds).min(1.0) / 2.0, MAX_ZOOM);
        self.centre = fixed - (device - self.view / 2.0) / self.zoom;
    }

    /// Moves the view by device pixels, but never off the map.
    pub fn pan(&mut self, by: DVec2, bounds: Area) {
        let least = dvec2(bounds.left.into(), bounds.top.into());
        let most = dvec2(bounds.right.into(), bounds.bottom.into());
        self.centre = (self.centre + by / self.zoom).clamp(least, most);
    }

    /// The tiles that may show, on ground up to `peak` with things `margin` pixels large on it.
    pub fn visible(&self, projection: Projection, peak: u8, margin: f64) -> Area {
        let least = self.origin() - margin;
        let most = self.to_scene(self.view) + margin;
        let corners = [
            (least.x, least.y, 0),
            (most.x, least.y, 0),
            (least.x, most.y, peak),
            (most.x, most.y, peak),
        ];
        let tiles =
            corners.map(|(x, y, height)| projection.unproject(x as f32, y as f32, height.into()));
        tiles
            .into_iter()
            .map(|(x, y)| Tile::new(x as i32, y as i32).area())
            .fold(Area::default(), Area::union)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Size;

    #[test]
    fn zooming_keeps_the_point_under_the_cursor() {
        let mut camera =
            Camera { centre: dvec2(300.0, 900.0), zoom: 0.3, view: dvec2(900.0, 600.0) };
        let cursor = dvec2(100.0, 450.0);
        let bounds = Size::new(9000, 9000).area();
        let before = camera.to_scene(cursor);
        camera.zoom_about(cursor, 7.0, bounds);
        assert_eq!(camera.zoom, 1.0);
        assert!(camera.to_scene(cursor).distance(before) < 3.0);
    }
}
