//! Draws a scene on the CPU, a band at a time, so that no picture need fit in memory.

use std::ops::Range;

use multiversion::multiversion;
use rayon::prelude::*;

use crate::basics::colour::{Pixel, draw_over, unmultiplied};
use crate::basics::error::{Error, Result};
use crate::geometry::place::{Area, Size, Tile};
use crate::look::art::Atlas;
use crate::look::scene::{Cell, Figure, LayerKind, Scene};

/// The most pixels a side that common viewers open.
const MAX_SIDE: f64 = 32767.0;
const MAX_SCALE: f64 = 16.0;
/// The most samples along each side of a pixel in a reduced picture.
const MAX_SAMPLES: f64 = 4.0;

/// A sprite and its top left pixel.
#[derive(Clone, Copy)]
struct Stamp<'a> {
    atlas: &'a Atlas,
    sprite: u16,
    pixel: (i32, i32),
}

impl<'a> Stamp<'a> {
    fn of(scene: Scene<'a>, tile: Tile, Cell { level, sprite, .. }: Cell) -> Self {
        let pixel = scene.tileset.projection.cell_origin(tile, level);
        Self { atlas: &scene.tileset.tiles, sprite, pixel }
    }
}

/// Which pixel of the full-size scene each sample along one axis shows.
///
/// Every sample shows exactly one such pixel, so sprites meet without a seam at any scale.
struct Axis {
    origin: i32,
    shown: Vec<i32>,
    /// For each full-size pixel from `origin`, the first sample at or after it.
    first: Vec<u32>,
}

impl Axis {
    fn new(origin: i32, samples: usize, scale: f64) -> Self {
        let shown: Vec<_> =
            (0..samples).map(|sample| origin + ((sample as f64 + 0.5) / scale) as i32).collect();
        let first = (origin..=shown[samples - 1] + 1)
            .map(|pixel| shown.partition_point(|&shown| shown < pixel) as u32)
            .collect();
        Self { origin, shown, first }
    }

    /// The samples that fall on `length` pixels from `start`.
    fn samples(&self, start: i32, length: usize) -> Range<usize> {
        let first = |pixel: i32| {
            self.first[(pixel - self.origin).clamp(0, self.first.len() as i32 - 1) as usize]
                as usize
        };
        first(start)..first(start + length as i32)
    }
}

/// A scene laid out as a picture.
pub struct Picture<'a> {
    scene: Scene<'a>,
    size: Size,
    /// Samples along each side of a pixel.
    samples: usize,
    axes: [Axis; 2],
    full_size: bool,
    /// The greatest height of ground or water.
    peak: i32,
    /// For each band, what is drawn under the ground and what over it.
    stamps: Vec<[Vec<Stamp<'a>>; 2]>,
}

impl<'a> Picture<'a> {
    /// Rows in each band but the last.
    pub(crate) const BAND: usize = 32;

    /// Lays out `scene` with `scale` pixels for each of its own. A picture too large to open is an error.
    pub fn new(scene: Scene<'a>, scale: f64) -> Result<Self> {
        Self::lay_out(scene, scale, || {
            [scene.props(scene.map.size().area()), scene.markers()].concat()
        })
    }

    /// The same without props and markers, for a game that sorts its units among them. It covers
    /// [`Scene::bounds`].
    pub fn of_ground(scene: Scene<'a>, scale: f64) -> Result<Self> {
        Self::lay_out(scene, scale, Vec::new)
    }

    fn lay_out(
        scene: Scene<'a>,
        scale: f64,
        figures: impl FnOnce() -> Vec<Figure>,
    ) -> Result<Self> {
        if !(scale > 0.0 && scale <= MAX_SCALE) {
            return Err(Error::Invalid(format!(
                "scale must be over 0 and at most {MAX_SCALE}, not {scale}"
            )));
        }
        let tileset = scene.tileset;
        let whole = scene.map.size().area();
        let prop_cell = tileset.props.cell().area();
        let longest = scene.bounds().grown(prop_cell.right.max(prop_cell.bottom)).size();
        let most = MAX_SCALE.min(MAX_SIDE / longest.width.max(longest.height) as f64);
        if scale > most {
            let width = scene.bounds().size().width as f64 * scale;
            let height = scene.bounds().size().height as f64 * scale;
            let fits = (most * 1000.0).floor() / 1000.0;
            return Err(Error::Invalid(format!(
                "the picture would be about {width:.0}x{height:.0} pixels, and viewers open at most {MAX_SIDE} a side; --scale {fits} fits"
            )));
        }
        if scale * (scene.bounds().size().width as f64) < 1.0 {
            return Err(Error::Invalid(format!(
                "at scale {scale} the picture would be under a pixel wide"
            )));
        }
        let props = figures();
        let covered = |&(left, top): &(i32, i32)| Area {
            left,
            top,
            right: left + prop_cell.right,
            bottom: top + prop_cell.bottom,
        };
        let bounds =
            props.iter().map(|prop| covered(&prop.pixel)).fold(scene.bounds(), Area::union);
        let scaled = |side: usize| (side as f64 * scale).ceil() as usize;
        let size = Size::new(scaled(bounds.size().width), scaled(bounds.size().height));
        let samples = (1.0 / scale).ceil().min(MAX_SAMPLES) as usize;
        let axis =
            |origin, pixels: usize| Axis::new(origin, pixels * samples, scale * samples as f64);
        let axes = [axis(bounds.left, size.width), axis(bounds.top, size.height)];

        let mut stamps = vec![[Vec::new(), Vec::new()]; size.height.div_ceil(Self::BAND)];
        let mut sides = scene.sides(whole);
        sides.sort_by_key(|(_, cell)| (cell.kind, cell.level));
        let edges = sides
            .into_iter()
            .map(|(tile, cell)| (cell.kind == LayerKind::WaterFront, Stamp::of(scene, tile, cell)));
        let props = props.into_iter().map(|prop| {
            (true, Stamp { atlas: &tileset.props, sprite: prop.sprite, pixel: prop.pixel })
        });
        for (over, stamp) in edges.chain(props) {
            let rows = axes[1].samples(stamp.pixel.1, stamp.atlas.cell().height);
            let bands =
                rows.start / (Self::BAND * samples)..rows.end.div_ceil(Self::BAND * samples);
            stamps[bands].iter_mut().for_each(|band| band[usize::from(over)].push(stamp));
        }
        let peak = scene.map.heights.range()[1].max(scene.map.sea_level).into();
        Ok(Self { scene, size, samples, axes, full_size: scale == 1.0, peak, stamps })
    }

