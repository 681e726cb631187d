//! A stroke in progress. It moves the shown ground at once, and joins the recipe when it ends.

use crate::{Area, Brush, Corner, Heights, Stroke};

use super::worker::Shown;

pub struct Sculpting {
    /// In the view's coordinates, as is `before`.
    stroke: Stroke,
    before: Heights,
}

impl Sculpting {
    /// A levelling brush takes the height of the corner where it starts.
    pub fn start(shown: &Shown, brush: Brush, radius: u8, at: Corner) -> Self {
        let before = shown.map.heights().clone();
        let brush =
            if let Brush::Level(_) = brush { Brush::Level(before.grid()[at]) } else { brush };
        Self { stroke: Stroke { brush, radius, path: Vec::new() }, before }
    }

    /// The ground that the cursor is picked on. The moving ground would pull the brush along.
    pub fn ground(&self) -> &Heights {
        &self.before
    }

    /// Carries the stroke on to `corner`, and returns the area that changed.
    pub fn extend(&mut self, shown: &mut Shown, corner: Corner) -> Area {
        let last = self.stroke.path.last().copied();
        if last == Some(corner) {
            return Area::default();
        }
        self.stroke.path.push(corner);
        let segment = Stroke { path: last.into_iter().chain([corner]).collect(), ..self.stroke };
        let area = shown.map.preview(&segment, &self.before);
        shown.texels.update(&shown.map, &shown.art, area);
        shown.peak = area
            .tiles()
            .map(|tile| shown.map.level(tile).saturating_add(2))
            .fold(shown.peak, u8::max);
        area
    }

    /// The stroke in the map's own coordinates.
    pub fn finish(mut self, shown: &Shown) -> Stroke {
        self.stroke
            .path
            .iter_mut()
            .for_each(|corner| *corner = shown.turn.back().corner(shown.map.size(), *corner));
        self.stroke
    }
}
