//! One export in progress: it stages files, and weighs what each would replace.

use std::collections::{HashMap, HashSet};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::contents::{Contents, another_kind, only_in_backup, recipe_loss};
use super::format::Format;
use super::options::Export;
use crate::basics::error::Result;
use crate::formats::tiled::{Sheets, Tiles, Visited};
use crate::model::recipe::Recipe;
use crate::model::stroke::Stroke;
use crate::store::ledger;
use crate::store::rule::Worth;
use crate::store::staging::{Report, Staging, has_content};

pub(super) struct Job<'a> {
    pub options: &'a Export,
    pub staging: Staging,
    /// The recipe of what is written, if it has one.
    pub recipe: Option<Recipe>,
    /// The complete tilesets, which all maps of one export have in common.
    pub sheets: Option<Arc<Sheets>>,
    /// Whether a TMX that is replaced had only its own sprites.
    pub had_used_tiles: bool,
    /// How many of the last edits of `recipe` were made in Tiled, and are in no recipe that the user gave.
    pub adopted: usize,
    /// What has been read of the files to be replaced.
    read: HashMap<PathBuf, Found>,
    /// Recipes that have a backup already. One is enough, though every stage of a map holds it.
    backed_up: Vec<Recipe>,
    /// Files whose format has no room for a seal.
    unsealed: Vec<PathBuf>,
}

enum Found {
    Nothing,
    Map(Box<Visited>),
    Other(Box<Contents>),
}

impl<'a> Job<'a> {
    pub fn new(options: &'a Export, recipe: Option<&Recipe>, sources: Vec<PathBuf>) -> Self {
        Self {
            options,
            staging: Staging::protecting(sources),
            recipe: recipe.cloned(),
            sheets: None,
            had_used_tiles: false,
            adopted: 0,
            read: HashMap::new(),
            backed_up: Vec::new(),
            unsealed: Vec::new(),
        }
    }

    pub fn write(
        &mut self,
        path: &Path,
        format: Format,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        self.weigh(path, format);
        self.unsealed.extend(matches!(format, Format::Csv | Format::R16).then(|| path.to_owned()));
        self.staging.write(path, write)
    }

    /// Notes what is lost if `path` gets a file of this format. If a TMX replaces a TMX, returns
    /// the old one, from which the caller must carry over what it can.
    pub fn weigh(&mut self, path: &Path, format: Format) -> Option<Box<Visited>> {
        let found = self.read.remove(path).unwrap_or_else(|| self.look_at(path));
        let contents = match found {
            Found::Nothing => return None,
            Found::Map(visited) if format == Format::Tmx => {
                match visited.map.given_recipe() {
                    Ok((old, _)) => self.weigh_recipe(path, old),
                    Err(error) => self.staging.lose(path, Worth::Work.because(error.to_string())),
                }
                return Some(visited);
            }
            Found::Map(visited) => Contents::Map(Box::new(visited.map)),
            Found::Other(contents) => *contents,
        };
        match (contents, format) {
            (Contents::Recipe(old, commented), Format::Ron) => {
                self.weigh_recipe_file(path, &old, commented)
            }
            (Contents::Map(_) | Contents::Recipe(..), _) => self.staging.lose(path, another_kind()),
            (Contents::Output(Some(old)), _) => self.weigh_recipe(path, old),
            (Contents::Output(None), _) => (),
            (Contents::Other(loss), _) => self.staging.lose(path, loss),
        }
        None
    }

    fn look_at(&mut self, path: &Path) -> Found {
        self.staging.watch(path);
        match has_content(path).then(|| Contents::of(path)) {
            None => Found::Nothing,
            Some(Contents::Map(map)) => Found::Map(Box::new(Visited::new(*map))),
            Some(other) => Found::Other(Box::new(other)),
        }
    }

    /// Adds to `recipe` what the user's work asks for in a TMX that is to be replaced.
    pub fn adopt_work(&mut self, path: &Path, recipe: &mut Recipe) {
        let found = self.look_at(path);
        if let Found::Map(visited) = &found {
            self.had_used_tiles |= visited.map.tiles() == Tiles::Used;
            let new: HashSet<_> =
                visited.footings.iter().flat_map(|own| own.area().tiles()).collect();
            recipe.footings.retain(|old| !old.area().tiles().all(|tile| new.contains(&tile)));
            recipe.footings.extend(visited.footings.iter().cloned());
            let (given, adopted) =
                visited.map.given_recipe().unwrap_or_else(|_| (Recipe::default(), Vec::new()));
            // An edit that the user has seen, and has since removed, was given up on purpose.
            let is_seen = |edit: &Stroke| {
                let mut known = self.options.based_on.iter().chain([&*recipe]);
                known.any(|own| own.edits[own.shared_strokes(&given)..].contains(edit))
            };
            let unseen: Vec<_> = adopted
                .iter()
                .chain(&visited.edits)
                .filter(|edit| !is_seen(edit))
                .cloned()
                .collect();
            self.adopted += unseen.len();
            recipe.edits.extend(unseen);
        }
        self.read.insert(path.to_owned(), found);
    }

    /// Whether the user began from this recipe, with whatever opening its file added.
    fn is_given_up(&self, old: &Recipe) -> bool {
        self.options
            .based_on
            .as_ref()
            .is_some_and(|start| start.source == old.source && recipe_loss(old, start).is_none())
    }

    /// An export may be the only place where its recipe is kept.
    fn weigh_recipe(&mut self, path: &Path, old: Recipe) {
        let loss = match &self.recipe {
            Some(new) => recipe_loss(&old, new),
            None => Some(Worth::Work.because("it holds a recipe")),
        };
        let on_purpose = self.is_given_up(&old);
        if let Some(loss) = loss.filter(|_| !on_purpose)
            && !self.backed_up.contains(&old)
        {
            self.staging.lose(path, loss);
            self.backed_up.push(old);
        }
    }

    fn weigh_recipe_file(&mut self, path: &Path, old: &Recipe, commented: bool) {
        if commented {
            self.staging.lose(path, Worth::Work.because("a recipe is saved without its comments"));
        }
        if self.options.based_on.as_ref() == Some(old) {
            return;
        }
        match self.recipe.as_ref().and_then(|new| recipe_loss(old, new)) {
            None => (),
            Some(loss) if loss.worth == Worth::Seed => self.staging.lose(path, loss),
            Some(_) => self.staging.lose(path, Worth::Conflict.because("it holds another recipe")),
        }
    }

    pub fn commit(self) -> Result<Report> {
        let report = self.staging.commit_among_backups(self.options.force, &only_in_backup)?;
        self.unsealed.iter().for_each(|path| ledger::record(path));
        Ok(report)
    }
}
