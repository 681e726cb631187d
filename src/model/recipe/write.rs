//! Writes a recipe with every setting spelt out, so that a change of default cannot change its map.

use std::path::Path;

use super::{Recipe, Source, ThemeSource, VERSION};
use crate::bytes::paths::relative;
use crate::bytes::text::quoted;
use crate::model::settings::Setting;
use crate::model::stroke::Stroke;

impl Recipe {
    /// The text of this recipe for a file at `path`, to which its own paths are made relative.
    pub fn to_ron(&self, path: &Path) -> String {
        let theme = match &self.theme {
            ThemeSource::BuiltIn(name) => name.clone(),
            ThemeSource::File(file) => relative(path, file),
        };
        let source = match &self.source {
            Source::Noise => "Noise".to_owned(),
            Source::Image(image) => format!("Image({})", quoted(&relative(path, image))),
            Source::Heights(heights) => {
                format!("Heights({})", crate::bytes::text::to_ron_line(heights))
            }
        };
        let mut entries = vec![
            format!("version: {VERSION}"),
            format!("seed: {}", self.seed),
            format!("size: ({}, {})", self.size.width, self.size.height),
            format!("theme: {}", quoted(&theme)),
            format!("source: {source}"),
        ];
        let entry = |setting: &Setting| {
            format!("{}: {}", setting.group_and_name().1, setting.text(&self.settings))
        };
        for (name, group) in Setting::groups() {
            match name {
                "" => entries.extend(group.iter().map(entry)),
                name => entries.push(format!("{name}: ({})", lines(group.iter().map(entry), 1))),
            }
        }
        entries.push(format!("edits: [{}]", lines(self.edits.iter().map(stroke), 1)));
        format!("({})\n", lines(entries.into_iter(), 0))
    }
}

fn stroke(Stroke { brush, radius, path }: &Stroke) -> String {
    let path: Vec<_> = path.iter().map(|corner| format!("({}, {})", corner.0, corner.1)).collect();
    format!("(brush: {brush:?}, radius: {radius}, path: [{}])", path.join(", "))
}

/// One entry a line, inside brackets that are indented `depth` times.
fn lines(entries: impl Iterator<Item = String>, depth: usize) -> String {
    let indent = "    ".repeat(depth);
    let text: String = entries.map(|entry| format!("\n{indent}    {entry},")).collect();
    if text.is_empty() { text } else { format!("{text}\n{indent}") }
}
