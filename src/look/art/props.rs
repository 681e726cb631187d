//! Trees, bushes and boulders, lit from the upper left like the ground.

use std::f32::consts::{PI, TAU};

use libm::{cosf, sinf};

use super::brush::{Canvas, Point};
use super::house;
use crate::basics::colour::{Colour, Shades};
use crate::basics::math::lerp;
use crate::basics::seed::Seed;
use crate::geometry::grid::Grid;
use crate::geometry::place::Size;
use crate::look::projection::Projection;
use crate::look::theme::{PropArt, PropSprite, Shape};
use crate::model::features::Prop;

pub(super) fn sprite(art: &PropArt, variant: usize, projection: Projection) -> PropSprite {
    let (shape, shades, stem) = match art {
        PropArt::Drawn { sprites, tile_width } => {
            return resized(
                &sprites[variant % sprites.len()],
                projection.tile_width(),
                *tile_width as i32,
            );
        }
        PropArt::Painted { shape, shades, stem } => (*shape, shades, stem),
    };
    let mut random = Seed::new(variant as u64, &format!("{shape:?}"));
    // A house fills its tile.
    let growth = if shape == Shape::House {
        1.0
    } else {
        lerp(0.76, 1.1, variant as f32 / (Prop::VARIANTS - 1) as f32)
    };
    let warmth = random.between(-0.14, 0.14);
    let shades = Shades(shades.0.map(|colour @ Colour([r, g, b])| match shape {
        Shape::Boulder | Shape::Crag | Shape::Scree | Shape::Ore => colour,
        _ => Colour([r * (1.0 + 1.5 * warmth), g * (1.0 + 0.5 * warmth), b]),
    }));
    let mut artist = Artist {
        canvas: Canvas::new(projection.tile_width(), growth),
        random,
        shades,
        stem: *stem,
    };
    match shape {
        Shape::Broadleaf => artist.tree([11.0, 10.0], 30.0, 9.0),
        Shape::Acacia => artist.tree([15.0, 3.0], 31.0, 6.5),
        Shape::Conifer => artist.conifer(false),
        Shape::SnowyConifer => artist.conifer(true),
        Shape::Palm => artist.palm(),
        Shape::Cactus => artist.cactus(),
        Shape::Bush => artist.bush(),
        Shape::Boulder => artist.boulders(),
        Shape::Crag => artist.crag(),
        Shape::Scree => artist.scree(),
        Shape::Ore => artist.ore(),
        Shape::House => house::draw(&mut artist.canvas, &mut artist.random, variant, shades, *stem),
    }
    artist.canvas.finish()
}

/// The marker of a spawn.
pub(super) fn flag(projection: Projection) -> PropSprite {
    let mut canvas = Canvas::new(projection.tile_width(), 1.0);
    canvas.shadow(5.0, 16.0);
    canvas.polygon(&[[0.0, 45.0], [24.0, 36.0], [0.0, 27.0]], |[x, _]| {
        Colour([222.0, 52.0, 48.0]).lit(0.14 * cosf(x * 0.4))
    });
    canvas.stroke([[0.0, 0.5], [0.0, 46.0]], [1.4, 1.1], |offset| {
        Colour([232.0, 226.0, 210.0]).lit(0.4 * sunlit(offset))
    });
    canvas.finish()
}

pub(super) fn signpost(projection: Projection) -> PropSprite {
    let mut canvas = Canvas::new(projection.tile_width(), 1.0);
    canvas.shadow(4.0, 12.0);
    canvas.stroke([[0.0, 0.5], [0.0, 36.0]], [1.5, 1.3], |offset| {
        Colour([110.0, 78.0, 48.0]).lit(0.4 * sunlit(offset))
    });
    for (height, reach) in [(31.0, 15.0), (22.0, -14.0)] {
        let board = [[0.0, 3.5], [0.75, 3.5], [1.0, 0.0], [0.75, -3.5], [0.0, -3.5]];
        canvas.polygon(&board.map(|[x, y]| [(x - 0.15) * reach, height + y]), |[_, y]| {
            if (y - height).abs() < 0.8 {
                Colour([70.0, 96.0, 170.0])
            } else {
                Colour([246.0, 240.0, 220.0])
            }
        });
    }
    canvas.finish()
}

