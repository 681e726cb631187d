//! Small functions on numbers that give the same bits on every CPU.

#[inline]
pub(crate) fn lerp(from: f32, to: f32, t: f32) -> f32 {
    from + (to - from) * t
}

/// 0 up to `from`, 1 from `to` on, and an S-curve between.
#[inline]
pub(crate) fn smoothstep(from: f32, to: f32, x: f32) -> f32 {
    let t = ((x - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// Blends the values at a tile's N, E, S and W corners, at (`u`, `v`) within it.
#[inline]
pub(crate) fn bilinear([n, e, s, w]: [f32; 4], u: f32, v: f32) -> f32 {
    lerp(lerp(n, e, u), lerp(w, s, u), v)
}

/// Rounds to the nearest `u16`. Unlike a cast, this vectorises: adding 2²³ leaves the integer in
/// the float's low bits.
#[inline]
pub(crate) fn round_to_u16(x: f32) -> u16 {
    (x.clamp(0.0, 65535.0) + 8_388_608.0).to_bits() as u16
}

/// The same for a value that is known to fit an `i8`.
#[inline]
pub(crate) fn round_to_i8(x: f32) -> i8 {
    (x + 12_582_912.0).to_bits() as i8
}
