//! One zlib stream from pieces that are made and compressed in parallel.

use std::io::{self, Write};

use flate2::Compression;
use flate2::write::{DeflateEncoder, ZlibEncoder};

use super::pieces::in_order;

const LEVEL: Compression = Compression::new(2);
const ADLER_MODULUS: u64 = 65521;
const HEADER: [u8; 2] = [0x78, 0x5e];
/// An empty block that says that it is the last.
const LAST_BLOCK: [u8; 2] = [3, 0];

/// Blocks that end on a byte, so that any others can follow them.
pub(crate) struct Piece {
    pub blocks: Vec<u8>,
    pub sum: Checksum,
}

impl Piece {
    pub fn of(bytes: &[u8]) -> io::Result<Self> {
        let mut encoder = DeflateEncoder::new(Vec::new(), LEVEL);
        encoder.write_all(bytes)?;
        encoder.flush()?;
        let adler = u64::from(simd_adler32::adler32(&bytes));
        let length = bytes.len() as u64;
        let sum = Checksum {
            length,
            plain: (adler & 0xffff) + ADLER_MODULUS - 1,
            weighted: (adler >> 16) + ADLER_MODULUS - length % ADLER_MODULUS,
        };
        Ok(Self { blocks: std::mem::take(encoder.get_mut()), sum })
    }
}

/// What Adler-32 needs to know of some bytes.
#[derive(Clone, Copy, Default)]
pub(crate) struct Checksum {
    pub length: u64,
    /// The sum of the bytes, and that of each times its place from the end.
    pub plain: u64,
    pub weighted: u64,
}

impl Checksum {
    fn then(self, next: Self) -> Self {
        Self {
            length: (self.length + next.length) % ADLER_MODULUS,
            plain: (self.plain + next.plain) % ADLER_MODULUS,
            weighted: (self.weighted + self.plain * next.length + next.weighted) % ADLER_MODULUS,
        }
    }

    fn adler(self) -> u32 {
        ((((self.weighted + self.length) % ADLER_MODULUS) << 16)
            | ((self.plain + 1) % ADLER_MODULUS)) as u32
    }
}

/// A whole stream, made on one core.
pub(crate) fn packed(bytes: &[u8], level: Compression) -> Vec<u8> {
    let mut zlib = ZlibEncoder::new(Vec::new(), level);
    zlib.write_all(bytes).and_then(|()| zlib.finish()).expect("memory takes any write")
}

/// Passes the stream to `sink` in parts.
pub(crate) fn zlib(
    pieces: usize,
    piece: impl Fn(usize) -> io::Result<Piece> + Sync,
    mut sink: impl FnMut(&[u8]) -> io::Result<()>,
) -> io::Result<()> {
    sink(&HEADER)?;
    let mut sum = Checksum::default();
    in_order(pieces, piece, |piece| {
        let piece = piece?;
        sum = sum.then(piece.sum);
        sink(&piece.blocks)
    })?;
    sink(&[&LAST_BLOCK[..], &sum.adler().to_be_bytes()].concat())
}
