//! Writes sealed PNGs a band at a time.

use std::io::{self, Write};

use png::{BitDepth, ColorType};

use super::seal::Seal;
use crate::basics::colour::Pixel;
use crate::basics::progress::Progress;
use crate::bytes::deflate;
use crate::geometry::place::Size;
use crate::look::art::Atlas;
use crate::look::picture::Picture;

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
        let Size { width, height } = self.size;
        let seal = Seal::default();
        let mut encoder = png::Encoder::new(seal.over(out), width as u32, height as u32);
        encoder.set_color(self.colour.0);
        encoder.set_depth(self.colour.1);
        if let Some((keyword, text)) = self.text {
            encoder.add_text_chunk(keyword.to_owned(), text)?;
        }
        let mut writer = encoder.write_header()?;
        let stride = width * self.colour.0.samples() * self.colour.1 as usize / 8;
        let band = |number: usize, bytes: &mut Vec<u8>| {
            let top = number * Picture::BAND;
            let rows = Picture::BAND.min(height - top);
            progress("drawing", top as f32 / height as f32);
            bytes.resize(rows * (stride + 1), 0);
            fill(top, &mut bytes[rows..]);
            // Each row starts with its filter. None suits art in which whole sprites repeat.
            for row in 0..rows {
                bytes.copy_within(
                    rows + row * stride..rows + (row + 1) * stride,
                    row * (stride + 1) + 1,
                );
                bytes[row * (stride + 1)] = 0;
            }
        };
        deflate::zlib(height.div_ceil(Picture::BAND), band, |bytes| {
            Ok(writer.write_chunk(png::chunk::IDAT, bytes)?)
        })?;
        writer.write_chunk(png::chunk::tEXt, seal.png_chunk().as_bytes())?;
        Ok(writer.finish()?)
    }

    /// The file's bytes for an atlas.
    pub fn of_atlas(self, atlas: &Atlas) -> Vec<u8> {
        let (mut file, width) = (Vec::new(), atlas.size().width);
        let fill = |top, band: &mut [u8]| {
            (top..).zip(pixels(band).chunks_mut(width)).for_each(|(y, row)| atlas.copy_row(y, row))
        };
        self.write(&mut file, crate::basics::progress::QUIET, fill)
            .expect("memory takes any write");
        file
    }
}

pub(crate) fn pixels(bytes: &mut [u8]) -> &mut [Pixel] {
    bytes.as_chunks_mut().0
}
