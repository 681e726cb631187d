//! Stands in for the window around the editor.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use tempfile::TempDir;

use crate::app::editor::{
    Action, Answer, Dialog, Editor, Effect, Job, Launch, Order, Picked, Question,
};
use crate::app::seams::Fate;
use crate::app::shell::Disk;
use crate::{Brush, Corner, Map, Recipe, Size, Stroke, World};

pub struct Rig {
    pub editor: Editor,
    /// Started, and not yet finished.
    pub jobs: Vec<Job>,
    /// The map as a window that follows the effects would show it.
    pub shown: Option<Map>,
    pub sketch: Option<Map>,
    pub crash_copy: Option<Recipe>,
    pub fate: Option<Fate>,
    pub clipboard: String,
    pub has_quit: bool,
    now: Duration,
    folder: TempDir,
}

pub fn small() -> Recipe {
    let mut recipe = Recipe::preset("hills").unwrap();
    recipe.size = Size::new(24, 20);
    // Small art is quick to draw.
    recipe.settings.tile.width = 16;
    recipe.settings.tile.step = 4;
    recipe
}

pub fn raise(path: &[Corner]) -> Stroke {
    Stroke { brush: Brush::Raise, radius: 2, path: path.into() }
}

impl Rig {
    /// The first map is still being generated.
    pub fn starting(recipe: Recipe, file: Option<&str>) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let opened = file.map(|name| folder.path().join(name));
        if let Some(path) = &opened {
            std::fs::write(path, recipe.to_ron(path)).unwrap();
        }
        let launch = Launch { stored: recipe.clone(), recipe, opened, has_user_layers: false };
        let mut rig = Self {
            editor: Editor::new(launch, Arc::new(Disk)),
            jobs: Vec::new(),
            shown: None,
            sketch: None,
            crash_copy: None,
            fate: None,
            clipboard: String::new(),
            has_quit: false,
            now: Duration::ZERO,
            folder,
        };
        rig.wait_a_second();
        rig.act(Action::SetBrush(Some(Brush::Raise)));
        rig
    }

    pub fn new(file: Option<&str>) -> Self {
        let mut rig = Self::starting(small(), file);
        rig.finish_all();
        rig
    }

    pub fn act(&mut self, action: Action) {
        for effect in self.editor.apply(action) {
            let map = self.editor.world().map(World::map);
            match effect {
                Effect::Run(job) => self.jobs.push(*job),
                Effect::ShowWorld => self.shown = map.cloned(),
                Effect::ShowTiles(tiles) => {
                    self.shown.as_mut().unwrap().follow(map.unwrap(), 0, &tiles);
                }
                Effect::ShowSketch(world) => self.sketch = Some(world.map().clone()),
                Effect::Free(_) | Effect::RememberThemes(_) => (),
                Effect::Keep(recipe) => self.crash_copy = recipe.map(|recipe| *recipe),
                Effect::SettleLeftover(fate) => self.fate = Some(fate),
                Effect::Copy(text) => self.clipboard = text,
                Effect::Quit => self.has_quit = true,
            }
        }
    }

    pub fn finish(&mut self, index: usize) {
        let outcome = self.jobs.remove(index).run(&Disk);
        self.act(Action::Finished(outcome));
    }

    pub fn finish_all(&mut self) {
        while !self.jobs.is_empty() {
            self.finish(0);
        }
    }

    pub fn wait_a_second(&mut self) {
        self.now += Duration::from_secs(1);
        self.act(Action::Tick(self.now));
    }

    pub fn press(&mut self, corner: Corner) {
        self.act(Action::Press { corner, height: 3 });
    }

    pub fn click(&mut self, corner: Corner) {
        self.press(corner);
        self.act(Action::Release);
    }

    #[track_caller]
    pub fn answer(&mut self, answer: Answer) {
        assert!(self.editor.question().is_some(), "nothing was asked");
        self.act(Action::Answer(answer));
    }

    pub fn asks_to_save(&self) -> bool {
        matches!(self.editor.question(), Some(Question::Unsaved(_)))
    }

    pub fn shows_failure(&self) -> bool {
        self.editor.message().is_some_and(|message| message.failed)
    }

    pub fn open(&mut self, name: &str) {
        self.act(Action::OpenDialog(Dialog::Open));
        self.act(Action::CloseDialog(Some(Picked::Open(self.path(name)))));
    }

    /// Answers the dialog that asks for a name.
    pub fn save_as(&mut self, name: &str) {
        assert_eq!(self.editor.dialog(), Some(Dialog::Save));
        self.act(Action::CloseDialog(Some(Picked::Save(self.path(name)))));
    }

    pub fn export(&mut self, name: &str) {
        self.act(Action::OpenDialog(Dialog::Export));
        self.act(Action::CloseDialog(Some(Picked::Export(self.path(name), Order::default()))));
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, recipe: &Recipe) {
        std::fs::write(self.path(name), recipe.to_ron(&self.path(name))).unwrap();
    }

    pub fn read(&self, name: &str) -> Recipe {
        crate::open(&self.path(name), None).unwrap().recipe
    }

    pub fn backups(&self) -> usize {
        let names = std::fs::read_dir(&self.folder).unwrap().map(|file| file.unwrap().file_name());
        names.filter(|name| name.to_string_lossy().contains(".bak")).count()
    }

    pub fn recipe(&self) -> &Recipe {
        self.editor.recipe()
    }

    #[track_caller]
    pub fn assert_shows_its_recipe(&self) {
        let fresh = World::generate(self.recipe().clone()).unwrap();
        assert_eq!(self.editor.world().unwrap().recipe(), self.recipe());
        assert!(self.shown.as_ref() == Some(fresh.map()), "the shown map is not the recipe's");
    }
}