    /// The size in pixels.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The whole picture as RGBA bytes, row by row.
    pub fn image(&self) -> Vec<u8> {
        let mut pixels = vec![[0; 4]; self.size.count()];
        let bands = pixels.par_chunks_mut(self.size.width * Self::BAND).enumerate();
        bands.for_each(|(band, pixels)| self.draw_band(band, pixels));
        pixels.into_flattened()
    }

    /// Draws one band over transparent `pixels`.
    pub(crate) fn draw_band(&self, band: usize, pixels: &mut [Pixel]) {
        let samples = self.samples;
        let width = self.size.width;
        if samples == 1 {
            self.draw_samples(band, pixels);
        } else {
            let mut fine = vec![[0; 4]; pixels.len() * samples * samples];
            self.draw_samples(band, &mut fine);
            for (row, fine) in pixels.chunks_mut(width).zip(fine.chunks(width * samples * samples))
            {
                for (x, pixel) in row.iter_mut().enumerate() {
                    let block = fine
                        .chunks(width * samples)
                        .flat_map(|line| &line[x * samples..][..samples]);
                    let sums = block.fold([0; 4], |sums: [u32; 4], sample| {
                        std::array::from_fn(|c| sums[c] + u32::from(sample[c]))
                    });
                    *pixel = sums.map(|sum| (sum / (samples * samples) as u32) as u8);
                }
            }
        }
        for chunk in pixels.chunks_mut(64) {
            if chunk.iter().fold(false, |any, pixel| any | (pixel[3].wrapping_add(1) > 1)) {
                chunk.iter_mut().for_each(|pixel| *pixel = unmultiplied(*pixel));
            }
        }
    }

    /// Draws with the colour multiplied by the alpha.
    fn draw_samples(&self, band: usize, canvas: &mut [Pixel]) {
        let top = band * Self::BAND * self.samples;
        let rows = top..top + canvas.len() / self.axes[0].shown.len();
        let [under, over] = &self.stamps[band];
        let mut draw = |stamp: &Stamp| blit(self, stamp, rows.clone(), canvas);
        under.iter().for_each(&mut draw);
        // Water never lies in front of ground, so all of it, and the roads over it, can follow all the ground.
        let mut water = Vec::new();
        let shown = &self.axes[1].shown;
        for tile in self.tiles_near(shown[rows.start]..shown[rows.end - 1]) {
            self.scene.cells(tile, |cell| match cell.kind {
                LayerKind::Water | LayerKind::Road => water.push(Stamp::of(self.scene, tile, cell)),
                _ => draw(&Stamp::of(self.scene, tile, cell)),
            });
        }
        water.iter().for_each(&mut draw);
        over.iter().for_each(draw);
    }

    /// Every tile that may reach these full-size rows.
    fn tiles_near(&self, rows: Range<i32>) -> impl Iterator<Item = Tile> {
        let projection = self.scene.tileset.projection;
        let whole = self.scene.map.size().area();
        let pitch = projection.tile_height() / 2;
        let first = rows.start / pitch - 2;
        let last = (rows.end + self.peak * projection.step()) / pitch + 1;
        (0..whole.bottom).flat_map(move |y| {
            ((first - y).max(0)..(last + 1 - y).min(whole.right)).map(move |x| Tile::new(x, y))
        })
    }
}

#[multiversion(targets = "simd")]
fn blit(picture: &Picture<'_>, stamp: &Stamp<'_>, band: Range<usize>, canvas: &mut [Pixel]) {
    let [across, down] = &picture.axes;
    let cell = stamp.atlas.cell();
    let (left, top) = stamp.pixel;
    let columns = across.samples(left, cell.width);
    let rows = down.samples(top, cell.height);
    let sprite = stamp.atlas.sprite(stamp.sprite);
    for row in rows.start.max(band.start)..rows.end.min(band.end) {
        let source = &sprite[(down.shown[row] - top) as usize * cell.width..][..cell.width];
        // Many rows of a sprite are empty.
        if picture.full_size
            && source.iter().fold(0, |any, &pixel| any | u32::from_ne_bytes(pixel)) == 0
        {
            continue;
        }
        let target = &mut canvas[(row - band.start) * across.shown.len()..][columns.clone()];
        if picture.full_size {
            target.iter_mut().zip(source).for_each(|(under, &pixel)| draw_over(under, pixel));
        } else {
            target
                .iter_mut()
                .zip(&across.shown[columns.clone()])
                .for_each(|(under, x)| draw_over(under, source[(x - left) as usize]));
        }
    }
}
