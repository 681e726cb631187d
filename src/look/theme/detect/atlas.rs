//! The XML file that a texture packer leaves beside a sheet, with each sprite's place on it.

use std::path::{Path, PathBuf};

use quick_xml::Reader;
use quick_xml::XmlVersion;
use quick_xml::events::{BytesStart, Event};

use crate::bytes::text;
use crate::geometry::place::{Area, Size};

const MAX_BYTES: u64 = 16 << 20;
/// Packers give copies of a sprite one place. Beyond this many sheets' worth, it is no packing.
const MAX_COVER: usize = 2;

pub(super) struct PackedAtlas {
    pub path: PathBuf,
    pub frames: Vec<Area>,
}

impl PackedAtlas {
    /// `None` if the sheet has no XML file of its name, or if that is about something else.
    pub fn beside(sheet: &Path, size: Size) -> Option<Self> {
        let path = Some(sheet.with_extension("xml")).filter(|path| path.is_file())?;
        let xml = text::read(&path, MAX_BYTES).ok()?;
        let mut reader = Reader::from_str(&xml);
        let mut frames = Vec::new();
        loop {
            match reader.read_event().ok()? {
                Event::Start(tag) | Event::Empty(tag) => frames.extend(frame(&tag)),
                Event::Eof => break,
                _ => {}
            }
        }
        frames.retain(|&frame| !frame.is_empty() && frame.within(size.area()) == frame);
        frames.sort_by_key(|frame| (frame.top, frame.left));
        frames.dedup();
        let cover: usize = frames.iter().map(|frame| frame.size().count()).sum();
        (1..=MAX_COVER * size.count()).contains(&cover).then_some(Self { path, frames })
    }
}

fn frame(tag: &BytesStart) -> Option<Area> {
    let value = |name: &str| {
        let attribute = tag.try_get_attribute(name).ok()??;
        Some(attribute.normalized_value(XmlVersion::Implicit1_0).ok()?.into_owned())
    };
    let number = |name: &str| value(name)?.parse::<u16>().ok().map(i32::from);
    // A theme cannot turn a sprite back.
    if value("rotated").is_some_and(|rotated| rotated == "true") {
        return None;
    }
    let left = number("x")?;
    let top = number("y")?;
    Some(Area { left, top, right: left + number("width")?, bottom: top + number("height")? })
}
