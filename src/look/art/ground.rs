//! Lays each material on the 19 slopes, and lights it.
//!
//! Built-in patterns, users' textures and users' sheets all take this one path.

use image::RgbaImage;
use image::imageops::thumbnail;
use multiversion::multiversion;
use rayon::prelude::*;

use super::atlas::Atlas;
use super::pattern::{self, Grain};
use crate::basics::colour::{Colour, Pixel};
use crate::basics::math::smoothstep;
use crate::geometry::grid::Grid;
use crate::geometry::place::Size;
use crate::geometry::slope::Slope;
use crate::look::projection::Projection;
use crate::look::theme::{GroundArt, Sheet, Theme};
use crate::model::material::Material;

/// One pixel of a slope.
#[derive(Clone, Copy)]
pub(super) struct Point {
    /// Its place among the slope's points.
    pub index: usize,
    pub u: f32,
    pub v: f32,
    /// For [`Colour::lit`]; 0 on flat ground.
    pub light: f32,
    /// Frays the line between two materials.
    pub fray: f32,
}

/// All the pixels of a slope, in the form that vectorises.
#[derive(Default)]
pub(super) struct Points {
    /// In the sprite.
    places: Vec<u32>,
    u: Vec<f32>,
    v: Vec<f32>,
    light: Vec<f32>,
    fray: Vec<f32>,
}

impl Points {
    /// What `value` gives for each. It vectorises if that has no loop and no call, and owns what it uses.
    pub fn map<T: Copy + Default>(&self, value: impl Fn(Point) -> T) -> Vec<T> {
        let mut values = vec![T::default(); self.count()];
        map_points(self, &mut values, value);
        values
    }

    /// Sets their pixels in a sprite to what `pixel` gives.
    pub fn paint(&self, out: &mut [Pixel], pixel: impl Fn(Point) -> Pixel) {
        let pixels = self.map(
            #[inline(always)]
            move |point| u32::from_ne_bytes(pixel(point)),
        );
        self.places
            .iter()
            .zip(pixels)
            .for_each(|(&at, pixel)| out[at as usize] = pixel.to_ne_bytes());
    }

    pub fn count(&self) -> usize {
        self.places.len()
    }

    /// Where each lies in the sprite.
    pub fn places(&self) -> impl Iterator<Item = usize> {
        self.places.iter().map(|&at| at as usize)
    }
}

#[multiversion(targets = "simd")]
fn map_points<T, F: Fn(Point) -> T>(points: &Points, values: &mut [T], value: F) {
    let count = values.len();
    let [u, v, light, fray] =
        [&points.u[..count], &points.v[..count], &points.light[..count], &points.fray[..count]];
    for (index, own) in values.iter_mut().enumerate() {
        *own = value(Point {
            index,
            u: u[index],
            v: v[index],
            light: light[index],
            fray: fray[index],
        });
    }
}

pub(super) struct Painter {
    /// By [`Slope::index`].
    points: Vec<Points>,
    /// Each material's sprites: all the slopes of one variant after another.
    pure: Vec<Atlas>,
}

impl Painter {
    pub fn new(theme: &Theme, projection: Projection) -> Self {
        let slopes: Vec<_> = Slope::all().collect();
        let points: Vec<_> = slopes.par_iter().map(|&slope| points(projection, slope)).collect();
        let sprites: Vec<_> = (0..Slope::FLAT.variants())
            .flat_map(|variant| Slope::all().map(move |slope| (slope, variant)))
            .collect();
        let draw_material = |art: &GroundArt| {
            let textures = textures(art, projection);
            let sun = if let GroundArt::Sheet(sheet) = art { sheet.sun() } else { None };
            Atlas::draw(projection.cell(), 1, &sprites, |&(slope, variant), out| {
                let points: &Points = &points[slope.index()];
                match art {
                    _ if variant >= slope.variants() => (),
                    GroundArt::Sheet(sheet) => points.paint(out, |point| {
                        from_sheet(
                            sheet,
                            sun,
                            projection,
                            slope,
                            variant,
                            point,
                            points.places[point.index] as usize,
                        )
                    }),
                    _ => from_texture(&textures[variant % textures.len()], points, out),
                }
            })
        };
        Self { pure: theme.materials.par_iter().map(draw_material).collect(), points }
    }

