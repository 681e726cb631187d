//! Times the viewer from the inside, for the benchmarks.

use std::time::{Duration, Instant};

use crate::{Brush, Corner};
use macroquad::prelude::*;

use super::app::App;
use super::sculpt::Sculpting;

const RUNS: u8 = 15;

/// One JSON object of medians and worst cases. `app` shows its first map already.
pub async fn measure(app: &mut App, started: Instant) -> String {
    let first_map = started.elapsed();
    let (mut frames, mut sliders, mut busy_frames, mut dabs) =
        (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    app.fitted = false;
    for _ in 0..RUNS {
        app.view.camera.centre.x += 1.0 / app.view.camera.zoom;
        frames.push(timed_frame(app).await);
    }
    for run in 0..RUNS {
        let start = Instant::now();
        app.editor.change(|recipe| recipe.settings.water.share = 0.2 + f64::from(run) * 0.011);
        app.request_map(false);
        app.receive_map(Duration::MAX);
        sliders.push(start.elapsed());
    }
    app.editor.change(|recipe| recipe.seed += 1);
    while busy_frames.is_empty() || app.worker.is_busy() || !app.renderer.textures.is_current() {
        busy_frames.push(timed_frame(app).await);
    }
    let sent_before = app.renderer.textures.sent;
    if let Some(shown) = &mut app.shown {
        let middle = Corner(shown.map.size().width as i32 / 2, shown.map.size().height as i32 / 2);
        let mut sculpting = Sculpting::start(shown, Brush::Raise, 8, middle);
        for run in 0..RUNS {
            let start = Instant::now();
            let area = sculpting.extend(shown, Corner(middle.0 + 2 * i32::from(run), middle.1));
            app.renderer.invalidate(shown, Some(area));
            app.renderer.textures.send(&shown.texels);
            dabs.push(start.elapsed());
        }
    }
    let milliseconds = |time: Duration| time.as_secs_f64() * 1e3;
    let quantile = |mut times: Vec<Duration>, share: f64| {
        times.sort();
        milliseconds(times[((times.len() - 1) as f64 * share) as usize])
    };
    serde_json::json!({
        "first_map_ms": milliseconds(first_map),
        "frame_ms": quantile(frames, 0.5),
        "slider_ms": quantile(sliders, 0.5),
        "worst_frame_while_generating_ms": quantile(busy_frames, 1.0),
        "worst_brush_ms": quantile(dabs, 1.0),
        "brush_upload_bytes": (app.renderer.textures.sent - sent_before) / usize::from(RUNS),
    })
    .to_string()
}

async fn timed_frame(app: &mut App) -> Duration {
    let start = Instant::now();
    app.frame();
    // Reading the screen waits for the GPU to finish.
    get_screen_data();
    let time = start.elapsed();
    next_frame().await;
    time
}
