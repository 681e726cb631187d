//! What a file that is about to be replaced holds, and what that is worth.

use std::io::Read;
use std::path::Path;

use crate::basics::error::Error;
use crate::bytes::paths::has_extension;
use crate::bytes::text;
use crate::elevation::Label;
use crate::formats::seal;
use crate::formats::tiled::{StoredMap, is_tileset_image, recipe_in_tables};
use crate::model::recipe::{Recipe, Source};
use crate::store::ledger;
use crate::store::rule::{Loss, Worth};
use crate::system::fs::File;

/// Files that people work in, or that maps depend on.
const WORKING_FILES: [&str; 11] =
    ["tmx", "tmj", "json", "lua", "world", "tsx", "tsj", "ron", "tscn", "tres", "gd"];

pub(super) enum Contents {
    /// A file that is as isogen wrote it, with its recipe if it holds one.
    Output(Option<Recipe>),
    /// A recipe file, and whether it has comments.
    Recipe(Recipe, bool),
    /// A TMX that isogen wrote, to which the user may have added.
    Map(Box<StoredMap>),
    /// Anything else, which is all lost.
    Other(Loss),
}

impl Contents {
    /// Goes by the file's first bytes, since `--format` and backups give files any name.
    pub fn of(path: &Path) -> Self {
        let mut head = Vec::new();
        let _ = File::open(path).and_then(|file| file.take(16).read_to_end(&mut head));
        let known = match head.as_slice() {
            _ if ledger::knows(path) => Some(Self::Output(None)),
            [0x89, b'P', b'N', b'G', ..] => Self::of_png(path),
            _ if ["{", "return", "[gd_", "extends"]
                .iter()
                .any(|start| head.starts_with(start.as_bytes())) =>
            {
                Self::of_text(path)
            }
            _ if head.contains(&b'<') => Some(Self::of_map(path)),
            _ => Self::of_recipe(path),
        };
        known.unwrap_or_else(|| {
            let worked_in = WORKING_FILES.iter().any(|kind| has_extension(path, kind));
            let worth = if worked_in { Worth::Conflict } else { Worth::Work };
            Self::Other(worth.because("it changed since isogen wrote it, or is not isogen's"))
        })
    }

    fn of_png(path: &Path) -> Option<Self> {
        if is_tileset_image(path) {
            return Some(Self::Other(Worth::Conflict.because("it is the tileset image of a map")));
        }
        seal::png_is_intact(path).ok().filter(|&intact| intact)?;
        Some(Self::Output(Label::read(path).ok()?.map(|label| label.made_from)))
    }

    fn of_text(path: &Path) -> Option<Self> {
        let mut ron = None;
        let look = |line: &str| ron = ron.take().or_else(|| recipe_in_tables(line));
        seal::text_is_intact(path, look).ok().filter(|&intact| intact)?;
        ron.map(|ron| Recipe::parse(&ron, path)).transpose().ok().map(Self::Output)
    }

    fn of_map(path: &Path) -> Self {
        match StoredMap::read(path) {
            Ok(map) => Self::Map(Box::new(map)),
            Err(Error::File { problem, .. }) => Self::Other(Worth::Conflict.because(problem)),
            Err(other) => Self::Other(Worth::Conflict.because(other.to_string())),
        }
    }

    fn of_recipe(path: &Path) -> Option<Self> {
        let ron = text::read_ron(path).ok()?;
        let recipe = Recipe::parse(&ron, path).ok()?;
        // Slashes in paths and in stored heights are not comments, and are written again.
        let comments = |ron: &str| ron.matches("//").count() + ron.matches("/*").count();
        let commented = comments(&ron) > comments(&recipe.to_ron(path));
        Some(Self::Recipe(recipe, commented))
    }

    fn recipe(&self) -> Option<Recipe> {
        match self {
            Self::Output(recipe) => recipe.clone(),
            Self::Recipe(recipe, _) => Some(recipe.clone()),
            Self::Map(map) => map.recipe().ok(),
            Self::Other(_) => None,
        }
    }
}

pub(super) fn another_kind() -> Loss {
    Worth::Conflict.because("it is another kind of file than the one that would replace it")
}

/// What `old` has that `new` does not.
pub(super) fn recipe_loss(old: &Recipe, new: &Recipe) -> Option<Loss> {
    let loses_heights = matches!(old.source, Source::Heights(_)) && old.source != new.source;
    if loses_heights || !new.edits.starts_with(&old.edits) {
        return Some(Worth::Work.because("it has strokes or heights that the new recipe lacks"));
    }
    let settings = |recipe: &Recipe| (recipe.size, recipe.settings, recipe.files());
    if settings(old) != settings(new) || old.theme != new.theme {
        return Some(Worth::Settings.because("it has other settings"));
    }
    (old.seed != new.seed).then(|| Worth::Seed.because(format!("it has seed {}", old.seed)))
}

/// What `backup` holds that `file` does not.
pub(super) fn only_in_backup(backup: &Path, file: &Path) -> Option<Worth> {
    let earlier = Contents::of(backup);
    let later = Contents::of(file);
    let has_handwork = match (&earlier, &later) {
        (Contents::Map(earlier), Contents::Map(later)) => !later.holds_work_of(earlier),
        (Contents::Output(_) | Contents::Recipe(_, false), _) => false,
        _ => true,
    };
    match (earlier.recipe(), later.recipe()) {
        (Some(old), Some(new)) if !has_handwork => recipe_loss(&old, &new).map(|loss| loss.worth),
        _ => Some(Worth::Work),
    }
}
