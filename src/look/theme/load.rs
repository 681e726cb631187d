//! Reads a theme and its images, and fills its gaps from a built-in one.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::file::{MaterialEntry, PropEntry, SpriteEntry, ThemeFile, TileEntry};
use super::sprites::{flat_tile, prop_sprite, slopes};
use super::{GroundArt, Pattern, PropArt, Shape, Theme, VERSION, WaterColours};

use crate::basics::colour::{Colour, Pixel, Shades};
use crate::basics::error::{Error, InFile, Result, unknown};
use crate::basics::property::Property;
use crate::bytes::{images, paths, text};
use crate::geometry::grid::Grid;
use crate::look::projection::Projection;
use crate::model::features::{Prop, PropKind};
use crate::model::material::{Blends, Material, Terrain};
use crate::model::recipe::ThemeSource;
use crate::model::settings::{Settings, TileSize};

const BUILT_IN: [&str; ThemeSource::BUILT_IN.len()] = [
    include_str!("../../../assets/themes/temperate.ron"),
    include_str!("../../../assets/themes/arid.ron"),
    include_str!("../../../assets/themes/arctic.ron"),
];
/// A mistake in an entry, before the entry is named.
type Checked<T> = Result<T, String>;

impl Theme {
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
        None => blank(Blends::new(file.blends.as_deref().unwrap_or_default())?),
    };
    Loader { path: name.as_ref(), images: HashMap::new() }.overlay(base, &file)
}

/// What the first built-in theme, which leaves nothing out, is laid over.
fn blank(blends: Blends) -> Theme {
    let black = Shades(Default::default());
    Theme {
        tile: None,
        materials: Material::ALL.map(|_| GroundArt::Painted(Pattern::Blades, black)),
        blends,
        water: WaterColours::default(),
        soil: black,
        props: PropKind::ALL.map(|_| PropArt::Painted {
            shape: Shape::Bush,
            shades: black,
            stem: black,
        }),
        terrains: Terrain::all().map(|_| Default::default()).collect(),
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
        theme.tile = file.tile.map(tile_size).transpose()?;
        for (&material, entry) in &file.materials {
            let art = self.material(entry, &theme.materials[material as usize], theme.tile);
            theme.materials[material as usize] =
                art.map_err(|problem| format!("materials.{}: {problem}", material.name()))?;
        }
        if let Some(&first) = file.materials.keys().next().filter(|_| file.base.is_none()) {
            for missing in
                Material::ALL.into_iter().filter(|material| !file.materials.contains_key(material))
            {
                theme.materials[missing as usize] = theme.materials[first as usize].clone();
            }
        }
        for (&kind, entry) in &file.props {
            let art = self.prop(entry, &theme.props[kind as usize], theme.tile);
            theme.props[kind as usize] =
                art.map_err(|problem| format!("props.{}: {problem}", kind.name()))?;
        }
        if let Some(pairs) = &file.blends {
            theme.blends = Blends::new(pairs)?;
        }
        if let Some(entry) = &file.water {
            theme.water = WaterColours {
                shallow: entry.shallow.unwrap_or(theme.water.shallow),
                deep: entry.deep.unwrap_or(theme.water.deep),
                river: entry.river.unwrap_or(theme.water.river),
                foam: entry.foam.unwrap_or(theme.water.foam),
            };
        }
        theme.soil = file.soil.unwrap_or(theme.soil);
        for (name, properties) in &file.terrains {
            let names: Vec<_> = Terrain::all().map(Terrain::name).collect();
            let index = names
                .iter()
                .position(|known| known == name)
                .ok_or_else(|| unknown("terrain", name, &names))?;
            for (key, value) in properties {
                let value = property(key, value)
                    .map_err(|problem| format!("terrains.{name}.{key}: {problem}"))?;
                theme.terrains[index].insert(key.clone(), value);
            }
        }
        theme.files = self.images.into_keys().map(|(path, _)| path).collect();
        theme.files.sort();
        Ok(theme)
    }

    fn material(
        &mut self,
        entry: &MaterialEntry,
        base: &GroundArt,
        tile: Option<TileSize>,
    ) -> Checked<GroundArt> {
        let painted = entry.colours.is_some() || entry.pattern.is_some();
        let has_slopes = entry.sheet.is_some() || !entry.slopes.is_empty();
        match (&entry.texture, &entry.tile, has_slopes, base) {
            (None, None, false, &GroundArt::Painted(pattern, shades)) => Ok(GroundArt::Painted(
                entry.pattern.unwrap_or(pattern),
                entry.colours.unwrap_or(shades),
            )),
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
        base: &PropArt,
        tile: Option<TileSize>,
    ) -> Checked<PropArt> {
        let painted = entry.shape.is_some() || entry.colours.is_some() || entry.stem.is_some();
        match (&entry.sheet, base) {
            (None, &PropArt::Painted { shape, shades, stem }) if entry.sprites.is_empty() => {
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
    let settings = Settings { tile: TileSize { width, step }, ..Settings::default() };
    settings.check().map(|()| settings.tile).map_err(|error| error.to_string())
}

fn property(key: &str, value: &Property) -> Checked<Property> {
    match (key, value) {
        ("slope" | "terrain", _) => Err("isogen sets this property itself".into()),
        ("walkable" | "buildable", Property::Bool(_)) => Ok(value.clone()),
        ("walkable" | "buildable", _) => Err("must be true or false".into()),
        (_, Property::Float(number)) if !number.is_finite() => {
            Err("must be a finite number".into())
        }
        ("cost", Property::Int(cost)) => Ok(Property::Float((*cost).into())),
        ("cost", Property::Bool(_) | Property::String(_)) => Err("must be a number".into()),
        (_, Property::String(text)) if !text::fits_xml(text) => {
            Err("holds a control character, which TMX cannot".into())
        }
        _ if !text::fits_xml(key) => {
            Err("the name holds a control character, which TMX cannot".into())
        }
        _ => Ok(value.clone()),
    }
}
