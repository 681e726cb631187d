//! Stages a Tiled map with its tileset images, whole or split, minding what is there already.

use std::path::{Path, PathBuf};

use twox_hash::XxHash3_64;

use super::png_file::Png;
use super::staging::{Staging, has_content, holds};
use super::{Export, seal};
use crate::basics::error::{Error, Result};
use crate::basics::progress::Progress;
use crate::bytes::paths::real_path;
use crate::bytes::{images, text};
use crate::formats::tiled::{Document, StoredMap, Syntax, Tmx, merge, write_tables};
use crate::geometry::place::{Area, Size, Tile};
use crate::look::art::Atlas;
use crate::model::recipe::{Recipe, Source};
use crate::world::World;

/// The PNG text chunk in which a tileset image holds the hash of its own pixels.
const PIXEL_HASH: &str = "isogen pixels";
const MAX_STAGES: usize = 4096;

pub(super) struct Maps<'a> {
    pub staging: &'a mut Staging,
    pub world: &'a World,
    pub export: &'a Export,
    /// Every file that the user asked for.
    pub outputs: &'a [&'a Path],
    pub progress: Progress<'a>,
    /// `None` for TMX.
    pub syntax: Option<Syntax>,
}

impl Maps<'_> {
    pub fn write(mut self, path: &Path) -> Result<()> {
        let tileset = self.world.tileset();
        let images = ["tiles.png", "props.png"].map(|ending| path.with_extension(ending));
        for (image, atlas) in images.iter().zip([&tileset.tiles, &tileset.props]) {
            self.write_image(image, atlas)?;
            if images::size(image).is_ok_and(|before| before != atlas.size()) {
                self.guard_siblings(path, image);
            }
        }
        if self
            .export
            .user_layers_in
            .as_deref()
            .is_some_and(|opened| real_path(opened) != real_path(path))
        {
            let remedy = match self.syntax {
                None => "to carry them, copy the map there first and export over the copy",
                Some(_) => "Tiled's own export (File > Export As) carries them",
            };
            self.staging.note(format!(
                "{}: the layers that you added to the opened map are not copied; {remedy}",
                path.display()
            ));
        }
        match self.export.split {
            None => self.write_map(path, self.world.map().size().area(), &images),
            Some(stage) => self.write_stages(path, stage, &images),
        }
    }

    /// Maps of the same name in other formats use the `image` too, and would break if it changed size.
    fn guard_siblings(&mut self, path: &Path, image: &Path) {
        for sibling in ["tmx", "tmj", "lua"].map(|extension| path.with_extension(extension)) {
            if sibling.exists()
                && !self.outputs.iter().any(|output| real_path(output) == real_path(&sibling))
            {
                self.staging.would_lose(
                    image,
                    format!(
                        "{} uses it at another tile size; export both together",
                        sibling.display()
                    ),
                );
            }
        }
    }

    fn write_image(&mut self, path: &Path, atlas: &Atlas) -> Result<()> {
        // Maps of one name in several formats share their images.
        if self.staging.has(path) {
            return Ok(());
        }
        let hash = pixel_hash(atlas.size(), |y, row| atlas.copy_row(y, row));
        let file = Png { text: Some((PIXEL_HASH, hash.clone())), ..Png::rgba(atlas.size()) }
            .of_atlas(atlas);
        self.staging.write(path, |out| out.write_all(&file))?;
        if path.exists() && !holds(path, &file) && repainted(path, Some(&hash)) {
            self.staging.would_lose(path, "the tileset image was repainted, or is not isogen's");
        }
        Ok(())
    }

    fn write_map(&mut self, path: &Path, area: Area, images: &[PathBuf; 2]) -> Result<()> {
        let names = images
            .each_ref()
            .map(|image| image.file_name().unwrap_or_default().to_string_lossy().into_owned());
        if !text::fits_xml(&names[0]) {
            return Err(Error::file(
                path,
                "the name holds a control character, which a map cannot refer to",
            ));
        }
        let document = Document::new(self.world, area, path, names);
        if let Some(syntax) = self.syntax {
            return seal::write(self.staging, path, syntax, |out| {
                write_tables(out, &document, self.progress)
            });
        }
        let mut tmx = Tmx::new(&document);
        if has_content(path) {
            match StoredMap::read(path) {
                Ok(stored) => self.merge_into(&mut tmx, &stored, path),
                Err(Error::File { problem, .. }) => self.staging.would_lose(path, problem),
                Err(other) => return Err(other),
            }
        }
        self.staging.write(path, |out| tmx.write(out, self.export.encoding, self.progress))
    }

    fn merge_into(&mut self, tmx: &mut Tmx, stored: &StoredMap, path: &Path) {
        let merged = merge(tmx, stored);
        merged.losses.into_iter().for_each(|loss| self.staging.would_lose(path, loss));
        merged
            .note
            .into_iter()
            .for_each(|note| self.staging.note(format!("{}: {note}", path.display())));
        for image in stored.images().iter().filter(|image| image.exists()) {
            if !self.staging.has(image) && repainted(image, None) {
                self.staging.would_lose(
                    path,
                    format!("it would no longer use the repainted {}", image.display()),
                );
            }
        }
        // The map may be the only place where its recipe is kept.
        let new = self.world.recipe();
        let carried = |old: Recipe| {
            new.edits.starts_with(&old.edits)
                && (old.source == Source::Noise || old.source == new.source)
        };
        if !stored.recipe().is_ok_and(carried) {
            self.staging.keep_backup(
                path,
                "its recipe had strokes or a source of heights that the new one lacks",
            );
        }
    }

    /// Writes NAME_X_Y for each stage, and NAME.world, which places them from back to front.
    fn write_stages(&mut self, path: &Path, stage: Size, images: &[PathBuf; 2]) -> Result<()> {
        let (whole, projection) = (self.world.map().size(), self.world.projection());
        crate::model::recipe::check_size(stage)
            .map_err(|problem| Error::Invalid(format!("split: {problem}")))?;
        let stages =
            Size::new(whole.width.div_ceil(stage.width), whole.height.div_ceil(stage.height));
        if stages.count() > MAX_STAGES {
            return Err(Error::Invalid(format!(
                "splitting {whole} by {stage} gives {} stages; the limit is {MAX_STAGES}",
                stages.count()
            )));
        }
        let mut maps = Vec::new();
        for Tile { x, y } in stages.area().tiles() {
            let (width, height) = (stage.width as i32, stage.height as i32);
            let area = Area {
                left: x * width,
                top: y * height,
                right: (x + 1) * width,
                bottom: (y + 1) * height,
            }
            .within(whole.area());
            let [stem, extension] = [path.file_stem(), path.extension()]
                .map(|part| part.unwrap_or_default().to_string_lossy());
            let name = format!("{stem}_{x}_{y}.{extension}");
            self.write_map(&path.with_file_name(&name), area, images)?;
            let (half_width, half_height) =
                (projection.tile_width() / 2, projection.tile_height() / 2);
            let span = (area.size().width + area.size().height) as i32;
            let place = [
                (area.left - area.bottom + whole.height as i32) * half_width,
                (area.left + area.top) * half_height,
            ];
            maps.push((
                name,
                [place[0], place[1], span * half_width, span * half_height].map(i64::from),
            ));
        }
        seal::write(self.staging, &path.with_extension("world"), Syntax::Json, |out| {
            out.field("type", "world")?;
            out.tables("maps", maps, |out, (name, [x, y, width, height])| {
                out.field("fileName", name.as_str())?;
                out.numbers(&[("x", x), ("y", y), ("width", width), ("height", height)])
            })
        })
    }
}

pub(super) fn is_tileset_image(path: &Path) -> bool {
    [".tiles.png", ".props.png"].iter().any(|ending| path.to_string_lossy().ends_with(ending))
}

fn pixel_hash(size: Size, copy_row: impl Fn(usize, &mut [[u8; 4]])) -> String {
    let mut row = vec![[0; 4]; size.width];
    let add_row = |hash: u64, y: usize| {
        row.fill([0; 4]);
        copy_row(y, &mut row);
        XxHash3_64::oneshot_with_seed(hash, row.as_flattened())
    };
    format!("{:016x}", (0..size.height).fold(0, add_row))
}

/// Whether an image's pixels are neither those that its own text chunk names nor the `new` ones.
fn repainted(path: &Path, new: Option<&str>) -> bool {
    let Ok(pixels) = images::pixels(path, None) else { return true };
    let hash = pixel_hash(pixels.size(), |y, row| row.copy_from_slice(pixels.row(y)));
    new != Some(&hash) && images::png_text(path, PIXEL_HASH) != Some(hash)
}
