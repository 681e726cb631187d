//! Finds a place for each tileset of a map, where it changes no other map.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use crate::basics::error::Result;
use crate::bytes::paths::{has_extension, real_path};
use crate::formats::tiled::{Home, ImageState, StoredMap, StoredTileset, TilesetEntry};
use crate::store::rule::Worth;
use crate::store::staging::Staging;
use crate::store::users::users;

pub(super) struct Tilesets<'a> {
    entries: &'a [TilesetEntry],
    /// The maps that this export replaces, which need their old tilesets no longer.
    replaced: HashSet<PathBuf>,
    /// What has been found out already, since a map may have thousands of stages.
    states: HashMap<PathBuf, ImageState>,
    needed_by: HashMap<PathBuf, Option<PathBuf>>,
}

impl<'a> Tilesets<'a> {
    pub fn new(entries: &'a [TilesetEntry], replaced: HashSet<PathBuf>) -> Self {
        Self { entries, replaced, states: HashMap::new(), needed_by: HashMap::new() }
    }

    pub fn entries(&self) -> &'a [TilesetEntry] {
        self.entries
    }

    /// Stages the images and tileset files that `map` needs. They are named after `output`.
    pub fn place(
        &mut self,
        staging: &mut Staging,
        output: &Path,
        map: &Path,
        stored: Option<&StoredMap>,
    ) -> Result<Vec<Home>> {
        let mut homes = Vec::new();
        for entry in self.entries {
            let old = stored.and_then(|stored| stored.own_tileset(&entry.kind));
            let image = match old.and_then(|old| self.image_kept(staging, entry, old, output, map))
            {
                Some(image) => image,
                None => self.own_image(staging, entry, output)?,
            };
            let file = match old {
                Some(old) => self.file_kept(staging, entry, old, &image, map)?,
                None => None,
            };
            homes.push(Home { image, file });
        }
        Ok(homes)
    }

    /// The image that the map has now, if it can stay as it is.
    fn image_kept(
        &mut self,
        staging: &mut Staging,
        entry: &TilesetEntry,
        old: &StoredTileset,
        output: &Path,
        map: &Path,
    ) -> Option<PathBuf> {
        let image = old.image()?;
        let has_own_name = image == real_path(&image_name(output, entry, 1));
        match self.state(staging, entry, &image) {
            ImageState::Current => return Some(image),
            ImageState::Repainted if has_own_name && self.needed_by(&image).is_none() => (),
            ImageState::Repainted if !has_own_name && old.has_same_layout(entry) => {
                return Some(image);
            }
            ImageState::Repainted => {
                let cause = format!("it would no longer use the repainted {}", image.display());
                staging.lose(map, Worth::Conflict.because(cause));
            }
            ImageState::Outdated if !is_named_after(output, entry, &image) => {
                let [map, image] = [map, &image].map(Path::display);
                staging
                    .note(format!("{map}: {image} has other art, so the map gets its own image"));
            }
            ImageState::Outdated | ImageState::Missing => (),
        }
        None
    }

    /// The first of the map's own names for an image that no other map needs as it is.
    fn own_image(
        &mut self,
        staging: &mut Staging,
        entry: &TilesetEntry,
        output: &Path,
    ) -> Result<PathBuf> {
        let mut taken = None;
        for number in 1.. {
            let image = image_name(output, entry, number);
            let state = self.state(staging, entry, &image);
            if state == ImageState::Current {
                return Ok(image);
            }
            if state != ImageState::Missing
                && let Some(user) = self.needed_by(&image)
            {
                taken.get_or_insert(format!("{} still needs {}", user.display(), image.display()));
                continue;
            }
            if let Some(taken) = taken {
                staging.note(format!("{taken}, so the new image is {}", image.display()));
            }
            if state == ImageState::Repainted {
                let cause = "the tileset image was repainted, or is not isogen's";
                staging.lose(&image, Worth::Conflict.because(cause));
            }
            staging.write(&image, |out| entry.write_image(out))?;
            self.states.insert(real_path(&image), ImageState::Current);
            return Ok(image);
        }
        unreachable!("a folder has fewer files than there are numbers")
    }

    /// The tileset's own file, if it has one that is right or can be made right.
    fn file_kept(
        &mut self,
        staging: &mut Staging,
        entry: &TilesetEntry,
        old: &StoredTileset,
        image: &Path,
        map: &Path,
    ) -> Result<Option<PathBuf>> {
        let Some(file) = old.file() else { return Ok(None) };
        let is_right = old.has_same_tiles(entry) && old.image() == Some(real_path(image));
        if is_right || staging.has(file) {
            return Ok(Some(file.to_owned()));
        }
        if file.parent() != real_path(map).parent() || self.needed_by(file).is_some() {
            let user = self.needed_by(file);
            let user = user
                .map_or("other maps may need".into(), |user| format!("{} needs", user.display()));
            let cause =
                format!("it would stop using {}, since {user} the old tiles in it", file.display());
            staging.lose(map, Worth::Conflict.because(cause));
            return Ok(None);
        }
        if let Some(conflict) = old.conflict(entry) {
            staging.lose(file, Worth::Conflict.because(conflict));
        }
        staging.write(file, |out| old.write_updated(out, entry, image))?;
        Ok(Some(file.to_owned()))
    }

    fn state(&mut self, staging: &mut Staging, entry: &TilesetEntry, image: &Path) -> ImageState {
        *self.states.entry(real_path(image)).or_insert_with(|| {
            staging.watch(image);
            entry.state_of(image)
        })
    }

    /// A map or a tileset that will still need `file` as it is after this export.
    fn needed_by(&mut self, file: &Path) -> Option<PathBuf> {
        let real = real_path(file);
        if let Some(known) = self.needed_by.get(&real) {
            return known.clone();
        }
        let user = users(file).into_iter().find(|user| self.still_needs(user, &real));
        self.needed_by.insert(real, user.clone());
        user
    }

    fn still_needs(&self, user: &Path, file: &Path) -> bool {
        let keeps_it = |map: &Path| {
            StoredMap::read(map).is_ok_and(|map| map.keeps_for_user(file, self.entries))
        };
        if !has_extension(user, "tsx") {
            return !self.replaced.contains(user) || keeps_it(user);
        }
        let maps = users(user);
        maps.is_empty() || maps.iter().any(|map| !self.replaced.contains(map) || keeps_it(map))
    }
}

/// NAME.tiles.png, then NAME.2.tiles.png and so on.
fn image_name(output: &Path, entry: &TilesetEntry, number: usize) -> PathBuf {
    match number {
        1 => output.with_extension(format!("{}.png", entry.kind)),
        _ => output.with_extension(format!("{number}.{}.png", entry.kind)),
    }
}

fn is_named_after(output: &Path, entry: &TilesetEntry, image: &Path) -> bool {
    let name = image.to_string_lossy();
    let number = name.rsplit('.').nth(2).and_then(|number| number.parse().ok()).unwrap_or(1);
    [1, number].into_iter().any(|number| real_path(&image_name(output, entry, number)) == image)
}
