//! One zlib stream from pieces that are made and compressed in parallel.

use std::io::{self, Write};

use flate2::Compression;
use flate2::write::DeflateEncoder;
use rayon::prelude::*;

/// Pieces in memory at once.
const BATCH: usize = 16;
const LEVEL: Compression = Compression::new(2);
const ADLER_MODULUS: u64 = 65521;

/// Passes the stream to `sink` in parts. `piece` appends the bytes of each piece to an empty buffer.
pub(crate) fn zlib(
    pieces: usize,
    piece: impl Fn(usize, &mut Vec<u8>) + Sync,
    mut sink: impl FnMut(&[u8]) -> io::Result<()>,
) -> io::Result<()> {
    let compress = |bytes: &mut Vec<u8>, number: usize| -> io::Result<_> {
        bytes.clear();
        piece(number, bytes);
        // A flush ends on a byte, so the next piece can follow it.
        let mut encoder = DeflateEncoder::new(Vec::new(), LEVEL);
        encoder.write_all(bytes)?;
        let compressed = if number + 1 < pieces {
            encoder.flush().map(|()| std::mem::take(encoder.get_mut()))
        } else {
            encoder.finish()
        };
        Ok((compressed?, u64::from(simd_adler32::adler32(&&bytes[..])), bytes.len() as u64))
    };
    sink(&[0x78, 0x5e])?;
    let (mut low, mut high) = (1, 0);
    for first in (0..pieces).step_by(BATCH) {
        let batch = (first..pieces.min(first + BATCH)).into_par_iter().map_init(Vec::new, compress);
        for (compressed, adler, length) in batch.collect::<io::Result<Vec<_>>>()? {
            sink(&compressed)?;
            high = (high + (adler >> 16) + length % ADLER_MODULUS * (low + ADLER_MODULUS - 1))
                % ADLER_MODULUS;
            low = (low + (adler & 0xffff) + ADLER_MODULUS - 1) % ADLER_MODULUS;
        }
    }
    sink(&((high << 16 | low) as u32).to_be_bytes())
}
