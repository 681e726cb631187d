//! What the browser keeps from one visit to the next: unsaved work, and the list of themes.

use std::path::PathBuf;

use crate::Recipe;
use crate::app::page;
use crate::app::seams::{Fate, Memory, Recovery};

/// Each page keeps its copy under a key of its own, so none overwrites another's.
pub struct Copies {
    key: String,
    /// The keys and the links of those that other pages left. The last is offered.
    pub left: Vec<(String, String)>,
}

impl Copies {
    pub fn new() -> Self {
        Self { key: format!("unsaved {}", page::now().as_micros()), left: Vec::new() }
    }
}

impl Recovery for Copies {
    fn leftover(&mut self) -> Option<Recipe> {
        while let Some((_, link)) = self.left.last() {
            match Recipe::from_link(link) {
                Ok(recipe) => return Some(recipe),
                Err(_) => self.left.pop(),
            };
        }
        None
    }

    fn settle(&mut self, fate: Fate) {
        let Some((key, _)) = self.left.pop() else { return };
        match fate {
            Fate::Adopt => page::tell("forget", &std::mem::replace(&mut self.key, key), &[]),
            Fate::Discard => page::tell("forget", &key, &[]),
            Fate::Leave => (),
        }
    }

    fn keep(&mut self, unsaved: Option<Recipe>) {
        match unsaved {
            Some(recipe) => page::tell("store", &self.key, recipe.to_link().as_bytes()),
            None => page::tell("forget", &self.key, &[]),
        }
    }

    /// The page tells of that in a message of its own.
    fn failure(&mut self) -> Option<String> {
        None
    }
}

/// A line for each.
#[derive(Default)]
pub struct Themes(pub String);

impl Themes {
    pub const KEY: &str = "themes";
}

impl Memory for Themes {
    fn themes(&self) -> Vec<PathBuf> {
        self.0.lines().map(PathBuf::from).collect()
    }

    fn set_themes(&self, themes: &[PathBuf]) {
        let lines: String = themes.iter().map(|theme| format!("{}\n", theme.display())).collect();
        page::tell("store", Self::KEY, lines.as_bytes());
    }
}
