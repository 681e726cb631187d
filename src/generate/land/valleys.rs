//! Cuts valleys along the drainage, and breaches the rims of basins.

use super::drainage::Drainage;
use super::nodes;
use super::relief::Field;
use crate::basics::math::{lerp, round_to_u16};
use crate::geometry::grid::{Grid, with_neighbours};
use crate::model::settings::Settings;

/// The flow, in nodes, at which a valley has half its full depth.
const HALF_DEPTH_FLOW: f32 = 14.0;

pub(crate) fn cut(field: &mut Field, coast: u32, settings: &Settings) {
    let drainage = Drainage::new(field, coast);
    let heights = drainage.heights.cells();
    let base = (coast as f32).max(drainage.heights.range()[0].into());
    let depth = settings.land.valleys as f32;
    let breach = 1.0 - settings.water.lakes as f32;

    let mut lowest_upstream = heights.to_vec();
    for (node, below) in drainage.upstream().rev() {
        lowest_upstream[below] = lowest_upstream[below].min(lowest_upstream[node]);
    }
    let cut_at = |node: usize| {
        let above_base = |height: u16| (f32::from(height) - base).max(0.0);
        let ground = above_base(heights[node]);
        let bed = lerp(ground, above_base(lowest_upstream[node]), breach * (depth * 3.0).min(1.0));
        let flow = drainage.flow[node] as f32 - 1.0;
        ground - bed * (1.0 - depth * flow / (flow + HALF_DEPTH_FLOW))
    };
    let cuts = Grid::from_rows(drainage.heights.size(), |y, row| {
        (y * row.len()..).zip(row).for_each(|(node, cut)| *cut = cut_at(node))
    });
    let cuts: Grid<f32> = blurred(&widened(&cuts));

    // Valley floors stop just above the sea, so that the coast does not move.
    let floor = coast.min(u16::MAX.into()) as u16;
    nodes::spread(&cuts, field, |cell, cut| {
        cell.saturating_sub(round_to_u16(cut)).max(floor.min(cell))
    });
}

/// Gives a cut one node wide sloping sides, so that blurring does not halve its depth.
fn widened(cuts: &Grid<f32>) -> Grid<f32> {
    Grid::from_rows(cuts.size(), |y, row: &mut [f32]| {
        for (dy, [middle, side]) in [(-1, [0.6, 0.4]), (0, [1.0, 0.6]), (1, [0.6, 0.4])] {
            with_neighbours(cuts.row_near(y, dy), row, |out, [a, b, c]| {
                *out = out.max(b * middle).max(a.max(c) * side)
            });
        }
    })
}

fn blurred(cuts: &Grid<f32>) -> Grid<f32> {
    Grid::from_rows(cuts.size(), |y, row: &mut [f32]| {
        for (dy, weight) in [(-1, 0.2), (0, 0.6), (1, 0.2)] {
            with_neighbours(cuts.row_near(y, dy), row, |out, [a, b, c]| {
                *out += weight * (0.2 * (a + c) + 0.6 * b)
            });
        }
    })
}
