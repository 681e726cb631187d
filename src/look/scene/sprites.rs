//! The sprites that stand for each tile and each prop.

use rayon::prelude::*;

use super::cell::{Cell, LayerKind};
use crate::basics::seed::Seed;
use crate::geometry::place::{Area, Side, Tile};
use crate::geometry::slope::Slope;
use crate::look::art::{Crossing, Road, Sprite, Tileset};
use crate::look::projection::Projection;
use crate::model::features::{Prop, River};
use crate::model::map::Map;
use crate::model::material::Material;

/// How many levels of soil lie under level 0.
pub(crate) const SOIL_DEPTH: i32 = 3;

/// A map together with the art to draw it.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub(crate) map: &'a Map,
    pub(crate) tileset: &'a Tileset,
    variants: Seed,
}

/// A prop or a marker, ready to draw.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Figure {
    /// Where it stands along x, in tiles.
    pub x: f32,
    /// Where it stands along y, in tiles.
    pub y: f32,
    /// Its number in [`Tileset::props`].
    pub sprite: u16,
    /// The top left pixel of its sprite.
    pub pixel: (i32, i32),
}

impl<'a> Scene<'a> {
    /// `tileset` must be of the theme that `map` was generated with.
    pub(crate) fn new(map: &'a Map, tileset: &'a Tileset) -> Self {
        Self { map, tileset, variants: Seed::new(map.seed, "variants") }
    }

    /// A tile's level, and the number of its opaque sprite in [`Tileset::tiles`]. Rivers and the
    /// edges of other materials lie over it, and are among its [`cells`](Self::cells).
    #[inline]
    pub fn ground(&self, tile: Tile) -> (u8, u16) {
        let (level, slope) = self.map.heights.tile(tile);
        let material = Material::prevailing(self.map.materials.around(tile));
        (level, self.tileset.catalog.ground(material, slope, self.variants.at(tile.x, tile.y)))
    }

    /// Calls `visit` with each sprite on a tile, from the ground up.
    #[inline]
    pub fn cells(&self, tile: Tile, mut visit: impl FnMut(Cell)) {
        let catalog = &self.tileset.catalog;
        let (level, slope) = self.map.heights.tile(tile);
        let mut lay = |kind, sprite| visit(Cell { kind, level: level.into(), sprite });
        let random = self.variants.at(tile.x, tile.y);
        let materials = self.map.materials.around(tile);
        let corners_of =
            |own| (0..4).map(|corner| u8::from(materials[corner] == own) << corner).sum::<u8>();
        let ground = Material::prevailing(materials);
        lay(LayerKind::Ground, catalog.ground(ground, slope, random));
        let mut covered = corners_of(ground);
        let first_uncovered = |covered: u8| {
            (0..4).filter(|corner| covered >> corner & 1 == 0).map(|corner| materials[corner]).min()
        };
        // In the order of their sprites, which is that of their layers in an export.
        while covered != 15
            && let Some(material) = first_uncovered(covered)
        {
            let corners = corners_of(material);
            lay(LayerKind::Cover, catalog.cover(material, corners, slope, random));
            covered |= corners;
        }
        let shade = self.map.shade[tile];
        if self.map.light.strength > 0
            && self.map.water[tile] == 0
            && (shade != 0 || slope != Slope::FLAT)
        {
            lay(LayerKind::Shade, catalog.shade(slope, shade));
        }
        if self.map.rivers[tile].exists() {
            lay(LayerKind::River, self.river(tile, slope));
        }
        if let Some((surface, sprite)) = self.water(tile) {
            visit(Cell { kind: LayerKind::Water, level: surface.into(), sprite });
        }
        if self.map.roads[tile] > 0 {
            let level = level.max(self.map.water[tile]).into();
            visit(Cell { kind: LayerKind::Road, level, sprite: self.road(tile, slope) });
        }
    }

    fn road(&self, tile: Tile, slope: Slope) -> u16 {
        let links = self.map.roads[tile];
        let ground = self.map.ground();
        let sides = Side::ALL.into_iter().filter(|side| links & side.bit() != 0);
        let road = match sides.clone().next() {
            Some(side) if ground.is_wet(tile) => Road::Bridge {
                side,
                ends: sides.filter(|&side| !ground.is_wet(tile.across(side))).map(Side::bit).sum(),
            },
            _ => Road::OnLand { slope, links },
        };
        self.tileset.catalog.id(Sprite::Road(road))
    }

