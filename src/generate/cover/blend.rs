//! Makes sure that each tile has at most two materials, and that the theme can blend them.
//!
//! The theme's pairs form a tree, so it is enough that touching corners are at most one pair apart.
//! Each material in turn claims the corners that wish for it, and pulls those `n` corners away to
//! within `n` pairs of itself. A corner is held as the set of pairs between it and grass, which
//! turns the pull into a mask, and a row of them into vector operations.

use multiversion::multiversion;

use crate::geometry::grid::{BAND, with_neighbours};
use crate::geometry::place::Size;
use crate::model::material::{Blends, Material};

/// The wish of a corner on a river's bank: grass, but stronger than every other wish.
pub(crate) const BANK: u8 = 1 << Material::ALL.len();

/// The bit by which a corner asks for `material`.
pub(crate) const fn wish(material: Material) -> u8 {
    1 << material as u8
}

/// Corners within `distance` of a `wish` keep only the `near` pairs of their way to `path`.
struct Pull {
    wish: u8,
    distance: usize,
    path: u8,
    near: u8,
}

pub(crate) struct Blender {
    size: Size,
    paths: [u8; Material::ALL.len()],
    pulls: Vec<Pull>,
    /// For each distance, the wishes made within it of each corner of a band and its margins.
    within: Vec<Vec<u8>>,
    row: Vec<u8>,
}

impl Blender {
    pub fn new(blends: &Blends, size: Size) -> Self {
        let claims = Material::ALL.into_iter().skip(1).map(|material| (wish(material), material));
        let mut pulls = Vec::new();
        for (wish, material) in claims.chain([(BANK, Material::Grass)]) {
            let path = blends.paths[material as usize];
            let furthest =
                Material::ALL.map(|other| blends.distance(material, other)).into_iter().max();
            pulls.extend((0..furthest.unwrap_or(0)).map(|distance| {
                let near = Material::ALL
                    .into_iter()
                    .filter(|&other| blends.distance(material, other) <= distance);
                Pull {
                    wish,
                    distance,
                    path,
                    near: near.fold(0, |near, other| near | (blends.paths[other as usize] ^ path)),
                }
            }));
        }
        let reach = pulls.iter().map(|pull| pull.distance).max().unwrap_or(0);
        let within = vec![vec![0; size.width * (BAND + 2 * reach)]; reach + 1];
        Self { size, paths: blends.paths, pulls, within, row: vec![0; size.width] }
    }

    /// Fills the rows from `top`. `wishes` writes the wishes of the row with a given y.
    pub fn fill(
        &mut self,
        top: usize,
        band: &mut [Material],
        mut wishes: impl FnMut(usize, &mut [u8]),
    ) {
        let (width, reach) = (self.size.width, self.within.len() - 1);
        for (row, out) in
            self.within[0].chunks_mut(width).enumerate().take(band.len() / width + 2 * reach)
        {
            wishes((top + row).saturating_sub(reach).min(self.size.height - 1), out);
        }
        resolve(self, band);
    }
}

#[multiversion(targets = "simd")]
fn resolve(blender: &mut Blender, band: &mut [Material]) {
    let Blender { size: Size { width, .. }, paths, pulls, within, row: scratch } = blender;
    let (width, reach) = (*width, within.len() - 1);
    for distance in 1..=reach {
        let (nearer, further) = within.split_at_mut(distance);
        for row in distance..band.len() / width + 2 * reach - distance {
            let three = |dy: usize| &nearer[distance - 1][(row + dy - 1) * width..][..width];
            for (((any, a), b), c) in scratch.iter_mut().zip(three(0)).zip(three(1)).zip(three(2)) {
                *any = a | b | c;
            }
            with_neighbours(scratch, &mut further[0][row * width..][..width], |any, [a, b, c]| {
                *any = a | b | c
            });
        }
    }
    for (row, materials) in band.chunks_mut(width).enumerate() {
        let wishes = |distance: usize| &within[distance][(row + reach) * width..][..width];
        let present = wishes(reach).iter().fold(0, |all, wish| all | wish);
        scratch.fill(0);
        for &Pull { wish, distance, path, near } in
            pulls.iter().filter(|pull| pull.wish & present != 0)
        {
            for (own, wishes) in scratch.iter_mut().zip(wishes(distance)) {
                *own = if wishes & wish != 0 { path ^ ((*own ^ path) & near) } else { *own };
            }
        }
        let paths = *paths;
        for (material, &own) in materials.iter_mut().zip(scratch.iter()) {
            let pick =
                |found, other: Material| if own == paths[other as usize] { other } else { found };
            *material = Material::ALL.into_iter().fold(Material::Grass, pick);
        }
    }
}
