//! One export in progress: it stages files, and weighs what each would replace.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::contents::{Contents, another_kind, only_in_backup, recipe_loss};
use super::format::Format;
use super::options::Export;
use crate::basics::error::Result;
use crate::formats::tiled::StoredMap;
use crate::model::recipe::Recipe;
use crate::store::rule::Worth;
use crate::store::staging::{Report, Staging, has_content};

pub(super) struct Job<'a> {
    pub options: &'a Export,
    pub staging: Staging,
    /// The recipe of what is written, if it has one.
    recipe: Option<&'a Recipe>,
    /// Recipes that have a backup already. One is enough, though every stage of a map holds it.
    backed_up: Vec<Recipe>,
}

impl<'a> Job<'a> {
    pub fn new(options: &'a Export, recipe: Option<&'a Recipe>, sources: Vec<PathBuf>) -> Self {
        Self { options, staging: Staging::protecting(sources), recipe, backed_up: Vec::new() }
    }

    pub fn write(
        &mut self,
        path: &Path,
        format: Format,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        self.weigh(path, format);
        self.staging.write(path, write)
    }

    /// Notes what is lost if `path` gets a file of this format. If a TMX replaces a TMX, returns
    /// the old one, from which the caller must carry over what it can.
    pub fn weigh(&mut self, path: &Path, format: Format) -> Option<Box<StoredMap>> {
        self.staging.watch(path);
        if !has_content(path) {
            return None;
        }
        match (Contents::of(path), format) {
            (Contents::Map(map), Format::Tmx) => {
                match map.recipe() {
                    Ok(old) => self.weigh_recipe(path, old),
                    Err(error) => self.staging.lose(path, Worth::Work.because(error.to_string())),
                }
                return Some(map);
            }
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

    /// An export may be the only place where its recipe is kept.
    fn weigh_recipe(&mut self, path: &Path, old: Recipe) {
        let loss = match self.recipe {
            Some(new) => recipe_loss(&old, new),
            None => Some(Worth::Work.because("it holds a recipe")),
        };
        let on_purpose = self.options.based_on.as_ref() == Some(&old);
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
        match self.recipe.and_then(|new| recipe_loss(old, new)) {
            None => (),
            Some(loss) if loss.worth == Worth::Seed => self.staging.lose(path, loss),
            Some(_) => self.staging.lose(path, Worth::Conflict.because("it holds another recipe")),
        }
    }

    pub fn commit(self) -> Result<Report> {
        self.staging.commit_among_backups(self.options.force, &only_in_backup)
    }
}
