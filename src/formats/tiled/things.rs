//! The tiles and objects on the user's layers, and where Tiled draws each.

use std::path::PathBuf;

use super::cells::{self, GID};
use super::fingerprint::is_own;
use super::stored::StoredMap;
use super::stored_tileset::StoredTileset;
use super::xml::Element;
use crate::bytes::{paths, text};
use crate::geometry::place::Tile;
use crate::look::projection::Projection;
use crate::system::is_file;

/// The property by which a layer, or a group, says that it does not stand on the ground.
pub(super) const GROUNDED: &str = "grounded";
/// The largest object template that is read, in bytes.
const MAX_TEMPLATE_BYTES: u64 = 1 << 20;

/// A point of the scene, in pixels.
pub(super) type Spot = [f32; 2];

/// What a layer takes over from the groups around it.
#[derive(Clone, Copy)]
pub(super) struct Stance {
    pub offset: Spot,
    pub is_grounded: bool,
    /// 0 if it is hidden.
    pub opacity: f32,
}

impl Stance {
    pub const OF_THE_MAP: Self = Self { offset: [0.0; 2], is_grounded: true, opacity: 1.0 };

    pub fn within(self, layer: &Element) -> Self {
        let number = |name, default| {
            layer.number(name).filter(|own: &f32| own.is_finite()).unwrap_or(default)
        };
        let opts_out = layer
            .property(GROUNDED)
            .is_some_and(|value| value.trim().eq_ignore_ascii_case("false"));
        Self {
            offset: [
                self.offset[0] + number("offsetx", 0.0),
                self.offset[1] + number("offsety", 0.0),
            ],
            is_grounded: self.is_grounded && !opts_out,
            opacity: self.opacity * number("opacity", 1.0) * number("visible", 1.0),
        }
    }
}

/// A rectangle of an image.
#[derive(Clone)]
pub(super) struct Art {
    pub image: Option<PathBuf>,
    /// Left, top, width and height.
    pub source: [f32; 4],
    /// The high bits of its gid.
    pub flips: u32,
    /// Whether it is one of isogen's props, which have room under their foot.
    pub is_prop: bool,
}

pub(super) enum Form {
    /// Its corners run clockwise from the top left.
    Sprite(Art, [Spot; 4]),
    /// One pixel for a point.
    Outline { pixels: Vec<Spot>, is_closed: bool },
}

pub(super) struct Thing {
    pub form: Form,
    /// Its cell, if it is in a tile layer.
    pub cell: Option<Tile>,
    pub stance: Stance,
}

impl StoredMap {
    /// Calls `visit` with each of the user's tiles, and each object with its element, from the bottom up.
    pub(super) fn visit_things(&self, mut visit: impl FnMut(Thing, Option<&Element>)) {
        self.visit_group(&self.root, Stance::OF_THE_MAP, &mut visit);
    }

    fn visit_group(
        &self,
        group: &Element,
        stance: Stance,
        visit: &mut dyn FnMut(Thing, Option<&Element>),
    ) {
        let Some(projection) = self.projection() else { return };
        for layer in group.children.iter().filter(|child| child.is_layer() && !is_own(child)) {
            let stance = stance.within(layer);
            self.visit_group(layer, stance, visit);
            for object in layer.named("object") {
                visit(self.object(object, stance, projection), Some(object));
            }
            if let Some(image) = layer.named("image").next() {
                visit(self.backdrop(image, stance, projection), None);
            }
            if layer.name == "layer" {
                let width = layer.number("width").unwrap_or(1);
                let mut known = std::collections::HashMap::new();
                // A layer that cannot be read is still copied as it is.
                let _ = cells::read(layer, |cell, gid| {
                    let Some((art, tileset)) =
                        known.entry(gid).or_insert_with(|| art(&self.tilesets, gid))
                    else {
                        return;
                    };
                    let cell = Tile::new((cell % width) as i32, (cell / width) as i32);
                    visit(tile(cell, art.clone(), tileset, stance, projection), None);
                });
            }
        }
    }

