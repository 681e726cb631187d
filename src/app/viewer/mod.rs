//! The live viewer and editor.

mod app;
mod camera;
mod command_line;
mod editor;
mod files;
mod recovery;
mod renderer;
mod sculpt;
mod texels;
mod textures;
mod timing;
mod ui;
mod watch;
mod worker;

use std::hash::{BuildHasher, RandomState};
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::channel;
use std::time::{Duration, Instant};

use crate::{Export, Recipe, Report, Size};
use macroquad::prelude::*;

use self::app::App;
use self::camera::Turn;
use self::renderer::Renderer;
use self::worker::Worker;

/// How long the viewer stays at full rate after input, for tooltips and animations.
const ALERT: Duration = Duration::from_millis(900);
/// The sleep between frames once it has passed.
const DOZE: Duration = Duration::from_millis(70);
/// The shortest frame, where the display does not set the pace.
const FRAME: Duration = Duration::from_millis(7);

pub struct Launch {
    pub recipe: Recipe,
    /// The recipe before flags changed it.
    pub stored: Recipe,
    pub opened: Option<PathBuf>,
    /// Whether the opened file is a map with layers of the user's.
    pub has_user_layers: bool,
    pub task: Task,
}

pub enum Task {
    Edit,
    Screenshot { path: PathBuf, force: bool },
    Time,
}

/// What the viewer has to say once it has closed.
pub enum Closed {
    Quietly,
    Wrote(Report),
    Timed(String),
}

pub fn random_seed() -> u64 {
    // Six digits are easy to read out and to type.
    RandomState::new().hash_one(0) % 1_000_000
}

/// `on_window` is called once there is a window.
pub fn run(launch: Launch, on_window: impl FnOnce() + 'static) -> Result<Closed, String> {
    static HAS_WINDOW: AtomicBool = AtomicBool::new(false);
    let started = Instant::now();
    // The first map is generated while the window opens.
    let mut worker = Worker::start();
    worker.request(launch.recipe.clone(), Turn(0), false);
    let (outcome, closed) = channel();
    let session = async move {
        HAS_WINDOW.store(true, Ordering::Relaxed);
        on_window();
        drop(outcome.send(session(launch, worker, started).await));
    };
    // Without a display, miniquad panics. Any later panic is a bug, and is reported as one.
    let report_panic = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if HAS_WINDOW.load(Ordering::Relaxed) {
            report_panic(panic);
        }
    }));
    let _ =
        panic::catch_unwind(AssertUnwindSafe(|| macroquad::Window::from_config(window(), session)));
    closed.try_recv().unwrap_or_else(|_| match HAS_WINDOW.load(Ordering::Relaxed) {
        true => Err("the viewer stopped; the next start offers any unsaved work back".into()),
        false => Err("no display with OpenGL for the viewer; to export without one, run: isogen --preset hills -o map.tmx".into()),
    })
}

fn window() -> macroquad::conf::Conf {
    let miniquad_conf = Conf {
        window_title: "isogen".into(),
        window_width: 1280,
        window_height: 720,
        high_dpi: true,
        icon: None,
        ..Default::default()
    };
    // Room for many props in each draw call.
    macroquad::conf::Conf {
        miniquad_conf,
        draw_call_vertex_capacity: 40_000,
        draw_call_index_capacity: 60_000,
        ..Default::default()
    }
}

async fn session(launch: Launch, worker: Worker, started: Instant) -> Result<Closed, String> {
    let renderer = Renderer::new()
        .map_err(|error| format!("this OpenGL cannot run the viewer's shaders: {error}"))?;
    let mut app = App::new(&launch, worker, renderer);
    egui_macroquad::cfg(ui::set_style);
    match launch.task {
        Task::Edit => edit(app).await,
        Task::Screenshot { path, force } => {
            first_map(&mut app).await?;
            screenshot(&mut app, &path, force).await
        }
        Task::Time => {
            first_map(&mut app).await?;
            Ok(Closed::Timed(timing::measure(&mut app, started).await))
        }
    }
}

async fn edit(mut app: App) -> Result<Closed, String> {
    prevent_quit();
    app.guard_work();
    let mut last_activity = Instant::now();
    while !app.quitting || app.job.is_some() {
        let start = Instant::now();
        if app.frame() {
            last_activity = start;
        }
        next_frame().await;
        std::thread::sleep(if last_activity.elapsed() > ALERT {
            DOZE
        } else {
            FRAME.saturating_sub(start.elapsed())
        });
    }
    app.keeper.into_iter().for_each(recovery::Keeper::finish);
    Ok(Closed::Quietly)
}

/// Runs frames until the first map is on the screen.
async fn first_map(app: &mut App) -> Result<(), String> {
    loop {
        let busy = app.frame();
        next_frame().await;
        if let Some(error) = app.generation_error.take() {
            return Err(error);
        }
        if !busy || (app.shown.is_some() && app.renderer.textures.is_current()) {
            return Ok(());
        }
    }
}

async fn screenshot(app: &mut App, path: &Path, force: bool) -> Result<Closed, String> {
    // egui lays a new panel out in one frame, and shows it in the next.
    for _ in 0..3 {
        app.frame();
        next_frame().await;
    }
    app.frame();
    let screen = get_screen_data();
    let size = Size::new(screen.width(), screen.height());
    let upright: Vec<_> = screen
        .get_image_data()
        .rchunks(size.width)
        .flatten()
        .flat_map(|&[r, g, b, _]| [r, g, b, 255])
        .collect();
    let sources = app.shown.as_ref().map_or(&[][..], |shown| &shown.files);
    Export { force, ..Export::default() }
        .write_image(sources, path, size, &upright)
        .map(Closed::Wrote)
        .map_err(|error| error.to_string())
}
