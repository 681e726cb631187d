//! Randomness as a hash of what is asked, so that no answer depends on any other.

/// A source of repeatable random values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Seed(u64);

impl Seed {
    pub fn new(seed: u64, purpose: &str) -> Self {
        purpose.bytes().fold(Self(seed), |seed, byte| seed.nth(byte.into()))
    }

    /// An unrelated seed for each `n`. The mixing is SplitMix64's.
    pub fn nth(self, n: u64) -> Self {
        let mut z = (self.0.rotate_left(23) ^ n).wrapping_add(0x9e37_79b9_7f4a_7c15);
        z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        Self(z ^ (z >> 31))
    }

    pub fn bits(self) -> u64 {
        self.0
    }

    /// Random bits for a position, in 32-bit arithmetic so that a row of them vectorises.
    #[inline]
    pub fn at(self, x: i32, y: i32) -> u32 {
        let row = (y as u32 ^ (self.0 >> 32) as u32).wrapping_mul(0x85eb_ca77).rotate_left(13);
        let mut z = (x as u32).wrapping_mul(0x9e37_79b1).wrapping_add(row) ^ self.0 as u32;
        z = (z ^ (z >> 16)).wrapping_mul(0x7feb_352d);
        z = (z ^ (z >> 15)).wrapping_mul(0x846c_a68b);
        z ^ (z >> 16)
    }

    /// A value in 0..1 for a position.
    #[inline]
    pub fn unit(self, x: i32, y: i32) -> f32 {
        (self.at(x, y) >> 8) as f32 / (1 << 24) as f32
    }

    /// The next of a run of values in `low..high`.
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        *self = self.nth(1);
        low + (high - low) * self.unit(0, 0)
    }
}
