//! The icons, as shapes on a square of 20 units with y down.

use egui_macroquad::egui::{Button, Color32, Painter, Rect, Shape, Ui, vec2};

type Points = &'static [(f32, f32)];

pub enum Part {
    /// It must be convex.
    Fill(Color32, Points),
    /// With its width.
    Line(Color32, f32, Points),
    /// With its radius.
    Dot(Color32, f32, (f32, f32)),
}

pub type Icon = &'static [Part];

use Part::{Dot, Fill, Line};

const WHITE: Color32 = Color32::from_rgb(236, 240, 246);
const GREEN: Color32 = Color32::from_rgb(130, 190, 90);
const FIR: Color32 = Color32::from_rgb(78, 168, 96);
const GREY: Color32 = Color32::from_rgb(164, 158, 150);
const SAND: Color32 = Color32::from_rgb(226, 200, 140);
const BLUE: Color32 = Color32::from_rgb(84, 176, 236);
const RED: Color32 = Color32::from_rgb(232, 92, 76);
const GROUND: Part = Fill(GREEN, &[(1.0, 15.5), (19.0, 15.5), (19.0, 18.5), (1.0, 18.5)]);

pub const PAN: Icon = &[
    Line(WHITE, 1.5, &[(10.0, 2.0), (10.0, 18.0)]),
    Line(WHITE, 1.5, &[(2.0, 10.0), (18.0, 10.0)]),
    Line(WHITE, 1.5, &[(7.0, 5.0), (10.0, 2.0), (13.0, 5.0)]),
    Line(WHITE, 1.5, &[(7.0, 15.0), (10.0, 18.0), (13.0, 15.0)]),
    Line(WHITE, 1.5, &[(5.0, 7.0), (2.0, 10.0), (5.0, 13.0)]),
    Line(WHITE, 1.5, &[(15.0, 7.0), (18.0, 10.0), (15.0, 13.0)]),
];
pub const RAISE: Icon = &[
    GROUND,
    Line(WHITE, 2.4, &[(10.0, 13.5), (10.0, 6.0)]),
    Fill(WHITE, &[(5.0, 7.0), (10.0, 1.0), (15.0, 7.0)]),
];
pub const LOWER: Icon = &[
    GROUND,
    Line(WHITE, 2.4, &[(10.0, 1.5), (10.0, 9.0)]),
    Fill(WHITE, &[(5.0, 8.0), (15.0, 8.0), (10.0, 14.0)]),
];
pub const LEVEL: Icon = &[
    Fill(GREEN, &[(1.0, 18.0), (5.0, 9.0), (15.0, 9.0), (19.0, 18.0)]),
    Line(WHITE, 2.0, &[(1.0, 6.5), (19.0, 6.5)]),
];
pub const SMOOTH: Icon = &[
    Line(GREY, 1.4, &[(1.0, 8.0), (5.0, 3.0), (8.0, 8.0), (12.0, 2.0), (15.0, 8.0), (19.0, 4.0)]),
    Fill(GREEN, &[(1.0, 18.0), (3.0, 14.5), (7.0, 12.0), (13.0, 12.0), (17.0, 14.5), (19.0, 18.0)]),
];
pub const HILL: Icon = &[
    Fill(GREEN, &[(8.0, 18.0), (14.5, 8.0), (20.0, 18.0)]),
    Fill(GREY, &[(0.0, 18.0), (7.5, 2.0), (15.0, 18.0)]),
    Fill(WHITE, &[(5.0, 7.5), (7.5, 2.0), (10.0, 7.5)]),
];
pub const RAMP: Icon = &[
    Fill(GREEN, &[(1.0, 18.0), (19.0, 6.0), (19.0, 18.0)]),
    Line(WHITE, 1.6, &[(1.0, 14.5), (18.0, 3.0)]),
];
pub const PAINT: Icon = &[
    Line(WHITE, 2.6, &[(18.0, 2.0), (9.0, 11.0)]),
    Fill(SAND, &[(7.0, 9.5), (11.0, 13.5), (8.0, 17.0), (1.0, 19.0), (3.5, 12.5)]),
];
pub const SCATTER: Icon = &[
    Fill(GREEN, &[(6.0, 11.0), (10.0, 0.5), (14.0, 11.0)]),
    Fill(FIR, &[(0.0, 17.5), (4.5, 6.0), (9.0, 17.5)]),
    Fill(FIR, &[(10.5, 19.0), (15.0, 7.5), (19.5, 19.0)]),
];
pub const PLACE: Icon = &[
    Fill(WHITE, &[(4.0, 10.0), (16.0, 10.0), (16.0, 18.0), (4.0, 18.0)]),
    Fill(RED, &[(1.0, 10.5), (10.0, 2.0), (19.0, 10.5)]),
    Line(GREY, 3.0, &[(10.0, 13.0), (10.0, 18.0)]),
];
pub const ERASE: Icon = &[
    Fill(FIR, &[(1.0, 17.0), (7.0, 1.0), (13.0, 17.0)]),
    Line(RED, 2.4, &[(10.0, 10.0), (19.0, 19.0)]),
    Line(RED, 2.4, &[(19.0, 10.0), (10.0, 19.0)]),
];
pub const RIVER: Icon = &[Line(
    BLUE,
    3.4,
    &[(6.0, 1.0), (11.0, 3.5), (12.0, 6.5), (7.0, 10.5), (6.5, 13.5), (10.0, 16.5), (16.0, 18.5)],
)];
pub const ROAD: Icon = &[
    Fill(SAND, &[(7.5, 1.0), (12.5, 1.0), (18.0, 19.0), (2.0, 19.0)]),
    Line(Color32::DARK_GRAY, 1.2, &[(10.0, 3.0), (10.0, 8.0)]),
    Line(Color32::DARK_GRAY, 1.8, &[(10.0, 11.0), (10.0, 17.0)]),
];
pub const PLOT: Icon = &[
    Fill(GREEN, &[(10.0, 4.5), (19.0, 10.0), (10.0, 15.5), (1.0, 10.0)]),
    Dot(WHITE, 1.6, (10.0, 4.5)),
    Dot(WHITE, 1.6, (18.5, 10.0)),
    Dot(WHITE, 1.6, (10.0, 15.5)),
    Dot(WHITE, 1.6, (1.5, 10.0)),
];
pub const SPAWN: Icon = &[
    Fill(RED, &[(6.0, 1.5), (18.0, 6.5), (6.0, 11.5)]),
    Line(WHITE, 1.8, &[(5.5, 1.0), (5.5, 19.0)]),
];

