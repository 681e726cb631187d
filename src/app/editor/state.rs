//! The editor: the one place where actions are applied, and what may be read of it.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::action::Action;
use super::command_line::command_line;
use super::document::Launch;
use super::dropped;
use super::effect::{Effect, Message, Outbox};
use super::filing::Filing;
use super::hand::Hand;
use super::history::History;
use super::job::Outcome;
use super::live_world::LiveWorld;
use super::question::{Dialog, Leaving, Picked, Question};
use super::seeds::Seeds;
use super::tiled::TiledMap;
use super::watch::Watch;
use crate::app::seams::{Files, IN_PAGE};
use crate::{Corner, Recipe, Theme, ThemeSource, World};

/// How many theme files are remembered.
const MOST_THEMES: usize = 8;
/// How near to a flag a press takes hold of it, in tiles.
const GRIP: i32 = 2;

pub struct Editor {
    files: Arc<dyn Files>,
    filing: Filing,
    live: LiveWorld,
    /// The revision of the recipe that `live` has been told of.
    live_revision: u64,
    /// The revision whose copy is kept against a crash.
    kept_revision: Option<u64>,
    watch: Watch,
    hand: Hand,
    /// Theme files that have been used, the last first.
    themes: Vec<PathBuf>,
    seeds: Option<Seeds>,
    out: Outbox,
}

impl Editor {
    /// The first action, which may be any, gives the job that generates the first world.
    pub fn new(launch: Launch, files: Arc<dyn Files>) -> Self {
        Self {
            filing: Filing::new(launch, files.clone()),
            files,
            live: LiveWorld::new(),
            live_revision: 0,
            kept_revision: None,
            watch: Watch::default(),
            hand: Hand::new(),
            themes: Vec::new(),
            seeds: None,
            out: Outbox::default(),
        }
    }

    pub fn apply(&mut self, action: Action) -> Vec<Effect> {
        self.dispatch(action);
        self.follow_recipe();
        self.remember_theme();
        // Copying the recipe at every corner would cost time that grows with all earlier strokes.
        if !self.hand.is_down() {
            self.keep_unsaved();
            self.follow_with_seeds();
        }
        self.out.take_effects()
    }

    fn dispatch(&mut self, action: Action) {
        let out = &mut self.out;
        match action {
            Action::Change(change) => {
                self.filing.history_mut().change(|recipe| change.apply(recipe))
            }
            Action::Adjust(change) => {
                self.filing.history_mut().adjust(|recipe| change.apply(recipe))
            }
            Action::SetTheme(source) => self.set_theme(source),
            Action::Undo => self.filing.history_mut().undo(),
            Action::Redo => self.filing.history_mut().redo(),

            Action::SetBrush(brush) => self.hand.take(brush),
            Action::SetRadius(radius) => self.hand.radius = radius,
            Action::SetHeight(height) => self.hand.height = height,
            Action::Press { corner, height } => self.press(corner, height),
            Action::Drag(corner) => self.drag_to(corner),
            Action::Release => {
                self.hand.release();
                self.live.end_stroke();
                self.filing.history_mut().end_gesture();
            }

            Action::Save => self.filing.save(out),
            Action::ExportAgain => self.filing.export_again(out),
            Action::FoundThemes(themes) => self.themes = themes,
            Action::OpenDialog(dialog) => self.filing.open_dialog(dialog),
            Action::CloseDialog(picked) => self.close_dialog(picked),
            Action::Dropped(paths) => {
                self.close_dialog(dropped::chief(paths, &self.sources(), &*self.files))
            }
            Action::Failed(problem) => out.fail(problem),
            Action::Answer(answer) => self.filing.answer(answer, out),
            Action::CopyCommand => self.copy_command(),
            Action::Quit => self.filing.ask_to_leave(Leaving::Quit, out),

            Action::BrowseSeeds(first) => {
                self.seeds = first.map(|first| Seeds::new(self.recipe(), first))
            }
            Action::DismissMessage => out.dismiss(),

            Action::Tick(now) => self.tick(now),
            Action::Finished(outcome) => self.finish(outcome),
            Action::FoundLeftover(recipe) => self.filing.offer_leftover(recipe),
            Action::RecoveryFailed(problem) => {
                out.fail(format!("Unsaved work would not survive a crash: {problem}"));
            }
        }
    }

