//! OpenEXR, whose heights may be in a channel of any name.

use std::io::BufReader;
use std::path::Path;

use exr::block::chunk::CompressedBlock;
use exr::block::reader::Reader;
use exr::compression::Compression;
use exr::prelude::{AnyChannel, AnyChannels, FlatSamples, Layer, ReadChannels, ReadLayers};

use super::raster::Raster;
use crate::basics::error::{Error, InFile, Result};
use crate::bytes::images;
use crate::geometry::grid::Grid;
use crate::geometry::place::Size;
use crate::model::settings::Image;
use crate::system::fs::File;

/// Alpha under this is transparent.
const LEAST_ALPHA: f32 = 1.0 / 16.0;
/// Channels that differ by more than this share of their range, on average, are not one height.
const MOST_DIFFERENCE: f64 = 0.05;
/// A channel with less than this share of the widest range is constant, but for lossy compression.
const LEAST_SPREAD: f32 = 0.02;
const DOUBT: &str = "its channels differ, so they are probably not height; \
    to read their mean anyway, use --set image.brightness=true";

pub(super) fn read(path: &Path, settings: &Image) -> Result<Raster> {
    let file = BufReader::new(File::open(path).in_file(path)?);
    let reader = Reader::read_from_buffered(file, false).in_file(path)?;
    for header in reader.headers() {
        let size = Size::new(header.layer_size.0, header.layer_size.1);
        images::check_size(size, header.channels.bytes_per_pixel).in_file(path)?;
    }
    check_dwa_counts(reader).in_file(path)?;
    let layer = first_layer(path).in_file(path)?;
    let size = Size::new(layer.size.0, layer.size.1);
    let (alphas, mut channels): (Vec<_>, Vec<_>) =
        layer.channel_data.list.into_iter().partition(is_alpha);
    // Some tools write the height to red alone, and leave the rest constant.
    let widest = channels.iter().map(spread).fold(0.0, f32::max);
    channels.retain(|channel| spread(channel) >= LEAST_SPREAD * widest);
    let Some(first) = channels.first().filter(|first| first.sample_data.len() == size.count())
    else {
        return Err(Error::file(path, "it has no channel of heights"));
    };
    let mut raster =
        Raster::new("EXR", Grid::new(size, first.sample_data.values_as_f32().collect()), false);
    let [low, high] = raster.range_of(f32::is_finite).unwrap_or_default();

    let mut difference = 0.0;
    for (count, channel) in (2_u16..).zip(&channels[1..]) {
        for (mean, value) in
            raster.values.cells_mut().iter_mut().zip(channel.sample_data.values_as_f32())
        {
            // `max` passes over NaN.
            difference += f64::from((value - *mean).abs().max(0.0));
            *mean += (value - *mean) / f32::from(count);
        }
    }
    if difference > MOST_DIFFERENCE * f64::from(high - low) * size.count() as f64
        && !settings.brightness
    {
        raster.doubt = Some(DOUBT);
    }
    if let Some(alpha) = alphas.first() {
        for (value, alpha) in
            raster.values.cells_mut().iter_mut().zip(alpha.sample_data.values_as_f32())
        {
            *value = if alpha < LEAST_ALPHA { f32::NAN } else { *value };
        }
    }
    Ok(raster)
}

fn first_layer(path: &Path) -> exr::error::Result<Layer<AnyChannels<FlatSamples>>> {
    let layer = exr::prelude::read()
        .no_deep_data()
        .largest_resolution_level()
        .all_channels()
        .first_valid_layer();
    Ok(layer.all_attributes().from_unbuffered(File::open(path)?)?.layer_data)
}

/// A DWA block begins with ten counts, for which `exr` allocates unchecked: a damaged one would abort.
fn check_dwa_counts(reader: Reader<BufReader<File>>) -> exr::error::Result<()> {
    let headers = reader.headers().to_vec();
    let is_dwa = |compression| matches!(compression, Compression::DWAA(_) | Compression::DWAB(_));
    if !headers.iter().any(|header| is_dwa(header.compression)) {
        return Ok(());
    }
    for chunk in reader.all_chunks(false)? {
        let chunk = chunk?;
        let header = &headers[chunk.layer_index];
        let bytes = match &chunk.compressed_block {
            CompressedBlock::ScanLine(block) => &block.compressed_pixels_le,
            CompressedBlock::Tile(block) => &block.compressed_pixels_le,
            _ => continue,
        };
        let place = header.get_block_data_indices(&chunk.compressed_block)?;
        let pixels = header.get_absolute_block_pixel_coordinates(place)?.size.area();
        // A block that would not shrink is stored as it is.
        let is_packed =
            is_dwa(header.compression) && bytes.len() != pixels * header.channels.bytes_per_pixel;
        let mut counts =
            bytes.as_chunks().0.iter().take(10).map(|&count| u64::from_le_bytes(count));
        if is_packed && counts.any(|count| count > images::MAX_BYTES) {
            return Err(exr::error::Error::Invalid("the size of a compressed block".into()));
        }
    }
    Ok(())
}

fn is_alpha(channel: &AnyChannel<FlatSamples>) -> bool {
    channel.name.to_string().rsplit('.').next() == Some("A")
}

fn spread(channel: &AnyChannel<FlatSamples>) -> f32 {
    let values = channel.sample_data.values_as_f32().filter(|value| value.is_finite());
    let [low, high] =
        values.fold([f32::MAX, f32::MIN], |[low, high], value| [low.min(value), high.max(value)]);
    (high - low).max(0.0)
}
