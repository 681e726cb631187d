//! The command that gives the map on screen.

use std::path::Path;

use super::document::Document;
use super::quoting::Shell;
use crate::app::seams::Files;
use crate::settings::SETTINGS;
use crate::{PRESETS, Preset, Recipe, Source, Theme, ThemeSource};

/// The first words of a command, and the recipe that they give.
struct Start {
    words: Vec<String>,
    recipe: Recipe,
}

/// The shortest such command. Strokes fit in no flag, so they must be in a saved recipe.
pub fn command_line(document: &Document, files: &dyn Files) -> Result<String, String> {
    let recipe = document.recipe();
    let from_file = document
        .path()
        .map(|path| Start { words: vec![absolute(path)], recipe: document.stored().clone() });
    let from_presets = PRESETS.iter().filter_map(|preset| from_preset(preset, recipe, files));
    let words = from_file
        .into_iter()
        .chain(from_presets)
        .filter_map(|start| with_flags(start, recipe))
        .min_by_key(Vec::len)
        .ok_or("Save the recipe first: strokes do not fit on a command line.")?;
    let shell = Shell::of_user();
    let words = words.iter().map(|word| shell.quote(word)).collect::<Result<Vec<_>, _>>()?;
    Ok(format!("isogen {}", words.join(" ")))
}

fn from_preset(preset: &Preset, goal: &Recipe, files: &dyn Files) -> Option<Start> {
    let mut words = vec!["--preset".to_owned(), preset.name.to_owned()];
    let mut recipe = preset.fitted(goal.size);
    if let Source::Image(image) = &goal.source {
        words.insert(0, absolute(image));
        recipe = files.open(image, Some(preset.recipe())).ok()?.recipe;
    }
    Some(Start { words, recipe })
}

/// Adds the flags that lead from `start` to `goal`, if flags can.
fn with_flags(Start { mut words, recipe: mut start }: Start, goal: &Recipe) -> Option<Vec<String>> {
    if start.edits != goal.edits || start.footings != goal.footings || start.source != goal.source {
        return None;
    }
    let mut flag = |name: &str, value: String| words.extend([name.to_owned(), value]);
    if start.theme != goal.theme {
        Theme::apply(goal.theme.clone(), &mut start).ok()?;
        match &goal.theme {
            ThemeSource::BuiltIn(name) => flag("--theme", name.clone()),
            ThemeSource::File(path) => flag("--theme", absolute(path)),
        }
    }
    flag("--seed", goal.seed.to_string());
    flag("--size", goal.size.to_string());
    for setting in SETTINGS.iter() {
        // The levels that a heightmap gets by itself depend on the other flags.
        let is_chosen = setting.key == "levels" && goal.source != Source::Noise;
        if is_chosen || setting.get(&start.settings) != setting.get(&goal.settings) {
            flag("--set", format!("{}={}", setting.key, setting.text(&goal.settings)));
        }
    }
    Some(words)
}

fn absolute(path: &Path) -> String {
    std::path::absolute(path).unwrap_or_else(|_| path.into()).to_string_lossy().into_owned()
}
