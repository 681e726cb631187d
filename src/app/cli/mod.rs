//! The `isogen` command.

mod args;
mod extent;
mod output;
mod progress;
mod recipe;
mod seeds;
mod stats;
mod theme;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use self::args::{Args, Command};
use self::output::{print, say, tell};
use self::progress::with_bar;
use self::recipe::{overridden, starting_recipe};
use self::seeds::Seeds;
use self::stats::stats;
use crate::app::shell;
use crate::generate::Keep;
use crate::settings::{SETTINGS, Setting, Settings};
use crate::{Error, Export, FileKind, Format, PRESETS, Recipe, World};

/// The exit status after Ctrl+C, as shells report it.
const INTERRUPTED: i32 = 130;

pub fn main() -> ExitCode {
    let mut args = Args::parse();
    let is_link = |file: &mut PathBuf| {
        file.to_str().is_some_and(|text| text.contains("://") || text.starts_with("#1"))
            && !file.exists()
    };
    args.link = args.file.take_if(is_link).map(|link| link.to_string_lossy().into_owned());
    // This fails only where the caller has chosen what the signals do, as nohup does.
    let _ = ctrlc::try_set_handler(|| crate::store::scratch::abandon(INTERRUPTED));
    let (problem, status) = match args
        .command
        .take()
        .map_or_else(|| make_map(&args), |command| Ok(run_command(command)?))
    {
        Ok(()) => return ExitCode::SUCCESS,
        Err(Failure::Library(error @ Error::Invalid(_))) => (error.to_string(), 2),
        Err(other) => (other.to_string(), 1),
    };
    say(format_args!("error: {problem}"));
    ExitCode::from(status)
}

#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error(transparent)]
    Library(#[from] Error),
    #[error("{0}")]
    Viewer(String),
}

fn run_command(command: Command) -> Result<(), Error> {
    match command {
        Command::Presets => print(
            PRESETS
                .iter()
                .map(|preset| format!("{:12} {}\n", preset.name, preset.summary()))
                .collect::<String>()
                .as_bytes(),
        ),
        Command::Settings => {
            let line = |setting: &Setting| {
                format!(
                    "{:18} {:5} {}. {}\n",
                    setting.key,
                    setting.text(&Settings::default()),
                    setting.kind,
                    setting.meaning
                )
            };
            print(SETTINGS.iter().map(line).collect::<String>().as_bytes())
        }
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Args::command(), "isogen", &mut script);
            print(&script)
        }
        Command::Theme(command) => theme::run(command).map(tell),
    }
}

fn make_map(args: &Args) -> Result<(), Failure> {
    let Args { format, encoding, scale, split, tiles, force, .. } = *args;
    let mut export = Export {
        format,
        encoding,
        scale,
        split,
        tiles,
        force,
        tilesets: args.tilesets.clone(),
        ..Export::default()
    };
    let formats =
        args.outputs.iter().map(|path| export.format_of(path)).collect::<Result<Vec<_>, _>>()?;
    check_options(args, &formats)?;
    let (base, has_user_layers) = with_bar(|_| starting_recipe(args))?;
    export.user_layers_in = args.file.clone().filter(|_| has_user_layers);
    export.based_on = Some(base.clone());
    let recipe = overridden(base.clone(), args)?;
    if let Some(Seeds(seeds)) = &args.seeds {
        return Ok(make_maps(args, &export, &recipe, seeds)?);
    }
    if args.stats || !args.outputs.is_empty() {
        let (world, report) = with_bar(|progress| {
            let world = World::build(recipe.clone(), None, Keep::Map, progress)?;
            let outputs = args.outputs.iter().map(|path| path.as_path()).zip(formats).collect();
            let (report, other) = export.write_each(&world, outputs, progress)?;
            Ok::<_, Error>((other.unwrap_or(world), report))
        })?;
        say(format_args!("seed {}", recipe.seed));
        if let Some(level) =
            world.map().cap().filter(|_| recipe.settings.levels != base.settings.levels)
        {
            say(format_args!(
                "the slopes cap this map at level {level}; wider hills or less flat land go higher"
            ));
        }
        world.problems().iter().for_each(|problem| say(format_args!("warning: {problem}")));
        tell(report);

        if args.stats {
            print(stats(&world).as_bytes())?;
        }
        if args.screenshot.is_none() {
            // Freeing a large map takes longer than leaving it to the system.
            std::mem::forget(world);
            return Ok(());
        }
    }
    let opened = args
        .file
        .clone()
        .or(args.preset.clone().filter(|preset| FileKind::of(preset) == FileKind::Recipe));
    let seed = recipe.seed;
    let on_window = move || say(format_args!("seed {seed}"));
    let launch = shell::Launch { recipe, stored: base, opened, has_user_layers };
    match args.screenshot.clone() {
        Some(path) => shell::screenshot(launch, path, force, on_window).map(tell),
        None => shell::edit(launch, on_window),
    }
    .map_err(Failure::Viewer)
}

fn make_maps(args: &Args, export: &Export, recipe: &Recipe, seeds: &[u64]) -> Result<(), Error> {
    let mut lines = String::new();
    let mut warnings = Vec::new();
    let report = with_bar(|progress| {
        export.write_seeds(recipe, seeds, &args.outputs, progress, |world| {
            let seed = world.recipe().seed;
            warnings.extend(
                world.problems().iter().map(|problem| format!("warning: seed {seed}: {problem}")),
            );
            lines.extend(args.stats.then(|| stats(world)));
        })
    })?;
    warnings.iter().for_each(say);
    tell(report);
    print(lines.as_bytes())
}

/// Refuses an option that none of the outputs would use.
fn check_options(args: &Args, formats: &[Format]) -> Result<(), Error> {
    let unused = [
        (
            (args.tilesets.is_some() || args.tiles.is_some())
                && !formats.iter().any(|format| format.has_tilesets()),
            "--tilesets and --tiles go with a .tmx, .tmj, .lua or .tscn output",
        ),
        (
            args.seeds.is_some() && formats.is_empty() && !args.stats,
            "--seeds goes with -o or --stats",
        ),
        (
            args.encoding.is_some() && !formats.contains(&Format::Tmx),
            "--encoding goes with a .tmx output",
        ),
        (
            args.scale.is_some() && !formats.contains(&Format::Png),
            "--scale goes with a .png picture",
        ),
        (
            args.split.is_some() && !formats.iter().any(|format| format.is_tiled()),
            "--split goes with a .tmx, .tmj or .lua output",
        ),
        (
            args.preset.is_some()
                && (args.link.is_some()
                    || args
                        .file
                        .as_deref()
                        .is_some_and(|file| FileKind::of(file) != FileKind::Image)),
            "--preset goes with an image; a recipe or a map has its own settings, which --set changes",
        ),
    ];
    unused
        .into_iter()
        .find(|option| option.0)
        .map_or(Ok(()), |(_, problem)| Err(Error::Invalid(problem.into())))
}
