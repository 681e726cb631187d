//! Finds the pixels that hold no height, and fills those that the data surrounds.

use super::raster::Raster;
use crate::geometry::grid::Grid;
use crate::geometry::place::Size;

/// No height is this large. Tools mark nodata with the ends of a float's range.
const ABSURD: f32 = 1e30;
/// What tools write for nodata, often without saying so.
const LOW_MARKERS: [f32; 7] =
    [i32::MIN as f32, -999_999.0, -99_999.0, -32768.0, -32767.0, -10000.0, -9999.0];
const HIGH_MARKERS: [f32; 6] =
    [9999.0, 32767.0, 32768.0, 65535.0, i32::MAX as f32, u32::MAX as f32];
/// A marker is at least this far from every real value.
const LEAST_GAP: f32 = 1000.0;

/// Erases absurd values and, if `guess`, undeclared markers. Returns the range of what is left, if
/// anything is, and the markers.
pub(super) fn erase_markers(raster: &mut Raster, guess: bool) -> Option<([f32; 2], Vec<f32>)> {
    let mut range = raster.range_of(|_| true)?;
    if range[0] < -ABSURD || range[1] > ABSURD {
        raster.erase(|value| value.abs() > ABSURD);
        range = raster.range_of(|_| true)?;
    }
    let mut markers = Vec::new();
    while guess && let Some(marker) = lone_marker(raster, range) {
        raster.erase(|value| value == marker);
        markers.push(marker);
        range = raster.range_of(|_| true)?;
    }
    Some((range, markers))
}

/// The lowest or the highest value, if it is a well-known marker and no ground leads up to it.
fn lone_marker(raster: &Raster, [low, high]: [f32; 2]) -> Option<f32> {
    if LOW_MARKERS.contains(&low) && raster.range_of(|value| value > low)?[0] - low >= LEAST_GAP {
        return Some(low);
    }
    if !HIGH_MARKERS.contains(&high) {
        return None;
    }
    // White is also the top of any stretched image, so it must dwarf the rest, which must have relief.
    let [_, next] = raster.range_of(|value| value < high)?;
    (next > low && high - next >= LEAST_GAP.max(2.0 * (next - low))).then_some(high)
}

/// How many pixels had no data.
pub(super) struct Gaps {
    /// Those with data all around.
    pub filled: usize,
    /// Those that reach the border, which stay NaN.
    pub sea: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Pixel {
    Data,
    Void,
    Sea,
}

/// Fills each void by interpolating across it, along its row and its column. That is exact on an even
/// slope, and never leaves the range of the void's own rim.
pub(super) fn fill_voids(values: &mut Grid<f32>) -> Gaps {
    let missing = values.cells().iter().filter(|value| value.is_nan()).count();
    if missing == 0 {
        return Gaps { filled: 0, sea: 0 };
    }
    let size = values.size();
    let values = values.cells_mut();
    let mut pixels: Vec<_> =
        values.iter().map(|value| if value.is_nan() { Pixel::Void } else { Pixel::Data }).collect();
    let sea = flood_from_border(&mut pixels, size);

    // The data at both ends of the run of voids last met, in the row and in each column.
    let mut across = [0; 2];
    let mut down = vec![[0; 2]; size.width];
    for at in (0..pixels.len()).filter(|&at| pixels[at] == Pixel::Void) {
        let mut sum = 0.0;
        let mut weights = 0.0;
        for (ends, stride) in [(&mut across, 1), (&mut down[at % size.width], size.width)] {
            if ends[1] < at {
                let run = pixels[at..].iter().step_by(stride).take_while(|&&p| p == Pixel::Void);
                *ends = [at - stride, at + run.count() * stride];
            }
            for end in *ends {
                let weight = 1.0 / (at.abs_diff(end) / stride) as f64;
                sum += f64::from(values[end]) * weight;
                weights += weight;
            }
        }
        values[at] = (sum / weights) as f32;
    }
    Gaps { filled: missing - sea, sea }
}

/// Makes sea of the voids that reach the border, a run at a time. Returns how many pixels that is.
fn flood_from_border(pixels: &mut [Pixel], Size { width, height }: Size) -> usize {
    let rows = (0..width).flat_map(|x| [(x, 0), (x, height - 1)]);
    let mut seeds: Vec<_> =
        rows.chain((0..height).flat_map(|y| [(0, y), (width - 1, y)])).collect();
    let mut flooded = 0;
    while let Some((x, y)) = seeds.pop() {
        let row = &mut pixels[y * width..][..width];
        if row[x] != Pixel::Void {
            continue;
        }
        let is_void = |pixel: &&Pixel| **pixel == Pixel::Void;
        let left = x - row[..x].iter().rev().take_while(is_void).count();
        let right = x + row[x..].iter().take_while(is_void).count();
        row[left..right].fill(Pixel::Sea);
        flooded += right - left;
        for y in [y.wrapping_sub(1), y + 1].into_iter().filter(|&y| y < height) {
            let row = &pixels[y * width..][..width];
            let starts_run =
                |&x: &usize| row[x] == Pixel::Void && (x == left || row[x - 1] != Pixel::Void);
            seeds.extend((left..right).filter(starts_run).map(|x| (x, y)));
        }
    }
    flooded
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::basics::seed::Seed;

    #[test]
    fn voids_rejoin_an_even_slope_unless_they_reach_the_border() {
        let slope = |x: i32, y: i32| (3 * x - 7 * y) as f32;
        for seed in 0..40 {
            let random = Seed::new(seed, "test");
            let size = Size::new(1 + seed as usize % 23, 1 + seed as usize * 7 % 19);
            let missing = |x, y| random.at(x, y) % 100 < 55;
            let mut values = Grid::from_fn(size, |x, y| match missing(x as i32, y as i32) {
                true => f32::NAN,
                false => slope(x as i32, y as i32),
            });
            let mut sea = Grid::from_fn(size, |_, _| false);
            for at in (0..size.count()).flat_map(|_| size.area().tiles()) {
                let sides = [(1, 0), (0, 1), (-1, 0), (0, -1)];
                let by_sea = sides.iter().any(|(x, y)| sea.get(at.x + x, at.y + y) != Some(false));
                sea[at] = missing(at.x, at.y) && by_sea;
            }
            let gaps = fill_voids(&mut values);
            assert_eq!(gaps.sea, sea.cells().iter().filter(|&&sea| sea).count(), "seed {seed}");
            for at in size.area().tiles() {
                let right = (values[at] - slope(at.x, at.y)).abs() < 1e-3;
                assert!(if sea[at] { values[at].is_nan() } else { right }, "seed {seed} at {at:?}");
            }
        }
    }
}
