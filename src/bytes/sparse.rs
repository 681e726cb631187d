//! Deflates numbers that are nearly all zeros, in time that follows the others.
//!
//! A large map has hundreds of layers, and a library would have to be fed every zero of each.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::deflate::{Checksum, Piece};

/// The symbols of RFC 1951: bytes, the end of a block, and the lengths of a copy.
const END: usize = 256;
const LONGEST_COPY: usize = 258;
const SYMBOLS: usize = 286;
const LONGEST_CODE: u8 = 15;

/// `count` little-endian numbers of 32 bits, of which `numbers` gives all but zeros, with their places.
pub(crate) fn deflate(count: usize, numbers: impl Iterator<Item = (usize, u32)>) -> Piece {
    let mut sum = Checksum { length: 4 * count as u64, ..Checksum::default() };
    let mut tokens = Vec::new();
    let mut written = 0;
    for (place, number) in numbers {
        let length = (4 - number.leading_zeros() / 8) as usize;
        push_zeros(&mut tokens, 4 * place - written);
        for (at, byte) in (4 * place as u64..).zip(number.to_le_bytes()).take(length) {
            tokens.push(Token { symbol: byte.into(), extra: 0, times: 1 });
            sum.plain += u64::from(byte);
            sum.weighted += u64::from(byte) * (sum.length - at);
        }
        written = 4 * place + length;
    }
    push_zeros(&mut tokens, 4 * count - written);
    tokens.push(Token { symbol: END as u16, extra: 0, times: 1 });
    Piece { blocks: block(&tokens), sum }
}

#[derive(Clone, Copy)]
struct Token {
    symbol: u16,
    /// What a copy's length has over the least of its symbol.
    extra: u16,
    times: u32,
}

/// A zero, and then copies of the byte before.
fn push_zeros(tokens: &mut Vec<Token>, count: usize) {
    let [longest, rest] =
        [count.saturating_sub(1) / LONGEST_COPY, count.saturating_sub(1) % LONGEST_COPY];
    let plain = count.min(1) + if rest < 3 { rest } else { 0 };
    tokens.extend((plain > 0).then_some(Token { symbol: 0, extra: 0, times: plain as u32 }));
    tokens.extend((longest > 0).then_some(Token {
        symbol: SYMBOLS as u16 - 1,
        extra: 0,
        times: longest as u32,
    }));
    if let Some(over) = (rest as u16).checked_sub(3) {
        let bits = (over | 4).ilog2() as u16 - 2;
        let symbol = END as u16 + 1 + 4 * bits + (over >> bits);
        tokens.push(Token { symbol, extra: over % (1 << bits), times: 1 });
    }
}

/// How many bits follow a symbol: those of a copy's `extra`, and a 0 for its distance of one byte.
fn bits_after(symbol: usize) -> u8 {
    match symbol {
        ..=END => 0,
        _ if symbol == SYMBOLS - 1 => 1,
        _ => ((symbol - END - 1) / 4).saturating_sub(1) as u8 + 1,
    }
}

/// A block with codes of its own, and an empty one that ends it on a byte.
fn block(tokens: &[Token]) -> Vec<u8> {
    let mut counts = [0; SYMBOLS];
    tokens.iter().for_each(|token| counts[usize::from(token.symbol)] += token.times);
    let lengths = code_lengths(counts);
    let mut out = Bits::default();
    // Not the last, with its own codes: for all symbols, two distances and 19 code lengths.
    for (value, bits) in [(0, 1), (2, 2), (SYMBOLS as u32 - 257, 5), (1, 5), (15, 4)] {
        out.put(value, bits);
    }
    // A code length is written as its own four bits. The three codes for repeats come first, and are unused.
    (0..19).for_each(|code| out.put(if code < 3 { 0 } else { 4 }, 3));
    lengths
        .iter()
        .chain(&[1, 1])
        .for_each(|&length| out.put((length.reverse_bits() >> 4).into(), 4));
    let codes = codes(&lengths);
    for token in tokens {
        let symbol = usize::from(token.symbol);
        let value = codes[symbol] | u32::from(token.extra) << lengths[symbol];
        let bits = lengths[symbol] + bits_after(symbol);
        (0..token.times).for_each(|_| out.put(value, bits));
    }
    out.put(0, 3);
    let mut bytes = out.finish();
    bytes.extend([0, 0, 0xff, 0xff]);
    bytes
}

