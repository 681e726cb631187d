//! All the panels together, with what they remember between frames.
//!
//! A frame has three steps, and the actions of each are applied before the next. So a click sees
//! the brush that a key has just picked, and marks lie on the ground as it is about to be drawn.

use egui_macroquad::egui::{Context, Rect};
use macroquad::window::screen_dpi_scale;

use super::canvas::Canvas;
use super::dialogs::Dialogs;
use super::link::{Actions, State};
use super::minimap::Minimap;
use super::seeds::SeedBrowser;
use super::{input, keys, marks, notices, panel, status, toolbar};
use crate::app::editor::Action;

pub struct Interface {
    canvas: Canvas,
    minimap: Minimap,
    seeds: SeedBrowser,
    dialogs: Dialogs,
    help: bool,
}

impl Interface {
    pub fn new() -> Self {
        Self {
            canvas: Canvas::new(),
            minimap: Minimap::default(),
            seeds: SeedBrowser::default(),
            dialogs: Dialogs::new(),
            help: false,
        }
    }

    /// Where the map is drawn, in egui's points.
    pub fn viewport(&self) -> Rect {
        self.canvas.viewport()
    }

    pub fn keys(&mut self, ctx: &Context, state: State) -> Actions {
        let mut actions = Actions::default();
        keys::shortcuts(ctx, state, &mut self.help, &mut actions);
        actions
    }

    pub fn controls(&mut self, ctx: &Context, state: State) -> Actions {
        let mut actions = Actions::default();
        ctx.set_pixels_per_point(screen_dpi_scale());
        let notches = input::tidy(ctx);
        toolbar::show(ctx, state, &mut actions);
        status::show(ctx, state, self.canvas.hovered(ctx, state));
        panel::show(ctx, state.editor, &mut self.help, &mut actions);
        self.canvas.show(ctx, state, notches, &mut actions);
        let viewport = self.viewport();
        self.minimap.show(ctx, state, viewport, &mut actions);
        self.seeds.show(ctx, state.editor.seeds(), viewport, &mut actions);
        keys::help(ctx, &mut self.help);
        notices::messages(ctx, state.editor, viewport, &mut actions);
        self.dialogs.show(ctx, state.editor, &mut actions);
        if let Some(question) = state.editor.question() {
            notices::ask(ctx, question, &mut actions);
        }
        if !ctx.input(|input| input.pointer.any_down()) && !ctx.wants_keyboard_input() {
            actions.edit(Action::Release);
        }
        actions
    }

    pub fn marks(&self, ctx: &Context, state: State) {
        marks::paint(ctx, state, self.viewport(), self.canvas.hovered(ctx, state));
    }
}
