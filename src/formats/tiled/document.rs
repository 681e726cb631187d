//! A map as Tiled sees it: tilesets and a stack of layers.

use std::path::Path;

use rayon::prelude::*;

use super::fingerprint::{self, Fingerprint};
use super::tilesets::TilesetEntry;
use crate::basics::property::{Properties, Property, properties};
use crate::geometry::grid::Grid;
use crate::geometry::place::{Area, Size, Tile};
use crate::look::projection::Projection;
use crate::look::scene::{EdgeCell, EdgeLayer, Figure};
use crate::model::recipe::pack_rivers;
use crate::world::World;

/// The release of Tiled whose formats are written.
pub(super) const TILED_VERSION: &str = "1.8.2";

/// How the names of the edge layers that lie over the ground begin.
pub(super) const WATER_SIDE: &str = "Water side";

pub(crate) struct Document<'a> {
    pub(super) world: &'a World,
    /// The part of the map that it holds.
    pub(super) area: Area,
    pub(super) properties: Properties,
    /// The tiles, and then the props.
    pub(super) tilesets: &'a [TilesetEntry<'a>],
    /// How the file names each one's image.
    pub(super) images: Vec<String>,
    pub(super) layers: Vec<Layer>,
    /// The ground and the water.
    stacks: [Grid<Stacked>; 2],
}

pub(super) struct Layer {
    pub name: String,
    pub offset: [i32; 2],
    pub properties: Properties,
    pub content: Content,
}

pub(super) enum Content {
    /// The cells of one of the document's stacks that have this level.
    Level {
        stack: usize,
        level: u8,
    },
    /// Cell numbers and sprites, in order.
    Sparse(Vec<(usize, u16)>),
    Props(Vec<Figure>),
    /// With their numbers, from 1.
    Markers(Vec<(usize, Figure)>),
}

/// A level in the high half, and a sprite plus one in the low half; or 0.
type Stacked = u32;

pub(super) struct Object {
    pub name: String,
    pub class: &'static str,
    pub sprite: u16,
    pub position: [i32; 2],
    pub properties: Properties,
}