/// Scaled by `to` over `from`, without filtering.
fn resized(PropSprite { pixels, foot }: &PropSprite, to: i32, from: i32) -> PropSprite {
    let side = |side: usize| (side as i32 * to / from).max(1) as usize;
    let source = |at: usize| (2 * at as i32 + 1) * from / (2 * to);
    let size = Size::new(side(pixels.size().width), side(pixels.size().height));
    PropSprite {
        pixels: Grid::from_fn(size, |x, y| pixels.nearest(source(x), source(y))),
        foot: (foot.0 * to / from, foot.1 * to / from),
    }
}

/// How much a surface that leans this way faces the sun.
fn sunlit([x, y]: Point) -> f32 {
    -0.68 * x + 0.62 * y
}

struct Artist {
    canvas: Canvas,
    random: Seed,
    shades: Shades,
    stem: Shades,
}

impl Artist {
    fn wood(&mut self, ends: [Point; 2], radii: [f32; 2]) {
        let stem = self.stem;
        self.canvas.stroke(ends, radii, |offset| stem.at(1.3 * sunlit(offset) - 0.1));
    }

    /// A mass of leaves, as many small clumps on a ball. `tone` is its light within the whole crown.
    fn foliage(&mut self, [x, y]: Point, radius: f32, tone: f32) {
        let shades = self.shades;
        self.canvas.stroke([[x, y]; 2], [radius * 0.9; 2], |offset| {
            shades.at(tone - 0.6 + 0.4 * sunlit(offset))
        });
        let mut clumps: Vec<Point> = (0..(radius * radius * 0.55) as usize)
            .map(|_| (self.random.between(0.0, TAU), self.random.between(0.0, 1.0).sqrt()))
            .map(|(angle, out)| [cosf(angle) * out, sinf(angle) * out])
            .collect();
        clumps.sort_by(|a, b| sunlit(*a).total_cmp(&sunlit(*b)));
        for clump in clumps {
            let centre = [x + clump[0] * radius * 0.9, y + clump[1] * radius * 0.82];
            let tone = tone + 0.75 * sunlit(clump) + self.random.between(-0.14, 0.14);
            self.canvas.stroke([centre; 2], [self.random.between(1.4, 2.4); 2], |offset| {
                shades.at(tone + 0.22 * sunlit(offset))
            });
        }
    }

    /// Lobes of `lobe` radius, spread by `spread` around a point `height` up.
    fn tree(&mut self, spread: [f32; 2], height: f32, lobe: f32) {
        self.canvas.shadow(spread[0] + 0.6 * lobe, height + lobe);
        let fork = [self.random.between(-1.5, 1.5), height * 0.45];
        self.wood([[0.0, 0.5], fork], [2.5, 1.7]);
        let turn = self.random.between(0.0, TAU);
        let mut lobes: Vec<Point> = (0..7)
            .map(|n| (turn + n as f32 * TAU / 7.0, self.random.between(0.65, 1.05)))
            .map(|(angle, out)| [cosf(angle) * out, sinf(angle) * out])
            .collect();
        lobes.sort_by(|a, b| a[1].total_cmp(&b[1]));
        lobes.push([-0.15, 0.1]);
        let place = |[x, y]: Point| [fork[0] + x * spread[0], height + y * spread[1]];
        lobes.iter().for_each(|&at| self.wood([fork, place(at)], [1.3, 0.6]));
        for at in lobes {
            let radius = lobe * self.random.between(0.82, 1.08);
            self.foliage(place(at), radius, 0.5 * sunlit(at));
        }
    }

    fn bush(&mut self) {
        self.canvas.shadow(9.0, 10.0);
        for [x, y] in [[1.0, 7.0], [5.0, 3.5], [-4.5, 4.0], [0.0, 3.0]] {
            let centre = [x + self.random.between(-1.5, 1.5), y];
            let radius = self.random.between(3.8, 5.4);
            self.foliage(centre, radius, -0.04 * x);
        }
    }

