//! Finds, reads and changes settings by their rows in the table.

use serde::Deserializer;

use super::kind::Kind;
use super::table::{LEVELS, SETTINGS, Setting, Settings, TileSize};
use crate::basics::error::{Error, Result, unknown};
use crate::geometry::place::{Area, Tile};

impl Setting {
    /// The setting with this key.
    pub fn named(key: &str) -> Result<&'static Self> {
        SETTINGS.iter().find(|setting| setting.key.eq_ignore_ascii_case(key)).ok_or_else(|| {
            let keys: Vec<_> = SETTINGS.iter().map(|setting| setting.key).collect();
            Error::Invalid(unknown("setting", key, &keys))
        })
    }

    /// Each group's name and its settings. The first group has no name.
    pub fn groups() -> impl Iterator<Item = (&'static str, &'static [Self])> {
        let groups = SETTINGS.chunk_by(|a, b| a.group_and_name().0 == b.group_and_name().0);
        groups.map(|group| (group[0].group_and_name().0, group))
    }

    /// The parts of the key before and after the dot. The first is empty if there is no dot.
    pub fn group_and_name(&self) -> (&'static str, &'static str) {
        self.key.split_once('.').unwrap_or(("", self.key))
    }

    /// Its value in `settings`.
    pub fn get(&self, settings: &Settings) -> f64 {
        (self.get)(settings)
    }

    /// Its value in `settings`, as a recipe spells it.
    pub fn text(&self, settings: &Settings) -> String {
        match self.kind {
            Kind::Switch => (self.get(settings) > 0.0).to_string(),
            Kind::Choice(names) => names[self.get(settings) as usize].into(),
            _ => self.get(settings).to_string(),
        }
    }

    /// Changes it, if the value is allowed.
    pub fn set(&self, settings: &mut Settings, value: f64) -> Result<()> {
        (self.set)(settings, self.kind.check(self.key, value)?);
        Ok(())
    }

    /// Changes it to a value as a person types it.
    pub fn parse(&self, settings: &mut Settings, text: &str) -> Result<()> {
        self.set(settings, self.kind.parse(self.key, text)?)
    }
}

impl Settings {
    /// Checks that every value is allowed.
    pub fn check(&self) -> Result<()> {
        for setting in SETTINGS {
            setting.kind.check(setting.key, setting.get(self))?;
        }
        let TileSize { width, step } = self.tile;
        if step > width / 4 {
            let most = width / 4;
            return Err(Error::Invalid(format!(
                "tile.step must be at most half the tile's height, which is {most} at tile.width {width}, not {step}"
            )));
        }
        Ok(())
    }

    /// The levels that the generator builds with.
    pub(crate) fn land_levels(&self) -> u32 {
        self.levels.saturating_sub(self.land.headroom).max(2)
    }

    /// The tiles of the plot around a spawn. A symmetric map has it reach as far each way.
    pub(crate) fn spawn_plot(&self, spawn: Tile) -> Area {
        self.plot(spawn, self.spawns.plot)
    }

    /// The same for a town.
    pub(crate) fn town_plot(&self, town: Tile) -> Area {
        self.plot(town, self.towns.plot)
    }

    fn plot(&self, middle: Tile, side: u32) -> Area {
        Area::square(middle, side | u32::from(self.land.symmetry.order() > 1))
    }

    /// The greatest height that a corner may have.
    pub(crate) fn top(&self) -> u8 {
        (self.levels - 1) as u8
    }
}

pub(crate) fn read_levels<'de, D: Deserializer<'de>>(ron: D) -> Result<u32, D::Error> {
    LEVELS.read("levels", ron)
}