    fn river(&self, tile: Tile, slope: Slope) -> u16 {
        let river = self.map.rivers[tile];
        let is_junction = |river: River| river.links().count_ones() > 2;
        let crossing = |side: Side| {
            let next = tile.across(side);
            let next =
                self.map.rivers.get(next.x, next.y).filter(|next| next.crosses(side.opposite()));
            let bend = match next {
                _ if is_junction(river) => 0,
                // Like bends give a square crossing in the middle, which is how junctions and open water are met.
                None => side.bend(river.links()),
                Some(next) if is_junction(next) => side.bend(river.links()),
                // The next tile counts its side's ends the other way round.
                Some(next) => -side.opposite().bend(next.links()),
            };
            // This way no tile between junctions has a brook on one side and a wide river on the other.
            let width = match [river.width(), next.unwrap_or(river).width()] {
                [1, 1] => 1,
                [3, 3] => 3,
                _ => 2,
            };
            Crossing { bend, width }
        };
        let crossings = Side::ALL.map(|side| river.crosses(side).then(|| crossing(side)));
        self.tileset.catalog.id(Sprite::River { slope, crossings })
    }

    /// The level of the water over a tile, and the number of its sprite in [`Tileset::tiles`].
    #[inline]
    pub fn water(&self, tile: Tile) -> Option<(u8, u16)> {
        let surface = self.map.water(tile)?;
        let (level, slope) = self.map.heights.tile(tile);
        let depth = surface - level;
        let has_mouth = |side: &Side| {
            let next = tile.across(*side);
            self.map.rivers.get(next.x, next.y).is_some_and(|river| river.crosses(side.opposite()))
                && side.ends(slope.rise()) == [1, 1]
        };
        let mouths = if depth == 1 && slope != Slope::FLAT {
            Side::ALL.into_iter().filter(has_mouth).map(Side::bit).sum()
        } else {
            0
        };
        let catalog = &self.tileset.catalog;
        Some(match mouths {
            0 => (surface, catalog.open_water(slope, depth, self.variants.at(tile.x, tile.y) >> 8)),
            _ => {
                let rivers = Side::ALL
                    .into_iter()
                    .filter(has_mouth)
                    .map(|side| self.map.rivers[tile.across(side)]);
                let width = rivers.map(River::width).max().unwrap_or(2);
                (surface, catalog.id(Sprite::Water { slope, depth, mouths, width, variant: 0 }))
            }
        })
    }

    /// The props on the tiles of `area`, in the order to draw them, which is over all the ground.
    pub fn props(&self, area: Area) -> Vec<Figure> {
        let area = area.within(self.map.size().area());
        if area.is_empty() {
            return Vec::new();
        }
        let figure = |prop: Prop| self.figure(prop.x, prop.y, prop.sprite());
        let mut props: Vec<_> = self.map.props_in(area).map(figure).collect();
        // Positions are not negative, so their bits sort as they do. No two props tie.
        props.par_sort_unstable_by_key(|prop| {
            u64::from(Projection::depth(prop.x, prop.y).to_bits()) << 32
                | u64::from(prop.x.to_bits())
        });
        props
    }

    /// A flag for each spawn and then a signpost for each town, to draw over the props.
    pub fn markers(&self) -> Vec<Figure> {
        let flags = self.map.spawns.iter().map(|spawn| (spawn, self.tileset.flag()));
        let signposts = self.map.towns.iter().map(|town| (town, self.tileset.signpost()));
        flags
            .chain(signposts)
            .map(|(tile, sprite)| self.figure(tile.x as f32 + 0.5, tile.y as f32 + 0.5, sprite))
            .collect()
    }

    fn figure(&self, x: f32, y: f32, sprite: u16) -> Figure {
        let (pixel_x, pixel_y) = self.tileset.projection.project(x, y, self.map.height_at(x, y));
        let cell = self.tileset.props.cell();
        // An even x gives whole numbers in Tiled's object coordinates.
        let foot = (2 * (pixel_x / 2.0 + 0.5).floor() as i32, (pixel_y + 0.5).floor() as i32);
        Figure {
            x,
            y,
            sprite,
            pixel: (
                foot.0 - cell.width as i32 / 2,
                foot.1 + self.tileset.below_foot - cell.height as i32,
            ),
        }
    }

    /// The pixels that the ground and its sides cover.
    pub fn bounds(&self) -> Area {
        let whole = self.map.size().area();
        let projection = self.tileset.projection;
        let half_width = projection.tile_width() / 2;
        let step = projection.step();
        let back = i32::from(self.map.heights.grid().cells()[0].max(self.map.water.cells()[0]));
        let bottom = (whole.right + whole.bottom) * (half_width / 2) + SOIL_DEPTH * step;
        Area {
            left: -whole.bottom * half_width,
            top: -back * step,
            right: whole.right * half_width,
            bottom,
        }
    }
}
