//! Tells whether a file still has the bytes that it had.

use std::hash::Hasher;
use std::io::{BufRead, BufReader};
use std::path::Path;

use twox_hash::XxHash3_64;

use crate::system::fs;

pub(crate) fn of_file(path: &Path) -> std::io::Result<u64> {
    let mut file = BufReader::with_capacity(1 << 16, fs::File::open(path)?);
    let mut hasher = XxHash3_64::new();
    while !file.fill_buf()?.is_empty() {
        hasher.write(file.buffer());
        file.consume(file.buffer().len());
    }
    Ok(hasher.finish())
}
