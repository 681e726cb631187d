//! Opening, saving, exporting and quitting, and the questions that keep them from losing work.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::document::{Document, Launch, is_recipe};
use super::effect::{Effect, Outbox};
use super::history::History;
use super::job::{Job, Meter};
use super::order::Order;
use super::question::{Answer, Dialog, Leaving, Question, Target};
use super::tiled::TiledMap;
use crate::app::seams::{Fate, Files};
use crate::formats::tiled::Guests;
use crate::{Error, Export, FileKind, Format, Opened, Recipe, Report, Result};

/// How many written files a message names.
const MOST_NAMED: usize = 6;

pub struct Filing {
    files: Arc<dyn Files>,
    document: Document,
    /// The file last worked with.
    recent: PathBuf,
    tiled: TiledMap,
    /// The last export that was asked for.
    last_export: Option<(PathBuf, Order)>,
    dialog: Option<Dialog>,
    question: Option<Question>,
    after_saving: Option<Leaving>,
    task: Option<Task>,
    /// The revision that the user agreed to quit with, while the task still runs.
    quit_at: Option<u64>,
}

/// The one job on files that may run at a time.
struct Task {
    path: PathBuf,
    meter: Meter,
    work: Work,
}

enum Work {
    /// Holds the revision that the user agreed to leave.
    Open(u64),
    Export(Box<Recipe>, Order, Vec<(PathBuf, Format)>),
}

