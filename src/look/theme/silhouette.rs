//! The shapes drawn on a sheet, and how well each fits an outline.

use super::sheet::SOLID;
use crate::basics::colour::Pixel;
use crate::geometry::grid::Grid;
use crate::geometry::place::{Area, Size, Tile};

/// More shapes than this are not a sheet of one material.
const MAX_SHAPES: usize = 256;

pub(super) struct Silhouette {
    pub bounds: Area,
    /// The first row and one past the last in each column, from the top of the bounds.
    columns: Vec<[i32; 2]>,
}

impl Silhouette {
    fn new(pixels: &[Tile]) -> Self {
        let bounds = pixels.iter().map(|pixel| pixel.area()).fold(Area::default(), Area::union);
        let mut columns = vec![[0, 0]; bounds.size().width];
        for pixel in pixels {
            let (column, y) =
                (&mut columns[(pixel.x - bounds.left) as usize], pixel.y - bounds.top);
            *column =
                if column[1] == 0 { [y, y + 1] } else { [column[0].min(y), column[1].max(y + 1)] };
        }
        Self { bounds, columns }
    }

    /// Its mean squared distance from an `outline` at its best offset, and that offset.
    pub fn fit(&self, outline: &[[f32; 2]]) -> (f32, (i32, i32)) {
        let spare = outline.len() as i32 - self.columns.len() as i32;
        let fit_at = |left: i32| {
            let own = |x: usize| {
                self.columns.get((x as i32 - left) as usize).filter(|column| column[1] > 0)
            };
            let gaps =
                |x: usize| own(x).map(|own| [0, 1].map(|end| outline[x][end] - own[end] as f32));
            // Artists draw a pixel fat or thin, which must not pass for another step, so the top
            // and the bottom are each moved to where they fit best.
            let drawn = || (0..outline.len()).filter_map(gaps);
            let shifts = [0, 1].map(|end| {
                drawn().map(|gaps| gaps[end]).sum::<f32>() / drawn().count().max(1) as f32
            });
            let miss = |x: usize| match gaps(x) {
                Some(gaps) => (gaps[0] - shifts[0]).powi(2) + (gaps[1] - shifts[1]).powi(2),
                None => (outline[x][1] - outline[x][0] - 1.0).max(0.0).powi(2),
            };
            let too_fat_or_thin = ((shifts[0] - shifts[1]).abs() - 1.5).max(0.0);
            let miss =
                (0..outline.len()).map(miss).sum::<f32>() / outline.len() as f32 + too_fat_or_thin;
            (miss, (left, ((shifts[0] + shifts[1]) / 2.0 - 0.1).round() as i32))
        };
        let lefts = (spare / 2 - 2).max(0)..=(spare / 2 + 2).min(spare);
        lefts.map(fit_at).min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((f32::INFINITY, (0, 0)))
    }
}

pub(super) fn silhouettes(
    pixels: &Grid<Pixel>,
    cell: Option<Size>,
    keyed: bool,
) -> Result<Vec<Silhouette>, String> {
    let whole = pixels.size().area();
    // Keyed sheets often box each sprite in the key, with gutters of another colour between.
    let gutter = Some(pixels.cells()[0]).filter(|_| keyed);
    let mut solid = Grid::from_fn(pixels.size(), |x, y| pixels.row(y)[x][3] >= SOLID);
    let rim = whole.tiles().filter(|&at| !whole.grown(-1).contains(at));
    rim.for_each(|at| drop(take_connected(&mut solid, at, |at| Some(pixels[at]) == gutter)));
    if solid.cells().iter().all(|&solid| solid) {
        return Err(
            "the sheet has no transparent background; name its colour with --key RRGGBB".into()
        );
    }
    let groups: Vec<Vec<Tile>> = match cell {
        Some(Size { width, height }) => {
            let (width, height) = (width.max(1) as i32, height.max(1) as i32);
            let cells = Area {
                left: 0,
                top: 0,
                right: (whole.right - 1) / width + 1,
                bottom: (whole.bottom - 1) / height + 1,
            };
            let area = |Tile { x, y }| Area {
                left: x * width,
                top: y * height,
                right: (x + 1) * width,
                bottom: (y + 1) * height,
            };
            let drawn = |cell| area(cell).within(whole).tiles().filter(|&at| solid[at]).collect();
            cells.tiles().map(drawn).filter(|group: &Vec<_>| group.len() >= 8).collect()
        }
        None => whole
            .tiles()
            .map(|at| take_connected(&mut solid, at, |_| true))
            .filter(|group| group.len() >= 8)
            .collect(),
    };
    let mut shapes: Vec<_> = groups.iter().map(|group| Silhouette::new(group)).collect();
    let widest = usual_width(&shapes).ok_or("nothing is drawn on the sheet")?;
    shapes.retain(|shape| shape.columns.len() * 2 > widest);
    match shapes.len() {
        ..=MAX_SHAPES => Ok(shapes),
        count => Err(format!(
            "the sheet has {count} shapes; crop it to one material's, at most {MAX_SHAPES}"
        )),
    }
}

/// Clears and returns the solid pixels that pass `test` and are joined to `start`.
fn take_connected(solid: &mut Grid<bool>, start: Tile, test: impl Fn(Tile) -> bool) -> Vec<Tile> {
    let mut taken = Vec::new();
    let mut take = |at: Tile, taken: &mut Vec<Tile>| {
        if solid.get(at.x, at.y) == Some(true) && test(at) {
            solid[at] = false;
            taken.push(at);
        }
    };
    take(start, &mut taken);
    let mut next = 0;
    while let Some(from) = taken.get(next).copied() {
        next += 1;
        from.area().grown(1).tiles().for_each(|at| take(at, &mut taken));
    }
    taken
}

/// The median width, weighted by area so that captions and specks do not count.
pub(super) fn usual_width(shapes: &[Silhouette]) -> Option<usize> {
    let mut sizes: Vec<_> =
        shapes.iter().map(|shape| (shape.columns.len(), shape.bounds.size().count())).collect();
    sizes.sort_unstable();
    let mut left = sizes.iter().map(|size| size.1).sum::<usize>() as isize / 2;
    sizes.into_iter().find_map(|(width, area)| {
        left -= area as isize;
        (left <= 0).then_some(width)
    })
}
