//! Reads a theme and its images, and fills its gaps from a built-in one.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use super::art::{GroundArt, PropArt, RoadArt};
use super::file::{
    MaterialEntry, Pattern, PropEntry, RoadEntry, SpriteEntry, ThemeFile, TileEntry, VERSION,
    WaterColours,
};
use super::name::Name;
use super::sprites::{flat_tile, prop_sprite, slopes};
use super::whole::Theme;
use super::words::{self, Checked, within};
use crate::basics::colour::{Colour, Pixel, Shades};
use crate::basics::error::{Error, InFile, Result, unknown};
use crate::bytes::{images, paths, text};
use crate::geometry::grid::Grid;
use crate::geometry::place::Size;
use crate::look::projection::Projection;
use crate::model::features::Prop;
use crate::model::material::Material;
use crate::model::recipe::{Recipe, ThemeSource};
use crate::model::settings::{Settings, TileSize};

const BUILT_IN: [&str; ThemeSource::BUILT_IN.len()] = [
    include_str!("../../../assets/themes/temperate.ron"),
    include_str!("../../../assets/themes/arid.ron"),
    include_str!("../../../assets/themes/arctic.ron"),
    include_str!("../../../assets/themes/pixel.ron"),
];
const MOST_COLOURS: usize = 256;
/// The wood of a prop that names none.
const WOOD: Shades =
    Shades([Colour([51.0, 36.0, 26.0]), Colour([92.0, 65.0, 41.0]), Colour([134.0, 100.0, 62.0])]);

impl Theme {
    /// Makes `recipe` use the theme at `source`, and the tile size that its art was drawn for.
    pub fn apply(source: ThemeSource, recipe: &mut Recipe) -> Result<()> {
        recipe.settings.tile = Self::load(&source)?.tile.unwrap_or(recipe.settings.tile);
        recipe.theme = source;
        Ok(())
    }

    /// Reads a theme and its images.
    pub fn load(source: &ThemeSource) -> Result<Self> {
        match source {
            ThemeSource::BuiltIn(name) => built_in(name)
                .map_err(|problem| Error::Invalid(problem + ", or a file that ends in .ron")),
            ThemeSource::File(path) => {
                let file: ThemeFile = text::parse_ron(&text::read_ron(path)?, path, VERSION)?;
                let base = built_in(file.base.as_deref().unwrap_or(ThemeSource::BUILT_IN[0]));
                let base = base.map_err(|problem| format!("base: {problem}")).in_file(path)?;
                let mut theme =
                    Loader { path, images: HashMap::new() }.overlay(base, &file).in_file(path)?;
                theme.files.insert(0, path.clone());
                Ok(theme)
            }
        }
    }
}

fn built_in(name: &str) -> Checked<Theme> {
    let index = ThemeSource::BUILT_IN.iter().position(|known| known.eq_ignore_ascii_case(name));
    let ron = BUILT_IN[index.ok_or_else(|| unknown("theme", name, &ThemeSource::BUILT_IN))?];
    let file: ThemeFile =
        text::parse_ron(ron, name.as_ref(), VERSION).map_err(|error| error.to_string())?;
    let base = match &file.base {
        Some(base) => built_in(base)?,
        None => blank(),
    };
    Loader { path: name.as_ref(), images: HashMap::new() }.overlay(base, &file)
}

/// What the first built-in theme, which leaves nothing out, is laid over.
fn blank() -> Theme {
    Theme {
        vocabulary: Arc::new(words::first_words()),
        tile: None,
        materials: Vec::new(),
        props: Vec::new(),
        water: WaterColours::default(),
        roads: RoadArt::Painted { surface: WOOD, bridge: WOOD },
        soil: WOOD,
        softening: 0.0,
        palette: Vec::new(),
        files: Vec::new(),
    }
}

struct Loader<'a> {
    path: &'a Path,
    images: HashMap<(PathBuf, Option<Pixel>), Rc<Grid<Pixel>>>,
}

