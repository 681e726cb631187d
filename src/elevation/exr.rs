//! OpenEXR, whose heights may be in a channel of any name.

use std::path::Path;

use exr::meta::MetaData;
use exr::prelude::{AnyChannel, FlatSamples, read_first_flat_layer_from_file};

use super::raster::Raster;
use crate::basics::error::{Error, InFile, Result};
use crate::bytes::images;
use crate::geometry::grid::Grid;
use crate::geometry::place::Size;
use crate::model::settings::Image;

/// Alpha under this is transparent.
const LEAST_ALPHA: f32 = 1.0 / 16.0;
/// Channels that differ by more than this share of their range, on average, are not one height.
const MOST_DIFFERENCE: f64 = 0.05;
/// A channel with less than this share of the widest range is constant, but for lossy compression.
const LEAST_SPREAD: f32 = 0.02;
const DOUBT: &str = "its channels differ, so they are probably not height; \
    to read their mean anyway, use --set image.brightness=true";

pub(super) fn read(path: &Path, settings: &Image) -> Result<Raster> {
    for header in MetaData::read_from_file(path, false).in_file(path)?.headers {
        let size = Size::new(header.layer_size.0, header.layer_size.1);
        images::check_size(size, header.channels.bytes_per_pixel).in_file(path)?;
    }
    let layer = read_first_flat_layer_from_file(path).in_file(path)?.layer_data;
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

fn is_alpha(channel: &AnyChannel<FlatSamples>) -> bool {
    channel.name.to_string().rsplit('.').next() == Some("A")
}

fn spread(channel: &AnyChannel<FlatSamples>) -> f32 {
    let values = channel.sample_data.values_as_f32().filter(|value| value.is_finite());
    let [low, high] =
        values.fold([f32::MAX, f32::MIN], |[low, high], value| [low.min(value), high.max(value)]);
    (high - low).max(0.0)
}
