//! Reads shapes as tiles of each size that they could be, and keeps the best reading.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use rayon::prelude::*;

use super::block;
use super::face::{Face, Laid};
use super::material::Choice;
use super::outline::{Fit, Outline, RIM_COST, TOLERANCE};
use super::pages::Page;
use super::shapes::Shape;
use super::sprite::Sprite;
use crate::geometry::slope::Slope;
use crate::look::projection::Projection;
use crate::model::settings::TileSize;

/// A smaller tile has so few pixels that any bush or icon may have its outline.
const TELLING_WIDTH_PX: u32 = 32;
/// The least step at which the S corner of a block can be told.
const TELLING_STEP_PX: u32 = 4;
/// At a small step, the ragged edge of a flat tile fits some slope a little better by chance. A
/// slope must fit this many times better.
const BETTER_THAN_FLAT: f32 = 1.5;
/// A slope with this miss, in square pixels, counts half.
const HALF_WORTH_MISS: f32 = 0.15;
/// Sides that were seen beat an outline that merely fits as well.
const SIDES_WEIGHT: f32 = 1.05;
/// A sprite that is less fat than this has no room for a side.
const LEAST_SIDE_PX: f32 = 1.5;

pub(super) struct Reading {
    pub tile: TileSize,
    pub choice: Choice,
    /// The shapes that are slopes, of any material.
    pub matched: Vec<usize>,
    /// How many blocks were left out since their slopes are too small to be sure of.
    pub too_small: usize,
}

impl Reading {
    fn new(tile: TileSize, sprites: &[Sprite]) -> Option<Self> {
        let matched = sprites.iter().map(|sprite| sprite.shape).collect();
        Some(Self { tile, choice: Choice::new(sprites)?, matched, too_small: 0 })
    }

    /// On a small block, one step is lost in the blur of an edge.
    fn without_guesses(mut self) -> Self {
        let is_small = self.tile.width < TELLING_WIDTH_PX || self.tile.step < TELLING_STEP_PX;
        if is_small && self.has_sides() {
            let sprites = &mut self.choice.sprites;
            let before = sprites.len();
            sprites.retain(|sprite| sprite.slope == Slope::FLAT);
            self.too_small = before - sprites.len();
            self.choice.unlike.clear();
        }
        self
    }

    fn by_slope(&self) -> impl Iterator<Item = &[Sprite]> {
        self.choice.sprites.chunk_by(|a, b| a.slope == b.slope)
    }

    pub fn slope_count(&self) -> usize {
        self.by_slope().count()
    }

    pub fn has_sides(&self) -> bool {
        self.choice.sprites.iter().any(|sprite| sprite.has_sides)
    }

    /// Each slope counts for more the better it fits, so that one slope more does not make up for
    /// a size that is a pixel out. In whole thousandths, so that rounding parts no equal readings.
    fn score(&self) -> u32 {
        let worth = |variants: &[Sprite]| {
            let miss = variants.iter().map(|sprite| sprite.miss).fold(f32::INFINITY, f32::min);
            HALF_WORTH_MISS / (HALF_WORTH_MISS + miss)
        };
        let weight = if self.has_sides() { SIDES_WEIGHT } else { 1.0 };
        (self.by_slope().map(worth).sum::<f32>() * weight * 1000.0).round() as u32
    }

    /// Of equal readings, as for flat tiles alone, the one with the usual step is the greater.
    fn compare(&self, other: &Self) -> Ordering {
        let oddness = |tile: TileSize| tile.step.abs_diff(tile.width / 8);
        self.score().cmp(&other.score()).then(oddness(other.tile).cmp(&oddness(self.tile)))
    }
}

/// A shape, and the ways to lay it in a tile of one width.
struct Candidate<'a> {
    index: usize,
    page: &'a Page,
    shape: &'a Shape,
    outlines: Vec<Outline>,
}

/// A shape taken for a slope with no sides.
struct Bare<'a> {
    slope: Slope,
    outline: &'a Outline,
    fit: Fit,
    /// By how many rows it is thicker than the slope.
    fatter: f32,
}

