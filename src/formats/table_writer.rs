//! Streams nested tables as JSON or as Lua.

use std::io::{self, Write};

use super::csv::write_csv;
use crate::basics::property::Property;
use crate::geometry::place::Size;

/// LuaJIT refuses a function with over 65,536 constants, and each table is one. So a longer list
/// than this is made in parts, each by a function of its own.
const LUA_PART: usize = 8192;
const LUA_JOIN: &str = "(function(parts) local all = {} for p = 1, #parts do local part = parts[p]() \
    for i = 1, #part do all[#all + 1] = part[i] end end return all end)({";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Syntax {
    Json,
    Lua,
}

pub(crate) struct TableWriter<'a> {
    out: &'a mut dyn Write,
    pub syntax: Syntax,
    /// Whether the open table has no entry yet.
    empty: bool,
}

impl<'a> TableWriter<'a> {
    /// Opens the outermost table. The file's seal closes it.
    pub fn new(out: &'a mut dyn Write, syntax: Syntax) -> io::Result<Self> {
        out.write_all(if syntax == Syntax::Lua { b"return {" } else { b"{" })?;
        Ok(Self { out, syntax, empty: true })
    }

    /// Starts an entry. An empty `key` makes it an item of a list.
    fn entry(&mut self, key: &str) -> io::Result<()> {
        if !std::mem::take(&mut self.empty) {
            self.out.write_all(b",")?;
        }
        match (key, self.syntax) {
            ("", _) => self.out.write_all(b"\n"),
            (_, Syntax::Json) => write!(self.out, "\"{key}\":"),
            (_, Syntax::Lua) => write!(self.out, " {key} = "),
        }
    }

    fn text(&mut self, text: &str) -> io::Result<()> {
        if self.syntax == Syntax::Json {
            return Ok(serde_json::to_writer(&mut self.out, text)?);
        }
        // Lua 5.1 has no other escape for all control characters than the decimal one.
        let escape = |c: char| match c {
            '\n' => "\\n".to_owned(),
            '"' | '\\' => format!("\\{c}"),
            _ if c.is_ascii_control() => format!("\\{:03}", c as u8),
            _ => c.to_string(),
        };
        write!(self.out, "\"{}\"", text.chars().map(escape).collect::<String>())
    }

    fn value(&mut self, value: &Property) -> io::Result<()> {
        match value {
            Property::String(text) => self.text(text),
            other => write!(self.out, "{other}"),
        }
    }

    pub fn field(&mut self, key: &str, value: impl Into<Property>) -> io::Result<()> {
        self.entry(key).and_then(|()| self.value(&value.into()))
    }

    pub fn numbers(&mut self, fields: &[(&str, i64)]) -> io::Result<()> {
        fields.iter().try_for_each(|(key, number)| {
            self.entry(key).and_then(|()| write!(self.out, "{number}"))
        })
    }

    /// A field whose key may be any text.
    pub fn named(&mut self, key: &str, value: &Property) -> io::Result<()> {
        let (before, after): (&[u8], &[u8]) =
            if self.syntax == Syntax::Lua { (b"[", b"] = ") } else { (b"", b":") };
        self.entry("")?;
        self.out.write_all(before)?;
        self.text(key)?;
        self.out.write_all(after)?;
        self.value(value)
    }

    pub fn table(
        &mut self,
        key: &str,
        fill: impl FnOnce(&mut Self) -> io::Result<()>,
    ) -> io::Result<()> {
        self.nested(key, *b"{}", fill)
    }

    /// A list with one table for each item.
    pub fn tables<T>(
        &mut self,
        key: &str,
        items: impl IntoIterator<Item = T>,
        mut fill: impl FnMut(&mut Self, T) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut items = items.into_iter().peekable();
        let mut write = |list: &mut Self, items: &mut dyn Iterator<Item = T>| {
            for item in items {
                list.table("", |table| fill(table, item))?;
            }
            Ok(())
        };
        if self.syntax == Syntax::Json || items.size_hint().1.is_some_and(|count| count <= LUA_PART)
        {
            return self.list(key, |list| write(list, &mut items));
        }
        self.entry(key)?;
        self.out.write_all(LUA_JOIN.as_bytes())?;
        while items.peek().is_some() {
            self.out.write_all(b"\nfunction() return {")?;
            self.empty = true;
            write(self, &mut items.by_ref().take(LUA_PART))?;
            self.out.write_all(b"} end,")?;
        }
        self.empty = false;
        self.out.write_all(b"})")
    }

    /// One flat list of all the numbers in a grid.
    pub fn grid(
        &mut self,
        key: &str,
        size: Size,
        row: impl Fn(usize, &mut [u32]) + Sync,
    ) -> io::Result<()> {
        self.list(key, |list| {
            writeln!(list.out).and_then(|()| write_csv(list.out, size, b",\n", row))
        })
    }

    fn list(
        &mut self,
        key: &str,
        fill: impl FnOnce(&mut Self) -> io::Result<()>,
    ) -> io::Result<()> {
        self.nested(key, if self.syntax == Syntax::Lua { *b"{}" } else { *b"[]" }, fill)
    }

    fn nested(
        &mut self,
        key: &str,
        [open, close]: [u8; 2],
        fill: impl FnOnce(&mut Self) -> io::Result<()>,
    ) -> io::Result<()> {
        self.entry(key)?;
        self.out.write_all(&[open])?;
        self.empty = true;
        fill(self)?;
        self.empty = false;
        self.out.write_all(&[close])
    }
}
