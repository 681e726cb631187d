//! A tile layer's gids, to and from the text of its `data` element.

use std::io::{self, Read, Write};

use base64::prelude::*;
use flate2::read::{GzDecoder, ZlibDecoder};

use super::xml::Element;
use crate::bytes::{deflate, sparse};
use crate::geometry::place::Size;

/// The bits of a gid that are not flip flags.
pub(super) const GID: u32 = 0x0fff_ffff;
/// A layer is compressed in at most this many pieces, each of at least so many cells.
const PIECES: usize = 8;
const SMALLEST_PIECE: usize = 1 << 16;
/// How many cells are decompressed at once.
const CHUNK: usize = 1 << 16;

/// `filled` gives the x and the gid of each cell of a row that is not empty.
pub(super) fn write_zlib<I: Iterator<Item = (usize, u32)>>(
    out: &mut dyn Write,
    size: Size,
    filled: impl Fn(usize) -> I + Sync,
) -> io::Result<()> {
    let rows = size.height.div_ceil(PIECES).max(SMALLEST_PIECE.div_ceil(size.width));
    let piece = |number: usize| {
        let own = number * rows..size.height.min((number + 1) * rows);
        let row = |(down, y)| filled(y).map(move |(x, gid)| (down * size.width + x, gid));
        Ok(sparse::deflate(own.len() * size.width, own.enumerate().flat_map(row)))
    };
    let mut base64 = base64::write::EncoderWriter::new(out, &BASE64_STANDARD);
    deflate::zlib(size.height.div_ceil(rows), piece, |bytes| base64.write_all(bytes))?;
    base64.finish().map(drop)
}

/// Calls `visit` with the cell number and gid of each cell that is not empty, and returns the
/// layer's size. Data that goes on past that size is not read.
pub(super) fn read(layer: &Element, mut visit: impl FnMut(usize, u32)) -> Result<Size, String> {
    let in_layer =
        |problem: String| format!("layer `{}`: {problem}", layer.get("name").unwrap_or_default());
    let size = Size::new(layer.number("width").unwrap_or(0), layer.number("height").unwrap_or(0));
    size.check().map_err(in_layer)?;
    let data = layer.named("data").next().ok_or_else(|| in_layer("it has no data".into()))?;
    let mut count = 0;
    let take = |gids: &[u32]| {
        if count + gids.len() <= size.count() && gids.iter().fold(0, |any, gid| any | gid) != 0 {
            (count..)
                .zip(gids)
                .filter(|cell| *cell.1 != 0)
                .for_each(|(cell, &gid)| visit(cell, gid));
        }
        count += gids.len();
    };
    decode(data, size.count(), take).map_err(|error| in_layer(error.to_string()))?;
    if count == size.count() {
        Ok(size)
    } else {
        Err(in_layer(format!("its data does not hold {size} cells")))
    }
}

fn decode(
    data: &Element,
    cells: usize,
    mut take: impl FnMut(&[u32]),
) -> Result<(), Box<dyn std::error::Error>> {
    match data.get("encoding") {
        None => data.children.iter().for_each(|tile| take(&[tile.number("gid").unwrap_or(0)])),
        Some("csv") => {
            let mut rest = Some(data.text.as_str());
            while let Some(mut text) = rest {
                while let Some(after) = text.strip_prefix("0,0,0,0,0,0,0,0,") {
                    take(&[0; 8]);
                    text = after;
                }
                let comma = text.bytes().position(|byte| byte == b',');
                take(&[text[..comma.unwrap_or(text.len())].trim().parse()?]);
                rest = comma.map(|comma| &text[comma + 1..]);
            }
        }
        Some("base64") => {
            let bytes =
                BASE64_STANDARD.decode(data.text.split_ascii_whitespace().collect::<String>())?;
            let stream: Box<dyn Read> = match data.get("compression").unwrap_or_default() {
                "" => Box::new(&bytes[..]),
                "zlib" => Box::new(ZlibDecoder::new(&bytes[..])),
                "gzip" => Box::new(GzDecoder::new(&bytes[..])),
                "zstd" => Box::new(ruzstd::decoding::StreamingDecoder::new(&bytes[..])?),
                other => return Err(format!("unknown compression `{other}`").into()),
            };
            // One cell more than the layer has shows that there are too many.
            let mut stream = stream.take(4 * (cells as u64 + 1));
            let mut gids = vec![0_u32; CHUNK.min(cells + 1)];
            while let filled @ 1.. = fill(&mut stream, bytemuck::cast_slice_mut(&mut gids))? / 4 {
                gids.iter_mut().for_each(|gid| *gid = u32::from_le(*gid));
                gids[..filled].chunks(64).for_each(&mut take);
            }
        }
        Some(other) => return Err(format!("unknown encoding `{other}`").into()),
    }
    Ok(())
}

/// Reads until `bytes` is full or the stream ends, and returns how many it got.
fn fill(stream: &mut impl Read, bytes: &mut [u8]) -> io::Result<usize> {
    let mut filled = 0;
    while filled < bytes.len()
        && let more @ 1.. = stream.read(&mut bytes[filled..])?
    {
        filled += more;
    }
    Ok(filled)
}
