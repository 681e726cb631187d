//! Writes ground in each format, from the formats' own descriptions.

use std::io::{Cursor, Write};

use image::{DynamicImage, ImageFormat, RgbImage};

#[derive(Clone)]
pub struct Ground {
    pub width: usize,
    pub metres: Vec<f32>,
}

impl Ground {
    /// `metres` takes x and y from 0 to 1, and is rounded so that every format holds it exactly.
    pub fn new(width: usize, height: usize, metres: impl Fn(f32, f32) -> f32) -> Self {
        let share = |at: usize, side: usize| (at as f32 + 0.5) / side as f32;
        let at = |at| metres(share(at % width, width), share(at / width, height)).round();
        Self { width, metres: (0..width * height).map(at).collect() }
    }

    /// Uneven hills from about 100 to 1000 m, which no mirror maps onto themselves.
    pub fn hills(width: usize, height: usize) -> Self {
        Self::new(width, height, hills)
    }

    pub fn height(&self) -> usize {
        self.metres.len() / self.width
    }

    pub fn map(&self, change: impl Fn(f32) -> f32) -> Self {
        Self { width: self.width, metres: self.metres.iter().copied().map(change).collect() }
    }

    pub fn bytes<const N: usize>(&self, sample: impl Fn(f32) -> [u8; N]) -> Vec<u8> {
        self.metres.iter().copied().flat_map(sample).collect()
    }

    pub fn table(&self, delimiter: &str) -> String {
        let line =
            |row: &[f32]| row.iter().map(f32::to_string).collect::<Vec<_>>().join(delimiter) + "\n";
        self.metres.chunks(self.width).map(line).collect()
    }

    pub fn esri(&self, header: &str) -> String {
        format!("ncols {}\nnrows {}\n{header}\n{}", self.width, self.height(), self.table(" "))
    }

    pub fn terrarium(&self) -> DynamicImage {
        let bytes = self.bytes(|metres| {
            let [_, r, g, b] = (((metres + 32768.0) * 256.0) as u32).to_be_bytes();
            [r, g, b]
        });
        RgbImage::from_raw(self.width as u32, self.height() as u32, bytes).unwrap().into()
    }

    pub fn exr(&self, channel: &str) -> Vec<u8> {
        self.exr_with(channel, exr::prelude::Compression::RLE)
    }

    pub fn exr_with(&self, channel: &str, compression: exr::prelude::Compression) -> Vec<u8> {
        use exr::prelude::{AnyChannel, AnyChannels, FlatSamples, Image, WritableImage};
        let channel = AnyChannel::new(channel, FlatSamples::F32(self.metres.clone()));
        let mut image = Image::from_channels(
            (self.width, self.height()),
            AnyChannels::sort(vec![channel].into()),
        );
        image.layer_data.encoding.compression = compression;
        let mut bytes = Vec::new();
        image.write().non_parallel().to_buffered(Cursor::new(&mut bytes)).unwrap();
        bytes
    }
}

pub fn hills(x: f32, y: f32) -> f32 {
    250.0 + 400.0 * x + 200.0 * y + 150.0 * (7.0 * x + 2.0 * y).sin() * (5.0 * y).cos()
}

pub fn encoded(image: &DynamicImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Vec::new();
    image.write_to(Cursor::new(&mut bytes), format).unwrap();
    bytes
}

#[derive(Clone, Copy, Debug)]
pub enum Compression {
    None = 1,
    Deflate = 8,
    Lzma = 34925,
    Zstd = 50000,
}

/// A little-endian TIFF in tiles of 16x16.
pub struct Tiff {
    /// The type, the count and the bytes of each tag.
    tags: std::collections::BTreeMap<u16, (u16, usize, Vec<u8>)>,
    tiles: Vec<Vec<u8>>,
}

impl Tiff {
    const TILE: usize = 16;

