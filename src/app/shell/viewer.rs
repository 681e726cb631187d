//! What happens in each frame.

use std::time::Duration;

use egui_macroquad::egui::{Context, InputState};
use macroquad::conf::Conf;
use macroquad::prelude::*;

use super::runner::Runner;
use crate::app::editor::Action;
use crate::app::render::{BACKGROUND, Renderer, ViewAction};
use crate::app::ui::{Actions, Interface, set_style};

/// A small map is ready within this wait, and shows in the frame of its input.
const PATIENCE_AFTER_INPUT: Duration = Duration::from_millis(6);
/// Without input, a longer wait leaves the cores to the jobs.
const PATIENCE: Duration = Duration::from_millis(40);

pub struct Viewer {
    runner: Runner,
    interface: Interface,
    renderer: Renderer,
}

impl Viewer {
    pub(super) fn new(runner: Runner) -> Result<Self, String> {
        let renderer = Renderer::new()
            .map_err(|error| format!("this OpenGL cannot run the viewer's shaders: {error}"))?;
        egui_macroquad::cfg(set_style);
        // egui takes a finger for the mouse by itself, and would get each press twice.
        simulate_mouse_with_touch(false);
        Ok(Self { runner, interface: Interface::new(), renderer })
    }

    pub(super) fn runner(&mut self) -> &mut Runner {
        &mut self.runner
    }

    pub fn apply(&mut self, action: Action) {
        self.runner.apply(action);
    }

    pub fn look(&mut self, action: ViewAction) {
        self.runner.look(action);
    }

    /// Takes up finished work, and waits up to `patience` for the map that is being made.
    pub fn collect(&mut self, patience: Duration) {
        self.runner.collect(patience);
    }

    /// Sends the GPU what has changed. Returns the number of bytes that it has been sent so far.
    pub fn upload(&mut self) -> usize {
        let damage = self.runner.take_damage();
        if let Some(shown) = self.runner.state().stage.shown() {
            self.renderer.upload(shown, damage);
        }
        if !self.is_behind() {
            self.runner.drop_sketch();
        }
        self.renderer.bytes_sent()
    }

    /// Runs frames until the recipe's map is on the screen.
    pub async fn catch_up(&mut self) -> Result<(), String> {
        while self.is_behind() {
            self.frame();
            next_frame().await;
        }
        self.runner
            .state()
            .editor
            .generation_error()
            .or(self.renderer.refusal())
            .map_or(Ok(()), |error| Err(error.into()))
    }

    pub fn is_making_map(&self) -> bool {
        self.runner.is_making_map()
    }

    /// Whether a newer map than the one on the screen is on its way.
    pub fn is_behind(&self) -> bool {
        self.runner.is_making_map() || !self.renderer.is_current()
    }

    /// Handles input and draws. Returns whether anything is still going on.
    pub fn frame(&mut self) -> bool {
        if is_quit_requested() {
            self.apply(Action::Quit);
        }
        self.apply(Action::Tick(Duration::from_secs_f64(get_time().max(0.0))));
        let mut restless = false;
        egui_macroquad::ui(|ctx| restless = self.interact(ctx));
        self.upload();
        self.draw();
        restless || self.is_behind() || self.runner.state().editor.is_drawing_seeds()
    }

    /// Returns whether there was input.
    fn interact(&mut self, ctx: &Context) -> bool {
        let actions = self.interface.keys(ctx, self.runner.state());
        self.apply_all(actions);
        let actions = self.interface.controls(ctx, self.runner.state(), self.renderer.refusal());
        self.apply_all(actions);
        let restless = ctx.input(is_restless);
        self.collect(if restless { PATIENCE_AFTER_INPUT } else { PATIENCE });
        self.interface.marks(ctx, self.runner.state());
        restless
    }

    fn apply_all(&mut self, actions: Actions) {
        for action in actions.view {
            self.look(action);
        }
        for action in actions.editor {
            self.apply(action);
        }
    }

    fn draw(&mut self) {
        let [red, green, blue] = BACKGROUND;
        clear_background(Color::from_rgba(red, green, blue, 255));
        let state = self.runner.state();
        if let Some(shown) = state.stage.shown().filter(|_| self.renderer.refusal().is_none()) {
            let picture = self.renderer.picture(shown, *state.view);
            let scale = screen_dpi_scale();
            let on_device_pixel = |points: f32| (points * scale).round() / scale;
            let corner = self.interface.viewport().min;
            let params =
                DrawTextureParams { dest_size: Some(picture.size() / scale), ..Default::default() };
            draw_texture_ex(
                picture,
                on_device_pixel(corner.x),
                on_device_pixel(corner.y),
                WHITE,
                params,
            );
        }
        egui_macroquad::draw();
    }
}

fn is_restless(input: &InputState) -> bool {
    !input.events.is_empty() || !input.keys_down.is_empty() || input.pointer.any_down()
}

pub(super) fn config() -> Conf {
    let miniquad_conf = macroquad::window::Conf {
        window_title: "isogen".into(),
        window_width: 1280,
        window_height: 720,
        high_dpi: true,
        icon: None,
        ..Default::default()
    };
    // Room for many props in each draw call.
    Conf {
        miniquad_conf,
        draw_call_vertex_capacity: 40_000,
        draw_call_index_capacity: 60_000,
        ..Default::default()
    }
}
