//! A map as Tiled sees it: tilesets and a stack of layers.

use std::ops::Range;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::fingerprint::{self, Fingerprint};
use super::sheets::{Sheets, Tiles};
use super::tilesets::TilesetEntry;
use crate::basics::property::{Properties, Property, properties};
use crate::bytes::paths;
use crate::geometry::place::{Area, Size, Tile};

use crate::look::projection::Projection;
use crate::look::scene::{self, Figure, LayerKind};
use crate::model::recipe::StoredFeatures;
use crate::world::World;

/// The release of Tiled whose formats are written.
pub(super) const TILED_VERSION: &str = "1.8.2";

/// How the names of the edge layers that lie over the ground begin.
pub(super) const WATER_SIDE: &str = "Water side";

/// The map property that says that its tilesets hold only its own sprites.
pub(super) const USED_TILES: &str = "isogen used tiles";

/// The one that says how many of its recipe's last edits were made in Tiled.
pub(super) const ADOPTED: &str = "isogen edits from Tiled";

/// Where one of isogen's tilesets is kept.
pub(crate) struct Home {
    pub image: PathBuf,
    /// Its own file, unless the map holds it.
    pub file: Option<PathBuf>,
}

pub(crate) struct Document<'a> {
    pub(super) world: &'a World,
    /// The part of the map that it holds.
    pub(super) area: Area,
    pub(super) properties: Properties,
    /// Those of the tiles, and then that of the props.
    pub(super) tilesets: &'a [TilesetEntry],
    pub(super) homes: &'a [Home],
    sheets: &'a Sheets,
    path: &'a Path,
    pub(super) layers: Vec<Layer>,
}

pub(super) struct Layer {
    pub name: String,
    pub offset: [i32; 2],
    pub properties: Properties,
    pub content: Content,
}

pub(super) enum Content {
    /// `None` for padding.
    Tiles(Option<scene::Layer>),
    Props(Vec<Figure>),
    /// With their numbers, from 1.
    Markers(Vec<(usize, Figure)>),
}

#[derive(Clone)]
pub(super) struct Object {
    /// Of the whole map.
    pub tile: Tile,
    pub name: String,
    pub class: &'static str,
    /// In the tileset of the props.
    pub sprite: u16,
    pub position: [i32; 2],
    pub properties: Properties,
}

impl Object {
    /// A prop that stands nowhere yet.
    pub fn of_sprite(sprite: u16) -> Self {
        Self {
            tile: Tile::new(0, 0),
            name: String::new(),
            class: "",
            sprite,
            position: [0; 2],
            properties: Properties::new(),
        }
    }
}

impl Layer {
    fn new(
        name: String,
        kind: &str,
        offset: [i32; 2],
        content: Content,
        print: Fingerprint,
    ) -> Self {
        let print = print.of_layer(&name, offset.map(f64::from)).property();
        let mut properties = properties([("kind", kind.into()), (fingerprint::KEY, print)]);
        if let Content::Tiles(Some(tiles)) = &content {
            properties.insert("level".into(), tiles.level().into());
        }
        Self { name, offset, properties, content }
    }
}

impl<'a> Document<'a> {
    /// The whole map or one `stage` of it, for a file at `path`.
    pub fn new(
        world: &'a World,
        sheets: &'a Sheets,
        homes: &'a [Home],
        stage: Option<Area>,
        path: &'a Path,
    ) -> Self {
        let area = stage.unwrap_or(world.map().size().area());
        let mut own = properties([
            ("level_step", world.projection().step().into()),
            ("sea_level", Property::Int(world.map().sea_level().into())),
            ("seed", Property::String(world.recipe().seed.to_string())),
            ("recipe", Property::String(world.recipe().to_ron(path))),
        ]);
        if stage.is_some() {
            own.extend(properties([("stage_x", area.left.into()), ("stage_y", area.top.into())]));
        } else {
            // Sprites do not show all that it takes to get the map again, such as which way a river flows.
            let features = StoredFeatures::text(world.map(), world.recipe().settings.rivers);
            own.insert("isogen features".into(), Property::String(features));
        }
        if sheets.tiles == Tiles::Used {
            own.insert(USED_TILES.into(), true.into());
        }
        let mut document =
            Self { properties: own, homes, path, ..Self::of_objects(world, sheets, stage) };
        let tiles = sheets.layers(world, area);
        let under = document.padding(&tiles).into_iter().chain(document.tile_layers(tiles));
        document.layers.splice(0..0, under);
        // By this a deleted layer is noticed.
        let count = format!("{} layers", document.layers.len());
        document.properties.insert(fingerprint::KEY.into(), Property::String(count));
        document
    }

