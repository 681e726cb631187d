//! An XML tree that keeps whatever it is given, so that a user's elements pass through untouched.

use std::fmt::Display;
use std::io::{self, Write};
use std::str::FromStr;

use quick_xml::escape::{escape, unescape};
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use crate::basics::property::{Properties, Property};

pub(super) const DECLARATION: &str = r#"<?xml version="1.0" encoding="UTF-8"?>"#;
const MAX_DEPTH: usize = 64;
/// Room for the props of the largest map.
const MAX_ELEMENTS: usize = 16_000_000;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Element {
    pub name: String,
    pub attributes: Vec<(String, String)>,
    pub children: Vec<Element>,
    /// Kept only without children: TMX never mixes the two.
    pub text: String,
    /// The layer of the document whose cells or objects follow the children when this is written.
    pub layer: Option<usize>,
}

impl Element {
    pub fn new(name: &str) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    pub fn parse(xml: &str) -> Result<Self, String> {
        let mut reader = Reader::from_str(xml);
        reader.config_mut().expand_empty_elements = true;
        let mut open = Vec::<Self>::new();
        let mut count = 0;
        let mut step =
            |reader: &mut Reader<&[u8]>| -> Result<Option<Self>, Box<dyn std::error::Error>> {
                let text = match reader.read_event()? {
                    Event::Start(_) if open.len() == MAX_DEPTH => {
                        return Err(format!("nested more than {MAX_DEPTH} deep").into());
                    }
                    Event::Start(_) if count == MAX_ELEMENTS => {
                        return Err(format!("more than {MAX_ELEMENTS} elements").into());
                    }
                    Event::Start(start) => {
                        count += 1;
                        open.push(Self::starting(&start)?);
                        return Ok(None);
                    }
                    Event::End(_) => {
                        let mut element = open.pop().ok_or("an end tag has no start")?;
                        if !element.children.is_empty() {
                            element.text = String::new();
                        }
                        let Some(parent) = open.last_mut() else { return Ok(Some(element)) };
                        parent.children.push(element);
                        return Ok(None);
                    }
                    Event::Text(text) => text.xml10_content().into_owned(),
                    Event::CData(text) => text.xml10_content().into_owned(),
                    Event::GeneralRef(name) => unescape(&format!("&{};", &*name))?.into_owned(),
                    Event::Eof => return Err("the file ends too early".into()),
                    _ => return Ok(None),
                };
                if let Some(element) = open.last_mut() {
                    element.text += &text;
                }
                Ok(None)
            };
        loop {
            match step(&mut reader) {
                Ok(Some(root)) => return Ok(root),
                Ok(None) => (),
                Err(error) => {
                    let before = xml.bytes().take(reader.buffer_position() as usize);
                    return Err(format!(
                        "bad XML at line {}: {error}",
                        1 + before.filter(|&byte| byte == b'\n').count()
                    ));
                }
            }
        }
    }

    fn starting(start: &BytesStart) -> quick_xml::Result<Self> {
        let mut element = Self::new(start.name().as_ref());
        for attribute in start.attributes() {
            let attribute = attribute?;
            element.attributes.push((
                attribute.key.as_ref().to_owned(),
                attribute.normalized_value(XmlVersion::Implicit1_0)?.into_owned(),
            ));
        }
        Ok(element)
    }

    /// `content` writes the cells or objects of a layer.
    pub fn write(
        &self,
        out: &mut dyn Write,
        depth: usize,
        content: &dyn Fn(&mut dyn Write, usize) -> io::Result<()>,
    ) -> io::Result<()> {
        write!(out, "{:depth$}<{}", "", self.name)?;
        for (name, value) in &self.attributes {
            write!(
                out,
                " {name}=\"{}\"",
                escaped(value).replace('\n', "&#10;").replace('\t', "&#9;")
            )?;
        }
        if self.children.is_empty() && self.layer.is_none() {
            return if self.text.is_empty() {
                writeln!(out, "/>")
            } else {
                writeln!(out, ">{}</{}>", escaped(&self.text), self.name)
            };
        }
        writeln!(out, ">")?;
        self.children.iter().try_for_each(|child| child.write(out, depth + 1, content))?;
        self.layer.map_or(Ok(()), |layer| content(out, layer))?;
        writeln!(out, "{:depth$}</{}>", "", self.name)
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes
            .iter()
            .find(|attribute| attribute.0 == name)
            .map(|attribute| attribute.1.as_str())
    }

    pub fn number<T: FromStr>(&self, name: &str) -> Option<T> {
        self.get(name)?.trim().parse().ok()
    }

    pub fn set(&mut self, name: &str, value: impl Display) {
        match self.attributes.iter_mut().find(|attribute| attribute.0 == name) {
            Some(attribute) => attribute.1 = value.to_string(),
            None => self.attributes.push((name.into(), value.to_string())),
        }
    }

    pub fn with(mut self, name: &str, value: impl Display) -> Self {
        self.set(name, value);
        self
    }

    pub fn named<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Self> {
        self.children.iter().filter(move |child| child.name == name)
    }

    pub fn name_attribute(&self) -> &str {
        self.get("name").unwrap_or_default()
    }

    pub fn is_layer(&self) -> bool {
        ["layer", "objectgroup", "imagelayer", "group"].contains(&self.name.as_str())
    }

    /// Every layer in it, in order, through any groups.
    pub fn layers(&self) -> Vec<&Self> {
        let mut layers = Vec::new();
        for child in self.children.iter().filter(|child| child.is_layer()) {
            layers.push(child);
            if child.name == "group" {
                layers.extend(child.layers());
            }
        }
        layers
    }

    pub fn remove_properties(&mut self, names: &[&str]) {
        for properties in self.children.iter_mut().filter(|child| child.name == "properties") {
            properties.children.retain(|property| !names.contains(&property.name_attribute()));
        }
    }

    /// Its `property` elements.
    pub fn property_elements(&self) -> impl Iterator<Item = &Self> {
        self.named("properties").flat_map(|properties| &properties.children)
    }

    /// The text of one of its properties.
    pub fn property(&self, name: &str) -> Option<&str> {
        self.property_elements()
            .find(|property| property.get("name") == Some(name))
            .map(Self::value)
    }

    fn value(&self) -> &str {
        self.get("value").unwrap_or(&self.text)
    }

    pub fn properties(&self) -> Properties {
        let entry = |property: &Self| {
            let float =
                property.value().parse().ok().filter(|_| property.get("type") == Some("float"));
            let value =
                float.map_or_else(|| Property::String(property.value().into()), Property::Float);
            (property.get("name").unwrap_or_default().to_owned(), value)
        };
        self.property_elements().map(entry).collect()
    }

    pub fn with_properties(mut self, properties: &Properties) -> Self {
        let element = |(name, value): (&String, &Property)| {
            let element = Self::new("property").with("name", name);
            match value {
                // As Tiled writes it, and easier to read than on one line.
                Property::String(text) if text.contains('\n') => {
                    Self { text: text.clone(), ..element }
                }
                Property::String(text) => element.with("value", text),
                _ => element.with("type", value.type_name()).with("value", value),
            }
        };
        if !properties.is_empty() {
            self.children.insert(
                0,
                Self {
                    children: properties.iter().map(element).collect(),
                    ..Self::new("properties")
                },
            );
        }
        self
    }
}

/// A bare carriage return would be read back as a line feed.
fn escaped(text: &str) -> String {
    escape(text).replace('\r', "&#13;")
}