/// Huffman's. If a code would be too long, the counts are evened out.
fn code_lengths(counts: [u32; SYMBOLS]) -> [u8; SYMBOLS] {
    let used = (0..SYMBOLS).filter(|&symbol| counts[symbol] > 0);
    let mut rarest: BinaryHeap<_> = used.map(|symbol| Reverse((counts[symbol], symbol))).collect();
    let mut joins = Vec::new();
    while let (Some(Reverse(a)), Some(Reverse(b))) = (rarest.pop(), rarest.pop()) {
        rarest.push(Reverse((a.0 + b.0, SYMBOLS + joins.len())));
        joins.push([a.1, b.1]);
    }
    let mut depths = [0; 2 * SYMBOLS];
    for (join, [a, b]) in joins.into_iter().enumerate().rev() {
        depths[a] = depths[SYMBOLS + join] + 1;
        depths[b] = depths[a];
    }
    if depths.iter().any(|&depth| depth > LONGEST_CODE) {
        return code_lengths(counts.map(|count| count.div_ceil(4)));
    }
    std::array::from_fn(|symbol| depths[symbol])
}

/// The canonical codes of these lengths, with the first bit lowest.
fn codes(lengths: &[u8; SYMBOLS]) -> [u32; SYMBOLS] {
    let mut symbols: Vec<_> = (0..SYMBOLS).filter(|&symbol| lengths[symbol] > 0).collect();
    symbols.sort_by_key(|&symbol| lengths[symbol]);
    let mut codes = [0; SYMBOLS];
    let mut next = 0_u32;
    for symbol in symbols {
        codes[symbol] = next.reverse_bits();
        next = next.wrapping_add(1 << (32 - lengths[symbol]));
    }
    codes
}

#[derive(Default)]
struct Bits {
    bytes: Vec<u8>,
    waiting: u64,
    count: u8,
}

impl Bits {
    #[inline]
    fn put(&mut self, value: u32, bits: u8) {
        self.waiting |= u64::from(value) << self.count;
        self.count += bits;
        if self.count >= 32 {
            self.bytes.extend_from_slice(&(self.waiting as u32).to_le_bytes());
            self.waiting >>= 32;
            self.count -= 32;
        }
    }

    fn finish(mut self) -> Vec<u8> {
        self.bytes.extend_from_slice(&self.waiting.to_le_bytes()[..self.count.div_ceil(8).into()]);
        self.bytes
    }
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    use super::*;
    use crate::basics::seed::Seed;
    use crate::bytes::deflate::zlib;

    fn assert_round_trip(numbers: &[u32], piece: usize) {
        let pieces: Vec<_> = numbers.chunks(piece).collect();
        let filled =
            |at: usize| pieces[at].iter().copied().enumerate().filter(|&(_, number)| number > 0);
        let mut stream = Vec::new();
        let sink = |bytes: &[u8]| std::io::Write::write_all(&mut stream, bytes);
        zlib(pieces.len(), |at| Ok(deflate(pieces[at].len(), filled(at))), sink).unwrap();
        let mut bytes = Vec::new();
        flate2::read::ZlibDecoder::new(&stream[..]).read_to_end(&mut bytes).unwrap();
        assert!(bytes.into_iter().eq(numbers.iter().flat_map(|number| number.to_le_bytes())));
    }

    #[test]
    fn a_library_reads_back_every_gap_and_every_width_of_number() {
        for number in [1, 0x100, 0x01_0001, 0x8000_0000, u32::MAX] {
            let gaps = (0..300).flat_map(|gap| std::iter::repeat_n(0, gap).chain([number]));
            assert_round_trip(&gaps.collect::<Vec<_>>(), 1 << 20);
        }
        assert_round_trip(&[0], 1);
        assert_round_trip(&vec![0; 3_000_000], 1 << 20);
        for sparseness in [1, 3, 200] {
            let seed = Seed::new(sparseness.into(), "test");
            let number = |at| {
                if seed.at(at, 0).is_multiple_of(sparseness) {
                    seed.at(at, 1) >> (at % 32)
                } else {
                    0
                }
            };
            assert_round_trip(&(0..50_000).map(number).collect::<Vec<_>>(), 1234);
        }
    }

    #[test]
    fn very_uneven_counts_still_give_legal_codes() {
        let doubling = (1..20).flat_map(|number| std::iter::repeat_n(number, 1 << number));
        assert_round_trip(&doubling.collect::<Vec<_>>(), 1 << 21);
    }
}
