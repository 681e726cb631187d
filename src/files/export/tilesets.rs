//! Finds a place for each tileset of a map, where it changes no other map.

use std::collections::{HashMap, HashSet};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::format::Format;
use super::job::Job;
use super::options::Export;
use crate::basics::error::{InFile, Result};
use crate::bytes::paths::{has_extension, real_path, relative};
use crate::formats::tiled::{Home, ImageState, Sheets, StoredMap, StoredTileset, TilesetEntry};
use crate::model::recipe::ThemeSource;
use crate::store::rule::Worth;
use crate::store::staging::Staging;
use crate::store::users::users;
use crate::system::{exists, fs};
use crate::world::World;

pub(super) struct Tilesets<'a> {
    sheets: &'a Sheets,
    /// What the files in the shared folder are named after. Maps anywhere may use those, so none is
    /// ever replaced.
    shared: Option<PathBuf>,
    is_split: bool,
    /// The maps that this export replaces, which need their old tilesets no longer.
    replaced: HashSet<PathBuf>,
    /// What has been found out already, since a map may have thousands of stages.
    states: HashMap<PathBuf, ImageState>,
    needed_by: HashMap<PathBuf, Option<PathBuf>>,
    files: HashMap<PathBuf, PathBuf>,
}

impl<'a> Tilesets<'a> {
    pub fn new(
        sheets: &'a Sheets,
        world: &World,
        options: &Export,
        replaced: HashSet<PathBuf>,
    ) -> Result<Self> {
        let theme = match &world.recipe().theme {
            ThemeSource::BuiltIn(name) => Path::new(name),
            ThemeSource::File(file) => file,
        };
        let mut shared = None;
        if let Some(folder) = &options.tilesets {
            fs::create_dir_all(folder).in_file(folder)?;
            shared = Some(folder.join(theme.file_name().unwrap_or_default()));
        }
        Ok(Self {
            sheets,
            shared,
            is_split: options.split.is_some(),
            replaced,
            states: HashMap::new(),
            needed_by: HashMap::new(),
            files: HashMap::new(),
        })
    }

