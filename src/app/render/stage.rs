//! Keeps what is shown in step with the editor's world and the view's turn.

use std::sync::Arc;

use super::art::Art;
use super::shown::Shown;
use crate::app::seams::{Jobs, Pending};
use crate::geometry::turn::Turn;
use crate::{Area, Tile, World};

#[derive(Default)]
pub struct Stage {
    shown: Option<Shown>,
    /// One at a time, so that all changes made meanwhile collapse into the next.
    preparing: Option<Preparing>,
    /// Whether the editor has had another world since the last preparation began.
    outdated: bool,
    damage: Option<Damage>,
    /// Stands in for a large map that is on its way.
    sketch: Option<Shown>,
    next_sketch: Option<Pending<Shown>>,
    /// Rises with every change to `shown` or `sketch`.
    revision: u64,
}

struct Preparing {
    shown: Pending<Shown>,
    /// Changed since it began.
    tiles: Vec<Tile>,
}

/// What has changed since the last picture.
pub enum Damage {
    Areas(Vec<Area>),
    All,
}

impl Stage {
    pub fn shown(&self) -> Option<&Shown> {
        self.shown.as_ref()
    }

    pub fn sketch(&self) -> Option<&Shown> {
        self.sketch.as_ref()
    }

    pub fn prepare_sketch(&mut self, world: World, turn: Turn, jobs: &dyn Jobs) {
        let art = self.art();
        self.next_sketch = Some(Pending::start(jobs, move || Shown::new(&world, turn, art)));
    }

    pub fn take_up_sketch(&mut self) {
        if let Some(sketch) = self.next_sketch.as_ref().and_then(Pending::take) {
            self.sketch = Some(sketch);
            self.next_sketch = None;
            self.revision += 1;
        }
    }

    /// Call this once the picture is of the map itself.
    pub fn drop_sketch(&mut self) {
        self.next_sketch = None;
        self.revision += u64::from(self.sketch.take().is_some());
    }

    fn art(&self) -> Option<Arc<Art>> {
        self.sketch().or(self.shown()).map(|shown| shown.art.clone())
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn is_preparing(&self) -> bool {
        self.preparing.is_some()
    }

    pub fn take_damage(&mut self) -> Option<Damage> {
        self.damage.take()
    }

    pub fn world_replaced(&mut self) {
        self.outdated = true;
    }

    pub fn tiles_changed(&mut self, world: &World, tiles: Vec<Tile>) {
        if self.outdated {
            return;
        }
        if let Some(preparing) = &mut self.preparing {
            preparing.tiles.extend(tiles);
        } else if let Some(shown) = &mut self.shown {
            let areas = shown.follow(world.map(), &tiles);
            if let Damage::Areas(earlier) = self.damage.get_or_insert(Damage::Areas(Vec::new())) {
                earlier.extend(areas);
            }
            self.revision += 1;
        }
    }

    /// Takes up finished work, and starts what is due. Returns what is no longer shown.
    pub fn update(&mut self, world: &World, turn: Turn, jobs: &dyn Jobs) -> Option<Shown> {
        let replaced = self.take_up(world);
        let turned = self.shown().is_some_and(|shown| shown.turn != turn);
        if (self.outdated || turned) && !self.is_preparing() {
            let world = world.clone();
            let art = self.art();
            let shown = Pending::start(jobs, move || Shown::new(&world, turn, art));
            self.preparing = Some(Preparing { shown, tiles: Vec::new() });
            self.outdated = false;
        }
        replaced
    }

    fn take_up(&mut self, world: &World) -> Option<Shown> {
        let mut shown = self.preparing.as_ref()?.shown.take()?;
        let Preparing { tiles, .. } = self.preparing.take()?;
        if !self.outdated && !tiles.is_empty() {
            shown.follow(world.map(), &tiles);
        }
        self.damage = Some(Damage::All);
        self.revision += 1;
        self.shown.replace(shown)
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::{Corner, Recipe, Size};

    /// The stage sees a result only at its next update, so there is time to edit before that.
    struct AtOnce;

    impl Jobs for AtOnce {
        fn start(&self, work: Box<dyn FnOnce() + Send>) {
            work();
        }

        fn wait(&self, _: Duration) -> bool {
            false
        }
    }

    fn world(side: usize) -> World {
        World::generate(Recipe { size: Size::new(side, 12), ..Recipe::default() }).unwrap()
    }

    fn raise(stage: &mut Stage, world: &mut World, corner: Corner) {
        let tiles = world.raise(corner).unwrap();
        stage.tiles_changed(world, tiles);
    }

    #[test]
    fn edits_made_while_a_view_is_prepared_show_in_it() {
        let mut stage = Stage::default();
        let turn = Turn::new(1);
        let mut small = world(10);
        stage.world_replaced();
        stage.update(&small, turn, &AtOnce);
        raise(&mut stage, &mut small, Corner(5, 5));
        stage.update(&small, turn, &AtOnce);
        assert!(stage.shown().unwrap().map == small.map().turned(1));

        // The small world is still being turned back when a larger one is edited.
        stage.update(&small, Turn::default(), &AtOnce);
        let mut large = world(30);
        stage.world_replaced();
        raise(&mut stage, &mut large, Corner(25, 5));
        stage.update(&large, Turn::default(), &AtOnce);
        raise(&mut stage, &mut large, Corner(20, 8));
        stage.update(&large, Turn::default(), &AtOnce);
        assert!(stage.shown().unwrap().map == *large.map() && !stage.is_preparing());
    }
}