    /// Marks the last `count` edits as made in Tiled, so that the next export keeps them too.
    pub fn with_adopted(mut self, count: usize) -> Self {
        self.properties.extend((count > 0).then(|| (ADOPTED.into(), Property::Int(count as i32))));
        self
    }

    /// Only the object layers.
    pub(super) fn of_objects(world: &'a World, sheets: &'a Sheets, stage: Option<Area>) -> Self {
        let area = stage.unwrap_or(world.map().size().area());
        let mut document = Self {
            world,
            area,
            properties: Properties::new(),
            tilesets: &sheets.entries,
            homes: &[],
            sheets,
            path: Path::new(""),
            layers: Vec::new(),
        };
        document.layers = document.object_layers();
        document
    }

    /// Tiled sizes its picture by layer offsets, and would crop peaks and props without these.
    fn padding(&self, tiles: &[scene::Layer]) -> [Layer; 2] {
        let is_surface =
            |layer: &&scene::Layer| matches!(layer.kind(), LayerKind::Ground | LayerKind::Water);
        let peak = tiles.iter().filter(is_surface).map(scene::Layer::level).max().unwrap_or(0);
        let cell = self.prop_cell().area();
        let headroom = (peak + 2) * self.projection().step() + cell.bottom;
        let below_foot = self.world.tileset().below_foot;
        [("Padding 1", [-cell.right / 2, -headroom]), ("Padding 2", [cell.right / 2, below_foot])]
            .map(|(name, offset)| {
                Layer::new(
                    name.into(),
                    "padding",
                    offset,
                    Content::Tiles(None),
                    Fingerprint::default(),
                )
            })
    }

    fn tile_layers(&self, tiles: Vec<scene::Layer>) -> Vec<Layer> {
        let names = layer_names(&tiles);
        let width = self.size().width;
        let layer = |(tiles, name): (scene::Layer, String)| {
            let mut print = Fingerprint::default();
            for (Tile { x, y }, sprite) in tiles.cells() {
                print.add(y as usize * width + x as usize, self.sheets.tile(sprite).id.into());
            }
            let (_, kind) = name_and_kind(tiles.kind());
            let offset = [0, -tiles.level() * self.projection().step()];
            Layer::new(name, kind, offset, Content::Tiles(Some(tiles)), print)
        };
        tiles.into_par_iter().zip(names).map(layer).collect()
    }

    fn object_layers(&self) -> Vec<Layer> {
        let scene = self.world.scene();
        let inside = |(_, marker): &(usize, Figure)| {
            self.area.contains(Tile::new(marker.x as i32, marker.y as i32))
        };
        let markers = Content::Markers((1..).zip(scene.markers()).filter(inside).collect());
        let all = [
            ("Props", "props", Content::Props(scene.props(self.area))),
            ("Markers", "markers", markers),
        ];
        let layer = |(name, kind, content): (&str, &str, Content)| {
            let mut print = Fingerprint::default();
            for (number, object) in self.objects(&content).enumerate() {
                self.add_object(&mut print, number, &object);
            }
            Layer::new(name.into(), kind, [0, 0], content, print)
        };
        all.into_iter().filter(|(_, _, content)| content.object_count() > 0).map(layer).collect()
    }

    pub(super) fn add_object(&self, print: &mut Fingerprint, number: usize, object: &Object) {
        let cell = self.prop_cell().area();
        let [x, y] = object.position.map(f64::from);
        let shape = [object.sprite.into(), x, y, cell.right.into(), cell.bottom.into(), 0.0];
        print.add_object(number, shape, [&object.name, object.class], &object.properties);
    }

    /// The x and the gid of each cell in row `y` of a tile layer that is not empty.
    pub(super) fn filled(&self, layer: &Layer, y: usize) -> impl Iterator<Item = (usize, u32)> {
        let tiles = if let Content::Tiles(tiles) = &layer.content { tiles.as_ref() } else { None };
        tiles
            .into_iter()
            .flat_map(move |tiles| tiles.row(y))
            .map(|(x, sprite)| (x, self.sheets.tile(sprite).gid))
    }

    /// Writes all the gids of that row.
    pub(super) fn row(&self, layer: &Layer, y: usize, gids: &mut [u32]) {
        gids.fill(0);
        self.filled(layer, y).for_each(|(x, gid)| gids[x] = gid);
    }

