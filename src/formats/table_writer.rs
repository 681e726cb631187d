//! Streams nested tables as JSON or as Lua.

use std::io::{self, Write};
use std::ops::Range;
use std::sync::LazyLock;

use super::csv::write_csv;
use crate::basics::property::Property;
use crate::bytes::pieces::in_order;
use crate::geometry::place::Size;

/// LuaJIT refuses a function with over 65,536 constants, and each table is one. So a longer list
/// than this is made in parts, each by a function of its own.
const PART: usize = 8192;
const LUA_JOIN: &str = "(function(parts) local all = {} for p = 1, #parts do local part = parts[p]() \
    for i = 1, #part do all[#all + 1] = part[i] end end return all end)({";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Syntax {
    Json,
    Lua,
}

pub(crate) struct TableWriter<'a> {
    out: &'a mut dyn Write,
    /// What is yet to go to `out`. Most entries are a few bytes long.
    text: Vec<u8>,
    pub syntax: Syntax,
    /// Whether the open table has no entry yet.
    empty: bool,
}

impl<'a> TableWriter<'a> {
    /// Opens the outermost table. The file's seal closes it.
    pub fn new(out: &'a mut dyn Write, syntax: Syntax) -> io::Result<Self> {
        out.write_all(if syntax == Syntax::Lua { b"return {" } else { b"{" })?;
        Ok(Self { out, text: Vec::new(), syntax, empty: true })
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.out.write_all(&self.text)?;
        self.text.clear();
        Ok(())
    }

    /// Starts an entry. An empty `key` makes it an item of a list.
    #[inline]
    fn entry(&mut self, key: &str) -> io::Result<()> {
        if !std::mem::take(&mut self.empty) {
            self.text.write_all(b",")?;
        }
        match self.syntax {
            _ if key.is_empty() => self.text.write_all(b"\n"),
            Syntax::Json => {
                self.text.push(b'"');
                self.text.extend_from_slice(key.as_bytes());
                self.text.write_all(b"\":")
            }
            Syntax::Lua => {
                self.text.push(b' ');
                self.text.extend_from_slice(key.as_bytes());
                self.text.write_all(b" = ")
            }
        }
    }

    fn text(&mut self, text: &str) -> io::Result<()> {
        if self.syntax == Syntax::Json {
            return Ok(serde_json::to_writer(&mut self.text, text)?);
        }
        // Lua 5.1 has no other escape for all control characters than the decimal one.
        let escape = |c: char| match c {
            '\n' => "\\n".to_owned(),
            '"' | '\\' => format!("\\{c}"),
            _ if c.is_ascii_control() => format!("\\{:03}", c as u8),
            _ => c.to_string(),
        };
        write!(self.text, "\"{}\"", text.chars().map(escape).collect::<String>())
    }

    fn value(&mut self, value: &Property) -> io::Result<()> {
        match value {
            Property::String(text) => self.text(text),
            other => write!(self.text, "{other}"),
        }
    }

    pub fn field(&mut self, key: &str, value: impl Into<Property>) -> io::Result<()> {
        self.entry(key).and_then(|()| self.value(&value.into()))
    }

    #[inline]
    pub fn numbers(&mut self, fields: &[(&str, i64)]) -> io::Result<()> {
        fields.iter().try_for_each(|(key, number)| {
            self.entry(key)?;
            self.text.write_all(itoa::Buffer::new().format(*number).as_bytes())
        })
    }

    /// Like a [`field`](Self::field), but quicker for whole 128ths, in which props stand.
    pub fn fraction(&mut self, key: &str, number: f32) -> io::Result<()> {
        static DECIMALS: LazyLock<[String; 128]> = LazyLock::new(|| {
            std::array::from_fn(|part| (part as f64 / 128.0).to_string().split_off(1))
        });
        let parts = (number * 128.0) as u32;
        if parts as f32 != number * 128.0 {
            return self.field(key, f64::from(number));
        }
        self.numbers(&[(key, (parts / 128).into())])?;
        self.text.write_all(DECIMALS[parts as usize % 128].as_bytes())
    }

    /// Like a [`field`](Self::field), but quicker.
    pub fn word(&mut self, key: &str, word: &str) -> io::Result<()> {
        self.entry(key).and_then(|()| self.text(word))
    }

    /// A field whose key may be any text.
    pub fn named(&mut self, key: &str, value: &Property) -> io::Result<()> {
        let (before, after): (&[u8], &[u8]) =
            if self.syntax == Syntax::Lua { (b"[", b"] = ") } else { (b"", b":") };
        self.entry("")?;
        self.text.write_all(before)?;
        self.text(key)?;
        self.text.write_all(after)?;
        self.value(value)
    }

    pub fn table(
        &mut self,
        key: &str,
        fill: impl FnOnce(&mut Self) -> io::Result<()>,
    ) -> io::Result<()> {
        self.nested(key, ["{", "}"], fill)
    }

    /// A short list, with one table for each item.
    pub fn tables<T>(
        &mut self,
        key: &str,
        items: impl IntoIterator<Item = T>,
        mut fill: impl FnMut(&mut Self, T) -> io::Result<()>,
    ) -> io::Result<()> {
        self.list(key, |list| {
            items.into_iter().try_for_each(|item| list.table("", |table| fill(table, item)))
        })
    }

    /// The same for any number of them. `items` gives those in a range of places.
    pub fn many_tables<I: IntoIterator>(
        &mut self,
        key: &str,
        count: usize,
        items: impl Fn(Range<usize>) -> I + Sync,
        fill: impl Fn(&mut TableWriter, I::Item) -> io::Result<()> + Sync,
    ) -> io::Result<()> {
        let syntax = self.syntax;
        let is_joined = syntax == Syntax::Lua && count > PART;
        let part = |part: usize| -> io::Result<_> {
            let mut out = TableWriter {
                out: &mut io::sink(),
                text: Vec::with_capacity(count.min(PART) * 80),
                syntax,
                empty: is_joined || part == 0,
            };
            let own = items(part * PART..count.min((part + 1) * PART));
            own.into_iter().try_for_each(|item| out.table("", |table| fill(table, item)))?;
            Ok(if is_joined {
                [b"\nfunction() return {", &out.text[..], b"} end,"].concat()
            } else {
                out.text
            })
        };
        let parts = |list: &mut Self| {
            list.flush()?;
            in_order(count.div_ceil(PART), part, |text| list.out.write_all(&text?))
        };
        if is_joined { self.nested(key, [LUA_JOIN, "})"], parts) } else { self.list(key, parts) }
    }

    /// One flat list of all the numbers in a grid.
    pub fn grid<T: Copy + Default + Into<u32>>(
        &mut self,
        key: &str,
        size: Size,
        row: impl Fn(usize, &mut [T]) + Sync,
    ) -> io::Result<()> {
        self.list(key, |list| {
            list.text.push(b'\n');
            list.flush()?;
            write_csv(list.out, size, b",\n", row)
        })
    }

    fn list(
        &mut self,
        key: &str,
        fill: impl FnOnce(&mut Self) -> io::Result<()>,
    ) -> io::Result<()> {
        self.nested(key, if self.syntax == Syntax::Lua { ["{", "}"] } else { ["[", "]"] }, fill)
    }

    fn nested(
        &mut self,
        key: &str,
        [open, close]: [&str; 2],
        fill: impl FnOnce(&mut Self) -> io::Result<()>,
    ) -> io::Result<()> {
        self.entry(key)?;
        self.text.write_all(open.as_bytes())?;
        self.empty = true;
        fill(self)?;
        self.empty = false;
        self.text.write_all(close.as_bytes())
    }
}