pub const TURN_LEFT: Icon = &[
    Line(
        WHITE,
        2.2,
        &[
            (5.0, 6.0),
            (9.0, 3.5),
            (13.5, 4.0),
            (17.0, 8.0),
            (17.0, 13.0),
            (13.5, 17.0),
            (8.5, 17.5),
            (4.5, 15.0),
        ],
    ),
    Fill(WHITE, &[(1.5, 2.0), (9.0, 9.5), (1.5, 9.5)]),
];
pub const TURN_RIGHT: Icon = &[
    Line(
        WHITE,
        2.2,
        &[
            (15.0, 6.0),
            (11.0, 3.5),
            (6.5, 4.0),
            (3.0, 8.0),
            (3.0, 13.0),
            (6.5, 17.0),
            (11.5, 17.5),
            (15.5, 15.0),
        ],
    ),
    Fill(WHITE, &[(18.5, 2.0), (18.5, 9.5), (11.0, 9.5)]),
];
pub const DIE: Icon = &[
    Fill(WHITE, &[(2.0, 2.0), (18.0, 2.0), (18.0, 18.0), (2.0, 18.0)]),
    Dot(Color32::BLACK, 1.8, (6.0, 14.0)),
    Dot(Color32::BLACK, 1.8, (10.0, 10.0)),
    Dot(Color32::BLACK, 1.8, (14.0, 6.0)),
];

/// One as high as a line of text. Returns whether it was clicked.
pub fn small_button(ui: &mut Ui, icon: Icon, tooltip: &str) -> bool {
    let response = ui.add(Button::new("").min_size(vec2(26.0, 19.0)));
    paint(ui.painter(), icon, Rect::from_center_size(response.rect.center(), vec2(13.0, 13.0)));
    response.on_hover_text(tooltip).clicked()
}

pub fn paint(painter: &Painter, icon: Icon, square: Rect) {
    let unit = square.width() / 20.0;
    let place = |&(x, y): &(f32, f32)| square.lerp_inside([x / 20.0, y / 20.0].into());
    for part in icon {
        painter.add(match *part {
            Fill(colour, points) => {
                Shape::convex_polygon(points.iter().map(place).collect(), colour, (0.0, colour))
            }
            Line(colour, width, points) => {
                Shape::line(points.iter().map(place).collect(), (width * unit, colour))
            }
            Dot(colour, radius, centre) => {
                Shape::circle_filled(place(&centre), radius * unit, colour)
            }
        });
    }
}
