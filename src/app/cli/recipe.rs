//! The recipe that the arguments ask for.

use super::args::Args;
use super::extent::Extent;
use super::output::say;
use crate::files::open::{Overrides, open_with};
use crate::settings::Setting;
use crate::{Error, FileKind, Preset, Recipe, Size, Source, Theme, ThemeSource};

/// The recipe before any flag changes it, and whether it came from a map with the user's own layers.
pub fn starting_recipe(args: &Args) -> Result<(Recipe, bool), Error> {
    if let Some(link) = &args.link {
        return Ok((Recipe::from_link(link)?, false));
    }
    let name = args.preset.as_deref().unwrap_or("hills".as_ref());
    let built_in = || Preset::named(&name.to_string_lossy());
    let load = || match FileKind::of(name) {
        FileKind::Recipe => Recipe::load(name),
        _ if args.file.is_some() => built_in().map(Preset::recipe),
        // Presets are made of noise, at the default size.
        _ => Ok(built_in()?.fitted(size(&Recipe::default(), args))),
    };
    let Some(file) = &args.file else { return Ok((load()?, false)) };
    let preset = args.preset.is_some().then(load).transpose()?;
    let sets_levels = |change: &String| {
        change.split_once('=').is_some_and(|(key, _)| key.trim().eq_ignore_ascii_case("levels"))
    };
    let overrides = Overrides {
        apply: &|recipe| with_flags(recipe, args),
        has_levels: args.levels.is_some() || args.set.iter().any(sets_levels),
    };
    let opened = open_with(file, preset, &overrides)?;
    if let Some(note) = &opened.note {
        say(format_args!("{}: {note}", file.display()));
    }
    Ok((opened.recipe, opened.has_user_layers))
}

pub fn overridden(mut recipe: Recipe, args: &Args) -> Result<Recipe, Error> {
    if let Some(theme) = &args.theme {
        Theme::apply(ThemeSource::new(theme), &mut recipe)?;
    }
    let recipe = with_flags(recipe, args)?;
    recipe.check().map(|()| recipe)
}

/// Applies every flag but the theme.
fn with_flags(mut recipe: Recipe, args: &Args) -> Result<Recipe, Error> {
    recipe.seed = args.seed.unwrap_or(recipe.seed);
    recipe.size = size(&recipe, args);
    for change in
        args.levels.iter().map(|levels| format!("levels={levels}")).chain(args.set.iter().cloned())
    {
        let (key, value) = change
            .split_once('=')
            .ok_or_else(|| Error::Invalid(format!("--set takes KEY=VALUE, not `{change}`")))?;
        if ["seed", "size", "theme", "preset"].contains(&key.trim()) {
            return Err(Error::Invalid(format!("{key} has a flag of its own: --{key} {value}")));
        }
        Setting::named(key.trim())?.parse(&mut recipe.settings, value)?;
    }
    Ok(recipe)
}

fn size(recipe: &Recipe, args: &Args) -> Size {
    match args.size {
        None => recipe.size,
        Some(Extent::Both(size)) => size,
        Some(Extent::Side(side)) if recipe.source == Source::Noise => Size::new(side, side),
        Some(Extent::Side(side)) => recipe.size.with_longest(side),
    }
}
