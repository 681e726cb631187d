//! The command that gives the map on screen.

use std::path::Path;

use crate::settings::SETTINGS;
use crate::{PRESETS, Recipe, Source, Theme, ThemeSource};

use super::editor::Editor;

/// The shortest such command. Strokes fit in no flag, so they must be in a saved recipe.
pub fn command_line(editor: &Editor) -> Result<String, String> {
    let recipe = editor.recipe();
    let text = |path: &Path| {
        std::path::absolute(path).unwrap_or_else(|_| path.into()).to_string_lossy().into_owned()
    };
    let from_preset = |preset: &crate::Preset| {
        let mut words = vec!["--preset".to_owned(), preset.name.to_owned()];
        let Source::Image(image) = &recipe.source else { return Some((words, preset.recipe())) };
        words.insert(0, text(image));
        Some((words, crate::open(image, Some(preset.recipe())).ok()?.recipe))
    };
    let from_file = editor.path.iter().map(|path| (vec![text(path)], editor.stored().clone()));
    let starts = from_file.chain(PRESETS.iter().filter_map(from_preset));
    let complete = |(mut words, mut start): (Vec<String>, Recipe)| {
        let mut flag = |name: &str, value: String| words.extend([name.to_owned(), value]);
        if start.theme != recipe.theme {
            Theme::apply(recipe.theme.clone(), &mut start).ok()?;
            match &recipe.theme {
                ThemeSource::BuiltIn(name) => flag("--theme", name.clone()),
                ThemeSource::File(path) => flag("--theme", text(path)),
            }
        }
        flag("--seed", recipe.seed.to_string());
        flag("--size", recipe.size.to_string());
        for setting in SETTINGS
            .iter()
            .filter(|setting| setting.get(&start.settings) != setting.get(&recipe.settings))
        {
            flag("--set", format!("{}={}", setting.key, setting.text(&recipe.settings)));
        }
        (start.edits == recipe.edits && start.source == recipe.source).then_some(words)
    };
    let words = starts
        .filter_map(complete)
        .min_by_key(Vec::len)
        .ok_or("Save the recipe first: strokes do not fit on a command line.")?;
    let quoted = |word: &String| match word
        .chars()
        .all(|c| c.is_ascii_alphanumeric() || "-_.=/".contains(c))
    {
        true => Ok(word.clone()),
        false => shlex::try_quote(word).map(String::from).map_err(|error| error.to_string()),
    };
    Ok(format!("isogen {}", words.iter().map(quoted).collect::<Result<Vec<_>, _>>()?.join(" ")))
}

#[cfg(test)]
mod tests {
    use crate::{Brush, Corner, Stroke};

    use super::*;

    #[test]
    fn names_the_nearest_preset_and_what_differs() {
        let mut recipe = Recipe::preset("island").unwrap();
        (recipe.seed, recipe.settings.water.share) = (7, 0.4);
        let command = command_line(&Editor::new(recipe.clone(), recipe, None));
        assert_eq!(
            command.unwrap(),
            "isogen --preset island --seed 7 --size 96x96 --set water.share=0.4"
        );
    }

    #[test]
    fn strokes_need_a_file_whose_name_stays_one_word() {
        let mut recipe = Recipe::default();
        recipe.edits.push(Stroke { brush: Brush::Raise, radius: 1, path: vec![Corner(3, 3)] });
        assert!(
            command_line(&Editor::new(recipe.clone(), recipe.clone(), None))
                .unwrap_err()
                .contains("Save")
        );
        let path = std::env::temp_dir().join("it's \"a\" $map; <1>]]\n.ron");
        let command =
            command_line(&Editor::new(recipe.clone(), recipe, Some(path.clone()))).unwrap();
        assert_eq!(Path::new(&shlex::split(&command).unwrap()[1]), path);
    }
}
