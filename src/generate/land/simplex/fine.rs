//! For short waves: each sample looks up the three lattice points around it.
//!
//! It goes over a row many times, since short loops keep the processor busier than one long one.

use std::array::from_fn;
use std::f32::consts::FRAC_1_SQRT_2;
use std::hint::black_box;

use bytemuck::Zeroable;
use multiversion::multiversion;

use super::octave::{GRADIENTS, Octave, SKEW, falloff, kernel, position};
use super::patch::{LANES, Patch, WIDTH};
use crate::basics::math::low_bits;

type Row<T> = [T; WIDTH];

/// The lattice triangle of each sample in a row. It is half of a rhombus.
#[derive(Zeroable)]
#[repr(C, align(64))]
struct Triangles {
    /// The i and j of the rhombus's first point.
    first: [Row<f32>; 2],
    /// Whether the triangle's second point lies at i + 1, and not at j + 1.
    is_along_i: Row<u32>,
    /// The rhombus's place in the table of [`rhombi`], and what stands there.
    keys: Row<u32>,
    gradients: Row<u32>,
    /// For each point, how far the sample's column starts to its right, and it under the patch's top.
    to_column: [Row<f32>; 3],
    y: [Row<f32>; 3],
}

#[multiversion(targets = "simd")]
pub(super) fn add(octave: &Octave, patch: &mut Patch) {
    let &Octave { frequency, amplitude, .. } = octave;
    let rhombi = octave.rhombi.get_or_init(|| rhombi(octave));
    let origin = octave.origin(patch.top);
    let columns: Row<f64> = from_fn(|x| patch.column_start(x / LANES) * frequency);
    let steps: Row<f32> = from_fn(|x| x as i32 as f32 * frequency as f32);
    let lanes: Row<f32> = from_fn(|x| steps[x % LANES]);
    let mut triangles = Triangles::zeroed();
    for (y, sums) in patch.rows.iter_mut().enumerate().take(patch.height) {
        triangles.find([origin[0] + columns[0], origin[1] + y as f64 * frequency], &steps);
        black_box(&mut triangles).measure(origin, &columns);
        for x in 0..WIDTH {
            triangles.gradients[x] = rhombi[usize::from(triangles.keys[x] as u16)].into();
            // Plain loads are quicker than what the compiler would make of a gather.
            black_box(());
        }
        for (point, [along_i, along_j]) in [[0, 0], [4, 8], [12, 12]].into_iter().enumerate() {
            for x in 0..WIDTH {
                let shift = if triangles.is_along_i[x] > 0 { along_i } else { along_j };
                let [gx, gy] = gradient(triangles.gradients[x] >> shift, amplitude);
                let dx = triangles.to_column[point][x] + lanes[x];
                let dy = steps[y] - triangles.y[point][x];
                sums[x] += kernel(1.0 - falloff(dx) - falloff(dy), gx * dx + gy * dy);
            }
        }
    }
}

impl Triangles {
    /// `start` is where the row's first sample lies in the noise, and `steps` how far each is from it.
    #[inline(always)]
    fn find(&mut self, start: [f64; 2], steps: &Row<f32>) {
        let skewed = start.map(|at| at + (start[0] + start[1]) * SKEW);
        // An `f32` is exact enough only near the row.
        let base = skewed.map(|at| at.floor() as f32);
        let within = skewed.map(|at| (at - at.floor()) as f32);
        for (x, step) in steps.iter().enumerate() {
            let [u, v] = [within[0] + step * (1.0 + SKEW) as f32, within[1] + step * SKEW as f32];
            let [i, j] = [base[0] + u.floor(), base[1] + v.floor()];
            self.first[0][x] = i;
            self.first[1][x] = j;
            self.is_along_i[x] = u32::from(u - u.floor() > v - v.floor());
            self.keys[x] = low_bits(i) % 256 + (low_bits(j) << 8);
        }
    }

    /// It takes each step as [`broad`](super::broad) does, so that both round alike.
    #[inline(always)]
    fn measure(&mut self, origin: [f64; 2], columns: &Row<f64>) {
        for (x, column) in columns.iter().enumerate() {
            let [i, j] = [f64::from(self.first[0][x]), f64::from(self.first[1][x])];
            let [second_i, second_j] =
                if self.is_along_i[x] > 0 { [i + 1.0, j] } else { [i, j + 1.0] };
            let points =
                [[i, j, i + j], [second_i, second_j, i + j + 1.0], [i + 1.0, j + 1.0, i + j + 2.0]];
            for (point, lattice) in points.into_iter().enumerate() {
                let place = position(lattice, origin);
                self.to_column[point][x] = (column - place[0]) as f32;
                self.y[point][x] = place[1] as f32;
            }
        }
    }
}

/// For each lattice point, four bits for its gradient, and for those at i + 1, at j + 1 and at both.
fn rhombi(octave: &Octave) -> Box<[u16; 1 << 16]> {
    // Two bits for each axis, which count from -1.
    let codes = GRADIENTS.map(|[x, y]| {
        let code = |part: f32| (part.round() + 1.0) as u16;
        code(x) | code(y) << 2
    });
    let mut rhombi = Box::new([0; 1 << 16]);
    for (key, rhombus) in (0..=u16::MAX).zip(rhombi.iter_mut()) {
        let [i, j] = key.to_le_bytes();
        let code = |di: u8, dj: u8| {
            codes[usize::from(octave.gradient(i.wrapping_add(di), j.wrapping_add(dj)))]
        };
        *rhombus = code(0, 0) | code(1, 0) << 4 | code(0, 1) << 8 | code(1, 1) << 12;
    }
    rhombi
}

#[inline(always)]
fn gradient(code: u32, amplitude: f32) -> [f32; 2] {
    let length = if code & 0b0101 == 0 { amplitude * FRAC_1_SQRT_2 } else { amplitude };
    [((code & 3) as i32 - 1) as f32 * length, ((code >> 2 & 3) as i32 - 1) as f32 * length]
}
