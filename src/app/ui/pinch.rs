//! Panning and zooming with two fingers.

use macroquad::input::{TouchPhase, touches};
use macroquad::math::DVec2;

use super::state::Actions;
use crate::app::render::ViewAction;

#[derive(Default)]
pub struct Pinch {
    /// The fingers' middle and the distance between them, in the last frame.
    last: Option<(DVec2, f64)>,
    /// From the second finger's touch until all have left.
    is_active: bool,
}

impl Pinch {
    /// `origin` is the view's top left in the window, in device pixels. Returns whether fingers
    /// have the view, in which case what they do as a mouse means nothing.
    pub fn follow(&mut self, origin: DVec2, actions: &mut Actions) -> bool {
        let touches = touches();
        let down = touches
            .iter()
            .filter(|touch| !matches!(touch.phase, TouchPhase::Ended | TouchPhase::Cancelled));
        let fingers: Vec<_> = down.map(|touch| touch.position.as_dvec2() - origin).collect();
        let now = if let [a, b] = fingers[..] {
            Some((a.midpoint(b), a.distance(b).max(1.0)))
        } else {
            None
        };
        if let Some(((from, span_before), (to, span))) =
            std::mem::replace(&mut self.last, now).zip(now)
        {
            actions.look(ViewAction::Pan(from - to));
            actions.look(ViewAction::Magnify { about: to, factor: span / span_before });
        }
        self.is_active = now.is_some() || (self.is_active && !touches.is_empty());
        self.is_active
    }
}