/// `None` if no reading has a flat tile.
pub(super) fn best(pages: &[Page], shapes: &[Shape]) -> Option<Reading> {
    let mut by_width: BTreeMap<u32, Vec<Candidate>> = BTreeMap::new();
    for (index, shape) in shapes.iter().enumerate() {
        for outline in Outline::all(shape) {
            let candidates = by_width.entry(outline.width as u32).or_default();
            match candidates.last_mut().filter(|last| last.index == index) {
                Some(candidate) => candidate.outlines.push(outline),
                None => {
                    let page = &pages[shape.page];
                    candidates.push(Candidate { index, page, shape, outlines: vec![outline] });
                }
            }
        }
    }
    let sizes: Vec<_> = by_width
        .keys()
        .flat_map(|&width| (1..=width / 4).map(move |step| TileSize { width, step }))
        .collect();
    let drawn: usize = pages.iter().flat_map(|page| page.solid.cells()).filter(|&&is| is).count();
    let is_telling = |reading: &Reading| {
        let matched: usize = reading.matched.iter().map(|&shape| shapes[shape].pixels).sum();
        reading.tile.width >= TELLING_WIDTH_PX || matched * 2 > drawn
    };
    sizes
        .into_par_iter()
        .flat_map_iter(|tile| readings(&by_width[&tile.width], tile))
        .filter(is_telling)
        .max_by(Reading::compare)
        .map(Reading::without_guesses)
}

/// The shapes as bare slopes and, if any has sides, as blocks.
fn readings(candidates: &[Candidate], tile: TileSize) -> impl Iterator<Item = Reading> + use<> {
    let projection = Projection::new(tile);
    let bare: Vec<_> = candidates.iter().filter_map(|own| own.as_bare(projection)).collect();
    let blocks: Vec<_> = candidates.iter().filter_map(|own| own.as_block(projection)).collect();
    let as_blocks = Reading::new(tile, &blocks).filter(Reading::has_sides);
    Reading::new(tile, &bare).into_iter().chain(as_blocks)
}

impl Candidate<'_> {
    fn as_bare(&self, projection: Projection) -> Option<Sprite> {
        let best_of = |slopes: &mut dyn Iterator<Item = Slope>| {
            let pairs = slopes.flat_map(|slope| self.outlines.iter().map(move |own| (slope, own)));
            pairs
                .map(|(slope, outline)| {
                    let (fit, fatter) = outline.bare_fit(projection, slope);
                    Bare { slope, outline, fit, fatter }
                })
                .min_by(|a, b| a.fit.miss.total_cmp(&b.fit.miss))
        };
        let flat = best_of(&mut [Slope::FLAT].into_iter())?;
        let any = best_of(&mut Slope::all())?;
        let is_sloped = any.fit.miss * BETTER_THAN_FLAT < flat.fit.miss;
        let Bare { slope, outline, fit, fatter } = if is_sloped { any } else { flat };
        if fit.miss > TOLERANCE {
            return None;
        }
        let top = outline.top_fit(projection, slope);
        let has_sides = fatter >= LEAST_SIDE_PX && block::has_thin_side(self.page, self.shape);
        let offset = outline.offset(if has_sides { top } else { fit });
        let face = Face::of(Laid { page: self.page, shape: self.shape, projection, slope, offset });
        let miss = fit.miss + outline.slack + RIM_COST * fatter.abs();
        Some(Sprite { shape: self.index, slope, offset, miss, has_sides, is_sure: true, face })
    }

    fn as_block(&self, projection: Projection) -> Option<Sprite> {
        let miss = |outline: &Outline| {
            let tops = Slope::all().map(|slope| outline.top_fit(projection, slope).miss);
            tops.fold(f32::INFINITY, f32::min)
        };
        let outline = self.outlines.iter().min_by(|a, b| miss(a).total_cmp(&miss(b)))?;
        block::top(self.page, self.shape, self.index, outline, projection)
    }
}
