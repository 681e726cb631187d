//! Of the sprites that have a slope's shape, chooses those of one material.

use super::face::{SAME_COLOUR, SAME_HUE, distance, hue_distance};
use super::sprite::Sprite;
use crate::geometry::slope::Slope;

/// So many slopes of one size are a set, whatever their colours, and not a coincidence.
const SLOPES_IN_A_SET: usize = 9;
/// How many flat tiles of different colours are tried as the material's.
const MAX_MATERIALS: usize = 64;

pub(super) struct Choice {
    /// By slope, with no more variants than a theme takes. The first is flat.
    pub sprites: Vec<Sprite>,
    /// The slopes taken although their hue is not the flat tile's.
    pub unlike: Vec<Slope>,
    /// How many sprites were of another material, or had something on them.
    pub others: usize,
    /// How many were variants beyond the limit.
    pub spare: usize,
}

impl Choice {
    /// `None` if no sprite is flat.
    pub fn new(sprites: &[Sprite]) -> Option<Self> {
        let flat = best_flat(sprites)?;
        let by_slope: Vec<Vec<_>> = Slope::all()
            .map(|slope| sprites.iter().filter(|sprite| sprite.slope == slope).collect())
            .collect();
        let alike = |variants: &Vec<&Sprite>| {
            variants.iter().all(|variant| variant.face.resembles(&variants[0].face))
        };
        // Where nothing competes, an artist may well have drawn rock on the steep slopes.
        let slope_count = by_slope.iter().filter(|variants| !variants.is_empty()).count();
        let is_one_set = slope_count >= SLOPES_IN_A_SET && by_slope.iter().all(alike);
        let mut choice = Self { sprites: Vec::new(), unlike: Vec::new(), others: 0, spare: 0 };
        for (slope, mut variants) in Slope::all().zip(by_slope) {
            let count = variants.len();
            let nearest = nearest(flat, &variants);
            if let Some(nearest) = nearest {
                variants.retain(|variant| variant.face.resembles(&nearest.face));
            } else if is_one_set && count > 0 {
                choice.unlike.push(slope);
            } else {
                variants.clear();
            }
            if variants.iter().any(|variant| variant.is_sure) {
                variants.retain(|variant| variant.is_sure);
            }
            choice.others += count - variants.len();
            choice.spare += variants.len().saturating_sub(slope.variants());
            choice.sprites.extend(variants.into_iter().take(slope.variants()).cloned());
        }
        Some(choice)
    }
}

fn same_hue(a: &Sprite, b: &Sprite) -> bool {
    hue_distance(a.face.mean, b.face.mean) <= SAME_HUE
}

/// The variant that is most evenly the colour of `flat`, if any has its hue.
fn nearest<'a>(flat: &'a Sprite, variants: &[&'a Sprite]) -> Option<&'a Sprite> {
    if variants.first()?.slope == Slope::FLAT {
        return Some(flat);
    }
    let unlikeness = |sprite: &Sprite| sprite.face.distance_from(flat.face.mean);
    let of_its_hue = variants.iter().copied().filter(|variant| same_hue(flat, variant));
    of_its_hue.min_by(|a, b| unlikeness(a).total_cmp(&unlikeness(b)))
}

/// The flat tile whose hue the most slopes have. Of equals, one with no sides, and the plainest.
fn best_flat(sprites: &[Sprite]) -> Option<&Sprite> {
    let unevenness = |sprite: &Sprite| sprite.face.distance_from(sprite.face.mean);
    let mut flats: Vec<_> = sprites.iter().filter(|sprite| sprite.slope == Slope::FLAT).collect();
    flats.sort_by(|a, b| {
        a.has_sides.cmp(&b.has_sides).then(unevenness(a).total_cmp(&unevenness(b)))
    });
    let mut materials: Vec<&Sprite> = Vec::new();
    for flat in flats {
        let differs =
            |known: &&Sprite| distance(known.face.mean, flat.face.mean) > SAME_COLOUR / 2.0;
        if materials.len() < MAX_MATERIALS && materials.iter().all(differs) {
            materials.push(flat);
        }
    }
    // Grey rock and snow have one hue, so slopes that also have the flat's shade count again.
    let support = |flat: &&Sprite| {
        let mut of_its_hue = [false; Slope::COUNT];
        let mut of_its_shade = [false; Slope::COUNT];
        for sprite in sprites.iter().filter(|sprite| same_hue(flat, sprite)) {
            of_its_hue[sprite.slope.index()] = true;
            of_its_shade[sprite.slope.index()] |=
                distance(sprite.face.mean, flat.face.mean) <= SAME_COLOUR;
        }
        [of_its_hue, of_its_shade].map(|slopes| slopes.iter().filter(|&&has| has).count())
    };
    // The last of equals is the one returned.
    materials.into_iter().rev().max_by_key(support)
}