impl Filing {
    pub fn new(launch: Launch, files: Arc<dyn Files>) -> Self {
        let mut tiled = TiledMap::default();
        tiled.follow(launch.opened.clone().filter(|path| is_map(path)));
        Self {
            files,
            tiled,
            last_export: None,
            recent: launch.opened.clone().unwrap_or_else(|| "map".into()),
            document: Document::new(launch),
            dialog: None,
            question: None,
            after_saving: None,
            task: None,
            quit_at: None,
        }
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    pub fn history_mut(&mut self) -> &mut History {
        self.document.history_mut()
    }

    pub fn recent(&self) -> &Path {
        &self.recent
    }

    pub fn tiled(&self) -> &TiledMap {
        &self.tiled
    }

    pub fn dialog(&self) -> Option<Dialog> {
        self.dialog
    }

    pub fn question(&self) -> Option<&Question> {
        self.question.as_ref()
    }

    pub fn progress(&self) -> Option<(String, f32)> {
        self.task.as_ref().map(|task| task.meter.read())
    }

    pub fn open_dialog(&mut self, dialog: Dialog) {
        self.dialog = Some(dialog);
    }

    pub fn close_dialog(&mut self, will_save: bool) {
        self.dialog = None;
        if !will_save {
            self.after_saving = None;
        }
    }

    pub fn offer_leftover(&mut self, recipe: Box<Recipe>) {
        self.question = Some(Question::Recover(recipe));
    }

    pub fn answer(&mut self, answer: Answer, out: &mut Outbox) {
        let Some(question) = self.question.take() else { return };
        match (question, answer) {
            (Question::Unsaved(leaving), Answer::Yes) => {
                self.after_saving = Some(leaving);
                self.save(out);
            }
            (Question::Unsaved(leaving), Answer::Discard) => self.leave(leaving, out),
            (Question::Recover(recipe), Answer::Yes) => {
                self.document.restore(*recipe);
                self.tiled.follow(None);
                out.push(Effect::SettleLeftover(Fate::Adopt));
            }
            (Question::Recover(_), Answer::Discard) => {
                out.push(Effect::SettleLeftover(Fate::Discard))
            }
            (Question::Recover(_), Answer::Cancel) => out.push(Effect::SettleLeftover(Fate::Leave)),
            (Question::Replace(Target::Recipe(path), _), Answer::Yes) => {
                self.save_to(path, Export { force: true, ..Export::default() }, out);
            }
            (Question::Replace(Target::Export(path, order), _), Answer::Yes) => {
                self.export_to(path, order, true, out);
            }
            (Question::Unsaved(_) | Question::Replace(..), _) => self.after_saving = None,
        }
    }

    /// Goes ahead, or first asks about unsaved changes.
    pub fn ask_to_leave(&mut self, leaving: Leaving, out: &mut Outbox) {
        if self.document.is_unsaved() {
            self.question = Some(Question::Unsaved(leaving));
        } else {
            self.leave(leaving, out);
        }
    }

    fn leave(&mut self, leaving: Leaving, out: &mut Outbox) {
        let revision = self.document.history().revision();
        match leaving {
            Leaving::Quit if self.task.is_some() => self.quit_at = Some(revision),
            Leaving::Quit => out.push(Effect::Quit),
            Leaving::Open(path) => {
                let job = Job::Open(path.clone());
                let meter = Meter::new("opening");
                self.start(Task { path, meter, work: Work::Open(revision) }, job, out);
            }
        }
    }

    /// Leave was given for the work as it was at `revision`, and does not cover what came since.
    fn has_work_since(&self, revision: u64) -> bool {
        self.document.history().revision() != revision && self.document.is_unsaved()
    }

    pub fn save(&mut self, out: &mut Outbox) {
        let Some(path) = self.document.path() else { return self.open_dialog(Dialog::Save) };
        let based_on = self.document.known_in(path);
        self.save_to(path.to_owned(), Export { based_on, ..Export::default() }, out);
    }

    pub fn save_as(&mut self, picked: PathBuf, out: &mut Outbox) {
        let mut path = as_typed(&picked);
        if !is_recipe(&path) {
            path.add_extension("ron");
        }
        let dialog_has_asked = path == picked;
        let based_on = if dialog_has_asked {
            self.files.open(&path, None).ok().map(|opened| opened.recipe)
        } else {
            self.document.known_in(&path)
        };
        self.save_to(path, Export { based_on, ..Export::default() }, out);
    }

    fn save_to(&mut self, path: PathBuf, export: Export, out: &mut Outbox) {
        match self.files.save(&export, self.document.recipe(), &path) {
            Ok(report) => {
                self.recent.clone_from(&path);
                self.document.mark_saved(path);
                out.tell(summary(report));
                if let Some(leaving) = self.after_saving.take() {
                    self.leave(leaving, out);
                }
            }
            Err(error) => self.refused(error, Target::Recipe(path), out),
        }
    }

    pub fn export_as(&mut self, picked: PathBuf, order: Order, out: &mut Outbox) {
        let path = as_typed(&picked);
        self.last_export = Some((path.clone(), order.clone()));
        self.export_to(path, order, false, out);
    }

    /// Before the first export, that is over the open TMX, or else wherever the user says.
    pub fn export_again(&mut self, out: &mut Outbox) {
        let over_open_map = || Some((self.tiled.path()?.to_owned(), Order::default()));
        match self.last_export.clone().or_else(over_open_map) {
            Some((path, order)) => self.export_to(path, order, false, out),
            None => self.open_dialog(Dialog::Export),
        }
    }

    fn export_to(&mut self, path: PathBuf, order: Order, force: bool, out: &mut Outbox) {
        let outputs = match order.outputs(&path) {
            Ok(outputs) => outputs,
            Err(error) => return self.failed(error, out),
        };
        let export = Export {
            force,
            based_on: outputs
                .iter()
                .find_map(|(path, format)| self.document.known_in(&order.main_file(path, *format))),
            user_layers_in: self.document.user_layers_in().map(Path::to_owned),
            ..order.options()
        };
        let recipe = self.document.recipe().clone();
        let meter = Meter::new("exporting");
        let work = Work::Export(Box::new(recipe.clone()), order, outputs.clone());
        let job = Job::Export { recipe, export, outputs, meter: meter.clone() };
        self.start(Task { path, meter, work }, job, out);
    }

    fn start(&mut self, task: Task, job: Job, out: &mut Outbox) {
        if let Some(running) = &self.task {
            let path = running.path.display();
            return out.fail(format!("Still working on {path}; try again when that is done."));
        }
        self.task = Some(task);
        out.run(job);
    }

    pub fn opened(&mut self, result: Result<Box<Opened>>, out: &mut Outbox) {
        let Some(Task { path, work: Work::Open(revision), .. }) = self.task.take() else { return };
        match result {
            Ok(_) if self.has_work_since(revision) => {
                self.question = Some(Question::Unsaved(Leaving::Open(path)));
            }
            Ok(mut opened) => {
                out.tell(
                    opened.note.take().unwrap_or_else(|| format!("Opened {}", path.display())),
                );
                self.recent.clone_from(&path);
                self.tiled.follow(Some(path.clone()).filter(|path| is_map(path)));
                // Its files hold another map.
                self.last_export = None;
                self.document.open(path, *opened);
            }
            Err(error) => self.failed(error, out),
        }
        self.quit_if_asked(out);
    }

    pub fn exported(&mut self, result: Result<Report>, out: &mut Outbox) {
        let Some(Task { path, work: Work::Export(recipe, order, outputs), .. }) = self.task.take()
        else {
            return;
        };
        match result {
            Ok(report) => {
                for (path, format) in outputs {
                    let is_whole_map = format == Format::Tmx && order.split.is_none();
                    self.document.mark_exported(
                        &order.main_file(&path, format),
                        (*recipe).clone(),
                        matches!(format, Format::Tmx | Format::Ron),
                    );
                    if is_whole_map {
                        self.tiled.follow(Some(path));
                    }
                }
                self.recent = path;
                out.tell(summary(report));
            }
            Err(error) => self.refused(error, Target::Export(path, order), out),
        }
        self.quit_if_asked(out);
    }

    fn quit_if_asked(&mut self, out: &mut Outbox) {
        match self.quit_at.take() {
            Some(revision) if self.has_work_since(revision) => {
                self.ask_to_leave(Leaving::Quit, out)
            }
            Some(_) => out.push(Effect::Quit),
            None => (),
        }
    }

    /// Takes up the recipe file after it has changed on disk.
    pub fn reload(&mut self, out: &mut Outbox) {
        let Some(path) = self.document.path() else { return };
        match self.files.open(path, None) {
            Ok(opened) if opened.recipe == *self.document.stored() => out.dismiss_failure(),
            Ok(opened) => {
                let was_unsaved = self.document.is_unsaved();
                self.document.reload(opened.recipe);
                out.tell(if was_unsaved {
                    "Reloaded the recipe, and kept your new strokes. Ctrl+Z brings all your unsaved changes back."
                } else {
                    "Reloaded the recipe."
                });
            }
            Err(error) => out.fail(error),
        }
    }

    /// `has_changed` if the TMX has, on disk.
    pub fn watch_tiled(&mut self, has_changed: bool, out: &mut Outbox) {
        if has_changed {
            self.tiled.changed();
        }
        // Until an export has ended, its map would be taken for the user's change.
        if self.task.is_none() {
            self.tiled.read_if_outdated(out);
        }
    }

    /// `is_drawing` puts it off, since a change to the recipe would cut the stroke short.
    pub fn visited(
        &mut self,
        path: &Path,
        visit: Result<Box<(Opened, Guests)>>,
        is_drawing: bool,
        out: &mut Outbox,
    ) {
        if !self.tiled.finish_reading() || is_drawing || self.task.is_some() {
            return self.tiled.changed();
        }
        match visit.map(|visit| *visit) {
            Ok((opened, guests)) => {
                self.tiled.show(guests);
                if self.document.follow_map(path, opened) {
                    out.tell(format!("Took over your changes to {}.", path.display()));
                }
            }
            Err(error) => out.fail(error),
        }
    }

    fn refused(&mut self, error: Error, target: Target, out: &mut Outbox) {
        if let Error::WouldLoseWork(causes) = error {
            self.quit_at = None;
            self.question = Some(Question::Replace(target, causes));
        } else {
            self.failed(error, out);
        }
    }

    /// Stays, so that the user sees the error.
    fn failed(&mut self, error: Error, out: &mut Outbox) {
        self.quit_at = None;
        self.after_saving = None;
        out.fail(error);
    }
}

fn is_map(path: &Path) -> bool {
    FileKind::of(path) == FileKind::Map
}

/// The dialog selects only the name's stem, so typing a whole name doubles the extension.
fn as_typed(picked: &Path) -> PathBuf {
    let stem = picked.with_extension("");
    if Format::of(&stem).is_ok() { stem } else { picked.to_owned() }
}

fn summary(report: Report) -> String {
    let names: Vec<_> =
        report.written.iter().filter_map(|path| path.file_name()?.to_str()).collect();
    let written = match names.split_last() {
        Some((last, others)) if others.len() > MOST_NAMED => {
            format!("Wrote {last} and {} other files", others.len())
        }
        _ => format!("Wrote {}", names.join(", ")),
    };
    [written].into_iter().chain(report.notes).collect::<Vec<_>>().join("\n")
}
