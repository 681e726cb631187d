//! The mouse on the map: panning, zooming and sculpting.

use egui_macroquad::egui::{
    self, CentralPanel, Context, Event, PointerButton, Pos2, Rect, Response, Sense,
};
use macroquad::math::DVec2;

use super::pinch::Pinch;
use super::screen::{Screen, Spot, in_device_pixels};
use super::state::{Actions, State};
use crate::app::editor::Action;
use crate::app::render::ViewAction;
use crate::geometry::turn::Turn;
use crate::{Brush, Corner, Heights};

/// How far the pointer may slip in a click, in points.
const SLACK: f32 = 3.0;

pub struct Canvas {
    viewport: Rect,
    /// The pointer, while it is over the map's part of the window.
    pointer: Option<Pos2>,
    /// A touchpad sends fractions of a notch, which add up.
    spare_notches: f32,
    stroke_ground: Option<Ground>,
    pressed_at: Pos2,
    /// Whether the pointer has left there since.
    has_moved: bool,
    /// That of the recipe before the stroke.
    revision: u64,
    pinch: Pinch,
}

/// The ground as it was shown when a stroke began. Picking on the moving ground would pull the brush along.
struct Ground {
    heights: Heights,
    turn: Turn,
}

impl Ground {
    fn of(screen: Screen) -> Self {
        Self { heights: screen.shown.map.heights().clone(), turn: screen.shown.turn }
    }

    fn pick(&self, screen: Screen, state: State, point: Pos2) -> Option<Spot> {
        match state.editor.hand().brush() {
            // Were it so during a drag, each prop that goes would give up the one behind it.
            Some(Brush::Erase) if !state.editor.hand().is_down() => screen.pick_prop(point),
            _ => screen.pick(&self.heights, point),
        }
    }

    /// The point of a stroke's path, on the unturned map.
    fn point_of_path(&self, state: State, spot: Spot) -> Corner {
        let size = self.heights.size();
        match state.editor.hand().brush() {
            Some(brush) if brush.takes_tiles() => self.turn.back().tile(size, spot.tile()).corner(),
            _ => self.turn.back().corner(size, spot.nearest_corner()),
        }
    }
}

impl Canvas {
    pub fn new() -> Self {
        Self {
            viewport: Rect::ZERO,
            pointer: None,
            spare_notches: 0.0,
            stroke_ground: None,
            pressed_at: Pos2::ZERO,
            has_moved: false,
            revision: 0,
            pinch: Pinch::default(),
        }
    }

    pub fn viewport(&self) -> Rect {
        self.viewport
    }

    pub fn hovered(&self, ctx: &Context, state: State) -> Option<Spot> {
        let screen = Screen::new(ctx, state, self.viewport)?;
        self.stroke_ground.as_ref().unwrap_or(&Ground::of(screen)).pick(
            screen,
            state,
            self.pointer?,
        )
    }

    pub fn show(&mut self, ctx: &Context, state: State, notches: f32, actions: &mut Actions) {
        let panel = CentralPanel::default().frame(egui::Frame::NONE);
        let response =
            panel.show(ctx, |ui| ui.allocate_response(ui.available_size(), Sense::drag())).inner;
        self.viewport = response.rect;
        self.pointer = response.hover_pos();
        let size = in_device_pixels(response.rect.size(), ctx.pixels_per_point());
        actions.look(ViewAction::Resize(size.ceil().max(DVec2::ONE)));
        let Some(screen) = Screen::new(ctx, state, self.viewport) else { return };
        if self.pinch.follow(in_device_pixels(self.viewport.min.to_vec2(), screen.scale), actions) {
            return self.give_up_stroke(state, actions);
        }
        let brush_is_down =
            state.editor.hand().brush().is_some() && response.dragged_by(PointerButton::Primary);
        if response.dragged() && !brush_is_down {
            pan(&response, screen, actions);
        }
        self.zoom(notches, screen, actions);
        self.sculpt(&response, state, screen, actions);
    }

    /// The first finger of a pinch may have begun one.
    fn give_up_stroke(&mut self, state: State, actions: &mut Actions) {
        if self.stroke_ground.take().is_some() {
            actions.edit(Action::Release);
            actions.editor.extend(
                (state.editor.history().revision() != self.revision).then_some(Action::Undo),
            );
        }
    }

    fn zoom(&mut self, notches: f32, screen: Screen, actions: &mut Actions) {
        let Some(pointer) = self.pointer.filter(|_| notches != 0.0) else { return };
        self.spare_notches += notches;
        let whole = self.spare_notches.round();
        self.spare_notches -= whole;
        if whole != 0.0 {
            actions.look(ViewAction::Zoom { about: screen.device(pointer), notches: whole.into() });
        }
    }

    /// Follows every event and not just the pointer's last place, so slow frames do not cut corners.
    fn sculpt(&mut self, response: &Response, state: State, screen: Screen, actions: &mut Actions) {
        let ctx = &response.ctx;
        if !state.editor.hand().is_down() {
            self.stroke_ground = None;
        }
        let may_start = state.editor.hand().brush().is_some()
            && !state.editor.is_asking()
            && !ctx.memory(|memory| memory.any_popup_open());
        let is_on_map = |point| {
            response.rect.contains(point)
                && ctx.layer_id_at(point).is_none_or(|layer| layer == response.layer_id)
        };
        for event in ctx.input(|input| input.events.clone()) {
            match event {
                Event::PointerButton { pos, button: PointerButton::Primary, pressed, .. } => {
                    if self.stroke_ground.take().is_some() {
                        actions.edit(Action::Release);
                    }
                    if pressed && may_start && is_on_map(pos) {
                        self.press(pos, state, screen, actions);
                    }
                }
                Event::PointerMoved(pos) => {
                    if let Some(ground) = &self.stroke_ground
                        && let Some(spot) = screen.pick(&ground.heights, pos)
                        && (pos.distance(self.pressed_at) > SLACK || self.has_moved)
                    {
                        self.has_moved = true;
                        actions.edit(Action::Drag(ground.point_of_path(state, spot)));
                    }
                }
                _ => (),
            }
        }
    }

    fn press(&mut self, point: Pos2, state: State, screen: Screen, actions: &mut Actions) {
        let ground = Ground::of(screen);
        let Some(spot) = ground.pick(screen, state, point) else { return };
        let height = ground.heights.grid()[spot.nearest_corner()];
        actions.edit(Action::Press { corner: ground.point_of_path(state, spot), height });
        self.stroke_ground = Some(ground);
        self.pressed_at = point;
        self.revision = state.editor.history().revision();
        self.has_moved = false;
    }
}

fn pan(response: &Response, screen: Screen, actions: &mut Actions) {
    // Only what the pointer did since the press counts, even if it jumped there in this frame.
    let since_press = response
        .ctx
        .input(|input| Some(input.pointer.latest_pos()? - input.pointer.press_origin()?));
    let moved = match since_press {
        Some(moved) if response.drag_started() => moved,
        _ => response.drag_delta(),
    };
    if moved != egui::Vec2::ZERO {
        actions.look(ViewAction::Pan(-in_device_pixels(moved, screen.scale)));
    }
}