impl<'a> Document<'a> {
    /// The whole map or one `stage` of it, for a file at `path`.
    pub fn new(
        world: &'a World,
        tilesets: &'a [TilesetEntry<'a>],
        images: Vec<String>,
        stage: Option<Area>,
        path: &Path,
    ) -> Self {
        let area = stage.unwrap_or(world.map().size().area());
        let (scene, recipe) = (world.scene(), world.recipe());
        let stack = |sprite: &(dyn Fn(Tile) -> Option<(u8, u16)> + Sync)| {
            Grid::from_rows(area.size(), |y, row: &mut [Stacked]| {
                for (x, cell) in (area.left..).zip(row) {
                    if let Some((level, sprite)) = sprite(Tile::new(x, area.top + y as i32)) {
                        *cell = u32::from(level) << 16 | (u32::from(sprite) + 1);
                    }
                }
            })
        };
        let mut document = Self {
            world,
            area,
            properties: properties([
                ("level_step", Property::Int(world.projection().step())),
                ("sea_level", Property::Int(world.map().sea_level().into())),
                ("seed", Property::String(recipe.seed.to_string())),
                ("recipe", Property::String(recipe.to_ron(path))),
            ]),
            tilesets,
            images,
            layers: Vec::new(),
            stacks: [stack(&|tile| Some(scene.ground(tile))), stack(&|tile| scene.water(tile))],
        };
        document.stack_layers();
        if stage.is_some() {
            document.properties.extend(properties([
                ("stage_x", Property::Int(area.left)),
                ("stage_y", Property::Int(area.top)),
            ]));
        } else if let Some(rivers) = pack_rivers(world.map()) {
            // Sprites do not show which way a river flows.
            document.properties.insert("isogen rivers".into(), Property::String(rivers));
        }
        // By this a deleted layer is noticed.
        document.properties.insert(
            fingerprint::KEY.into(),
            Property::String(format!("{} layers", document.layers.len())),
        );
        document
    }

    fn stack_layers(&mut self) {
        let (scene, step) = (self.world.scene(), self.projection().step());
        let levels = self.stacks.each_ref().map(fingerprints_by_level);
        let peak = levels
            .iter()
            .filter_map(|levels| levels.iter().rposition(|&level| level != Fingerprint::default()))
            .max();
        // Tiled sizes its picture by layer offsets, and would crop peaks and props without these.
        let cell = scene.tileset.props.cell().area();
        let headroom = (peak.unwrap_or(0) as i32 + 2) * step + cell.bottom;
        for (name, offset) in [
            ("Padding 1", [-cell.right / 2, -headroom]),
            ("Padding 2", [cell.right / 2, scene.tileset.below_foot]),
        ] {
            self.add(
                name.into(),
                "padding",
                None,
                offset,
                Content::Sparse(Vec::new()),
                Fingerprint::default(),
            );
        }
        let edges = scene.edges(self.area);
        let (under, over) =
            edges.split_at(edges.partition_point(|cell| cell.layer < EdgeLayer::WaterFront));
        self.add_edges(under);
        for level in 0..=u8::MAX {
            for (stack, name, kind) in [(1, "Water", "water"), (0, "Ground", "ground")] {
                let print = levels[stack][usize::from(level)];
                if print != Fingerprint::default() {
                    let offset = [0, -i32::from(level) * step];
                    self.add(
                        format!("{name} {level}"),
                        kind,
                        Some(level.into()),
                        offset,
                        Content::Level { stack, level },
                        print,
                    );
                }
            }
        }
        self.add_edges(over);
        let inside = |(_, marker): &(usize, Figure)| {
            self.area.contains(Tile::new(marker.x as i32, marker.y as i32))
        };
        let markers = Content::Markers((1..).zip(scene.markers()).filter(inside).collect());
        for (name, kind, content) in [
            ("Props", "props", Content::Props(scene.props(self.area))),
            ("Markers", "markers", markers),
        ] {
            let mut print = Fingerprint::default();
            for (number, object) in self.objects(&content).enumerate() {
                let [x, y] = object.position.map(f64::from);
                let shape =
                    [object.sprite.into(), x, y, cell.right.into(), cell.bottom.into(), 0.0];
                print.add_object(number, shape, [&object.name, object.class], &object.properties);
            }
            if content.object_count() > 0 {
                self.add(name.into(), kind, None, [0, 0], content, print);
            }
        }
    }

    fn add_edges(&mut self, cells: &[EdgeCell]) {
        for cells in cells.chunk_by(|a, b| (a.layer, a.level) == (b.layer, b.level)) {
            let number = |tile: Tile| {
                (tile.y - self.area.top) as usize * self.size().width
                    + (tile.x - self.area.left) as usize
            };
            let sparse: Vec<_> =
                cells.iter().map(|cell| (number(cell.tile), cell.sprite)).collect();
            let mut print = Fingerprint::default();
            sparse.iter().for_each(|&(cell, sprite)| print.add(cell, sprite.into()));
            let (level, name) =
                (cells[0].level, ["Soil", "Water back", WATER_SIDE][cells[0].layer as usize]);
            self.add(
                format!("{name} {level}"),
                "edge",
                Some(level),
                [0, -level * self.projection().step()],
                Content::Sparse(sparse),
                print,
            );
        }
    }

    fn add(
        &mut self,
        name: String,
        kind: &str,
        level: Option<i32>,
        offset: [i32; 2],
        content: Content,
        print: Fingerprint,
    ) {
        let print = print.of_layer(&name, offset.map(f64::from)).property();
        let mut properties =
            properties([("kind", Property::String(kind.into())), (fingerprint::KEY, print)]);
        properties.extend(level.map(|level| ("level".into(), Property::Int(level))));
        self.layers.push(Layer { name, offset, properties, content });
    }

    pub(super) fn size(&self) -> Size {
        self.area.size()
    }

    pub(super) fn projection(&self) -> Projection {
        self.world.projection()
    }

    /// The first gid of each tileset in a file that has no others.
    pub(super) fn first_gids(&self) -> Vec<u32> {
        let next = |gid: &mut u32, entry: &TilesetEntry| {
            Some(std::mem::replace(gid, *gid + entry.tile_count() as u32))
        };
        self.tilesets.iter().scan(1, next).collect()
    }

    /// Writes the gids of row `y` of a tile layer.
    pub(super) fn row(&self, content: &Content, y: usize, first_gid: u32, row: &mut [u32]) {
        match content {
            Content::Level { stack, level } => {
                let first = u32::from(*level) << 16 | 1;
                for (gid, stacked) in row.iter_mut().zip(self.stacks[*stack].row(y)) {
                    let sprite = stacked.wrapping_sub(first);
                    *gid = if sprite < 0xffff { first_gid + sprite } else { 0 };
                }
            }
            Content::Sparse(cells) => {
                row.fill(0);
                let start = y * row.len();
                let [from, to] = [start, start + row.len()]
                    .map(|end| cells.partition_point(|cell| cell.0 < end));
                cells[from..to]
                    .iter()
                    .for_each(|&(cell, sprite)| row[cell - start] = first_gid + u32::from(sprite));
            }
            Content::Props(_) | Content::Markers(_) => unreachable!("an object layer has no rows"),
        }
    }

    /// The objects of a layer; none for a tile layer.
    pub(super) fn objects<'b>(&'b self, content: &'b Content) -> impl Iterator<Item = Object> {
        let (cell, tile_height) =
            (self.tilesets[1].atlas.cell().area(), self.projection().tile_height());
        let object = move |figure: &Figure| {
            // Tiled places an object by the middle of its bottom, measured along the map's axes.
            let (x, y) = (figure.pixel.0 + cell.right / 2, figure.pixel.1 + cell.bottom);
            let position =
                [y + x / 2 - self.area.left * tile_height, y - x / 2 - self.area.top * tile_height];
            Object {
                name: String::new(),
                class: "",
                sprite: figure.sprite,
                position,
                properties: Properties::new(),
            }
        };
        let marker = move |(number, figure): &(usize, Figure)| {
            let (x, y) = (figure.x as i32 - self.area.left, figure.y as i32 - self.area.top);
            let properties =
                properties([("tile_x", Property::Int(x)), ("tile_y", Property::Int(y))]);
            Object { name: format!("Spawn {number}"), class: "spawn", properties, ..object(figure) }
        };
        (0..content.object_count()).filter_map(move |number| match content {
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

fn fingerprints_by_level(stack: &Grid<Stacked>) -> Vec<Fingerprint> {
    let blank = || vec![Fingerprint::default(); 256];
    let add_row = |mut levels: Vec<Fingerprint>, (y, row): (usize, &[Stacked])| {
        for (cell, stacked) in (y * row.len()..).zip(row).filter(|cell| *cell.1 > 0) {
            levels[(stacked >> 16) as usize].add(cell, ((stacked & 0xffff) - 1).into());
        }
        levels
    };
    let join = |a: Vec<Fingerprint>, b: Vec<Fingerprint>| {
        a.into_iter().zip(b).map(|(a, b)| a.and(b)).collect()
    };
    stack.par_rows().enumerate().fold(blank, add_row).reduce(blank, join)
}
