//! Lays a theme's materials in patches over those that the biomes chose.

use crate::basics::seed::Seed;
use crate::geometry::place::{Corner, Size, Tile};
use crate::geometry::symmetry::Symmetry;
use crate::model::material::Material;
use crate::model::recipe::Recipe;
use crate::model::vocabulary::Vocabulary;

/// The distance between the middles of patches, in tiles.
const SPACING: i32 = 6;
/// Positions are in this many parts of a tile.
const PARTS: i32 = 16;
/// How far a corner is moved at random before its patch is found, which frays the edge. In parts.
const FRAY: i32 = 12;
/// How many materials may lie one on another.
const DEEPEST: u64 = 4;

#[derive(PartialEq)]
pub(super) struct Patches {
    seed: Seed,
    symmetry: Symmetry,
    corners: Size,
    /// For each material, those that lie on it, each with the roll up to which it is chosen.
    guests: Vec<Vec<(f32, Material)>>,
}

impl Patches {
    pub fn new(vocabulary: &Vocabulary, recipe: &Recipe) -> Self {
        let mut guests = vec![Vec::new(); vocabulary.materials.len()];
        for (guest, word) in vocabulary.all_materials().zip(&vocabulary.materials) {
            for habitat in &word.habitats {
                for host in &habitat.on {
                    let guests: &mut Vec<(f32, _)> = &mut guests[host.index()];
                    let taken = guests.last().map_or(0.0, |&(up_to, _)| up_to);
                    guests.push((taken + habitat.share, guest));
                }
            }
        }
        if guests.iter().all(Vec::is_empty) {
            guests.clear();
        }
        Self {
            seed: Seed::new(recipe.seed, "patches"),
            symmetry: recipe.settings.land.symmetry,
            corners: recipe.size.corners(),
            guests,
        }
    }

    /// `row` holds the corners from `first` on.
    pub fn lay_over(&self, first: Corner, row: &mut [Material]) {
        if self.guests.is_empty() {
            return;
        }
        for (x, material) in (first.0..).zip(row) {
            for depth in 0..DEEPEST {
                let guests = &self.guests[material.index()];
                if guests.is_empty() {
                    break;
                }
                let images = self.symmetry.images(self.corners, Tile::new(x, first.1));
                let patches = images.map(|image| patch(self.seed.nth(depth), image.corner()));
                let roll =
                    patches.min_by_key(|&(distance, _)| distance).map_or(1.0, |(_, roll)| roll);
                let Some(&(_, guest)) = guests.iter().find(|(up_to, _)| roll < *up_to) else {
                    break;
                };
                *material = guest;
            }
        }
    }
}

/// A corner belongs to the patch of the nearest of some scattered points. This gives its distance,
/// and a value in 0..1 for the patch. So the values are spread evenly, and a share needs no calibration.
fn patch(seed: Seed, Corner(x, y): Corner) -> (i32, f32) {
    let scattered = |random: u32, range: i32| {
        [random & 0xffff, random >> 16].map(|bits| (bits as i32 * range) >> 16)
    };
    let [fray_x, fray_y] = scattered(seed.at(!x, y), 2 * FRAY);
    let here = [x * PARTS + fray_x - FRAY, y * PARTS + fray_y - FRAY];
    let mut nearest = (i32::MAX, 0, 0);
    for row in y / SPACING - 1..=y / SPACING + 1 {
        for column in x / SPACING - 1..=x / SPACING + 1 {
            let [right, down] = scattered(seed.at(column, row), SPACING * PARTS);
            let dx = column * SPACING * PARTS + right - here[0];
            let dy = row * SPACING * PARTS + down - here[1];
            nearest = nearest.min((dx * dx + dy * dy, column, row));
        }
    }
    (nearest.0, seed.unit(nearest.1, !nearest.2 - SPACING))
}
