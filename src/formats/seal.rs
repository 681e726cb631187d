//! Ends a file with a hash of the rest, so that a later export sees whether it was changed.

use std::cell::RefCell;
use std::hash::Hasher;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::path::Path;

use twox_hash::XxHash3_64;

use super::table_writer::{Syntax, TableWriter};
use crate::system::fs::File;

/// What the last chunk of a PNG's content starts with. It is a text chunk with this keyword.
const PNG_KEYWORD: &str = "isogen\0";
/// The bytes of that chunk, with its 16 digits, and of the empty one that ends every PNG.
const PNG_TAIL: usize = 12 + PNG_KEYWORD.len() + 16 + 12;

/// The hash of all that has been written through it.
#[derive(Default)]
pub(super) struct Seal(RefCell<XxHash3_64>);

struct Hashing<'a, W> {
    out: W,
    seal: &'a Seal,
}

impl<W: Write> Write for Hashing<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.out.write(bytes)?;
        self.seal.0.borrow_mut().write(&bytes[..written]);
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

impl Seal {
    pub fn over(&self, out: impl Write) -> impl Write {
        Hashing { out, seal: self }
    }

    pub fn png_chunk(&self) -> String {
        format!("{PNG_KEYWORD}{:016x}", self.0.borrow().finish())
    }

    fn last_line(&self, [before, after]: Ending) -> String {
        format!("{before}{:016x}{after}", self.0.borrow().finish())
    }
}

/// What stands before and after the hash, on the last line of a text.
pub(crate) type Ending = [&'static str; 2];
const JSON: Ending = [",\"isogen\":\"", "\"}"];
const LUA: Ending = ["} -- isogen ", ""];
pub(crate) const GODOT_RESOURCE: Ending = ["; isogen ", ""];
pub(crate) const GODOT_SCRIPT: Ending = ["# isogen ", ""];

/// Writes a whole text.
pub(crate) fn write_text(
    out: &mut dyn Write,
    ending: Ending,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let seal = Seal::default();
    let mut body = BufWriter::with_capacity(1 << 16, seal.over(&mut *out));
    fill(&mut body)?;
    writeln!(body)?;
    body.into_inner().map_err(io::IntoInnerError::into_error)?;
    writeln!(out, "{}", seal.last_line(ending))
}

/// Writes a whole JSON or Lua file.
pub(crate) fn write_tables(
    out: &mut dyn Write,
    syntax: Syntax,
    fill: impl FnOnce(&mut TableWriter) -> io::Result<()>,
) -> io::Result<()> {
    write_text(out, if syntax == Syntax::Json { JSON } else { LUA }, |out| {
        let mut tables = TableWriter::new(out, syntax)?;
        fill(&mut tables)?;
        tables.flush()
    })
}

/// Whether a text is as isogen wrote it, but for its line ends, which version control
/// may change. `visit` sees each line.
pub(crate) fn text_is_intact(path: &Path, mut visit: impl FnMut(&str)) -> io::Result<bool> {
    let seal = Seal::default();
    let mut last = String::new();
    for (number, line) in BufReader::new(File::open(path)?).lines().enumerate() {
        if number > 0 {
            writeln!(seal.over(io::sink()), "{last}")?;
        }
        last = line?;
        visit(&last);
    }
    Ok([JSON, LUA, GODOT_RESOURCE, GODOT_SCRIPT]
        .into_iter()
        .any(|ending| last == seal.last_line(ending)))
}

/// Whether a PNG is as isogen wrote it.
pub(crate) fn png_is_intact(path: &Path) -> io::Result<bool> {
    let mut file = BufReader::with_capacity(1 << 16, File::open(path)?);
    let body = file.get_ref().metadata()?.len().saturating_sub(PNG_TAIL as u64);
    let seal = Seal::default();
    io::copy(&mut file.by_ref().take(body), &mut seal.over(io::sink()))?;
    let mut tail = [0; PNG_TAIL];
    file.read_exact(&mut tail)?;
    // A chunk's content follows its length and its type.
    Ok(tail[8..].starts_with(seal.png_chunk().as_bytes()))
}