    fn conifer(&mut self, snowy: bool) {
        let height = self.random.between(50.0, 58.0);
        let width = self.random.between(12.0, 14.5);
        let shades = self.shades;
        self.canvas.shadow(width * 0.85, height * 0.85);
        self.wood([[0.0, 0.5], [0.0, height * 0.5]], [2.0, 1.0]);
        const TIERS: usize = 7;
        for tier in 0..TIERS {
            let up = tier as f32 / (TIERS - 1) as f32;
            let top = lerp(21.0, height, up);
            let reach = lerp(width, 3.2, up);
            let droop = lerp(11.0, 8.0, up);
            self.canvas.polygon(
                &[
                    [0.0, top],
                    [reach * 0.8, top - droop],
                    [0.0, top - droop - reach * 0.4],
                    [-reach * 0.8, top - droop],
                ],
                |_| shades.at(-1.0),
            );
            // From the sides to the front, so that nearer boughs cover further ones.
            for bough in [0, 10, 1, 9, 2, 8, 3, 7, 4, 6, 5] {
                let angle = (bough as f32 + self.random.between(-0.3, 0.3)) * PI / 10.0;
                let out = reach * self.random.between(0.85, 1.12);
                let tip = [cosf(angle) * out, top - droop - sinf(angle) * out * 0.38];
                let tone = -0.72 * cosf(angle) + 0.25 * up - 0.1 + self.random.between(-0.14, 0.14);
                self.canvas.stroke(
                    [[tip[0] * 0.14, top - 1.8], tip],
                    [lerp(2.2, 1.0, up), 0.6],
                    |offset| shades.at(tone + 0.3 * sunlit(offset)),
                );
                if snowy && self.random.between(0.0, 1.0) < 0.7 {
                    let snow = Colour([232.0, 240.0, 248.0]).lit(0.22 * tone - 0.06);
                    let along = |t: f32| [tip[0] * t, lerp(top, tip[1], t) + 0.6];
                    self.canvas.stroke(
                        [along(0.3), along(0.72)],
                        [lerp(1.5, 0.8, up), 0.7],
                        |_| snow,
                    );
                }
            }
        }
    }

    fn palm(&mut self) {
        let height = self.random.between(34.0, 42.0);
        let lean = self.random.between(-9.0, 9.0);
        let shades = self.shades;
        self.canvas.shadow(12.0, height + 2.0 * lean.max(0.0));
        let trunk = |t: f32| [lean * t * t, height * t];
        for ring in (0..12).map(|ring| ring as f32 / 12.0) {
            self.wood(
                [trunk(ring), trunk(ring + 1.0 / 12.0)],
                [lerp(1.8, 1.1, ring), lerp(2.2, 1.5, ring)],
            );
        }
        let mut fronds: Vec<f32> =
            (0..10).map(|n| (n as f32 + self.random.between(-0.3, 0.3)) * TAU / 10.0).collect();
        fronds.sort_by(|a, b| sinf(*b).total_cmp(&sinf(*a)));
        for angle in fronds {
            let reach = self.random.between(15.0, 19.0);
            let arch = self.random.between(13.0, 21.0);
            let rib = |t: f32| {
                [
                    lean + cosf(angle) * reach * t,
                    height + sinf(angle) * reach * t * 0.45 + arch * t - 21.0 * t * t,
                ]
            };
            let tone = -0.5 * cosf(angle) + 0.1 * sinf(angle);
            for t in (1..10).map(|leaf| leaf as f32 / 10.0) {
                let [x, y] = rib(t);
                let length = 4.6 * sinf(PI * (0.15 + 0.75 * t));
                for side in [-1.0, 1.0] {
                    let tip = [
                        x + length * (0.35 * cosf(angle) + 0.7 * side * sinf(angle)),
                        y - length * (0.6 + 0.35 * side * cosf(angle)),
                    ];
                    self.canvas.stroke([[x, y], tip], [0.95, 0.3], |_| {
                        shades.at(tone - 0.25 - 0.15 * side)
                    });
                }
                self.canvas
                    .stroke([rib(t - 0.1), rib(t + 0.1)], [0.8, 0.6], |_| shades.at(tone + 0.45));
            }
        }
    }

    fn cactus(&mut self) {
        let height = self.random.between(21.0, 28.0);
        let shades = self.shades;
        let ribbed = |offset: Point| shades.at(1.2 * sunlit(offset) + 0.2 * cosf(offset[0] * 8.0));
        self.canvas.shadow(4.5, height * 1.1);
        for side in [-1.0, 1.0] {
            let elbow = height * self.random.between(0.3, 0.58);
            let out = side * self.random.between(6.0, 7.5);
            if self.random.between(0.0, 1.0) < 0.85 {
                self.canvas.stroke([[0.0, elbow], [out, elbow + 1.5]], [1.9; 2], ribbed);
                self.canvas.stroke(
                    [[out, elbow + 1.5], [out, elbow + self.random.between(6.0, 10.0)]],
                    [2.0; 2],
                    ribbed,
                );
            }
        }
        self.canvas.stroke([[0.0, 1.5], [0.0, height]], [2.7, 2.8], ribbed);
    }

