//! The corner heights as an image: for any tool, for 3D engines, or for OpenTTD.

use std::io::{self, Write};
use std::path::Path;

use png::{BitDepth, ColorType};

use super::png_file::Png;
use crate::basics::error::{Error, Result};
use crate::basics::progress::QUIET;
use crate::elevation::Label;
use crate::geometry::place::{Corner, Size};
use crate::model::map::Map;
use crate::world::World;

/// OpenTTD's default for its "highest peak" setting.
const USUAL_PEAK: u32 = 30;

/// Black at level 0, and white at the recipe's top level.
fn grey(height: u8, top: u8) -> u16 {
    (u32::from(height) * 65535 / u32::from(top)) as u16
}

pub(crate) fn write_png(out: &mut dyn Write, world: &World, path: &Path) -> io::Result<()> {
    let map = world.map();
    let corners = map.heights().grid();
    let png = Png {
        size: corners.size(),
        colour: (ColorType::Grayscale, BitDepth::Sixteen),
        text: Some((Label::KEYWORD, Label::text(world.recipe(), map, path))),
    };
    png.write(out, QUIET, |top, band| {
        let heights = &corners.cells()[top * corners.size().width..];
        for (bytes, &height) in band.as_chunks_mut().0.iter_mut().zip(heights) {
            *bytes = grey(height, map.top).to_be_bytes();
        }
    })
}

/// The same greys with no header, and the low byte first.
pub(crate) fn write_r16(out: &mut dyn Write, map: &Map) -> io::Result<()> {
    let corners = map.heights().grid();
    for row in corners.cells().chunks(corners.size().width) {
        let greys: Vec<_> = row.iter().map(|&height| grey(height, map.top).to_le_bytes()).collect();
        out.write_all(greys.as_flattened())?;
    }
    Ok(())
}

/// What writes the image, and what to choose in the game.
pub(crate) fn for_openttd(
    map: &Map,
) -> Result<(impl FnOnce(&mut dyn Write) -> io::Result<()>, String)> {
    let size = map.size();
    let nearest = |side: usize| {
        (6..=12)
            .map(|power| 1 << power)
            .min_by_key(|&allowed: &usize| allowed.abs_diff(side))
            .unwrap_or(side)
    };
    let allowed = Size::new(nearest(size.width), nearest(size.height));
    if allowed != size {
        return Err(Error::Invalid(format!(
            "OpenTTD takes sides that are powers of two from 64 to 4096, not {size}; the nearest is --size {allowed}"
        )));
    }
    // The game floods every flat tile at height 0, so the lowest dry ground must be its height 1.
    let above_sea =
        move |height: u8| (u32::from(height) + 1).saturating_sub(map.sea_level().into());
    let peak = above_sea(map.heights().range()[1]).max(USUAL_PEAK);
    if peak > 255 {
        return Err(Error::Invalid(
            "OpenTTD has 255 heights above the sea, and this map needs 256; use --levels 255"
                .into(),
        ));
    }
    // The game's x is our y, and it reads that from the right.
    let png = Png {
        size: Size::new(size.height, size.width),
        colour: (ColorType::Grayscale, BitDepth::Eight),
        text: None,
    };
    let fill = move |top: usize, band: &mut [u8]| {
        for (x, row) in (top as i32..).zip(band.chunks_mut(size.height)) {
            for (y, grey) in (0..).zip(row.iter_mut().rev()) {
                let height = above_sea(map.heights().grid()[Corner(x, y)]);
                *grey =
                    height.checked_sub(1).map_or(0, |steps| 1 + (steps * 255).div_ceil(peak) as u8);
            }
        }
    };
    let advice = format!(
        "in OpenTTD choose Play Heightmap, with map size {} x {}, rotation counter clockwise and highest peak {peak}",
        size.height, size.width
    );
    Ok((move |out: &mut dyn Write| png.write(out, QUIET, fill), advice))
}
