//! Which ground each of the user's things stands on.
//!
//! Things are placed by eye, so the ground under one is what is drawn behind its foot.

use std::cell::OnceCell;
use std::collections::{BTreeSet, HashSet};

use super::stored::StoredMap;
use super::things::{Form, Spot, Stance, Thing};
use crate::geometry::heights::Heights;
use crate::geometry::place::{Area, Tile};
use crate::geometry::slope::Slope;
use crate::look::projection::Projection;
use crate::model::footing::Footing;

/// How far a footprint may reach onto a tile without standing on it, in tiles.
const OVERHANG: f32 = 0.06;
/// A shape of up to so many tiles is a building's, and takes the place of any prop. A larger one is
/// a site, up to the second number, and beyond that a region.
const LARGEST: [usize; 2] = [16, 400];

/// The ground of a stored map. Its tiles count from that map's first, also in a stage.
pub(super) struct OldGround<'a> {
    map: &'a StoredMap,
    pub heights: &'a Heights,
    pub projection: Projection,
    below_foot: f32,
    props: OnceCell<HashSet<Tile>>,
}

/// Where a thing stands.
pub(super) struct Stand {
    /// In tiles.
    pub point: (f32, f32),
    /// Of the ground there, or of the water over it.
    pub height: f32,
    /// The tiles under it that are flat and open. They all have that height.
    pub flat: Vec<Tile>,
}

impl<'a> OldGround<'a> {
    /// `None` where edits have left no whole ground.
    pub fn of(map: &'a StoredMap) -> Option<Self> {
        Some(Self {
            map,
            heights: map.heights()?,
            projection: map.projection()?,
            below_foot: map.below_foot(),
            props: OnceCell::new(),
        })
    }

    /// The point of the ground or the water that is drawn at a pixel, and its height.
    pub fn under(&self, [x, y]: Spot) -> Option<((f32, f32), f32)> {
        let point = self.projection.pick(self.heights, x, y)?;
        let ground = self.heights.at(point.0, point.1);
        let water = f32::from(self.map.inspection.water[tile_at(point)]);
        Some(if water > ground {
            (self.projection.unproject(x, y, water), water)
        } else {
            (point, ground)
        })
    }

    /// The pixel in the middle of a thing's base, and the pixels that its base spans.
    fn base(&self, form: &Form) -> (Spot, Vec<Spot>) {
        match form {
            Form::Sprite(art, [.., right, left]) => {
                let [x, y] = [0, 1].map(|axis| (left[axis] + right[axis]) / 2.0);
                // A sprite's base is the diamond that is as wide as it, and flush with its bottom.
                let quarter = (right[0] - left[0]).abs() / 4.0;
                if art.is_prop {
                    let foot = [x, y - self.below_foot];
                    return (foot, vec![foot]);
                }
                let middle = y - quarter;
                (
                    [x, middle],
                    vec![[x, y], [x - 2.0 * quarter, middle], [x + 2.0 * quarter, middle]],
                )
            }
            Form::Outline { pixels, .. } => {
                let mean = |axis: usize| {
                    pixels.iter().map(|pixel| pixel[axis]).sum::<f32>() / pixels.len().max(1) as f32
                };
                ([mean(0), mean(1)], pixels.clone())
            }
        }
    }

    /// The tiles that `pixels` span if they lie at `height`.
    fn spanned(&self, pixels: &[Spot], height: f32) -> Area {
        let points: Vec<_> =
            pixels.iter().map(|&[x, y]| self.projection.unproject(x, y, height)).collect();
        let range = |along: fn(&(f32, f32)) -> f32| {
            let [least, most] = [f32::min, f32::max]
                .map(|pick| points.iter().map(along).reduce(pick).unwrap_or(0.0));
            let overhang = OVERHANG.min((most - least) / 2.0);
            [
                (least + overhang).floor() as i32,
                ((most - overhang).floor() as i32).saturating_add(1),
            ]
        };
        let [[left, right], [top, bottom]] = [range(|point| point.0), range(|point| point.1)];
        Area { left, top, right, bottom }.within(self.heights.size().area())
    }

    pub fn is_open(&self, tile: Tile) -> bool {
        self.heights.size().area().contains(tile)
            && self.map.inspection.water[tile] == 0
            && !self.map.inspection.crossed[tile]
    }

    fn has_prop(&self, tile: Tile) -> bool {
        let find = || {
            let props = self
                .map
                .own_objects("props")
                .map(|prop| self.map.object(prop, Stance::OF_THE_MAP, self.projection));
            props.filter_map(|prop| self.tile_under(&prop)).collect()
        };
        self.props.get_or_init(find).contains(&tile)
    }

