//! All the panels together, with what they remember between frames.
//!
//! A frame has three steps, and the actions of each are applied before the next. So a click sees
//! the brush that a key has just picked, and marks lie on the ground as it is about to be drawn.

use egui_macroquad::egui::{Context, LayerId, Rect};
use macroquad::window::screen_dpi_scale;

use super::canvas::Canvas;
use super::dialogs::Dialogs;
use super::guests::GuestPainter;
use super::marks::{self, Marks};
use super::minimap::Minimap;
use super::overview::Overview;
use super::palette::Palette;
use super::panel::Panel;
use super::screen::Screen;
use super::seeds::SeedBrowser;
use super::state::{Actions, State};
use super::{input, keys, notices, sketch, status, toolbar};
use crate::app::editor::Action;
use crate::{Problem, World};

pub struct Interface {
    canvas: Canvas,
    minimap: Minimap,
    sketch: Overview,
    seeds: SeedBrowser,
    dialogs: Dialogs,
    panel: Panel,
    palette: Palette,
    marks: Marks,
    guests: GuestPainter,
    /// Those of the world, as of the start of this frame.
    problems: Vec<Problem>,
}

impl Interface {
    pub fn new() -> Self {
        Self {
            canvas: Canvas::new(),
            minimap: Minimap::default(),
            sketch: Overview::default(),
            seeds: SeedBrowser::default(),
            dialogs: Dialogs::default(),
            panel: Panel::default(),
            palette: Palette::new(),
            marks: Marks::default(),
            guests: GuestPainter::default(),
            problems: Vec::new(),
        }
    }

    /// Where the map is drawn, in egui's points.
    pub fn viewport(&self) -> Rect {
        self.canvas.viewport()
    }

    pub fn keys(&mut self, ctx: &Context, state: State) -> Actions {
        let mut actions = Actions::default();
        keys::shortcuts(ctx, state, &self.palette, &mut self.panel.help, &mut actions);
        actions
    }

    /// `refusal` is why the map cannot be drawn.
    pub fn controls(&mut self, ctx: &Context, state: State, refusal: Option<&str>) -> Actions {
        let mut actions = Actions::default();
        ctx.set_pixels_per_point(screen_dpi_scale());
        let notches = input::tidy(ctx);
        toolbar::show(ctx, state, &mut actions);
        status::show(ctx, state, self.canvas.hovered(ctx, state));
        self.problems = state.editor.world().map(World::problems).unwrap_or_default();
        self.panel.show(ctx, state.editor, &self.palette.tools, &self.problems, &mut actions);
        self.palette.show(ctx, state.editor, &mut actions);
        self.canvas.show(ctx, state, notches, &mut actions);
        let viewport = self.viewport();
        self.minimap.show(ctx, state, viewport, &mut actions);
        self.seeds.show(ctx, state.editor.seeds(), viewport, &mut actions);
        keys::help(ctx, &self.palette, &mut self.panel.help);
        notices::messages(ctx, state.editor, refusal, &self.problems, viewport, &mut actions);
        self.dialogs.show(ctx, state.editor, &mut actions);
        if let Some(question) = state.editor.question() {
            notices::ask(ctx, question, &mut actions);
        }
        if !ctx.input(|input| input.pointer.any_down()) && !ctx.wants_keyboard_input() {
            actions.edit(Action::Release);
        }
        actions
    }

    pub fn marks(&mut self, ctx: &Context, state: State) {
        let painter = ctx.layer_painter(LayerId::background()).with_clip_rect(self.viewport());
        if sketch::paint(&painter, state, &mut self.sketch) {
            return;
        }
        let Some(screen) = Screen::new(ctx, state, self.viewport()) else { return };
        self.guests.paint(&painter, screen, state.editor.tiled().guests());
        marks::labels(&painter, screen, state.view.overlay);
        marks::markers(&painter, screen, &self.problems);
        if let Some(stroke) =
            self.panel.hovered_edit.and_then(|index| state.editor.recipe().edits.get(index))
        {
            marks::stroke(&painter, screen, stroke);
        }
        self.marks.cursor(&painter, screen, state, self.canvas.hovered(ctx, state));
    }
}
