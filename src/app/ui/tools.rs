//! The tools: their names, their keys and their icons.

use egui_macroquad::egui::Key;

use super::icons::{self, Icon};
use crate::{Brush, Stroke};

pub struct Tool {
    pub name: &'static str,
    pub key: Key,
    pub icon: Icon,
    /// How to use it.
    pub hint: &'static str,
    /// As it was last set.
    pub brush: Brush,
    pub radius: u8,
}

pub fn all() -> Vec<Tool> {
    let tool = |name, key, icon, brush, radius, hint| Tool { name, key, icon, hint, brush, radius };
    vec![
        tool(
            "Raise",
            Key::Num1,
            icons::RAISE,
            Brush::Raise,
            2,
            "Drag to raise the ground by one level",
        ),
        tool(
            "Lower",
            Key::Num2,
            icons::LOWER,
            Brush::Lower,
            2,
            "Drag to lower the ground by one level",
        ),
        tool(
            "Level",
            Key::Num3,
            icons::LEVEL,
            Brush::Level(0),
            2,
            "Drag to bring the ground to one height",
        ),
        tool("Smooth", Key::Num4, icons::SMOOTH, Brush::Smooth, 2, "Drag to even out bumps"),
        tool(
            "Hill",
            Key::H,
            icons::HILL,
            Brush::Hill(20),
            20,
            "Drag to raise a range; a height under 0 digs a bay",
        ),
        tool("Ramp", Key::A, icons::RAMP, Brush::Ramp, 1, "Drag from one height to another"),
        tool(
            "Paint",
            Key::B,
            icons::PAINT,
            Brush::Paint("sand".into()),
            4,
            "Drag to lay a material",
        ),
        tool(
            "Scatter",
            Key::S,
            icons::SCATTER,
            Brush::Scatter("conifer".into()),
            5,
            "Drag to scatter props",
        ),
        tool(
            "Place",
            Key::P,
            icons::PLACE,
            Brush::Place("house".into()),
            0,
            "Click to put a prop on a tile",
        ),
        tool(
            "Erase",
            Key::Num5,
            icons::ERASE,
            Brush::Erase,
            0,
            "Click a prop to remove it; a larger size clears many",
        ),
        tool(
            "River",
            Key::W,
            icons::RIVER,
            Brush::River,
            0,
            "Drag from the source; it goes on to water by itself",
        ),
        tool("Road", Key::D, icons::ROAD, Brush::Road, 0, "Click each stop; Esc ends the road"),
        tool(
            "Plot",
            Key::T,
            icons::PLOT,
            Brush::Plot,
            0,
            "Drag out a flat, dry and clear rectangle",
        ),
        tool(
            "Spawn",
            Key::G,
            icons::SPAWN,
            Brush::Spawn(0),
            0,
            "Drag a flag, or click for a new one",
        ),
    ]
}

impl Tool {
    pub fn makes(&self, brush: &Brush) -> bool {
        let brush = if *brush == Brush::ClearProps { &Brush::Erase } else { brush };
        std::mem::discriminant(&self.brush) == std::mem::discriminant(brush)
    }

    /// The brush for its present size.
    pub fn sized(&self) -> Brush {
        if self.brush == Brush::Erase && self.radius > 0 {
            Brush::ClearProps
        } else {
            self.brush.clone()
        }
    }
}

/// What an edit is called, such as "Paint sand".
pub fn describe(tools: &[Tool], stroke: &Stroke) -> String {
    let brush = stroke.brush.when_on();
    let name = tools.iter().find(|tool| tool.makes(brush)).map_or("Edit", |tool| tool.name);
    match brush {
        Brush::Level(height) => format!("{name} to {height}"),
        Brush::Hill(strength) => format!("{name} {strength:+}"),
        Brush::Paint(word) | Brush::Scatter(word) | Brush::Place(word) => format!("{name} {word}"),
        Brush::Plot => format!("{name} {}", stroke.rectangle().size()),
        Brush::Spawn(index) if stroke.path.is_empty() => format!("No spawn {}", index + 1),
        Brush::Spawn(index) => format!("{name} {}", index + 1),
        _ => name.into(),
    }
}