    pub(super) fn object(&self, object: &Element, stance: Stance, projection: Projection) -> Thing {
        let template = object.get("template").and_then(|name| self.template(name));
        let inherited = template.as_ref().map(|(object, _)| object);
        let number = |name| {
            object
                .number::<f32>(name)
                .or_else(|| inherited?.number(name))
                .filter(|own| own.is_finite())
        };
        let [x, y, width, height, rotation] =
            ["x", "y", "width", "height", "rotation"].map(|name| number(name).unwrap_or(0.0));
        // Positions are measured along the map's axes, where a tile is as long as it is high on screen.
        let along_axes = |[x, y]: [f32; 2]| {
            let side = projection.tile_height() as f32;
            Spot::from(projection.project(x / side, y / side, 0.0))
        };
        let anchor = along_axes([x, y]);
        let (sin, cos) = libm::sincosf(rotation.to_radians());
        let place = |[x, y]: Spot| {
            [
                stance.offset[0] + anchor[0] + x * cos - y * sin,
                stance.offset[1] + anchor[1] + x * sin + y * cos,
            ]
        };
        let own_art = object.number("gid").and_then(|gid| art(&self.tilesets, gid));
        let form = match own_art.or_else(|| {
            template.as_ref().and_then(|(object, tilesets)| art(tilesets, object.number("gid")?))
        }) {
            Some((art, tileset)) => {
                let size =
                    if width > 0.0 { [width, height] } else { [art.source[2], art.source[3]] };
                let alignment = tileset
                    .get("objectalignment")
                    .filter(|&own| own != "unspecified")
                    .unwrap_or("bottom");
                let share = |none: &str, all: &str| {
                    if alignment.contains(none) {
                        0.0
                    } else if alignment.contains(all) {
                        1.0
                    } else {
                        0.5
                    }
                };
                let top_left =
                    [-size[0] * share("left", "right"), -size[1] * share("top", "bottom")];
                Form::Sprite(art, rectangle(nudged(top_left, tileset), size).map(place))
            }
            None => {
                let parts = object
                    .children
                    .iter()
                    .chain(inherited.into_iter().flat_map(|own| &own.children));
                let drawn = parts.clone().find(|part| part.get("points").is_some());
                let points = match drawn {
                    Some(line) => points(line),
                    None if width * height == 0.0
                        || parts.clone().any(|part| part.name == "text") =>
                    {
                        vec![[0.0; 2]]
                    }
                    None if parts.clone().any(|part| part.name == "ellipse") => {
                        ellipse([width, height])
                    }
                    None => rectangle([0.0; 2], [width, height]).into(),
                };
                let is_closed = drawn.is_none_or(|line| line.name == "polygon");
                Form::Outline {
                    pixels: points.into_iter().map(along_axes).map(place).collect(),
                    is_closed,
                }
            }
        };
        Thing {
            form,
            cell: None,
            stance: Stance { opacity: stance.opacity * number("visible").unwrap_or(1.0), ..stance },
        }
    }

    /// The object in a template file, and the tileset that it may use.
    fn template(&self, name: &str) -> Option<(Element, Vec<StoredTileset>)> {
        let path = Some(paths::resolve(&self.path, name)).filter(|path| is_file(path))?;
        let root = Element::parse(&text::read(&path, MAX_TEMPLATE_BYTES).ok()?).ok()?;
        let tilesets =
            root.named("tileset").map(|own| StoredTileset::new(own.clone(), &path)).collect();
        root.named("object").next().map(|object| (object.clone(), tilesets))
    }

    fn backdrop(&self, image: &Element, stance: Stance, projection: Projection) -> Thing {
        let size = ["width", "height"].map(|name| image.number(name).unwrap_or(0.0));
        let image = image.get("source").map(|name| paths::resolve(&self.path, name));
        let left = projection.project(0.0, self.size.height as f32, 0.0).0;
        let art = Art { image, source: [0.0, 0.0, size[0], size[1]], flips: 0, is_prop: false };
        let corners = rectangle([left + stance.offset[0], stance.offset[1]], size);
        Thing {
            form: Form::Sprite(art, corners),
            cell: None,
            stance: Stance { is_grounded: false, ..stance },
        }
    }
}

/// A tile's image rests on the bottom left of its cell.
fn tile(cell: Tile, art: Art, tileset: &Element, stance: Stance, projection: Projection) -> Thing {
    let (x, y) = projection.project(cell.x as f32 + 1.0, cell.y as f32 + 1.0, 0.0);
    let size = [art.source[2], art.source[3]];
    let top_left = [
        stance.offset[0] + x - projection.tile_width() as f32 / 2.0,
        stance.offset[1] + y - size[1],
    ];
    Thing {
        form: Form::Sprite(art, rectangle(nudged(top_left, tileset), size)),
        cell: Some(cell),
        stance,
    }
}

/// What a gid shows, and its tileset.
fn art(tilesets: &[StoredTileset], gid: u32) -> Option<(Art, &Element)> {
    let stored = tilesets.iter().rfind(|tileset| tileset.first_gid <= gid & GID)?;
    let (image, source) = stored.sprite((gid & GID) - stored.first_gid);
    let art = Art { image, source, flips: gid & !GID, is_prop: stored.kind() == Some("props") };
    Some((art, stored.content()))
}

fn nudged([x, y]: Spot, tileset: &Element) -> Spot {
    let by = |axis| {
        tileset
            .children
            .iter()
            .take_while(|part| part.name != "tile")
            .find(|part| part.name == "tileoffset")
            .and_then(|own| own.number(axis))
            .unwrap_or(0.0)
    };
    [x + by("x"), y + by("y")]
}

fn rectangle([left, top]: Spot, [width, height]: [f32; 2]) -> [Spot; 4] {
    [[left, top], [left + width, top], [left + width, top + height], [left, top + height]]
}

fn ellipse(size: [f32; 2]) -> Vec<[f32; 2]> {
    const POINTS: u8 = 24;
    let point = |number: u8| {
        let (sin, cos) =
            libm::sincosf(std::f32::consts::TAU * f32::from(number) / f32::from(POINTS));
        [size[0] * (1.0 + cos) / 2.0, size[1] * (1.0 + sin) / 2.0]
    };
    (0..POINTS).map(point).collect()
}

fn points(line: &Element) -> Vec<[f32; 2]> {
    let point = |pair: &str| {
        pair.split_once(',').and_then(|(x, y)| Some([x.parse().ok()?, y.parse().ok()?]))
    };
    line.get("points").unwrap_or_default().split_whitespace().filter_map(point).collect()
}
