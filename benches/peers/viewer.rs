//! Times the viewer from the inside. It needs a display.

use std::time::{Duration, Instant};

use isogen::app::shell::{Action, Change, Launch, ViewAction, Viewer, in_window};
use isogen::settings::SETTINGS;
use isogen::{Brush, Corner, Recipe, Size};
use macroquad::prelude::{DVec2, get_screen_data, next_frame};

pub const COLUMNS: [&str; 8] = [
    "`hills`",
    "First map",
    "Frame, whole map",
    "Slider to miniature",
    "Slider to new data",
    "Worst brush dab",
    "Worst frame while generating",
    "Upload a dab",
];

const RUNS: u8 = 15;

/// One row of the table. A process can open only one window.
pub fn row(side: usize) -> String {
    let started = Instant::now();
    let mut recipe = Recipe::preset("hills").unwrap();
    recipe.size = Size::new(side, side);
    let launch = Launch { stored: recipe.clone(), recipe, opened: None, has_user_layers: false };
    let measure = async move |mut viewer: Viewer| {
        viewer.catch_up().await?;
        let first_map = started.elapsed();
        let frame = median_frame(&mut viewer).await;
        let [sketch, slider] = median_slider(&mut viewer);
        let busy_frame = worst_busy_frame(&mut viewer).await;
        let (dab, bytes) = worst_dab(&mut viewer, side as i32 / 2);
        let cells = [first_map, frame, sketch, slider, dab, busy_frame].map(|time| {
            if time.is_zero() {
                "none".into()
            } else {
                format!("{:.1} ms", time.as_secs_f64() * 1e3)
            }
        });
        Ok(format!("| {side}² | {} | {bytes} bytes |", cells.join(" | ")))
    };
    in_window(launch, measure).unwrap()
}

fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    times[times.len() / 2]
}

async fn timed_frame(viewer: &mut Viewer) -> Duration {
    let start = Instant::now();
    viewer.frame();
    // Reading the screen waits for the GPU to finish.
    get_screen_data();
    let time = start.elapsed();
    next_frame().await;
    time
}

async fn median_frame(viewer: &mut Viewer) -> Duration {
    let mut times = Vec::new();
    for _ in 0..RUNS {
        // A view that has not moved is not drawn again.
        viewer.look(ViewAction::Pan(DVec2::X));
        times.push(timed_frame(viewer).await);
    }
    median(times)
}

/// The time to the miniature, if there is one, and to the map. The slider moves twice, so that the
/// first change leaves stale work behind.
fn median_slider(viewer: &mut Viewer) -> [Duration; 2] {
    let water = SETTINGS.iter().find(|setting| setting.key == "water.share").unwrap();
    let slide = |run: u8| {
        let [_, times] = [0.0, 0.005].map(|further| {
            let start = Instant::now();
            viewer.apply(Action::Change(Change::Setting(
                water,
                0.2 + f64::from(run) * 0.011 + further,
            )));
            viewer.collect(Duration::from_secs(600));
            (start, if viewer.is_making_map() { start.elapsed() } else { Duration::ZERO })
        });
        while viewer.is_making_map() {
            viewer.collect(Duration::from_secs(600));
        }
        (times.1, times.0.elapsed())
    };
    let (sketches, maps) = (0..RUNS).map(slide).unzip();
    [median(sketches), median(maps)]
}

async fn worst_busy_frame(viewer: &mut Viewer) -> Duration {
    viewer.apply(Action::Change(Change::Seed(2)));
    let mut worst = Duration::ZERO;
    while viewer.is_behind() {
        worst = worst.max(timed_frame(viewer).await);
    }
    worst
}

/// With the mean number of bytes that a dab sends to the GPU.
fn worst_dab(viewer: &mut Viewer, middle: i32) -> (Duration, usize) {
    viewer.apply(Action::SetBrush(Some(Brush::Raise)));
    viewer.apply(Action::SetRadius(8));
    let sent_before = viewer.upload();
    let mut worst = Duration::ZERO;
    for run in 0..i32::from(RUNS) {
        let corner = Corner(middle + 2 * run, middle);
        let start = Instant::now();
        viewer.apply(if run == 0 {
            Action::Press { corner, height: 0 }
        } else {
            Action::Drag(corner)
        });
        viewer.upload();
        worst = worst.max(start.elapsed());
    }
    (worst, (viewer.upload() - sent_before) / usize::from(RUNS))
}
