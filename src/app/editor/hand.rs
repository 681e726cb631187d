//! Turns presses and drags of a brush into the steps of a stroke.

use crate::{Brush, Corner, Stroke};

/// In tiles.
const FIRST_RADIUS: u8 = 2;

/// One step of a stroke.
#[derive(Clone)]
pub enum Dab {
    Start(Stroke),
    Extend(Corner),
    MoveEnd(Corner),
}

pub struct Hand {
    brush: Option<Brush>,
    pub radius: u8,
    /// The height that Level goes to, in place of that where a stroke starts.
    pub height: Option<u8>,
    /// Where the road that is being clicked together has got to.
    last_stop: Option<Corner>,
    drag: Option<Drag>,
}

/// A brush that is held down.
struct Drag {
    brush: Brush,
    /// The first point of a stroke that needs two.
    from: Option<Corner>,
    /// Where its stroke has got to; `None` until the world has accepted a point.
    reached: Option<Corner>,
}

impl Hand {
    pub fn new() -> Self {
        Self { brush: None, radius: FIRST_RADIUS, height: None, last_stop: None, drag: None }
    }

    pub fn brush(&self) -> Option<&Brush> {
        self.brush.as_ref()
    }

    pub fn last_stop(&self) -> Option<Corner> {
        self.last_stop
    }

    pub fn is_down(&self) -> bool {
        self.drag.is_some()
    }

    pub fn take(&mut self, brush: Option<Brush>) {
        self.brush = brush;
        self.last_stop = None;
    }

    /// `height` is that of the ground there. `spawn` is the index that a Spawn takes.
    pub fn press(&mut self, corner: Corner, height: u8, spawn: impl FnOnce() -> u8) {
        let Some(brush) = &self.brush else { return };
        // A second click on a stop ends the road.
        if self.last_stop.take_if(|stop| *stop == corner).is_some() {
            return;
        }
        let from = match brush {
            Brush::Road => self.last_stop.or(Some(corner)),
            Brush::River | Brush::Ramp | Brush::Plot => Some(corner),
            _ => None,
        };
        let brush = match brush {
            Brush::Level(_) => Brush::Level(self.height.unwrap_or(height)),
            Brush::Spawn(_) => Brush::Spawn(spawn()),
            other => other.clone(),
        };
        self.drag = Some(Drag { brush, from, reached: None });
    }

    /// The step that takes the stroke to `corner`, if that is one.
    pub fn dab_at(&self, corner: Corner) -> Option<Dab> {
        let Drag { brush, from, reached } = self.drag.as_ref()?;
        let has_two_ends =
            matches!(brush, Brush::Road | Brush::Ramp | Brush::Plot | Brush::Spawn(_));
        match reached {
            _ if reached.or(*from) == Some(corner) => None,
            Some(_) if has_two_ends => Some(Dab::MoveEnd(corner)),
            Some(_) => Some(Dab::Extend(corner)),
            None => {
                let path = from.iter().copied().chain([corner]).collect();
                Some(Dab::Start(Stroke { brush: brush.clone(), radius: self.radius, path }))
            }
        }
    }

    /// Notes that the world has accepted the step to `corner`.
    pub fn reach(&mut self, corner: Corner) {
        if let Some(drag) = &mut self.drag {
            drag.reached = Some(corner);
        }
    }

    pub fn release(&mut self) {
        if let Some(Drag { brush: Brush::Road, from, reached }) = self.drag.take() {
            self.last_stop = reached.or(from);
        }
    }

    /// Lets go, since the recipe's last stroke may no longer be the one that is being drawn.
    pub fn interrupt(&mut self) {
        self.drag = None;
        self.last_stop = None;
    }
}