    fn press(&mut self, corner: Corner, height: u8) {
        // The flag that was grabbed, or else a new one.
        let spawn = || {
            let flags = self.live.world().map_or(&[][..], |world| world.map().spawns());
            let near = flags
                .iter()
                .enumerate()
                .filter(|(_, flag)| flag.area().grown(GRIP).contains(corner.tile()));
            let nearest = near.min_by_key(|(_, flag)| flag.steps_to(corner.tile()));
            let indices = self.filing.document().recipe().spawn_indices();
            indices[nearest.map_or(usize::MAX, |(place, _)| place).min(indices.len() - 1)]
        };
        self.hand.press(corner, height, spawn);
        self.drag_to(corner);
    }

    /// The stroke is in the recipe from its first step on, so whatever guards the recipe guards it.
    fn drag_to(&mut self, corner: Corner) {
        let Some(dab) = self.hand.dab_at(corner) else { return };
        if let Err(error) = self.live.dab(dab.clone(), &mut self.out) {
            return self.out.fail(error);
        }
        self.hand.reach(corner);
        let history = self.filing.history_mut();
        history.dab(dab);
        self.live_revision = history.revision();
    }

    fn set_theme(&mut self, source: ThemeSource) {
        let mut recipe = self.recipe().clone();
        match Theme::apply(source, &mut recipe) {
            Ok(()) => self.filing.history_mut().change(|own| *own = recipe),
            Err(error) => self.out.fail(error),
        }
    }

    fn close_dialog(&mut self, picked: Option<Picked>) {
        self.filing.close_dialog(matches!(picked, Some(Picked::Save(_))));
        match picked {
            Some(Picked::Open(path)) => {
                self.filing.ask_to_leave(Leaving::Open(path), &mut self.out)
            }
            Some(Picked::Theme(path)) => self.set_theme(ThemeSource::new(&path)),
            Some(Picked::Save(path)) => self.filing.save_as(path, &mut self.out),
            Some(Picked::Export(path, order)) => self.filing.export_as(path, order, &mut self.out),
            None => (),
        }
    }

    fn copy_command(&mut self) {
        if IN_PAGE {
            self.out.tell("Copied the link to this map.");
            return self.out.push(Effect::Copy(self.recipe().to_link()));
        }
        match command_line(self.filing.document(), &*self.files) {
            Ok(command) => {
                self.out.tell(format!("Copied: {command}"));
                self.out.push(Effect::Copy(command));
            }
            Err(problem) => self.out.fail(problem),
        }
    }

    fn tick(&mut self, now: Duration) {
        self.out.set_time(now);
        // A reload would cut the stroke short.
        if self.hand.is_down() || !self.watch.is_due(now) {
            return;
        }
        let recipe_file = self.path().map(Path::to_owned);
        if self.watch.changed(&*self.files, recipe_file) {
            self.filing.reload(&mut self.out);
        }
        let map_file = self.tiled().path().map(Path::to_owned);
        self.filing.watch_tiled(self.watch.changed(&*self.files, map_file), &mut self.out);
        let sources = self.sources();
        if self.watch.changed(&*self.files, sources) {
            self.live.files_changed();
        }
    }

    /// The files that the map and its art are made from.
    fn sources(&self) -> Vec<PathBuf> {
        self.recipe()
            .files()
            .into_iter()
            .chain(self.world().into_iter().flat_map(World::files))
            .collect()
    }