    pub fn sheets(&self) -> &'a Sheets {
        self.sheets
    }

    /// Stages the images and tileset files that `map` needs. Unless shared, they are named after `output`.
    pub fn place(
        &mut self,
        staging: &mut Staging,
        output: &Path,
        map: &Path,
        format: Format,
        stored: Option<&StoredMap>,
    ) -> Result<Vec<Home>> {
        let wants_file = format == Format::Tmx && (self.shared.is_some() || self.is_split);
        let mut homes = Vec::new();
        for entry in &self.sheets.entries {
            let mut old = stored.and_then(|stored| stored.own_tileset(&entry.kind));
            // It moves to the shared folder, unless the user has worked on it.
            old.take_if(|old| {
                self.shared.is_some()
                    && !old.is_edited()
                    && old.image().is_none_or(|image| {
                        self.state(staging, entry, &image) != ImageState::Repainted
                    })
            });
            let image = match (
                old.and_then(|old| self.image_kept(staging, entry, old, output, map)),
                self.shared.clone(),
            ) {
                (Some(image), _) => image,
                (None, Some(shared)) => self.shared_image(staging, entry, &shared)?,
                (None, None) => self.own_image(staging, entry, output)?,
            };
            let file = match old {
                Some(old) if old.file().is_some() || !wants_file || old.is_edited() => {
                    self.file_kept(staging, entry, old, &image, map)?
                }
                _ if wants_file => Some(self.file_for(staging, entry, &image)?),
                _ => None,
            };
            file.iter().chain([&image]).for_each(|path| staging.name(path));
            homes.push(Home { image, file });
        }
        Ok(homes)
    }

    /// The first name in the shared folder that is free, or has this image. One that was repainted
    /// counts, if its tileset file shows that it is for these tiles.
    fn shared_image(
        &mut self,
        staging: &mut Staging,
        entry: &TilesetEntry,
        shared: &Path,
    ) -> Result<PathBuf> {
        let suits = |image: &Path| {
            StoredTileset::in_file(&image.with_extension("tsx")).has_same_tiles(entry)
        };
        for image in (1..).map(|number| image_name(shared, entry, number)) {
            match self.state(staging, entry, &image) {
                ImageState::Missing => self.write_image(staging, entry, &image)?,
                ImageState::Current => (),
                ImageState::Repainted if suits(&image) => (),
                _ => continue,
            }
            return Ok(image);
        }
        unreachable!("a folder has fewer files than there are numbers")
    }

    fn write_image(
        &mut self,
        staging: &mut Staging,
        entry: &TilesetEntry,
        image: &Path,
    ) -> Result<()> {
        self.states.insert(real_path(image), ImageState::Current);
        staging.write(image, |out| entry.write_image(out))
    }

    /// A tileset file beside `image`.
    fn file_for(
        &mut self,
        staging: &mut Staging,
        entry: &TilesetEntry,
        image: &Path,
    ) -> Result<PathBuf> {
        if let Some(known) = self.files.get(image) {
            return Ok(known.clone());
        }
        for file in numbered(&image.with_extension("tsx")) {
            staging.watch(&file);
            let old = StoredTileset::in_file(&file);
            let is_right = staging.has(&file)
                || (old.has_same_tiles(entry) && old.image() == Some(real_path(image)));
            if !is_right {
                if exists(&file) && (!self.is_spare(&file) || old.is_edited()) {
                    continue;
                }
                staging.write(&file, |out| entry.write_tsx(out, &relative(&file, image)))?;
            }
            self.files.insert(image.to_owned(), file.clone());
            return Ok(file);
        }
        unreachable!("a folder has fewer files than there are numbers")
    }

    /// Stages a text that several maps may name, at `path` or under the next name that is free.
    /// `write` is told which.
    pub fn place_text(
        &mut self,
        job: &mut Job,
        path: &Path,
        write: impl Fn(&mut dyn Write, &Path) -> io::Result<()>,
    ) -> Result<PathBuf> {
        for file in numbered(path) {
            if job.staging.has(&file) {
                return Ok(file);
            }
            let mut text = Vec::new();
            write(&mut text, &file).in_file(&file)?;
            // Version control may have changed the ends of its lines.
            let is_right = fs::read_to_string(&file)
                .is_ok_and(|old| old.replace("\r\n", "\n").as_bytes() == text);
            if is_right {
                return Ok(file);
            }
            if !exists(&file) || self.is_spare(&file) {
                return job.write(&file, Format::Tscn, |out| out.write_all(&text)).map(|()| file);
            }
        }
        unreachable!("a folder has fewer files than there are numbers")
    }

    /// Whether replacing `file` would change no other map.
    fn is_spare(&mut self, file: &Path) -> bool {
        self.shared.is_none() && self.needed_by(file).is_none()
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
            self.write_image(staging, entry, &image)?;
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
        if file.parent() != real_path(map).parent() || !self.is_spare(file) {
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
            if staging.has(image) { ImageState::Current } else { entry.state_of(image) }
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
            StoredMap::read(map).is_ok_and(|map| map.keeps_for_user(file, &self.sheets.entries))
        };
        if !has_extension(user, "tsx") && !has_extension(user, "tres") {
            return !self.replaced.contains(user) || keeps_it(user);
        }
        let maps = users(user);
        maps.is_empty() || maps.iter().any(|map| !self.replaced.contains(map) || keeps_it(map))
    }
}

/// NAME.tsx, then NAME.2.tsx and so on.
fn numbered(file: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let extension = file.extension().unwrap_or_default().to_string_lossy().into_owned();
    let file = file.to_owned();
    (1..).map(move |number| {
        if number == 1 {
            file.clone()
        } else {
            file.with_extension(format!("{number}.{extension}"))
        }
    })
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
