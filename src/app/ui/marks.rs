//! What is drawn over the ground: the cursor, markers, problems and an overlay's numbers.

use std::f32::consts::TAU;

use egui_macroquad::egui::{Align2, Color32, FontId, Painter, Pos2, Shape, vec2};

use super::screen::{Screen, Spot};
use super::state::State;
use super::style::{FLAG, TOWN, WARNING};
use crate::app::render::Overlay;
use crate::{Area, Brush, Corner, Problem, Stroke, Tile};

/// The width of a tile, in device pixels, under which a flag is too small to find.
const PINS_UNDER: f64 = 48.0;
/// The same for a town's houses.
const TOWN_PINS_UNDER: f64 = 8.0;
/// The width of a tile, in points, from which an overlay's numbers fit on it.
const LABEL_FROM: f64 = 44.0;
/// The width of a tile, in device pixels, from which the dots of a brush stand apart.
const DOTS_FROM: f64 = 14.0;
/// The dots of a wider brush would hide the ground.
const DOTS_UP_TO_RADIUS: u8 = 12;

/// The ends of a road, and the revision of the stage that it is for.
type Leg = (Tile, Tile, u64);

#[derive(Default)]
pub struct Marks {
    /// The last way that was worked out for a road.
    road: Option<(Leg, Option<Vec<Tile>>)>,
}

impl Marks {
    pub fn cursor(
        &mut self,
        painter: &Painter,
        screen: Screen,
        state: State,
        hovered: Option<Spot>,
    ) {
        let hand = state.editor.hand();
        let stop = hand.last_stop().map(Corner::tile).filter(|_| !hand.is_down());
        if let Some(stop) = stop {
            pin(painter, screen.on_tile(stop), Color32::WHITE, "");
        }
        // A plot shows only by what is not on it.
        if matches!(hand.brush(), Some(Brush::Plot | Brush::Road | Brush::Place(_))) {
            for plot in state.editor.recipe().edits.iter().filter(|edit| edit.brush == Brush::Plot)
            {
                painter.add(Shape::closed_line(
                    plot_corners(screen, plot).into(),
                    (1.0, Color32::from_white_alpha(150)),
                ));
            }
        }
        let Some(spot) = hovered else { return };
        match hand.brush() {
            Some(Brush::Plot) => {
                let last = state.editor.recipe().edits.last().filter(|_| hand.is_down());
                if let Some(plot) = last.filter(|last| last.brush == Brush::Plot) {
                    stroke(painter, screen, plot);
                }
                painter.circle(
                    screen.on_corner(spot.nearest_corner()),
                    3.0,
                    Color32::WHITE,
                    (1.0, Color32::BLACK),
                );
            }
            Some(brush) if !brush.takes_tiles() => {
                brush_cursor(
                    painter,
                    screen,
                    &Stroke {
                        brush: brush.clone(),
                        radius: hand.radius,
                        path: vec![spot.nearest_corner()],
                    },
                );
            }
            brush => {
                let outline = spot.tile().corners().map(|corner| screen.on_corner(corner));
                if brush.is_some() {
                    outlined(painter, outline.into(), true, Color32::WHITE);
                } else {
                    painter.add(Shape::closed_line(
                        outline.into(),
                        (1.2, Color32::from_white_alpha(190)),
                    ));
                }
            }
        }
        if let Some(stop) = stop {
            self.next_leg(
                painter,
                screen,
                state,
                stop,
                screen.shown.turn.back().tile(screen.shown.map.size(), spot.tile()),
            );
        }
    }

    /// Shows where a click would take the road.
    fn next_leg(&mut self, painter: &Painter, screen: Screen, state: State, from: Tile, to: Tile) {
        let Some(world) = state.editor.world() else { return };
        let asked = (from, to, state.stage.revision());
        self.road.take_if(|(known, _)| *known != asked);
        match &self.road.get_or_insert_with(|| (asked, world.road_between(from, to))).1 {
            Some(tiles) => outlined(
                painter,
                tiles.iter().map(|&tile| screen.on_tile(tile)).collect(),
                false,
                Color32::WHITE,
            ),
            None => caption(
                painter,
                screen.on_tile(to) - vec2(0.0, 10.0),
                Align2::CENTER_BOTTOM,
                "No way here",
                WARNING,
            ),
        }
    }
}

pub fn markers(painter: &Painter, screen: Screen, problems: &[Problem]) {
    if screen.tile_width() < PINS_UNDER && screen.camera.zoom < 1.0 {
        for (number, spawn) in (1..).zip(screen.shown.map.spawns()) {
            pin(
                painter,
                screen.on_ground(spawn.x as f32 + 0.5, spawn.y as f32 + 0.5),
                FLAG,
                &number.to_string(),
            );
        }
        for (number, town) in
            (1..).zip(screen.shown.map.towns()).filter(|_| screen.tile_width() < TOWN_PINS_UNDER)
        {
            let foot = screen.on_ground(town.x as f32 + 0.5, town.y as f32 + 0.5);
            if painter.clip_rect().contains(foot) {
                pin(painter, foot, TOWN, &number.to_string());
            }
        }
    }
    for problem in problems {
        pin(painter, screen.on_tile(problem.tile), WARNING, "!");
    }
}

