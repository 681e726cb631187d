//! A material's edge, which is laid over the ground of another.
//!
//! Of two tiles that meet, one may have sand over grass and the other grass over sand. The line
//! between them therefore crosses each side of a tile at its very middle.

use std::hint::select_unpredictable;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::catalog::Sprite;
use super::ground::Painter;
use super::pattern::Grain;
use crate::basics::colour::Pixel;
use crate::basics::math::{bilinear, round_to_u16, smoothstep};
use crate::geometry::slope::Slope;
use crate::model::material::Material;

/// No fray reaches where a material has less weight than this.
const BARE_UNDER: f32 = 0.1;

/// The opacity of each shape of cover at each of its points. All materials share them.
pub(super) struct Covers(FxHashMap<Shape, Vec<u8>>);

/// A bit for each of N, E, S and W that is of the material, the slope, and the variant.
pub(super) type Shape = (u8, Slope, u8);

impl Covers {
    pub fn new(ground: &Painter, sprites: &[Sprite]) -> Self {
        let shape = |sprite: &Sprite| match *sprite {
            Sprite::Cover { material: Material::GRASS, corners, slope, variant } => {
                Some((corners, slope, variant))
            }
            _ => None,
        };
        Self(
            sprites
                .par_iter()
                .filter_map(shape)
                .map(|shape| (shape, opacities(ground, shape)))
                .collect(),
        )
    }

    pub fn draw(
        &self,
        ground: &Painter,
        material: Material,
        shape @ (_, slope, variant): Shape,
        out: &mut [Pixel],
    ) {
        let pure = ground.pure(material, slope, variant);
        for (at, &alpha) in ground.points(slope).places().zip(&self.0[&shape]) {
            let [r, g, b, _] = pure[at];
            out[at] = select_unpredictable(alpha > 0, [r, g, b, alpha], [0; 4]);
        }
    }
}

fn opacities(ground: &Painter, (corners, slope, variant): Shape) -> Vec<u8> {
    let weights = [0, 1, 2, 3].map(|corner| f32::from(corners >> corner & 1));
    let grain = Grain::new("blend", variant + corners * 4);
    ground.points(slope).map(
        #[inline(always)]
        move |point| {
            let smooth = bilinear(weights, point.u, point.v);
            let fray = point.fray + 0.3 * grain.blotches(point.u, point.v);
            // The fray dies out where all is one material, so the next tile's plain ground matches.
            let weight = smooth + fray * 4.0 * smooth * (1.0 - smooth);
            let alpha = 0.3 * smoothstep(0.3, 0.7, weight) + 0.7 * smoothstep(0.46, 0.54, weight);
            if smooth < BARE_UNDER { 0 } else { round_to_u16(alpha * 255.0) as u8 }
        },
    )
}
