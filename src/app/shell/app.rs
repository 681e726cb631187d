//! The viewer's state, and what happens to it in each frame.

use std::fmt::Display;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

use crate::{Brush, FileKind, Recipe, Tile};
use egui_macroquad::egui;
use macroquad::prelude::*;

use super::Launch;
use super::camera::{Camera, Turn};
use super::editor::Editor;
use super::files::{Job, Leaving, Question};
use super::recovery::{self, Keeper};
use super::renderer::{BACKGROUND, Overlay, Renderer, View};
use super::sculpt::Sculpting;
use super::ui::{self, Dialogs, SeedBrowser};
use super::watch::Watch;
use super::worker::{Shown, Worker};

pub struct Message {
    pub text: String,
    pub failed: bool,
    pub since: Instant,
}

pub struct App {
    pub editor: Editor,
    pub worker: Worker,
    /// The revision and the turn that the worker was last asked for.
    requested: (u64, Turn),
    pub shown: Option<Shown>,
    /// Why the recipe gives no map. The last good one stays meanwhile.
    pub generation_error: Option<String>,

    pub renderer: Renderer,
    pub view: View,
    pub turn: Turn,
    /// Whether the camera follows the whole map, as it does until the user moves it.
    pub fitted: bool,
    /// Where the map is drawn, in egui's points.
    pub viewport: egui::Rect,
    pub minimap: Option<egui::TextureHandle>,

    pub brush: Option<Brush>,
    pub radius: u8,
    pub sculpting: Option<Sculpting>,
    /// In the view's coordinates.
    pub hovered: Option<Tile>,

    pub dialogs: Dialogs,
    pub seeds: Option<SeedBrowser>,
    pub help: bool,
    pub question: Option<Question>,
    pub message: Option<Message>,
    pub job: Option<Job>,
    /// The opened map, if it has layers of the user's.
    pub user_layers_in: Option<PathBuf>,
    pub after_saving: Option<Leaving>,
    pub quitting: bool,

    pub keeper: Option<Keeper>,
    pub warnings: (Sender<String>, Receiver<String>),
    /// The revision that the keeper has, and whether that was unsaved.
    kept: (u64, bool),
    recipe_watch: Watch,
    source_watch: Watch,
}

impl App {
    /// `worker` has been asked for the launch's recipe already.
    pub fn new(launch: &Launch, worker: Worker, renderer: Renderer) -> Self {
        let path = launch.opened.clone().filter(|path| FileKind::of(path) == FileKind::Recipe);
        // Flags that change a file's recipe are unsaved changes; without a file there is nothing to lose yet.
        let stored: &Recipe = if path.is_some() { &launch.stored } else { &launch.recipe };
        let camera = Camera { centre: DVec2::ZERO, zoom: 1.0, view: DVec2::ONE };
        let mut dialogs = Dialogs::new();
        launch.opened.iter().for_each(|path| dialogs.start_beside(path));
        Self {
            editor: Editor::new(launch.recipe.clone(), stored.clone(), path),
            worker,
            requested: (0, Turn::default()),
            shown: None,
            generation_error: None,
            renderer,
            view: View { camera, overlay: Overlay::None, top_layer: u8::MAX },
            turn: Turn::default(),
            fitted: true,
            viewport: egui::Rect::ZERO,
            minimap: None,
            brush: None,
            radius: 2,
            sculpting: None,
            hovered: None,
            dialogs,
            seeds: None,
            help: false,
            question: None,
            message: None,
            job: None,
            user_layers_in: launch.opened.clone().filter(|_| launch.has_user_layers),
            after_saving: None,
            quitting: false,
            keeper: None,
            warnings: channel(),
            kept: (0, false),
            recipe_watch: Watch::new(),
            source_watch: Watch::new(),
        }
    }

    /// Starts keeping unsaved work, and offers any that an earlier viewer left.
    pub fn guard_work(&mut self) {
        self.question =
            recovery::left_behind().map(|(slot, recipe)| Question::Recover(slot, Box::new(recipe)));
        self.keeper = Some(Keeper::start(None, self.warnings.0.clone()));
    }

    pub fn tell(&mut self, text: impl Display) {
        self.message =
            Some(Message { text: text.to_string(), failed: false, since: Instant::now() });
    }

