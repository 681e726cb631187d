//! Opening, saving and exporting, and the questions that keep them from losing work.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;

use crate::{Error, Export, FileKind, Format, Opened, Recipe, Report, Theme, ThemeSource, World};

use super::app::App;
use super::recovery::{Keeper, Slot};
use super::worker::in_background;

/// What a file is being picked for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Open,
    Theme,
    Save,
    Export,
}

/// What would drop the recipe that is being edited.
#[derive(Clone, PartialEq)]
pub enum Leaving {
    Quit,
    Open(PathBuf),
}

pub enum Question {
    Unsaved(Leaving),
    Recover(Slot, Box<Recipe>),
    /// Whether to write `path` although that loses work, for these causes.
    Replace {
        path: PathBuf,
        purpose: Purpose,
        causes: Vec<String>,
    },
}

/// Work on files that runs in the background.
pub struct Job {
    path: PathBuf,
    /// What it is doing, and how far along it is.
    pub progress: Arc<Mutex<(String, f32)>>,
    thread: JoinHandle<crate::Result<Outcome>>,
}

enum Outcome {
    Opened(Opened),
    /// With the recipe, if the file holds it.
    Exported(Report, Option<Recipe>),
}

impl App {
    /// Goes ahead, or first asks about unsaved changes.
    pub fn ask_to_leave(&mut self, leaving: Leaving) {
        match self.editor.is_unsaved() {
            true => self.question = Some(Question::Unsaved(leaving)),
            false => self.leave(leaving),
        }
    }

    pub fn leave(&mut self, leaving: Leaving) {
        match leaving {
            Leaving::Quit => self.quitting = true,
            Leaving::Open(path) => self
                .start_job(path, "opening", |path, _| crate::open(path, None).map(Outcome::Opened)),
        }
    }

    pub fn picked(&mut self, purpose: Purpose, path: PathBuf) {
        // The dialog selects only the name's stem, so typing a whole name doubles the extension.
        let typed = Some(path.with_extension("")).filter(|stem| Format::of(stem).is_ok());
        match purpose {
            Purpose::Open => self.ask_to_leave(Leaving::Open(path)),
            Purpose::Theme => self.set_theme(ThemeSource::new(&path)),
            Purpose::Save => {
                let named = typed.unwrap_or_else(|| path.clone());
                let recipe = if FileKind::of(&named) == FileKind::Recipe {
                    named
                } else {
                    named.with_added_extension("ron")
                };
                // The dialog has asked already if the very file that it named exists.
                let confirmed = recipe == path;
                self.save_to(recipe, confirmed, false);
            }
            Purpose::Export if path.extension().is_none() => {
                self.export_to(path.with_extension(self.dialogs.export_extension()), false)
            }
            Purpose::Export => self.export_to(typed.unwrap_or(path), false),
        }
    }

    pub fn set_theme(&mut self, source: ThemeSource) {
        let mut recipe = self.editor.recipe().clone();
        match Theme::apply(source, &mut recipe) {
            Ok(()) => self.editor.change(|own| *own = recipe),
            Err(error) => self.fail(error),
        }
    }

    pub fn save(&mut self) {
        match self.editor.path.clone() {
            // A file that no longer reads as it did has someone's half-finished changes in it.
            Some(path) => {
                let as_we_left_it =
                    Recipe::load(&path).is_ok_and(|stored| stored == *self.editor.stored());
                self.save_to(path, as_we_left_it, false);
            }
            None => self.dialogs.open(Purpose::Save),
        }
    }

    fn save_to(&mut self, path: PathBuf, may_replace: bool, force: bool) {
        let export = Export {
            force,
            based_on: Recipe::load(&path).ok().filter(|_| may_replace),
            ..Export::default()
        };
        match export.write_recipe(self.editor.recipe(), &path) {
            Ok(report) => {
                self.editor.mark_stored(self.editor.recipe().clone());
                self.dialogs.start_beside(&path);
                self.editor.path = Some(path);
                self.report(&report);
                self.after_saving.take().into_iter().for_each(|leaving| self.leave(leaving));
            }
            Err(error) => self.refused(error, path, Purpose::Save),
        }
    }

