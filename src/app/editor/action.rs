//! All that can happen to the editor.

use std::path::PathBuf;
use std::time::Duration;

use super::job::Outcome;
use super::question::{Answer, Dialog, Picked};
use crate::app::seed::random_seed;
use crate::model::settings::MOST_LEVELS;
use crate::settings::{Setting, Symmetry};
use crate::{Brush, Corner, Preset, Recipe, Size, Source, ThemeSource};

/// How many levels are added at a time.
const MORE_LEVELS: u32 = 32;

pub enum Action {
    /// A change that is an undo step of its own.
    Change(Change),
    /// A change that is one step together with all others until the next `Release`.
    Adjust(Change),
    SetTheme(ThemeSource),
    Undo,
    Redo,

    SetBrush(Option<Brush>),
    SetRadius(u8),
    /// The height that Level goes to, or `None` for that where a stroke starts.
    SetHeight(Option<u8>),
    /// Starts a stroke at a corner of the unturned map, which the user sees at `height`.
    Press {
        corner: Corner,
        height: u8,
    },
    Drag(Corner),
    /// Ends a stroke, or a run of adjustments.
    Release,

    Save,
    /// Writes the files of the last export again.
    ExportAgain,
    OpenDialog(Dialog),
    CloseDialog(Option<Picked>),
    /// Files have been dropped on the window.
    Dropped(Vec<PathBuf>),
    Answer(Answer),
    /// Copies the command that gives the map or, in a page, its address.
    CopyCommand,
    Quit,

    /// Shows thumbnails from this seed on, or with `None` no more.
    BrowseSeeds(Option<u64>),
    DismissMessage,

    /// The time since the start.
    Tick(Duration),
    Finished(Outcome),
    /// An earlier viewer stopped with this recipe unsaved.
    FoundLeftover(Box<Recipe>),
    /// The theme files that earlier viewers used, the last first.
    FoundThemes(Vec<PathBuf>),
    /// Something outside the editor has gone wrong.
    Failed(String),
    /// Why unsaved work is no longer copied.
    RecoveryFailed(String),
}

/// A change to the recipe.
pub enum Change {
    Seed(u64),
    RandomSeed,
    Size(Size),
    /// A value that the setting does not allow changes nothing.
    Setting(&'static Setting, f64),
    Preset(&'static Preset),
    UseNoise,
    /// More levels for the edits, with the land as it is.
    MoreLevels,
    SwitchEdit(usize, bool),
    DeleteEdit(usize),
    ClearStrokes,
}

impl Change {
    pub(super) fn apply(self, recipe: &mut Recipe) {
        let old_size = recipe.size;
        match self {
            Self::Seed(seed) => recipe.seed = seed,
            Self::RandomSeed => recipe.seed = random_seed(),
            Self::Size(size) => recipe.resize(size),
            Self::Setting(setting, value) => {
                if setting.set(&mut recipe.settings, value).is_ok() {
                    let tile = &mut recipe.settings.tile;
                    tile.step = tile.step.min(tile.width / 4);
                }
            }
            Self::Preset(preset) => take_preset(recipe, preset),
            Self::UseNoise => recipe.source = Source::Noise,
            Self::MoreLevels => {
                let more = MORE_LEVELS.min(MOST_LEVELS - recipe.settings.levels);
                recipe.settings.land.headroom =
                    recipe.settings.levels + more - recipe.settings.land_levels();
                recipe.settings.levels += more;
            }
            Self::SwitchEdit(index, on) => {
                if let Some(stroke) = recipe.edits.get_mut(index) {
                    stroke.brush = stroke.brush.switched(on);
                }
            }
            Self::DeleteEdit(index) => {
                if index < recipe.edits.len() {
                    recipe.edits.remove(index);
                }
            }
            Self::ClearStrokes => recipe.edits.clear(),
        }
        // Quarter turns need a square, and a recipe that is not legal could not be saved.
        let Size { width, height } = recipe.size;
        if recipe.settings.land.symmetry == Symmetry::Turn4 && width != height {
            let side = if width == old_size.width { height } else { width };
            recipe.resize(Size::new(side, side));
        }
    }
}

/// Takes the preset's settings, but for those that belong to the user's own art and heights.
fn take_preset(recipe: &mut Recipe, preset: &Preset) {
    let preset =
        if recipe.source == Source::Noise { preset.fitted(recipe.size) } else { preset.recipe() };
    let own = std::mem::replace(&mut recipe.settings, preset.settings);
    recipe.settings.tile = own.tile;
    recipe.settings.image = own.image;
    if recipe.source != Source::Noise {
        recipe.settings.water.share = own.water.share;
    }
    if let ThemeSource::BuiltIn(_) = recipe.theme {
        recipe.theme = preset.theme;
    }
}