    pub fn points(&self, slope: Slope) -> &Points {
        &self.points[slope.index()]
    }

    pub fn pure(&self, material: Material, slope: Slope, variant: u8) -> &[Pixel] {
        self.pure[material.index()]
            .sprite((usize::from(variant) % slope.variants() * Slope::COUNT + slope.index()) as u16)
    }
}

fn points(projection: Projection, slope: Slope) -> Points {
    let grain = Grain::new("fray", slope.index() as u8);
    let mut points = Points::default();
    for (pixel, u, v) in projection.pixels(slope) {
        // The sun stands to the left and a little behind, so that the faces turned to the viewer,
        // which are the largest on screen, are in shade and stand out from the flats.
        let [_, along_u, along_v] = slope.face(u, v);
        let steepness = (along_u * along_u + along_v * along_v).sqrt();
        let facing = (0.195 * along_u - 0.1 * along_v) / steepness.max(1.0).sqrt();
        // Each level is darker at its foot than at its lip, which shows which way is up.
        let lip = if slope.is_steep() { 0.0 } else { slope.height_at(u, v) - 0.5 };
        let light = facing - 0.03 * steepness + 0.05 * lip * steepness.min(1.0);
        let inside = smoothstep(0.0, 0.2, u.min(v).min(1.0 - u).min(1.0 - v));
        let fray = 0.13 * inside * grain.seamless(u, v, 8) + 0.14 * grain.fine(u, v, 36.0, 16.0);
        points.places.push((pixel.y * projection.tile_width() + pixel.x) as u32);
        points.u.push(u);
        points.v.push(v);
        points.light.push(light);
        points.fray.push(fray);
    }
    points
}

/// The variants of a material's texture; none for a sheet.
fn textures(art: &GroundArt, projection: Projection) -> Vec<Grid<Pixel>> {
    let side = projection.cell().width;
    match art {
        GroundArt::Painted(pattern, shades) => {
            let variants = (0..Slope::FLAT.variants() as u8).into_par_iter();
            variants
                .map(|variant| pattern::texture(*pattern, shades, variant, side * 3 / 4))
                .collect()
        }
        // Only a texture finer than the tile is filtered, so pixel art stays crisp.
        GroundArt::Texture(texture) if texture.size().width > side => {
            let from = texture.size().width as u32;
            let to = side * 3 / 4;
            let image = RgbaImage::from_raw(from, from, texture.clone().into_bytes())
                .expect("the texture is square");
            vec![Grid::new(
                Size::new(to, to),
                bytemuck::cast_vec(thumbnail(&image, to as u32, to as u32).into_raw()),
            )]
        }
        GroundArt::Texture(texture) => vec![texture.clone()],
        GroundArt::Sheet(_) => Vec::new(),
    }
}

fn from_texture(texture: &Grid<Pixel>, points: &Points, out: &mut [Pixel]) {
    let side = texture.size().width as f32;
    let texels =
        &points.map(|point| texture.nearest((point.u * side) as i32, (point.v * side) as i32))[..];
    points.paint(
        out,
        #[inline(always)]
        move |point| Colour::of(texels[point.index]).lit(point.light).opaque(),
    );
}

/// The artist's own slope if there is one, or else the flat tile, bent and lit.
fn from_sheet(
    sheet: &Sheet,
    sun: Option<[f32; 2]>,
    projection: Projection,
    slope: Slope,
    variant: usize,
    point: Point,
    at: usize,
) -> Pixel {
    let drawn = sheet.slopes[slope.index()].first().is_some_and(|sprite| sprite.cells()[0][3] > 0);
    let [_, along_u, along_v] = slope.face(point.u, point.v);
    let light = sun.map_or(point.light, |sun| sun[0] * along_u + sun[1] * along_v);
    let (source, light) = if drawn { (slope, 0.0) } else { (Slope::FLAT, light) };
    let variants = &sheet.slopes[source.index()];
    let sprite = &variants[variant % variants.len()];
    if drawn && sheet.projection == projection {
        return sprite.cells()[at];
    }
    let (x, y) = sheet.projection.in_cell(source, point.u, point.v);
    Colour::of(sprite.nearest(x as i32, y as i32)).lit(light).opaque()
}
