//! Carries out the editor's effects, and brings their outcomes back. It can start before the window.

use std::sync::Arc;
use std::time::Duration;

use macroquad::time::get_time;

use crate::app::editor::{Action, Editor, Effect, Job, Launch, Outcome};
use crate::app::render::{Damage, Stage, View, ViewAction};
use crate::app::seams::{Files, Jobs, Memory, Pending, Recovery};
use crate::app::ui::State;

pub struct Runner {
    editor: Editor,
    stage: Stage,
    view: View,
    files: Arc<dyn Files>,
    jobs: Box<dyn Jobs>,
    running: Vec<Pending<Outcome>>,
    recovery: Option<Box<dyn Recovery>>,
    memory: Option<Box<dyn Memory>>,
    has_quit: bool,
}

impl Runner {
    /// Starts on the first map.
    pub fn new(launch: Launch, files: Arc<dyn Files>, jobs: Box<dyn Jobs>) -> Self {
        let mut runner = Self {
            editor: Editor::new(launch, files.clone()),
            stage: Stage::default(),
            view: View::new(),
            files,
            jobs,
            running: Vec::new(),
            recovery: None,
            memory: None,
            has_quit: false,
        };
        runner.apply(Action::Tick(Duration::ZERO));
        runner
    }

    /// Starts keeping unsaved work, and offers any that an earlier viewer left.
    pub fn guard_work(&mut self, mut recovery: Box<dyn Recovery>) {
        if let Some(recipe) = recovery.leftover() {
            self.apply(Action::FoundLeftover(Box::new(recipe)));
        }
        if self.editor.is_unsaved() {
            recovery.keep(Some(self.editor.recipe().clone()));
        }
        self.recovery = Some(recovery);
    }

    pub fn recall(&mut self, memory: Box<dyn Memory>) {
        let themes = memory.themes();
        self.memory = Some(memory);
        self.apply(Action::FoundThemes(themes));
    }

    pub fn state(&self) -> State<'_> {
        State { editor: &self.editor, stage: &self.stage, view: &self.view }
    }

    pub fn has_quit(&self) -> bool {
        self.has_quit
    }

    pub fn is_making_map(&self) -> bool {
        self.editor.is_generating() || self.stage.is_preparing() || self.editor.tiled().is_reading()
    }

    pub fn drop_sketch(&mut self) {
        self.stage.drop_sketch();
    }

    pub fn take_damage(&mut self) -> Option<Damage> {
        self.stage.take_damage()
    }

    pub fn apply(&mut self, action: Action) {
        for effect in self.editor.apply(action) {
            self.carry_out(effect);
        }
    }

    pub fn look(&mut self, action: ViewAction) {
        self.view.apply(action, self.stage.shown());
        self.keep_fitted();
    }

    fn carry_out(&mut self, effect: Effect) {
        match effect {
            Effect::Run(job) => self.start(*job),
            Effect::ShowWorld => self.stage.world_replaced(),
            Effect::ShowSketch(world) => {
                self.stage.prepare_sketch(*world, self.view.turn, &*self.jobs)
            }
            Effect::ShowTiles(tiles) => {
                if let Some(world) = self.editor.world() {
                    self.stage.tiles_changed(world, tiles);
                }
            }
            Effect::Free(world) => self.jobs.start(Box::new(|| drop(world))),
            Effect::Keep(unsaved) => {
                if let Some(recovery) = &mut self.recovery {
                    recovery.keep(unsaved.map(|recipe| *recipe));
                }
            }
            Effect::SettleLeftover(fate) => {
                if let Some(recovery) = &mut self.recovery {
                    recovery.settle(fate);
                }
            }
            Effect::RememberThemes(themes) => {
                if let Some(memory) = &self.memory {
                    memory.set_themes(&themes);
                }
            }
            #[cfg(not(target_arch = "wasm32"))]
            Effect::Copy(text) => macroquad::miniquad::window::clipboard_set(&text),
            #[cfg(target_arch = "wasm32")]
            Effect::Copy(link) => crate::app::page::tell("copy", &link, &[]),
            Effect::Quit => {
                self.has_quit = true;
                if let Some(mut recovery) = self.recovery.take() {
                    recovery.keep(None);
                }
            }
        }
    }

    fn start(&mut self, job: Job) {
        let files = self.files.clone();
        self.running.push(Pending::start(&*self.jobs, move || job.run(&*files)));
    }

    /// Takes up finished work, and waits up to `patience` for the map that is being made, or for its miniature.
    pub fn collect(&mut self, patience: Duration) {
        let deadline = get_time() + patience.as_secs_f64();
        let revision = self.stage.revision();
        loop {
            self.take_outcomes();
            self.update_stage();
            let left = deadline - get_time();
            let awaited = self.is_making_map() || self.editor.is_drawing_seeds();
            let has_new_sketch = self.stage.sketch().is_some() && self.stage.revision() != revision;
            if !awaited
                || has_new_sketch
                || left <= 0.0
                || !self.jobs.wait(Duration::from_secs_f64(left))
            {
                return;
            }
        }
    }

    fn take_outcomes(&mut self) {
        for pending in std::mem::take(&mut self.running) {
            match pending.take() {
                Some(outcome) => self.apply(Action::Finished(outcome)),
                None => self.running.push(pending),
            }
        }
        if let Some(problem) = self.recovery.as_mut().and_then(|recovery| recovery.failure()) {
            self.apply(Action::RecoveryFailed(problem));
        }
    }

    fn update_stage(&mut self) {
        self.stage.take_up_sketch();
        let Some(world) = self.editor.world() else { return };
        let replaced = self.stage.update(world, self.view.turn, &*self.jobs);
        if let Some((old, new)) = replaced.zip(self.stage.shown()) {
            self.view.carry_over(&old, new);
            // Freeing a large map takes a frame's worth of time.
            self.jobs.start(Box::new(|| drop(old)));
        }
        self.keep_fitted();
    }

    fn keep_fitted(&mut self) {
        if let Some(shown) = self.stage.shown() {
            self.view.keep_fitted(shown);
        }
    }
}
