//! What the command opens a window for. Each calls `on_window` once there is one.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use macroquad::prelude::{Image, get_dropped_files, get_screen_data, next_frame, prevent_quit};

use super::memory::DataFolder;
use super::recovery::Copies;
use super::window::in_window;
use crate::app::editor::{Action, Launch};
use crate::{Export, Report, Size, World};

/// How long the viewer stays at full rate after input, for tooltips and animations.
const ALERT: Duration = Duration::from_millis(900);
/// The sleep between frames once it has passed.
const DOZE: Duration = Duration::from_millis(70);
/// After this long it sleeps for so many times the last frame, up to a limit. That is longer only
/// on a software renderer.
const DROWSY: Duration = Duration::from_secs(3);
const FRAMES_ASLEEP: u32 = 20;
const DEEPEST_SLEEP: Duration = Duration::from_millis(300);
/// The shortest frame, where the display does not set the pace.
const FRAME: Duration = Duration::from_millis(7);

/// Runs the viewer until the user closes it.
pub fn edit(launch: Launch, on_window: impl FnOnce() + 'static) -> Result<(), String> {
    in_window(launch, async move |mut viewer| {
        on_window();
        prevent_quit();
        viewer.runner().guard_work(Box::new(Copies::in_data_folder()));
        viewer.runner().recall(Box::new(DataFolder));
        let mut last_activity = Instant::now();
        while !viewer.runner().has_quit() {
            let start = Instant::now();
            let dropped: Vec<_> =
                get_dropped_files().into_iter().filter_map(|file| file.path).collect();
            if !dropped.is_empty() {
                viewer.apply(Action::Dropped(dropped));
            }
            if viewer.frame() {
                last_activity = start;
            }
            next_frame().await;
            std::thread::sleep(pause(last_activity.elapsed(), start.elapsed()));
        }
        Ok(())
    })
}

/// How long to sleep after a frame that took `frame`, when nothing has happened for `quiet`.
fn pause(quiet: Duration, frame: Duration) -> Duration {
    if quiet > DROWSY {
        (frame * FRAMES_ASLEEP).clamp(DOZE, DEEPEST_SLEEP)
    } else if quiet > ALERT {
        DOZE
    } else {
        FRAME.saturating_sub(frame)
    }
}

/// Saves the window's first picture of the map.
pub fn screenshot(
    launch: Launch,
    path: PathBuf,
    force: bool,
    on_window: impl FnOnce() + 'static,
) -> Result<Report, String> {
    in_window(launch, async move |mut viewer| {
        on_window();
        viewer.catch_up().await?;
        // egui lays a new panel out in one frame, and shows it in the next.
        for _ in 0..3 {
            viewer.frame();
            next_frame().await;
        }
        viewer.frame();
        let screen = get_screen_data();
        let size = Size::new(screen.width(), screen.height());
        let sources = viewer.runner().state().editor.world().map(World::files).unwrap_or_default();
        let export = Export { force, ..Export::default() };
        export
            .write_image(&sources, &path, size, &upright(&screen))
            .map_err(|error| error.to_string())
    })
}

/// Opaque RGBA bytes from the top row down, where OpenGL gives the bottom row first.
fn upright(screen: &Image) -> Vec<u8> {
    let pixels = screen.get_image_data().rchunks(screen.width()).flatten();
    pixels.flat_map(|&[r, g, b, _]| [r, g, b, 255]).collect()
}