    fn boulders(&mut self) {
        let radius = self.random.between(6.5, 10.0);
        let beside = radius * if self.random.between(0.0, 1.0) < 0.5 { -1.0 } else { 1.0 };
        self.canvas.shadow(radius * 1.15, radius * 1.5);
        self.boulder([0.0, 0.0], radius, 1.0);
        self.boulder([beside, -2.5], radius * 0.42, 1.0);
    }

    /// A few teeth of rock, the tallest at the back.
    fn crag(&mut self) {
        self.canvas.shadow(15.0, 24.0);
        for ([x, y], radius, height) in [
            ([1.0, 3.0], 10.5, 2.5),
            ([-10.0, 0.5], 7.5, 1.9),
            ([11.0, -0.5], 7.0, 1.6),
            ([-1.0, -3.5], 6.5, 1.1),
        ] {
            let foot = [x + self.random.between(-3.0, 3.0), y];
            let radius = radius * self.random.between(0.8, 1.15);
            self.boulder(foot, radius, height);
        }
    }

    /// Dark stones in the colours of the stem, with bright nuggets on and among them.
    fn ore(&mut self) {
        let metal = std::mem::replace(&mut self.shades, self.stem);
        self.canvas.shadow(13.0, 9.0);
        for [x, y] in [[1.0, 3.0], [-9.0, -0.5], [9.0, -1.5], [-1.0, -4.5]] {
            let radius = self.random.between(4.5, 7.5);
            self.shades = self.stem;
            self.boulder([x, y], radius, 1.0);
            self.shades = metal;
            for _ in 0..3 {
                let foot = [
                    x + radius * self.random.between(-0.8, 0.7),
                    y + radius * self.random.between(-0.3, 0.8),
                ];
                let size = self.random.between(1.8, 3.0);
                self.boulder(foot, size, 1.2);
            }
        }
    }

    /// A spill of small stones, drawn from the back to the front.
    fn scree(&mut self) {
        const STONES: usize = 15;
        for stone in 0..STONES {
            let forward = stone as f32 / STONES as f32;
            let foot = [
                self.random.between(-21.0, 21.0) * sinf(PI * (0.1 + 0.8 * forward)),
                lerp(8.0, -8.0, forward),
            ];
            let radius = self.random.between(1.4, 3.3);
            self.boulder(foot, radius, 0.9);
        }
    }

    /// A ring of side facets around a flat top. At `tallness` 1 it is about as high as its radius.
    fn boulder(&mut self, [x, y]: Point, radius: f32, tallness: f32) {
        const FACETS: usize = 7;
        let shades = self.shades;
        let height = radius * tallness * self.random.between(0.7, 1.05);
        let speckle = self.random;
        let spokes: [(f32, f32); FACETS] = std::array::from_fn(|n| {
            (
                -(n as f32 + self.random.between(-0.3, 0.3)) * TAU / FACETS as f32,
                radius * self.random.between(0.8, 1.1),
            )
        });
        let base = spokes.map(|(angle, out)| [x + cosf(angle) * out, y + sinf(angle) * out * 0.5]);
        let top = spokes.map(|(angle, out)| {
            let out = out / tallness.max(1.0);
            [x + cosf(angle) * out * 0.55, y + sinf(angle) * out * 0.3 + height]
        });
        let stone = |tone: f32| {
            move |[x, y]: Point| shades.at(tone + 0.25 * (speckle.unit(x as i32, y as i32) - 0.5))
        };
        for n in (0..FACETS).rev() {
            let next = (n + 1) % FACETS;
            let tone = -0.85 * cosf(spokes[n].0 - PI / FACETS as f32) - 0.25;
            self.canvas.polygon(&[base[n], base[next], top[next]], stone(tone - 0.12));
            self.canvas.polygon(&[base[n], top[next], top[n]], stone(tone + 0.12));
        }
        self.canvas.polygon(&top, stone(0.65));
    }
}
