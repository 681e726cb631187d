//! One band of a TIFF as numbers, whatever its type, compression and tiling.

use std::error::Error;
use std::io::Read;

use rayon::prelude::*;
use tiff_reader::{Ifd, RasterLayout, TiffFile, filters};

use super::tags;
use crate::bytes::images;
use crate::elevation::raster::Raster;
use crate::geometry::grid::Grid;
use crate::geometry::place::Size;

/// The one compression that GDAL writes and `tiff_reader` lacks.
const LZMA: u16 = 34925;
/// Sample formats.
const UNSIGNED: u16 = 1;
const SIGNED: u16 = 2;
const FLOAT: u16 = 3;
/// The planar configuration in which each band has blocks of its own.
const SEPARATE: u16 = 2;

pub(super) fn read(file: &TiffFile, page: &Ifd, band: usize) -> Result<Raster, String> {
    decode(file, page, band).map_err(|error| format!("the TIFF cannot be decoded: {error}"))
}

fn decode(file: &TiffFile, page: &Ifd, band: usize) -> Result<Raster, Box<dyn Error>> {
    let layout = page.raster_layout()?;
    let blocks = Blocks::new(page, &layout, band)?;
    let bytes = match page.compression() {
        LZMA => unpack_lzma(file, &layout, &blocks, band)?,
        _ => file.read_band_bytes_from_ifd(page, band)?,
    };
    let size = super::size(page);
    let values = floats(&bytes, &layout).filter(|values| values.len() == size.count());
    let mut values = Grid::new(size, values.ok_or("its type of sample is unknown")?);
    // GDAL leaves out blocks that hold only nodata.
    if tags::nodata(page).is_some() {
        for block in blocks.list.iter().filter(|block| block.length == 0) {
            for y in block.top..size.height.min(block.top + blocks.size.height) {
                let row = &mut values.cells_mut()[y * size.width..][..size.width];
                row[block.left..size.width.min(block.left + blocks.size.width)].fill(f32::NAN);
            }
        }
    }
    let whole = layout.sample_format != FLOAT;
    let kind = format!("{}-bit {}TIFF", layout.bits_per_sample, if whole { "" } else { "float " });
    Ok(Raster::new(kind, values, whole))
}

fn floats(bytes: &[u8], layout: &RasterLayout) -> Option<Vec<f32>> {
    fn each<const N: usize>(bytes: &[u8], value: impl Fn([u8; N]) -> f32 + Sync) -> Vec<f32> {
        bytes.as_chunks().0.par_iter().map(|&sample| value(sample)).collect()
    }
    Some(match (layout.sample_format, layout.bytes_per_sample) {
        (UNSIGNED, 1) => each(bytes, |b| u8::from_ne_bytes(b).into()),
        (UNSIGNED, 2) => each(bytes, |b| u16::from_ne_bytes(b).into()),
        (UNSIGNED, 4) => each(bytes, |b| u32::from_ne_bytes(b) as f32),
        (UNSIGNED, 8) => each(bytes, |b| u64::from_ne_bytes(b) as f32),
        (SIGNED, 1) => each(bytes, |b| i8::from_ne_bytes(b).into()),
        (SIGNED, 2) => each(bytes, |b| i16::from_ne_bytes(b).into()),
        (SIGNED, 4) => each(bytes, |b| i32::from_ne_bytes(b) as f32),
        (SIGNED, 8) => each(bytes, |b| i64::from_ne_bytes(b) as f32),
        (FLOAT, 2) => each(bytes, |b| half::f16::from_ne_bytes(b).into()),
        (FLOAT, 4) => each(bytes, f32::from_ne_bytes),
        (FLOAT, 8) => each(bytes, |b| f64::from_ne_bytes(b) as f32),
        _ => return None,
    })
}

/// The tiles or strips that hold one band.
struct Blocks {
    size: Size,
    list: Vec<Block>,
}

struct Block {
    left: usize,
    top: usize,
    /// Where it lies in the file, in bytes.
    offset: u64,
    length: u64,
}

impl Blocks {
    fn new(page: &Ifd, layout: &RasterLayout, band: usize) -> Result<Self, String> {
        let (size, offsets, lengths) = match (page.tile_width(), page.tile_height()) {
            (Some(width), Some(height)) => (
                Size::new(width as usize, height as usize),
                page.tile_offsets(),
                page.tile_byte_counts(),
            ),
            _ => {
                let rows = layout.height.min(page.rows_per_strip() as usize);
                (Size::new(layout.width, rows), page.strip_offsets(), page.strip_byte_counts())
            }
        };
        images::check_size(size, layout.bytes_per_sample * layout.samples_per_pixel)
            .map_err(|_| format!("its blocks of {size} pixels are empty or too large"))?;
        let across = layout.width.div_ceil(size.width);
        let count = across * layout.height.div_ceil(size.height);
        let first = if layout.planar_configuration == SEPARATE { band * count } else { 0 };
        let places = offsets.unwrap_or_default().into_iter().zip(lengths.unwrap_or_default());
        let block = |(index, (offset, length))| Block {
            left: index % across * size.width,
            top: index / across * size.height,
            offset,
            length,
        };
        let list: Vec<_> = (0..count).zip(places.skip(first)).map(block).collect();
        if list.len() < count {
            return Err(format!("it lists {} of its {count} blocks", list.len()));
        }
        Ok(Self { size, list })
    }
}

/// The band's samples in this machine's byte order.
fn unpack_lzma(
    file: &TiffFile,
    layout: &RasterLayout,
    blocks: &Blocks,
    band: usize,
) -> Result<Vec<u8>, Box<dyn Error>> {
    if layout.is_bit_packed() {
        return Err(
            format!("LZMA with {} bits a sample is not supported", layout.bits_per_sample).into()
        );
    }
    let bytes = layout.bytes_per_sample;
    let (bands, band) = if layout.planar_configuration == SEPARATE {
        (1, 0)
    } else {
        (layout.samples_per_pixel, band)
    };
    let mut samples = vec![0; layout.width * layout.height * bytes];
    let mut row = vec![0; blocks.size.width * bands * bytes];
    for block in blocks.list.iter().filter(|block| block.length > 0) {
        let packed = file.source().read_exact_at(block.offset, block.length.try_into()?)?;
        let mut reader = lzma_rust2::XzReader::new(&packed[..], false);
        for out in samples.chunks_mut(layout.width * bytes).skip(block.top).take(blocks.size.height)
        {
            reader.read_exact(&mut row)?;
            filters::fix_endianness_and_predict(
                &mut row,
                layout.bits_per_sample,
                bands as u16,
                file.byte_order(),
                layout.predictor,
            )?;
            let own = row.chunks(bytes).skip(band).step_by(bands);
            for (out, sample) in out[block.left * bytes..].chunks_mut(bytes).zip(own) {
                out.copy_from_slice(sample);
            }
        }
    }
    Ok(samples)
}
