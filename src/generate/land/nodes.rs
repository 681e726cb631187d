//! Between the field and a coarser grid of nodes, for work that is too slow on every corner.

use super::drainage::SPACING;
use super::relief::Field;
use crate::basics::math::lerp;
use crate::geometry::grid::{Grid, with_neighbours};
use crate::geometry::place::Size;

pub(super) fn sample(field: &Field) -> Field {
    let Size { width, height } = field.size();
    Grid::from_rows(Size::new(width.div_ceil(SPACING), height.div_ceil(SPACING)), |y, row| {
        for (node, &value) in row.iter_mut().zip(field.row(y * SPACING).iter().step_by(SPACING)) {
            *node = value;
        }
    })
}

/// Changes each corner of `field` by what lies there between the `nodes`, which are [`SPACING`] apart.
pub(super) fn spread(
    nodes: &Grid<f32>,
    field: &mut Field,
    change: impl Fn(u16, f32) -> u16 + Sync,
) {
    let fractions: [f32; SPACING] = std::array::from_fn(|at| at as f32 / SPACING as f32);
    let stretched =
        Grid::from_rows(Size::new(nodes.size().width * SPACING, nodes.size().height), |y, row| {
            with_neighbours(nodes.row(y), row.as_chunks_mut().0, |out, [_, own, next]| {
                *out = fractions.map(|t| lerp(own, next, t))
            });
        });
    field.update_rows(|y, row| {
        let [back, front] = [0, 1].map(|dy| stretched.row_near(y / SPACING, dy));
        for ((cell, &back), &front) in row.iter_mut().zip(back).zip(front) {
            *cell = change(*cell, lerp(back, front, fractions[y % SPACING]));
        }
    });
}
