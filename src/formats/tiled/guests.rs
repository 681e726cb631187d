//! The user's layers, as the viewer draws them.

use std::collections::HashMap;

use super::standing::OldGround;
use super::stored::StoredMap;
use super::things::{Art, Form};
use crate::basics::colour::Pixel;
use crate::bytes::images;
use crate::geometry::grid::Grid;
use crate::geometry::place::Tile;

/// The bits of a gid that flip it sideways, upside down, and over its diagonal.
const FLIPS: [u32; 3] = [1 << 31, 1 << 30, 1 << 29];

#[derive(Default)]
pub struct Guests {
    /// From the bottom up.
    pub all: Vec<Guest>,
    pub images: Vec<Grid<Pixel>>,
}

/// One of the user's tiles or objects.
pub struct Guest {
    pub name: String,
    /// Where it stands on the whole map, in tiles.
    pub point: (f32, f32),
    /// `None` if it moves up and down with the ground.
    pub height: Option<f32>,
    pub opacity: f32,
    pub shape: GuestShape,
}

pub enum GuestShape {
    /// For each corner, its offset from the point in tile widths, and its pixel in the image.
    Sprite { image: usize, corners: [([f32; 2], [f32; 2]); 4] },
    /// Points of the whole map, in tiles.
    Outline { points: Vec<(f32, f32)>, is_closed: bool },
}

impl Guests {
    /// A sprite whose image cannot be read is shown by its outline.
    pub(crate) fn of(map: &StoredMap) -> Self {
        let mut guests = Self::default();
        let Some(ground) = OldGround::of(map) else { return guests };
        let projection = ground.projection;
        let origin = map.on_whole_map(Tile::new(0, 0));
        let on_whole_map = |(x, y): (f32, f32)| (x + origin.x as f32, y + origin.y as f32);
        let mut known = HashMap::new();
        map.visit_things(|thing, object| {
            if thing.stance.opacity <= 0.0 {
                return;
            }
            let stand = ground.stand(&thing);
            let (point, height) =
                stand.as_ref().map_or(((0.0, 0.0), 0.0), |stand| (stand.point, stand.height));
            let foot = projection.project(point.0, point.1, height);
            let outline = |pixels: &[[f32; 2]], is_closed| {
                let points =
                    pixels.iter().map(|&[x, y]| on_whole_map(projection.unproject(x, y, height)));
                GuestShape::Outline { points: points.collect(), is_closed }
            };
            let shape = match &thing.form {
                Form::Outline { pixels, is_closed } => outline(pixels, *is_closed),
                Form::Sprite(art, pixels) => {
                    let image = known.entry(art.image.clone()).or_insert_with(|| {
                        guests.images.push(images::pixels(art.image.as_ref()?, None).ok()?);
                        Some(guests.images.len() - 1)
                    });
                    let offset = |[x, y]: [f32; 2]| {
                        [x - foot.0, y - foot.1]
                            .map(|pixels| pixels / projection.tile_width() as f32)
                    };
                    let corners =
                        std::array::from_fn(|corner| (offset(pixels[corner]), source(art, corner)));
                    image.map_or_else(
                        || outline(pixels, true),
                        |image| GuestShape::Sprite { image, corners },
                    )
                }
            };
            let follows = object.is_some() && thing.stance.is_grounded && stand.is_some();
            guests.all.push(Guest {
                name: object.map_or("", |object| object.name_attribute()).into(),
                point: on_whole_map(point),
                height: (!follows).then_some(height),
                opacity: thing.stance.opacity,
                shape,
            });
        });
        guests
    }
}

/// The pixel of the image at one of a sprite's corners, which run clockwise from the top left.
fn source(art: &Art, corner: usize) -> [f32; 2] {
    let [sideways, upside_down, diagonal] = FLIPS.map(|bit| art.flips & bit != 0);
    let mut far = [matches!(corner, 1 | 2) != sideways, (corner > 1) != upside_down];
    if diagonal {
        far.reverse();
    }
    [0, 1].map(|axis| art.source[axis] + if far[axis] { art.source[axis + 2] } else { 0.0 })
}
