//! How the map is looked at. None of it is in the recipe.

use macroquad::math::{DVec2, Vec2};

use super::camera::Camera;
use super::overlay::Overlay;
use super::shown::Shown;
use crate::Tile;
use crate::geometry::turn::Turn;

/// The least width of a tile, in device pixels, in a view of something that was looked for.
const FOUND_TILE_WIDTH: f64 = 16.0;

/// All that decides the picture, besides the map.
#[derive(Clone, Copy, PartialEq)]
pub struct View {
    pub camera: Camera,
    /// Whether the camera follows the whole map, as it does until the user moves it.
    pub fitted: bool,
    /// The turn that is asked for, which [`Shown::turn`] follows.
    pub turn: Turn,
    pub overlay: Overlay,
    /// Layers above this level are hidden.
    pub top_layer: u8,
}

/// Places and distances are in device pixels.
pub enum ViewAction {
    Resize(DVec2),
    Pan(DVec2),
    Zoom {
        about: DVec2,
        notches: f64,
    },
    /// Zooms by any factor, and not in steps.
    Magnify {
        about: DVec2,
        factor: f64,
    },
    /// Puts this pixel of the scene in the middle.
    Centre(DVec2),
    /// Shows this tile of the unturned map from near enough to see what is on it.
    Find(Tile),
    ActualPixels,
    Fit,
    TurnLeft,
    TurnRight,
    SetOverlay(Overlay),
    SetTopLayer(u8),
}

impl View {
    pub fn new() -> Self {
        Self {
            camera: Camera { centre: DVec2::ZERO, zoom: 1.0, view: DVec2::ONE },
            fitted: true,
            turn: Turn::default(),
            overlay: Overlay::None,
            top_layer: u8::MAX,
        }
    }

    pub fn apply(&mut self, action: ViewAction, shown: Option<&Shown>) {
        let mut camera = self.camera;
        match (action, shown.map(Shown::bounds)) {
            (ViewAction::Resize(size), _) => self.camera.view = size,
            (ViewAction::Pan(by), Some(bounds)) => {
                camera.pan(by, bounds);
                self.move_camera(camera);
            }
            (ViewAction::Zoom { about, notches }, Some(bounds)) => {
                camera.zoom_about(about, notches, bounds);
                self.move_camera(camera);
            }
            (ViewAction::Magnify { about, factor }, Some(bounds)) => {
                camera.zoom_to(about, camera.zoom * factor, bounds);
                self.move_camera(camera);
            }
            (ViewAction::Pan(_) | ViewAction::Zoom { .. } | ViewAction::Magnify { .. }, None) => (),
            (ViewAction::Centre(centre), _) => self.move_camera(Camera { centre, ..camera }),
            (ViewAction::Find(tile), _) => {
                if let Some(shown) = shown {
                    self.find(shown, tile);
                }
            }
            (ViewAction::ActualPixels, _) => self.move_camera(Camera { zoom: 1.0, ..camera }),
            (ViewAction::Fit, _) => self.fitted = true,
            (ViewAction::TurnLeft, _) => self.turn = self.turn.then(Turn::new(3)),
            (ViewAction::TurnRight, _) => self.turn = self.turn.then(Turn::new(1)),
            (ViewAction::SetOverlay(overlay), _) => self.overlay = overlay,
            (ViewAction::SetTopLayer(level), _) => self.top_layer = level,
        }
    }

    fn find(&mut self, shown: &Shown, tile: Tile) {
        let (x, y) = shown.turned_point((tile.x as f32 + 0.5, tile.y as f32 + 0.5));
        let centre =
            Vec2::from(shown.projection().project(x, y, shown.map.height_at(x, y))).as_dvec2();
        let zoom =
            self.camera.zoom.max(FOUND_TILE_WIDTH / f64::from(shown.projection().tile_width()));
        self.move_camera(Camera { centre, zoom, ..self.camera });
    }

    fn move_camera(&mut self, camera: Camera) {
        self.camera = camera;
        self.fitted = false;
    }

    pub fn keep_fitted(&mut self, shown: &Shown) {
        if self.fitted {
            self.camera.fit(shown.bounds());
        }
    }

    /// Keeps the same place in the middle through a turn or a change of tile size.
    pub fn carry_over(&mut self, old: &Shown, new: &Shown) {
        self.fitted |= old.map.size().count() != new.map.size().count();
        if old.turn == new.turn && old.projection() == new.projection() {
            return;
        }
        let centre = self.camera.centre.as_vec2();
        let on_ground = old.projection().pick(old.map.heights(), centre.x, centre.y);
        let point = on_ground.unwrap_or(old.projection().unproject(centre.x, centre.y, 0.0));
        let (x, y) = old.turn.back().then(new.turn).point(old.map.size(), point);
        let pixel = new.projection().project(x, y, new.map.height_at(x, y));
        self.camera.centre = Vec2::from(pixel).as_dvec2();
    }
}