impl Loader<'_> {
    fn overlay(mut self, mut theme: Theme, file: &ThemeFile) -> Checked<Theme> {
        text::check_version(file.version.unwrap_or(VERSION), VERSION)?;
        theme.tile = file.tile.map(tile_size).transpose()?.or(theme.tile);
        words::extend(Arc::make_mut(&mut theme.vocabulary), file)?;
        theme.materials = self.materials(&theme, file)?;
        theme.props = self.props(&theme, file)?;
        if let Some(entry) = &file.water {
            theme.water = WaterColours {
                shallow: entry.shallow.unwrap_or(theme.water.shallow),
                deep: entry.deep.unwrap_or(theme.water.deep),
                river: entry.river.unwrap_or(theme.water.river),
                foam: entry.foam.unwrap_or(theme.water.foam),
            };
        }
        if let Some(entry) = &file.roads {
            theme.roads =
                self.roads(entry, &theme).map_err(|problem| format!("roads: {problem}"))?;
        }
        theme.soil = file.soil.unwrap_or(theme.soil);
        theme.palette = file.palette.clone().unwrap_or(theme.palette);
        if theme.palette.len() > MOST_COLOURS {
            return Err(format!(
                "palette: at most {MOST_COLOURS} colours, not {}",
                theme.palette.len()
            ));
        }
        // An artist's slopes have a light of their own, and a stipple is too coarse to take any back.
        let is_drawn = theme.materials.iter().any(|art| matches!(art, GroundArt::Sheet(_)));
        let inherited = if is_drawn || !theme.palette.is_empty() { 0.0 } else { theme.softening };
        theme.softening = file.softening.unwrap_or(inherited);
        if !(0.0..=1.0).contains(&theme.softening) {
            return Err(format!("softening must be from 0 to 1, not {}", theme.softening));
        }
        theme.files = self.images.into_keys().map(|(path, _)| path).collect();
        theme.files.sort();
        Ok(theme)
    }

    fn materials(&mut self, theme: &Theme, file: &ThemeFile) -> Checked<Vec<GroundArt>> {
        let mut all = Vec::new();
        let mut given = Vec::new();
        for (index, word) in theme.vocabulary.materials.iter().enumerate() {
            let entry = file.materials.get(&Name(word.name.clone()));
            let art = self.material(
                entry.unwrap_or(&MaterialEntry::default()),
                theme.materials.get(index),
                theme.tile,
            );
            all.push(art.map_err(within("materials", &word.name))?);
            given.push(entry.is_some());
        }
        // With no base, one material's art is enough for all the biomes.
        let biomes = &given[..Material::BIOMES.len()];
        if let Some(first) = biomes.iter().position(|&given| given).filter(|_| file.base.is_none())
        {
            for missing in (0..biomes.len()).filter(|&index| !biomes[index]) {
                all[missing] = all[first].clone();
            }
        }
        Ok(all)
    }

    fn props(&mut self, theme: &Theme, file: &ThemeFile) -> Checked<Vec<PropArt>> {
        let mut all = Vec::new();
        for (index, word) in theme.vocabulary.props.iter().enumerate() {
            let entry = file.props.get(&Name(word.name.clone()));
            let art = self.prop(
                entry.unwrap_or(&PropEntry::default()),
                theme.props.get(index),
                theme.tile,
            );
            all.push(art.map_err(within("props", &word.name))?);
        }
        Ok(all)
    }

    fn material(
        &mut self,
        entry: &MaterialEntry,
        base: Option<&GroundArt>,
        tile: Option<TileSize>,
    ) -> Checked<GroundArt> {
        let painted = entry.colours.is_some() || entry.pattern.is_some();
        let has_slopes = entry.sheet.is_some() || !entry.slopes.is_empty();
        match (&entry.texture, &entry.tile, has_slopes, base) {
            (None, None, false, None) => {
                let colours = entry
                    .colours
                    .ok_or("a new material needs colours, a texture, a tile or slopes")?;
                Ok(GroundArt::Painted(entry.pattern.unwrap_or(Pattern::Scrub), colours))
            }
            (None, None, false, Some(&GroundArt::Painted(pattern, shades))) => {
                Ok(GroundArt::Painted(
                    entry.pattern.unwrap_or(pattern),
                    entry.colours.unwrap_or(shades),
                ))
            }
            (Some(name), None, false, _) if !painted => {
                let texture = self.image(name, entry.key)?;
                match texture.size() {
                    size if size.width == size.height => {
                        Ok(GroundArt::Texture(Grid::clone(&texture)))
                    }
                    size => Err(format!(
                        "a texture must be square, but {name} is {size}; name an isometric tile with `tile`"
                    )),
                }
            }
            (None, Some(name), false, _) if !painted => {
                flat_tile(&*self.image(name, entry.key)?).map(GroundArt::Sheet)
            }
            (None, None, true, _) if !painted => {
                let tile = tile.ok_or(
                    "slopes need the theme's tile size, such as tile: (width: 64, step: 8)",
                )?;
                slopes(entry, Projection::new(tile), |name| self.image(name, entry.key))
                    .map(GroundArt::Sheet)
            }
            _ => Err("give only one of colours, texture, tile and slopes".into()),
        }
    }

    fn prop(
        &mut self,
        entry: &PropEntry,
        base: Option<&PropArt>,
        tile: Option<TileSize>,
    ) -> Checked<PropArt> {
        let painted = entry.shape.is_some() || entry.colours.is_some() || entry.stem.is_some();
        match (&entry.sheet, base) {
            (None, None) if entry.sprites.is_empty() => {
                let (shape, shades) = entry
                    .shape
                    .zip(entry.colours)
                    .ok_or("a new prop needs a shape and colours, or a sheet")?;
                Ok(PropArt::Painted { shape, shades, stem: entry.stem.unwrap_or(WOOD) })
            }
            (None, Some(&PropArt::Painted { shape, shades, stem })) if entry.sprites.is_empty() => {
                Ok(PropArt::Painted {
                    shape: entry.shape.unwrap_or(shape),
                    shades: entry.colours.unwrap_or(shades),
                    stem: entry.stem.unwrap_or(stem),
                })
            }
            (Some(_), _) if entry.sprites.len() > Prop::VARIANTS => {
                Err(format!("at most {} sprites", Prop::VARIANTS))
            }
            (Some(name), _) if !painted => {
                let image = self.image(name, entry.key)?;
                let whole = [SpriteEntry::default()];
                let entries = if entry.sprites.is_empty() { &whole[..] } else { &entry.sprites };
                let tile_width = tile.unwrap_or(Settings::default().tile).width;
                let sprites = entries
                    .iter()
                    .map(|entry| prop_sprite(&image, entry, tile_width))
                    .collect::<Checked<_>>()?;
                Ok(PropArt::Drawn { sprites, tile_width })
            }
            _ => Err("give either a sheet and its sprites, or a shape and its colours".into()),
        }
    }

    fn roads(&mut self, entry: &RoadEntry, theme: &Theme) -> Checked<RoadArt> {
        match (&entry.sheet, &theme.roads) {
            (None, &RoadArt::Painted { surface, bridge }) => Ok(RoadArt::Painted {
                surface: entry.colours.unwrap_or(surface),
                bridge: entry.bridge.unwrap_or(bridge),
            }),
            (Some(name), _) if entry.colours.or(entry.bridge).is_none() => {
                let projection = Projection::new(theme.tile.unwrap_or(Settings::default().tile));
                let cell = projection.cell();
                let needed = Size::new(cell.width * RoadArt::SPRITES, cell.height);
                match self.image(name, entry.key)? {
                    sheet if sheet.size() == needed => {
                        Ok(RoadArt::Drawn(Grid::clone(&sheet), projection))
                    }
                    sheet => Err(format!(
                        "{name} must be {needed} for the theme's tile size, not {}; `isogen theme export` writes one",
                        sheet.size()
                    )),
                }
            }
            _ => Err("give either a sheet, or colours".into()),
        }
    }

    fn image(&mut self, name: &str, key: Option<Colour>) -> Checked<Rc<Grid<Pixel>>> {
        let entry = (paths::resolve(self.path, name), key.map(Colour::opaque));
        if !self.images.contains_key(&entry) {
            let pixels = images::pixels(&entry.0, key).map_err(|error| error.to_string())?;
            self.images.insert(entry.clone(), Rc::new(pixels));
        }
        Ok(self.images[&entry].clone())
    }
}

fn tile_size(TileEntry { width, step }: TileEntry) -> Checked<TileSize> {
    TileSize { width, step }.checked().map_err(|error| error.to_string())
}