    pub fn fail(&mut self, error: impl Display) {
        self.message =
            Some(Message { text: error.to_string(), failed: true, since: Instant::now() });
    }

    /// Handles input and draws. Returns whether anything is still going on.
    pub fn frame(&mut self) -> bool {
        if is_quit_requested() {
            self.ask_to_leave(Leaving::Quit);
        }
        self.follow_files();
        let mut restless = false;
        egui_macroquad::ui(|ctx| {
            ui::show(self, ctx);
            restless = ctx.input(|input| {
                !input.events.is_empty() || !input.keys_down.is_empty() || input.pointer.any_down()
            });
        });
        self.request_map(false);
        if self.worker.is_busy() {
            // A small map is ready within this wait, and shows in the frame of its input. Without
            // input, waiting longer leaves the cores to the worker.
            self.receive_map(Duration::from_millis(if restless { 6 } else { 40 }));
        }
        self.keep_unsaved();
        self.draw();
        restless || self.worker.is_busy() || !self.renderer.textures.is_current()
    }

    fn follow_files(&mut self) {
        self.finish_job();
        if let Ok(warning) = self.warnings.1.try_recv() {
            self.fail(warning);
        }
        if self.sculpting.is_some() {
            return;
        }
        if self.recipe_watch.changed(self.editor.path.clone()) {
            self.reload();
        }
        let mut sources = self.editor.recipe().files();
        sources.extend(self.shown.iter().flat_map(|shown| shown.files.clone()));
        if self.source_watch.changed(sources) {
            self.request_map(true);
        }
    }

    pub fn request_map(&mut self, reread: bool) {
        let wanted = (self.editor.revision(), self.turn);
        if std::mem::replace(&mut self.requested, wanted) != wanted || reread {
            self.worker.request(self.editor.recipe().clone(), self.turn, reread);
        }
    }

    pub fn receive_map(&mut self, patience: Duration) {
        // A map that was asked for before a stroke began would wipe the stroke off the screen.
        let Some(result) = self.worker.result(patience).filter(|_| self.sculpting.is_none()) else {
            return;
        };
        self.generation_error = result.as_ref().err().map(ToString::to_string);
        let Ok(new) = result else { return };
        if let Some(old) = &self.shown {
            self.fitted |= old.map.size().count() != new.map.size().count();
            self.view.camera = followed(self.view.camera, old, &new);
        }
        self.renderer.invalidate(&new, None);
        self.minimap = None;
        // Freeing a large map takes a frame's worth of time.
        self.shown.replace(new).into_iter().for_each(|old| rayon::spawn(|| drop(old)));
    }

    fn keep_unsaved(&mut self) {
        let state = (self.editor.revision(), self.editor.is_unsaved());
        if let Some(keeper) =
            self.keeper.as_ref().filter(|_| std::mem::replace(&mut self.kept, state) != state)
        {
            keeper.keep(state.1.then(|| self.editor.recipe().clone()));
        }
    }

    fn draw(&mut self) {
        clear_background(Color::from_rgba(BACKGROUND[0], BACKGROUND[1], BACKGROUND[2], 255));
        if let Some(shown) = &self.shown {
            if self.fitted {
                self.view.camera.fit(shown.bounds());
            }
            let (picture, scale) = (self.renderer.picture(shown, self.view), screen_dpi_scale());
            let [x, y] =
                [self.viewport.min.x, self.viewport.min.y].map(|at| (at * scale).round() / scale);
            draw_texture_ex(
                picture,
                x,
                y,
                WHITE,
                DrawTextureParams { dest_size: Some(picture.size() / scale), ..Default::default() },
            );
        }
        egui_macroquad::draw();
    }
}

/// The camera that has the same place in the middle after a turn or a change of tile size.
fn followed(camera: Camera, old: &Shown, new: &Shown) -> Camera {
    if (old.turn, old.projection()) == (new.turn, new.projection()) {
        return camera;
    }
    let centre = camera.centre.as_vec2();
    let point = old
        .projection()
        .pick(old.map.heights(), centre.x, centre.y)
        .unwrap_or(old.projection().unproject(centre.x, centre.y, 0.0));
    let (x, y) = new.turn.then(old.turn.back()).point(old.map.size(), point);
    Camera {
        centre: Vec2::from(new.projection().project(x, y, new.map.height_at(x, y))).as_dvec2(),
        ..camera
    }
}