/// A marker of one size at any zoom, whose point is at `foot`.
fn pin(painter: &Painter, foot: Pos2, colour: Color32, text: &str) {
    let head = foot - vec2(0.0, 15.0);
    painter.add(Shape::convex_polygon(
        vec![foot, head - vec2(6.0, -3.0), head + vec2(6.0, 3.0)],
        colour,
        (1.0, Color32::BLACK),
    ));
    painter.circle(head, 8.0, colour, (1.0, Color32::BLACK));
    let ink = if colour == FLAG { Color32::WHITE } else { Color32::BLACK };
    painter.text(head, Align2::CENTER_CENTER, text, FontId::proportional(12.0), ink);
}

/// Shows where an edit lies.
pub fn stroke(painter: &Painter, screen: Screen, stroke: &Stroke) {
    let brush = stroke.brush.when_on();
    if *brush == Brush::Plot {
        let corners = plot_corners(screen, stroke);
        outlined(painter, corners.into(), true, Color32::WHITE);
        return caption(
            painter,
            corners[0].lerp(corners[2], 0.5),
            Align2::CENTER_CENTER,
            &stroke.rectangle().size().to_string(),
            Color32::WHITE,
        );
    }
    let on_screen = |&at: &Corner| {
        if brush.takes_tiles() { screen.on_tile(at.tile()) } else { screen.on_unturned_corner(at) }
    };
    let points: Vec<_> = stroke.path.iter().map(on_screen).collect();
    if points.len() == 1 || matches!(brush, Brush::Place(_) | Brush::Erase) {
        points.into_iter().for_each(|point| pin(painter, point, Color32::WHITE, ""));
    } else {
        outlined(painter, points, false, Color32::WHITE);
    }
}

fn plot_corners(screen: Screen, plot: &Stroke) -> [Pos2; 4] {
    let Area { left, top, right, bottom } = plot.rectangle();
    [Corner(left, top), Corner(right, top), Corner(right, bottom), Corner(left, bottom)]
        .map(|corner| screen.on_unturned_corner(corner))
}

/// A line that shows on any ground.
pub fn outlined(painter: &Painter, points: Vec<Pos2>, is_closed: bool, colour: Color32) {
    for stroke in [(3.5, Color32::from_black_alpha(110)), (1.6, colour)] {
        painter.add(if is_closed {
            Shape::closed_line(points.clone(), stroke)
        } else {
            Shape::line(points.clone(), stroke)
        });
    }
}

/// Text that can be read on any ground.
pub fn caption(painter: &Painter, at: Pos2, anchor: Align2, text: &str, colour: Color32) {
    for (shift, colour) in [(1.0, Color32::BLACK), (0.0, colour)] {
        painter.text(at + vec2(shift, shift), anchor, text, FontId::proportional(13.0), colour);
    }
}

/// A ring that lies on the slopes, and a dot on each corner that the brush takes.
fn brush_cursor(painter: &Painter, screen: Screen, dab: &Stroke) {
    let Corner(x, y) = dab.path[0];
    let reach = f32::from(dab.radius) + 0.5;
    let points = 32 + 8 * usize::from(dab.radius);
    let on_ring = |point: usize| {
        let (sin, cos) = (point as f32 * TAU / points as f32).sin_cos();
        screen.on_ground(x as f32 + reach * cos, y as f32 + reach * sin)
    };
    outlined(painter, (0..points).map(on_ring).collect(), true, Color32::WHITE);
    if dab.radius <= DOTS_UP_TO_RADIUS && screen.tile_width() > DOTS_FROM {
        for corner in dab.corners(screen.shown.map.size()) {
            painter.circle_filled(screen.on_corner(corner), 1.8, Color32::WHITE);
        }
    }
}

pub fn labels(painter: &Painter, screen: Screen, overlay: Overlay) {
    let shown = screen.shown;
    let number: &dyn Fn(Tile) -> u8 = match overlay {
        _ if screen.tile_width() / f64::from(screen.scale) < LABEL_FROM => return,
        Overlay::Height => &|tile| shown.map.level(tile),
        Overlay::Slope => &|tile| shown.turn.back().slope(shown.map.slope(tile)).mask(),
        _ => return,
    };
    let visible = screen.camera.visible(shown.projection(), shown.peak, 0.0);
    for tile in visible.grown(1).within(shown.map.size().area()).tiles() {
        let middle = screen.on_ground(tile.x as f32 + 0.5, tile.y as f32 + 0.5);
        if painter.clip_rect().contains(middle) {
            let font = FontId::proportional(11.0);
            painter.text(middle, Align2::CENTER_CENTER, number(tile), font, Color32::BLACK);
        }
    }
}