    pub fn tile_under(&self, thing: &Thing) -> Option<Tile> {
        let (point, _) = self.under(self.base(&thing.form).0)?;
        Some(tile_at(point)).filter(|&tile| self.heights.size().area().contains(tile))
    }

    /// `None` for a thing beside the map.
    pub fn stand(&self, thing: &Thing) -> Option<Stand> {
        let (middle, base) = self.base(&thing.form);
        let is_flat = |tile: Tile| self.is_open(tile) && self.heights.tile(tile).1 == Slope::FLAT;
        // A sprite that was put with its very bottom on a flat tile is meant to be on that.
        let bottom = base
            .first()
            .filter(|_| matches!(thing.form, Form::Sprite(..)))
            .map(|&[x, y]| [x, y - 1.0]);
        let spots = || [middle].into_iter().chain(bottom).filter_map(|pixel| self.under(pixel));
        let Some((point, height)) = spots().find(|&(point, _)| is_flat(tile_at(point))) else {
            return spots().next().map(|(point, height)| Stand { point, height, flat: Vec::new() });
        };
        let footprint = self.spanned(&base, height).union(tile_at(point).area());
        let is_level =
            |&tile: &Tile| is_flat(tile) && f32::from(self.heights.tile(tile).0) == height;
        let flat = match (&thing.form, footprint.size().count()) {
            (_, count) if count > LARGEST[1] => Vec::new(),
            (Form::Outline { .. }, count) if count > LARGEST[0] => {
                let is_site = footprint.tiles().all(|tile| is_level(&tile));
                footprint.tiles().filter(|&tile| is_site && !self.has_prop(tile)).collect()
            }
            _ => footprint.tiles().filter(is_level).collect(),
        };
        Some(Stand { point, height, flat })
    }

    /// The ground that a tile of the user's may be meant for: its own cell, and what is drawn behind it.
    fn held_by(&self, thing: &Thing, cell: Tile) -> impl Iterator<Item = Tile> + use<> {
        let (middle, base) = self.base(&thing.form);
        let whole = self.heights.size().area();
        let level = whole.contains(cell).then(|| f32::from(self.heights.tile(cell).0));
        // A layer that is lifted like one of isogen's says which level it is for.
        let lifted = level
            .filter(|level| thing.stance.offset == [0.0, -level * self.projection.step() as f32]);
        let height = lifted.or_else(|| Some(self.under(middle)?.1));
        let behind = height.map_or(Area::default(), |height| self.spanned(&base, height));
        behind.tiles().chain(cell.area().within(whole).tiles())
    }

    /// All the tiles that the user's tile layers hold, as (y, x).
    pub fn held(&self) -> BTreeSet<(i32, i32)> {
        let mut held = BTreeSet::new();
        self.map.visit_things(|thing, _| {
            if let Some(cell) = thing.cell.filter(|_| thing.stance.is_grounded) {
                held.extend(self.held_by(&thing, cell).map(|tile| (tile.y, tile.x)));
            }
        });
        held
    }

    /// What a recipe needs to keep the user's things on their ground.
    pub fn footings(&self) -> Vec<Footing> {
        let on_whole_map = |tile: Tile| self.map.on_whole_map(tile).corner();
        let held = self.held().into_iter().map(|(y, x)| Tile::new(x, y));
        let held: Vec<_> =
            held.map(|tile| (tile, self.is_open(tile) && !self.has_prop(tile))).collect();
        let run = |run: &[(Tile, bool)]| {
            let (first, clear) = run[0];
            let row = |y: i32| {
                self.heights.grid().row(y as usize)[first.x as usize..][..=run.len()].to_vec()
            };
            Footing::Held {
                from: on_whole_map(first),
                back: row(first.y),
                front: row(first.y + 1),
                clear,
            }
        };
        let runs = held.chunk_by(|(a, a_is_clear), (b, b_is_clear)| {
            Tile::new(a.x + 1, a.y) == *b && a_is_clear == b_is_clear
        });
        let mut footings: Vec<_> = runs.map(run).collect();
        self.map.visit_things(|thing, object| {
            let stand =
                object.filter(|_| thing.stance.is_grounded).and_then(|_| self.stand(&thing));
            if let Some(Stand { height, flat, .. }) = stand.filter(|stand| !stand.flat.is_empty()) {
                footings.push(Footing::Flat {
                    tiles: flat.into_iter().map(on_whole_map).collect(),
                    level: height as u8,
                });
            }
        });
        footings
    }
}

pub(super) fn tile_at((x, y): (f32, f32)) -> Tile {
    Tile::new(x.floor() as i32, y.floor() as i32)
}
