//! Grids of numbers as text.

use std::io::{self, Write};

use rayon::prelude::*;

use crate::geometry::place::Size;

/// About this many numbers are written as one job.
const PIECE: usize = 1 << 16;

/// Writes rows of comma-separated numbers. `row` fills in the row with a given y.
pub(crate) fn write_csv(
    out: &mut dyn Write,
    size: Size,
    row_end: &[u8],
    row: impl Fn(usize, &mut [u32]) + Sync,
) -> io::Result<()> {
    let line = |numbers: &mut Vec<u32>, y: usize| {
        row(y, numbers);
        let (mut text, mut digits) = (Vec::with_capacity(size.width * 3), itoa::Buffer::new());
        for run in numbers.chunks(8) {
            if run == [0; 8] {
                text.extend_from_slice(b"0,0,0,0,0,0,0,0,");
                continue;
            }
            if let Ok(run) = <&[u32; 8]>::try_from(run)
                && run.iter().all(|&number| number < 10)
            {
                text.extend_from_slice(run.map(|digit| [b'0' + digit as u8, b',']).as_flattened());
                continue;
            }
            for &number in run {
                text.extend_from_slice(digits.format(number).as_bytes());
                text.push(b',');
            }
        }
        text.pop();
        text.extend_from_slice(if y + 1 < size.height { row_end } else { b"\n" });
        text
    };
    let rows = (16 * PIECE).div_ceil(size.width);
    for first in (0..size.height).step_by(rows) {
        let batch =
            (first..size.height.min(first + rows)).into_par_iter().with_min_len(rows / 16 + 1);
        let lines: Vec<_> = batch.map_init(|| vec![0; size.width], line).collect();
        lines.iter().try_for_each(|line| out.write_all(line))?;
    }
    Ok(())
}
