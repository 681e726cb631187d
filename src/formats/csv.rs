//! Grids of numbers as text.

use std::io::{self, Write};

use multiversion::multiversion;

use crate::bytes::pieces::in_order;
use crate::geometry::place::Size;

/// About this many numbers are written as one job.
const PIECE: usize = 1 << 16;
/// This many are written at once if they are all digits.
const RUN: usize = 32;

/// Writes rows of comma-separated numbers. `row` fills in the row with a given y.
pub(crate) fn write_csv<T: Copy + Default + Into<u32>>(
    out: &mut dyn Write,
    size: Size,
    row_end: &[u8],
    row: impl Fn(usize, &mut [T]) + Sync,
) -> io::Result<()> {
    let rows = PIECE.div_ceil(size.width);
    let piece = |number: usize| {
        let mut numbers = vec![T::default(); size.width];
        let mut text = Vec::with_capacity(rows.min(size.height) * (3 * size.width + row_end.len()));
        for y in number * rows..size.height.min((number + 1) * rows) {
            row(y, &mut numbers);
            append(&mut text, &numbers);
            text.pop();
            text.extend_from_slice(if y + 1 < size.height { row_end } else { b"\n" });
        }
        text
    };
    in_order(size.height.div_ceil(rows), piece, |text| out.write_all(&text))
}

/// Each number under 256 with its comma, and how many bytes those take.
static SMALL: [([u8; 4], u8); 256] = {
    let mut all = [([0; 4], 0); 256];
    let mut number = 0;
    while number < all.len() {
        let text = [
            b'0' + (number / 100) as u8,
            b'0' + (number / 10 % 10) as u8,
            b'0' + (number % 10) as u8,
            b',',
        ];
        let zeros = (number < 100) as u8 + (number < 10) as u8;
        all[number] = ((u32::from_le_bytes(text) >> (8 * zeros)).to_le_bytes(), 4 - zeros);
        number += 1;
    }
    all
};

/// Puts a comma after each.
#[multiversion(targets("x86_64+avx2"))]
fn append<T: Copy + Into<u32>>(text: &mut Vec<u8>, numbers: &[T]) {
    let mut digits = itoa::Buffer::new();
    for run in numbers.chunks(RUN) {
        match (
            run.iter().fold(0, |most: u32, &number| most.max(number.into())),
            <&[T; RUN]>::try_from(run),
        ) {
            (..10, Ok(run)) => {
                let pairs: [_; RUN] = std::array::from_fn(|at| [b'0' + run[at].into() as u8, b',']);
                text.extend_from_slice(pairs.as_flattened());
            }
            (..256, _) => {
                let mut bytes = [0; 4 * RUN];
                let mut length = 0;
                for &number in run {
                    let (own, width) = SMALL[usize::from(number.into() as u8)];
                    bytes[length..length + 4].copy_from_slice(&own);
                    length += usize::from(width);
                }
                text.extend_from_slice(&bytes[..length]);
            }
            _ => {
                for &number in run {
                    text.extend_from_slice(digits.format(number.into()).as_bytes());
                    text.push(b',');
                }
            }
        }
    }
}
