//! Opens the desktop's window.

use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::channel;

use super::threads::Threads;
use crate::app::editor::Launch;
use crate::app::shell::disk::Disk;
use crate::app::shell::runner::Runner;
use crate::app::shell::viewer::{Viewer, config};

const WITHOUT_WINDOW: &str = "to export without one, run: isogen --preset hills -o map.tmx";
const CRASHED: &str = "the viewer stopped; the next start offers any unsaved work back";

/// Runs `task` once there is a window, which closes when it ends.
pub fn in_window<T: 'static>(
    launch: Launch,
    task: impl AsyncFnOnce(Viewer) -> Result<T, String> + 'static,
) -> Result<T, String> {
    static HAS_WINDOW: AtomicBool = AtomicBool::new(false);
    // The first map is generated while the window opens.
    let runner = Runner::new(launch, Arc::new(Disk), Box::new(Threads::new()));
    let (outcome, closed) = channel();
    let run = async move {
        HAS_WINDOW.store(true, Ordering::Relaxed);
        let result = async { task(Viewer::new(runner)?).await }.await;
        drop(outcome.send(result));
    };
    // Where it cannot open a window, miniquad panics. Any later panic is a bug, and is reported as one.
    let report_panic = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if HAS_WINDOW.load(Ordering::Relaxed) {
            report_panic(panic);
        }
    }));
    let ended =
        panic::catch_unwind(AssertUnwindSafe(|| macroquad::Window::from_config(config(), run)));
    let cause = ended.err().and_then(|panic| {
        panic
            .downcast_ref::<String>()
            .cloned()
            .or_else(|| panic.downcast_ref::<&str>().map(|&text| text.into()))
    });
    closed.try_recv().unwrap_or_else(|_| {
        Err(match cause.unwrap_or_default() {
            _ if HAS_WINDOW.load(Ordering::Relaxed) => CRASHED.into(),
            cause if cause.contains("XOpenDisplay") => {
                format!("no display for the viewer; {WITHOUT_WINDOW}")
            }
            cause if cause.contains("NoDisplay") => format!(
                "the display has no OpenGL, which takes the GLX extension or EGL; {WITHOUT_WINDOW}"
            ),
            cause => format!(
                "the display cannot give the viewer an OpenGL window ({cause}); {WITHOUT_WINDOW}"
            ),
        })
    })
}
