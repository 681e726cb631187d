//! Reads a recipe's RON against the table of settings, so that each mistake is named where it stands.

use std::fmt;
use std::path::Path;

use serde::Deserialize;
use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, Visitor};

use super::{Recipe, Source, StoredHeights, ThemeSource, VERSION};
use crate::basics::error::unknown;
use crate::bytes::{paths, text};
use crate::geometry::place::Size;
use crate::model::settings::{SETTINGS, Setting, Settings};

/// A recipe whose paths are still as its file spells them.
#[derive(Default)]
pub(super) struct RecipeFile {
    recipe: Recipe,
    theme: Option<String>,
    source: Option<SourceEntry>,
}

#[derive(Deserialize)]
enum SourceEntry {
    Noise,
    Image(String),
    Heights(StoredHeights),
}

impl RecipeFile {
    pub fn resolve(self, path: &Path) -> Recipe {
        let source = match self.source {
            None | Some(SourceEntry::Noise) => Source::Noise,
            Some(SourceEntry::Image(image)) => Source::Image(paths::resolve(path, &image)),
            Some(SourceEntry::Heights(stored)) => Source::Heights(stored),
        };
        let theme = match self.theme {
            Some(file) if paths::has_extension(file.as_ref(), "ron") => {
                ThemeSource::File(paths::resolve(path, &file))
            }
            Some(name) => ThemeSource::new(name.as_ref()),
            None => self.recipe.theme,
        };
        Recipe { source, theme, ..self.recipe }
    }
}

impl<'de> Deserialize<'de> for RecipeFile {
    fn deserialize<D: Deserializer<'de>>(ron: D) -> Result<Self, D::Error> {
        ron.deserialize_struct("Recipe", &[], Self::default())
    }
}

impl<'de> Visitor<'de> for RecipeFile {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "a recipe, such as (version: 1, seed: 7)")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        let mut keys = vec!["version", "seed", "size", "theme", "source", "edits", "levels"];
        keys.extend(Setting::groups().map(|(name, _)| name).filter(|name| !name.is_empty()));
        let mut keys = Keys { group: "", known: keys, seen: Vec::new() };
        while let Some(key) = map.next_key_seed(&mut keys)? {
            let recipe = &mut self.recipe;
            match key {
                "version" => {
                    text::check_version(map.next_value()?, VERSION).map_err(Error::custom)?
                }
                "seed" => recipe.seed = seed(map.next_value()?).map_err(Error::custom)?,
                "size" => recipe.size = size(map.next_value()?).map_err(Error::custom)?,
                "theme" => self.theme = Some(map.next_value()?),
                "source" => self.source = Some(map.next_value()?),
                "edits" => recipe.edits = map.next_value()?,
                "levels" => set(&mut recipe.settings, key, map.next_value()?)?,
                group => map.next_value_seed(Group(group, &mut recipe.settings))?,
            }
        }
        Ok(self)
    }
}

/// A value of any type, so that the wrong type is reported with its key.
#[derive(Deserialize)]
#[serde(untagged)]
enum Loose {
    Switch(bool),
    Whole(u64),
    Real(f64),
    Text(String),
    Pair(f64, f64),
    Other(serde::de::IgnoredAny),
}

impl fmt::Display for Loose {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Switch(value) => write!(f, "{value}"),
            Self::Whole(value) => write!(f, "{value}"),
            Self::Real(value) => write!(f, "{value}"),
            Self::Text(value) => write!(f, "{value}"),
            Self::Pair(a, b) => write!(f, "({a}, {b})"),
            Self::Other(_) => write!(f, "..."),
        }
    }
}

fn set<E: Error>(settings: &mut Settings, key: &str, value: Loose) -> Result<(), E> {
    Setting::named(key)
        .and_then(|setting| setting.parse(settings, &value.to_string()))
        .map_err(E::custom)
}

fn seed(value: Loose) -> Result<u64, String> {
    value
        .to_string()
        .parse()
        .map_err(|_| format!("seed must be a whole number from 0 to {}, not `{value}`", u64::MAX))
}

fn size(value: Loose) -> Result<Size, String> {
    let sides = match value {
        Loose::Pair(width, height) => [width.to_string(), height.to_string()],
        _ => [value.to_string(), value.to_string()],
    };
    let size = sides[0].parse().and_then(|width| Ok(Size::new(width, sides[1].parse()?))).ok();
    let rule = format!(
        "size must be N or (width, height), from 1 to {} tiles a side, not `{value}`",
        Size::MAX_SIDE
    );
    size.filter(|&size| size.check().is_ok()).ok_or(rule)
}

/// The settings of one group, such as `noise: (octaves: 3)`.
struct Group<'a>(&'static str, &'a mut Settings);

impl<'de> DeserializeSeed<'de> for Group<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, ron: D) -> Result<(), D::Error> {
        ron.deserialize_struct(self.0, &[], self)
    }
}

impl<'de> Visitor<'de> for Group<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "the settings of {} in brackets", self.0)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let Self(group, settings) = self;
        let known = SETTINGS.iter().filter(|setting| setting.group_and_name().0 == group);
        let mut keys =
            Keys { group, known: known.map(|setting| setting.key).collect(), seen: Vec::new() };
        while let Some(key) = map.next_key_seed(&mut keys)? {
            set(settings, key, map.next_value()?)?;
        }
        Ok(())
    }
}

/// Reads keys, each of which must be known and given once.
struct Keys {
    group: &'static str,
    known: Vec<&'static str>,
    seen: Vec<&'static str>,
}

impl<'de> DeserializeSeed<'de> for &mut Keys {
    type Value = &'static str;

    fn deserialize<D: Deserializer<'de>>(self, ron: D) -> Result<Self::Value, D::Error> {
        ron.deserialize_identifier(self)
    }
}

impl Visitor<'_> for &mut Keys {
    type Value = &'static str;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "a key")
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<Self::Value, E> {
        let key =
            if self.group.is_empty() { name.to_owned() } else { format!("{}.{name}", self.group) };
        match self.known.iter().find(|&&known| known == key) {
            None => Err(E::custom(unknown("key", &key, &self.known))),
            Some(key) if self.seen.contains(key) => {
                Err(E::custom(format!("`{key}` is given twice")))
            }
            Some(&key) => {
                self.seen.push(key);
                Ok(key)
            }
        }
    }
}
