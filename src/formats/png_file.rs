//! Writes sealed PNGs a band at a time.

use std::io::{self, Write};

use png::{BitDepth, ColorType};

use super::seal::Seal;
use crate::basics::colour::Pixel;
use crate::basics::progress::Progress;
use crate::bytes::deflate::{self, Piece};
use crate::geometry::place::Size;
use crate::look::art::Atlas;
use crate::look::picture::Picture;

/// Each row starts with its filter. None suits art in which whole sprites repeat.
const NO_FILTER: u8 = 0;

pub(crate) struct Png<'a> {
    pub size: Size,
    pub colour: (ColorType, BitDepth),
    /// A keyword and its text.
    pub text: Option<(&'a str, String)>,
}

impl Png<'_> {
    pub fn rgba(size: Size) -> Self {
        Self { size, colour: (ColorType::Rgba, BitDepth::Eight), text: None }
    }

    /// `fill` is given the y of a band's first row, and the band's bytes, which start as zeros.
    pub fn write(
        self,
        out: &mut dyn Write,
        progress: Progress,
        fill: impl Fn(usize, &mut [u8]) + Sync,
    ) -> io::Result<()> {
        let stride = self.size.width * self.colour.0.samples() * self.colour.1 as usize / 8;
        let band = |top: usize, bytes: &mut [u8]| {
            progress("drawing", top as f32 / self.size.height as f32);
            let rows = bytes.len() / (stride + 1);
            fill(top, &mut bytes[rows..]);
            for row in 0..rows {
                bytes.copy_within(
                    rows + row * stride..rows + (row + 1) * stride,
                    row * (stride + 1) + 1,
                );
                bytes[row * (stride + 1)] = NO_FILTER;
            }
        };
        self.wrap(out, |sink| compress(self.size.height, stride, band, sink))
    }

    /// The file's bytes for an atlas. Its `text` is worked out meanwhile.
    pub fn of_atlas<'a>(
        atlas: &Atlas,
        text: impl FnOnce() -> Option<(&'a str, String)> + Send,
    ) -> Vec<u8> {
        let stride = atlas.size().width * size_of::<Pixel>();
        let band = |top: usize, bytes: &mut [u8]| {
            (top..)
                .zip(bytes.chunks_mut(stride + 1))
                .for_each(|(y, row)| atlas.copy_row(y, pixels(&mut row[1..])));
        };
        let mut data = Vec::new();
        let (text, compressed) = rayon::join(text, || {
            compress(atlas.size().height, stride, band, &mut |bytes| data.write_all(bytes))
        });
        let mut file = Vec::new();
        let png = Png { text, ..Png::rgba(atlas.size()) };
        compressed
            .and_then(|()| png.wrap(&mut file, |sink| sink(&data)))
            .expect("memory takes any write");
        file
    }

    /// `data` passes the compressed pixels to its argument.
    fn wrap(
        &self,
        out: &mut dyn Write,
        data: impl FnOnce(Sink) -> io::Result<()>,
    ) -> io::Result<()> {
        let seal = Seal::default();
        let mut encoder =
            png::Encoder::new(seal.over(out), self.size.width as u32, self.size.height as u32);
        encoder.set_color(self.colour.0);
        encoder.set_depth(self.colour.1);
        if let Some((keyword, text)) = self.text.clone() {
            encoder.add_text_chunk(keyword.to_owned(), text)?;
        }
        let mut writer = encoder.write_header()?;
        data(&mut |bytes| Ok(writer.write_chunk(png::chunk::IDAT, bytes)?))?;
        writer.write_chunk(png::chunk::tEXt, seal.png_chunk().as_bytes())?;
        Ok(writer.finish()?)
    }
}

type Sink<'a> = &'a mut dyn FnMut(&[u8]) -> io::Result<()>;

/// `fill` gets the y of a band's first row, and room for each row's filter and its `stride` bytes.
fn compress(
    height: usize,
    stride: usize,
    fill: impl Fn(usize, &mut [u8]) + Sync,
    sink: Sink,
) -> io::Result<()> {
    let band = |number: usize| {
        let top = number * Picture::BAND;
        let mut bytes = vec![NO_FILTER; Picture::BAND.min(height - top) * (stride + 1)];
        fill(top, &mut bytes);
        Piece::of(&bytes)
    };
    deflate::zlib(height.div_ceil(Picture::BAND), band, sink)
}

pub(crate) fn pixels(bytes: &mut [u8]) -> &mut [Pixel] {
    bytes.as_chunks_mut().0
}
