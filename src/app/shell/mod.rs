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
mod ui;
mod watch;
mod worker;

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
}

enum Task {
    Edit,
    Screenshot { path: PathBuf, force: bool },
}

/// Runs the viewer until the user closes it. `on_window` is called once there is a window.
pub fn edit(launch: Launch, on_window: impl FnOnce() + 'static) -> Result<(), String> {
    run(launch, Task::Edit, on_window).map(drop)
}

/// Saves the window's first picture of the map.
pub fn screenshot(
    launch: Launch,
    path: PathBuf,
    force: bool,
    on_window: impl FnOnce() + 'static,
) -> Result<Report, String> {
    run(launch, Task::Screenshot { path, force }, on_window)
}

fn run(launch: Launch, task: Task, on_window: impl FnOnce() + 'static) -> Result<Report, String> {
    static HAS_WINDOW: AtomicBool = AtomicBool::new(false);
    // The first map is generated while the window opens.
    let mut worker = Worker::start();
    worker.request(launch.recipe.clone(), Turn::default(), false);
    let (outcome, closed) = channel();
    let session = async move {
        HAS_WINDOW.store(true, Ordering::Relaxed);
        on_window();
        drop(outcome.send(session(launch, worker, task).await));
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

async fn session(launch: Launch, worker: Worker, task: Task) -> Result<Report, String> {
    let renderer = Renderer::new()
        .map_err(|error| format!("this OpenGL cannot run the viewer's shaders: {error}"))?;
    let mut app = App::new(&launch, worker, renderer);
    egui_macroquad::cfg(ui::set_style);
    match task {
        Task::Edit => until_closed(app).await,
        Task::Screenshot { path, force } => {
            first_map(&mut app).await?;
            capture(&mut app, &path, force).await
        }
    }
}

async fn until_closed(mut app: App) -> Result<Report, String> {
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
    Ok(Report::default())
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

async fn capture(app: &mut App, path: &Path, force: bool) -> Result<Report, String> {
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
        .map_err(|error| error.to_string())
}