    /// How its file names another.
    pub(super) fn name_of(&self, file: &Path) -> String {
        paths::relative(self.path, file)
    }

    pub(super) fn size(&self) -> Size {
        self.area.size()
    }

    pub(super) fn projection(&self) -> Projection {
        self.world.projection()
    }

    pub(super) fn prop_cell(&self) -> Size {
        self.world.tileset().props.cell()
    }

    pub(super) fn first_prop_gid(&self) -> u32 {
        self.sheets.props().first_gid
    }

    /// The objects of a layer; none for a tile layer.
    pub(super) fn objects<'b>(&'b self, content: &'b Content) -> impl Iterator<Item = Object> {
        self.some_objects(content, 0..content.object_count())
    }

    pub(super) fn some_objects<'b>(
        &'b self,
        content: &'b Content,
        numbers: Range<usize>,
    ) -> impl Iterator<Item = Object> {
        let cell = self.prop_cell().area();
        let tile_height = self.projection().tile_height();
        let object = move |figure: &Figure| {
            // Tiled places an object by the middle of its bottom, measured along the map's axes.
            let (x, y) = (figure.pixel.0 + cell.right / 2, figure.pixel.1 + cell.bottom);
            let position =
                [y + x / 2 - self.area.left * tile_height, y - x / 2 - self.area.top * tile_height];
            Object {
                tile: Tile::new(figure.x as i32, figure.y as i32),
                position,
                ..Object::of_sprite(self.sheets.prop(figure.sprite))
            }
        };
        let marker = move |(number, figure): &(usize, Figure)| {
            let (x, y) = (figure.x as i32 - self.area.left, figure.y as i32 - self.area.top);
            let properties =
                properties([("tile_x", Property::Int(x)), ("tile_y", Property::Int(y))]);
            let spawns = self.world.map().spawns().len();
            let (name, class) = if *number <= spawns {
                (format!("Spawn {number}"), "spawn")
            } else {
                (format!("Town {}", number - spawns), "town")
            };
            Object { name, class, properties, ..object(figure) }
        };
        numbers.filter_map(move |number| match content {
            Content::Props(props) => Some(object(&props[number])),
            Content::Markers(markers) => Some(marker(&markers[number])),
            _ => None,
        })
    }

    /// How many objects come before those of `layer` when ids are given out. Markers come first, so
    /// that a reference to one survives a change in the number of props.
    pub(super) fn objects_before(&self, layer: &Layer) -> usize {
        let markers =
            self.layers.iter().filter(|layer| matches!(layer.content, Content::Markers(_)));
        if let Content::Props(_) = layer.content {
            markers.map(|layer| layer.content.object_count()).sum()
        } else {
            0
        }
    }

    pub(super) fn object_count(&self) -> usize {
        self.layers.iter().map(|layer| layer.content.object_count()).sum()
    }
}

impl Content {
    /// 0 for a tile layer; an object layer is never empty.
    pub fn object_count(&self) -> usize {
        match self {
            Self::Props(props) => props.len(),
            Self::Markers(markers) => markers.len(),
            _ => 0,
        }
    }
}

/// No two are the same.
pub(crate) fn layer_names(layers: &[scene::Layer]) -> Vec<String> {
    let alike = layers.chunk_by(|a, b| (a.kind(), a.level()) == (b.kind(), b.level()));
    let name = |(number, layer): (usize, &scene::Layer)| {
        let (name, _) = name_and_kind(layer.kind());
        let level = layer.level();
        if number == 1 { format!("{name} {level}") } else { format!("{name} {level} ({number})") }
    };
    alike.flat_map(|alike| (1..).zip(alike)).map(name).collect()
}

/// How a layer's name begins, and its `kind` property.
fn name_and_kind(kind: LayerKind) -> (&'static str, &'static str) {
    match kind {
        LayerKind::Soil => ("Soil", "edge"),
        LayerKind::WaterBack => ("Water back", "edge"),
        LayerKind::Water => ("Water", "water"),
        LayerKind::Ground => ("Ground", "ground"),
        LayerKind::Cover => ("Cover", "cover"),
        LayerKind::River => ("River", "river"),
        LayerKind::Road => ("Road", "road"),
        LayerKind::Shade => ("Shade", "shade"),
        LayerKind::WaterFront => (WATER_SIDE, "edge"),
    }
}
