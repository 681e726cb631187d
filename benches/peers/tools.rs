//! Times each tool as the viewer uses it: the edit, and all that brings the textures up to date.

use std::time::{Duration, Instant};

use isogen::app::shell::{Action, Launch, Viewer, in_window};
use isogen::{Brush, Corner, Preset, Size};

pub const COLUMNS: [&str; 5] = ["Tool at 1024²", "Radius", "Median step", "19 in 20", "Worst"];
/// Drags of each tool, at places all over the map, and steps in each.
const DRAGS: i32 = 12;
const STEPS: i32 = 30;

/// The rows of the table. A process can open only one window.
pub fn rows(preset: &str) -> String {
    let mut recipe = Preset::named(preset).unwrap().fitted(Size::new(1024, 1024));
    recipe.seed = 12345;
    let launch = Launch { stored: recipe.clone(), recipe, opened: None, has_user_layers: false };
    let tools = [
        (Brush::Raise, 8),
        (Brush::Level(0), 8),
        (Brush::Hill(20), 20),
        (Brush::Hill(-8), 20),
        (Brush::Ramp, 2),
        (Brush::Paint("sand".into()), 12),
        (Brush::Scatter("conifer".into()), 12),
        (Brush::Place("house".into()), 0),
        (Brush::Erase, 0),
        (Brush::River, 0),
        (Brush::Road, 0),
        (Brush::Plot, 0),
        (Brush::Spawn(0), 0),
    ];
    let measure = async move |mut viewer: Viewer| {
        viewer.catch_up().await?;
        let mut rows = Vec::new();
        for (number, (brush, radius)) in (0..).zip(tools) {
            let name = format!("{brush:?}");
            let mut times = drags(&mut viewer, brush, radius, number * DRAGS).await?;
            times.sort();
            let [median, most, worst] =
                [10, 19, 20].map(|part| times[(times.len() - 1) * part / 20].as_secs_f64() * 1e3);
            rows.push(format!(
                "| `{name}` | {radius} | {median:.1} ms | {most:.1} ms | {worst:.1} ms |"
            ));
        }
        Ok(rows.join("\n"))
    };
    in_window(launch, measure).unwrap()
}

/// All the edits stay, so the last tools work on a crowded map.
async fn drags(
    viewer: &mut Viewer,
    brush: Brush,
    radius: u8,
    first: i32,
) -> Result<Vec<Duration>, String> {
    // A plot grows to 30 tiles a side, and any other stroke to 120 tiles long.
    let stride = if brush == Brush::Plot { 1 } else { 4 };
    let mut times = Vec::new();
    viewer.apply(Action::SetRadius(radius));
    for drag in first..first + DRAGS {
        viewer.apply(Action::SetBrush(Some(brush.clone())));
        let start = [0.754_877_7, 0.569_840_3]
            .map(|turn: f64| 140 + ((f64::from(drag) * turn).fract() * 744.0) as i32);
        let (sin, cos) = (f64::from(drag) * 2.4).sin_cos();
        for step in 0..=STEPS {
            let [x, y] = [cos, sin].map(|part| (part * f64::from(step * stride)) as i32);
            let corner = Corner(start[0] + x, start[1] + y);
            let began = Instant::now();
            viewer.apply(if step == 0 {
                Action::Press { corner, height: 20 }
            } else {
                Action::Drag(corner)
            });
            viewer.upload();
            times.push(began.elapsed());
        }
        viewer.apply(Action::Release);
        // A step that is made meanwhile would only be queued.
        viewer.catch_up().await?;
    }
    Ok(times)
}