    fn finish(&mut self, outcome: Outcome) {
        match outcome {
            Outcome::Generated(world) => self.live.generated(world, &mut self.out),
            Outcome::Sketched(world) => self.live.sketched(world, &mut self.out),
            Outcome::Opened(opened) => self.filing.opened(opened, &mut self.out),
            Outcome::Visited(path, visit) => {
                self.filing.visited(&path, visit, self.hand.is_down(), &mut self.out)
            }
            Outcome::Exported(report) => self.filing.exported(report, &mut self.out),
            Outcome::Thumbnail(recipe, thumbnail) => {
                if let Some(seeds) = &mut self.seeds {
                    seeds.drawn(&recipe, thumbnail);
                }
            }
        }
    }

    fn follow_recipe(&mut self) {
        let revision = self.history().revision();
        if revision != self.live_revision {
            self.live_revision = revision;
            self.live.recipe_changed();
            self.hand.interrupt();
        }
        if self.is_asking() {
            self.hand.interrupt();
        }
        let history = self.filing.document().history();
        self.live.generate_if_outdated(history.recipe(), history.in_gesture(), &mut self.out);
    }

    fn remember_theme(&mut self) {
        if let ThemeSource::File(path) = &self.filing.document().recipe().theme
            && self.themes.first() != Some(path)
        {
            self.themes.retain(|known| known != path);
            self.themes.insert(0, path.clone());
            self.themes.truncate(MOST_THEMES);
            self.out.push(Effect::RememberThemes(self.themes.clone()));
        }
    }

    fn keep_unsaved(&mut self) {
        let unsaved = self.is_unsaved().then(|| self.history().revision());
        if unsaved != self.kept_revision {
            self.kept_revision = unsaved;
            let copy = unsaved.is_some().then(|| Box::new(self.recipe().clone()));
            self.out.push(Effect::Keep(copy));
        }
    }

    fn follow_with_seeds(&mut self) {
        let Some(seeds) = &mut self.seeds else { return };
        let history = self.filing.document().history();
        if !history.in_gesture() {
            seeds.follow(history.recipe());
        }
        seeds.draw_next(self.live.reusable(), &mut self.out);
    }
}

/// What the window shows.
impl Editor {
    pub fn history(&self) -> &History {
        self.filing.document().history()
    }

    pub fn recipe(&self) -> &Recipe {
        self.history().recipe()
    }

    pub fn is_unsaved(&self) -> bool {
        self.filing.document().is_unsaved()
    }

    /// The recipe file that saving writes to.
    pub fn path(&self) -> Option<&Path> {
        self.filing.document().path()
    }

    /// The file last worked with. Dialogs start in its folder, and offer its name.
    pub fn recent_file(&self) -> &Path {
        self.filing.recent()
    }

    /// The last good world. It lags behind the recipe while another is generated.
    pub fn world(&self) -> Option<&World> {
        self.live.world()
    }

    /// Why the recipe gives no world.
    pub fn generation_error(&self) -> Option<&str> {
        self.live.error()
    }

    pub fn is_generating(&self) -> bool {
        self.live.is_generating()
    }

    pub fn is_drawing_seeds(&self) -> bool {
        self.seeds().is_some_and(Seeds::is_drawing)
    }

    /// What the job on files is doing, and how far along it is.
    pub fn progress(&self) -> Option<(String, f32)> {
        self.filing.progress()
    }

    pub fn hand(&self) -> &Hand {
        &self.hand
    }

    pub fn tiled(&self) -> &TiledMap {
        self.filing.tiled()
    }

    pub fn themes(&self) -> &[PathBuf] {
        &self.themes
    }

    pub fn seeds(&self) -> Option<&Seeds> {
        self.seeds.as_ref()
    }

    pub fn dialog(&self) -> Option<Dialog> {
        self.filing.dialog()
    }

    pub fn question(&self) -> Option<&Question> {
        self.filing.question()
    }

    /// Whether a dialog or a question waits for the user.
    pub fn is_asking(&self) -> bool {
        self.dialog().is_some() || self.question().is_some()
    }

    pub fn message(&self) -> Option<&Message> {
        self.out.message()
    }
}