    /// `format` is 1 for unsigned samples, 2 for signed and 3 for floats. Tiles all of NaN are left out.
    pub fn new<const N: usize>(
        ground: &Ground,
        format: u16,
        compression: Compression,
        sample: fn(f32) -> [u8; N],
    ) -> Self {
        let mut tiles = Vec::new();
        for top in (0..ground.height()).step_by(Self::TILE) {
            for left in (0..ground.width).step_by(Self::TILE) {
                let pixel = |at: usize| {
                    let x = (left + at % Self::TILE).min(ground.width - 1);
                    let y = (top + at / Self::TILE).min(ground.height() - 1);
                    ground.metres[y * ground.width + x]
                };
                let metres = (0..Self::TILE * Self::TILE).map(pixel);
                let bytes: Vec<_> = metres.clone().flat_map(sample).collect();
                tiles.push(if metres.clone().all(f32::is_nan) {
                    Vec::new()
                } else {
                    packed(&bytes, compression)
                });
            }
        }
        Self { tags: Default::default(), tiles }
            .shorts(256, &[ground.width as u16])
            .shorts(257, &[ground.height() as u16])
            .shorts(258, &[8 * N as u16])
            .shorts(259, &[compression as u16])
            .shorts(262, &[1])
            .shorts(322, &[Self::TILE as u16])
            .shorts(323, &[Self::TILE as u16])
            .shorts(339, &[format])
    }

    pub fn floats(ground: &Ground) -> Self {
        Self::new(ground, 3, Compression::Deflate, f32::to_le_bytes)
    }

    /// In metres on the ground.
    pub fn projected(self) -> Self {
        self.placed(1, [30.0, 30.0], 5e6)
    }

    /// `model` is 1 for metres and 2 for degrees.
    pub fn placed(self, model: u16, [width, height]: [f64; 2], first_y: f64) -> Self {
        self.doubles(33550, &[width, height, 0.0])
            .doubles(33922, &[0.0, 0.0, 0.0, 10.0, first_y, 0.0])
            .shorts(34735, &[1, 1, 0, 1, 1024, 0, 1, model])
    }

    pub fn nodata(self, value: &str) -> Self {
        self.text(42113, value)
    }

    pub fn shorts(self, tag: u16, values: &[u16]) -> Self {
        self.tag(tag, 3, values.iter().map(|value| value.to_le_bytes()))
    }

    pub fn text(self, tag: u16, text: &str) -> Self {
        self.tag(tag, 2, text.bytes().chain([0]).map(|byte| [byte]))
    }

    fn doubles(self, tag: u16, values: &[f64]) -> Self {
        self.tag(tag, 12, values.iter().map(|value| value.to_le_bytes()))
    }

    fn tag<const N: usize>(
        mut self,
        tag: u16,
        kind: u16,
        values: impl Iterator<Item = [u8; N]>,
    ) -> Self {
        let bytes: Vec<_> = values.flatten().collect();
        self.tags.insert(tag, (kind, bytes.len() / N, bytes));
        self
    }

    pub fn bytes(self) -> Vec<u8> {
        let mut file = b"II*\0....".to_vec();
        let mut offsets = Vec::new();
        let mut lengths = Vec::new();
        for tile in &self.tiles {
            offsets.push((file.len() as u32).to_le_bytes());
            lengths.push((tile.len() as u32).to_le_bytes());
            file.extend(tile);
        }
        let tags = self.tag(324, 4, offsets.into_iter()).tag(325, 4, lengths.into_iter()).tags;
        let mut directory = (tags.len() as u16).to_le_bytes().to_vec();
        for (tag, (kind, count, mut bytes)) in tags {
            if bytes.len() > 4 {
                let offset = (file.len() as u32).to_le_bytes().to_vec();
                file.extend(std::mem::replace(&mut bytes, offset));
            }
            bytes.resize(4, 0);
            directory.extend(
                [
                    &tag.to_le_bytes()[..],
                    &kind.to_le_bytes(),
                    &(count as u32).to_le_bytes(),
                    &bytes,
                ]
                .concat(),
            );
        }
        let offset = file.len() as u32;
        file[4..8].copy_from_slice(&offset.to_le_bytes());
        [file, directory, vec![0; 4]].concat()
    }
}

fn packed(bytes: &[u8], compression: Compression) -> Vec<u8> {
    match compression {
        Compression::None => bytes.to_vec(),
        Compression::Deflate => {
            let mut zlib = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
            zlib.write_all(bytes).and_then(|()| zlib.finish()).unwrap()
        }
        Compression::Lzma => {
            let mut xz =
                lzma_rust2::XzWriter::new(Vec::new(), lzma_rust2::XzOptions::with_preset(0))
                    .unwrap();
            xz.write_all(bytes).and_then(|()| xz.finish()).unwrap()
        }
        Compression::Zstd => {
            ruzstd::encoding::compress_to_vec(bytes, ruzstd::encoding::CompressionLevel::Fastest)
        }
    }
}
