//! Ends a JSON or Lua file with a hash of the rest, so that a later export sees whether it was changed.

use std::hash::Hasher;
use std::io::{self, BufRead, BufReader, BufWriter, Write};
use std::path::Path;

use twox_hash::XxHash3_64;

use super::staging::{Staging, has_content};
use crate::basics::error::Result;
use crate::formats::tiled::{Syntax, TableWriter};

struct Hashing<'a> {
    out: &'a mut dyn Write,
    hash: XxHash3_64,
}

impl Write for Hashing<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write(bytes).inspect(|&written| self.hash.write(&bytes[..written]))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

fn last_line(syntax: Syntax, hash: &XxHash3_64) -> String {
    match syntax {
        Syntax::Json => format!(",\"isogen\":\"{:016x}\"}}", hash.finish()),
        Syntax::Lua => format!("}} -- isogen {:016x}", hash.finish()),
    }
}

pub(super) fn write(
    staging: &mut Staging,
    path: &Path,
    syntax: Syntax,
    fill: impl FnOnce(&mut TableWriter) -> io::Result<()>,
) -> Result<()> {
    staging.write(path, |out| {
        let mut body = BufWriter::with_capacity(1 << 16, Hashing { out, hash: XxHash3_64::new() });
        fill(&mut TableWriter::new(&mut body, syntax)?)?;
        writeln!(body)?;
        let Hashing { out, hash } = body.into_inner().map_err(io::IntoInnerError::into_error)?;
        writeln!(out, "{}", last_line(syntax, &hash))
    })?;
    if has_content(path) && !intact(path, syntax).unwrap_or(false) {
        staging.would_lose(path, "it changed since isogen wrote it, or is not isogen's");
    }
    Ok(())
}

/// Reading by lines lets version control change the line ends.
fn intact(path: &Path, syntax: Syntax) -> io::Result<bool> {
    let (mut hash, mut last) = (XxHash3_64::new(), None);
    for line in BufReader::new(std::fs::File::open(path)?).lines() {
        if let Some(before) = last.replace(line?) {
            hash.write(before.as_bytes());
            hash.write(b"\n");
        }
    }
    Ok(last == Some(last_line(syntax, &hash)))
}