    fn export_to(&mut self, path: PathBuf, force: bool) {
        let (recipe, export) = (
            self.editor.recipe().clone(),
            Export {
                force,
                user_layers_in: self.user_layers_in.clone(),
                ..self.dialogs.export_options()
            },
        );
        // The map is generated again, as the command line would, since the shown one may be turned.
        self.start_job(path, "exporting", move |path, progress| {
            let report = export.write(
                &World::generate_with(recipe.clone(), None, progress)?,
                &[path],
                progress,
            )?;
            let reopens = matches!(export.format_of(path)?, Format::Tmx | Format::Ron);
            Ok(Outcome::Exported(report, reopens.then_some(recipe)))
        });
    }

    pub fn replace(&mut self, path: PathBuf, purpose: Purpose) {
        if purpose == Purpose::Save {
            self.save_to(path, false, true)
        } else {
            self.export_to(path, true)
        }
    }

    pub fn recover(&mut self, slot: Slot, recipe: Recipe) {
        self.editor.change(|own| *own = recipe);
        // It may have belonged to another file than the one that is open.
        self.editor.path = None;
        self.keeper
            .replace(Keeper::start(Some(slot), self.warnings.0.clone()))
            .into_iter()
            .for_each(Keeper::finish);
    }

    fn start_job(
        &mut self,
        path: PathBuf,
        doing: &str,
        work: impl FnOnce(&Path, crate::Progress) -> crate::Result<Outcome> + Send + 'static,
    ) {
        if let Some(job) = &self.job {
            return self.fail(format!(
                "Still working on {}; try again when that is done.",
                job.path.display()
            ));
        }
        let progress = Arc::new(Mutex::new((doing.to_owned(), 0.0)));
        let (shared, own_path) = (progress.clone(), path.clone());
        let thread = in_background(move || {
            work(&own_path, &|doing, share| {
                shared.lock().into_iter().for_each(|mut now| *now = (doing.to_owned(), share))
            })
        });
        self.job = Some(Job { path, progress, thread });
    }

    pub fn finish_job(&mut self) {
        let Some(Job { path, thread, .. }) = self.job.take_if(|job| job.thread.is_finished())
        else {
            return;
        };
        match thread.join().expect("file jobs do not panic") {
            Ok(Outcome::Opened(opened)) => {
                self.editor.open(opened.recipe);
                self.user_layers_in = Some(path.clone()).filter(|_| opened.has_user_layers);
                self.tell(opened.note.unwrap_or_else(|| format!("Opened {}", path.display())));
                self.dialogs.start_beside(&path);
                self.editor.path = Some(path).filter(|path| FileKind::of(path) == FileKind::Recipe);
            }
            Ok(Outcome::Exported(report, recipe)) => {
                self.report(&report);
                self.dialogs.start_beside(&path);
                recipe
                    .filter(|_| self.editor.path.is_none())
                    .into_iter()
                    .for_each(|recipe| self.editor.mark_stored(recipe));
            }
            Err(error) => self.refused(error, path, Purpose::Export),
        }
    }

    /// Takes up the recipe file after someone else has changed it.
    pub fn reload(&mut self) {
        match self.editor.path.as_ref().map(Recipe::load) {
            Some(Ok(recipe)) if recipe != *self.editor.stored() => {
                let unsaved = self.editor.is_unsaved();
                self.editor.reload(recipe);
                self.tell(if unsaved {
                    "Reloaded the recipe. Ctrl+Z brings your unsaved changes back."
                } else {
                    "Reloaded the recipe."
                });
            }
            Some(Err(error)) => self.fail(error),
            _ => drop(self.message.take_if(|message| message.failed)),
        }
    }

    fn refused(&mut self, error: Error, path: PathBuf, purpose: Purpose) {
        self.quitting = false;
        match error {
            Error::WouldLoseWork(causes) => {
                self.question = Some(Question::Replace { path, purpose, causes })
            }
            other => {
                self.after_saving = None;
                self.fail(other);
            }
        }
    }

    fn report(&mut self, report: &Report) {
        let last = report.written.last().map(|path| format!("Wrote {}", path.display()));
        self.tell(
            last.into_iter().chain(report.notes.iter().cloned()).collect::<Vec<_>>().join("\n"),
        );
    }
}
