//! Starts from the page's address, and keeps that in step with the recipe.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use macroquad::window::next_frame;

use super::downloads::Downloads;
use super::queue::Queue;
use super::storage::{Copies, Themes};
use crate::Recipe;
use crate::app::editor::{Action, Answer, Editor, Launch};
use crate::app::page;
use crate::app::shell::runner::Runner;
use crate::app::shell::viewer::{Viewer, config};
use crate::system::{CLOCK, fs};

/// Browsers ignore an address that changes too often.
const ADDRESS_INTERVAL: Duration = Duration::from_millis(400);

pub fn main() {
    CLOCK.get_or_init(|| page::now);
    std::panic::set_hook(Box::new(|panic| page::tell("stopped", &panic.to_string(), &[])));
    macroquad::Window::from_config(config(), async {
        let queue = Queue::default();
        match start(&queue) {
            Ok(viewer) => run(viewer, queue).await,
            Err(problem) => page::tell("stopped", &problem, &[]),
        }
    });
}

fn start(queue: &Queue) -> Result<Viewer, String> {
    let mut address = String::new();
    let mut copies = Copies::new();
    let mut themes = Themes::default();
    while let Some((topic, name, bytes)) = page::hear() {
        let text = || String::from_utf8_lossy(&bytes).into_owned();
        match topic.as_str() {
            "address" => address = name,
            "file" => _ = fs::write(name, bytes),
            "stored" if name == Themes::KEY => themes.0 = text(),
            "stored" => copies.left.push((name, text())),
            _ => (),
        }
    }
    // After a reload, the address is that of the work that was left, which goes on unasked.
    copies.left.sort_by_key(|(key, link)| (*link == address, key.clone()));
    let is_reload = copies.left.last().is_some_and(|(_, link)| *link == address);
    let linked =
        (!address.is_empty() && !is_reload).then(|| Recipe::from_link(&address)).transpose();
    let recipe = match &linked {
        Ok(Some(recipe)) => recipe.clone(),
        _ => Recipe::preset("hills").map_err(|error| error.to_string())?,
    };
    let launch = Launch { stored: recipe.clone(), recipe, opened: None, has_user_layers: false };
    let mut runner = Runner::new(launch, Arc::new(Downloads), Box::new(queue.clone()));
    runner.guard_work(Box::new(copies));
    runner.recall(Box::new(themes));
    if is_reload {
        runner.apply(Action::Answer(Answer::Yes));
    }
    if let Err(error) = linked {
        runner.apply(Action::Failed(error.to_string()));
    }
    Viewer::new(runner)
}

async fn run(mut viewer: Viewer, queue: Queue) {
    let mut address = Address::default();
    let mut revision_shown = 0;
    loop {
        listen(&mut viewer);
        viewer.frame();
        let state = viewer.runner().state();
        address.follow(state.editor);
        if let Some(shown) =
            state.stage.shown().filter(|_| state.stage.revision() != revision_shown)
        {
            revision_shown = state.stage.revision();
            page::tell("shown", &(shown.generation_time.as_secs_f64() * 1e3).to_string(), &[]);
        }
        // The page must have drawn its sign of work before the work stops all drawing.
        page::tell(if queue.is_empty() { "idle" } else { "busy" }, "", &[]);
        next_frame().await;
        queue.run();
    }
}

fn listen(viewer: &mut Viewer) {
    let mut dropped = Vec::new();
    while let Some((topic, name, bytes)) = page::hear() {
        match topic.as_str() {
            "file" => match fs::write(&name, bytes) {
                Ok(()) => dropped.push(PathBuf::from(name)),
                Err(error) => viewer.apply(Action::Failed(format!("{name}: {error}"))),
            },
            "not stored" => viewer.apply(Action::RecoveryFailed(name)),
            _ => viewer.apply(Action::Failed(name)),
        }
    }
    if !dropped.is_empty() {
        viewer.apply(Action::Dropped(dropped));
    }
}

#[derive(Default)]
struct Address {
    /// That of the recipe in it. The first is left as the user typed it.
    revision: u64,
    changed: Duration,
}

impl Address {
    fn follow(&mut self, editor: &Editor) {
        let revision = editor.history().revision();
        if revision != self.revision
            && !editor.hand().is_down()
            && page::now() > self.changed + ADDRESS_INTERVAL
        {
            *self = Self { revision, changed: page::now() };
            page::tell("address", &editor.recipe().to_link(), &[]);
        }
    }
}
