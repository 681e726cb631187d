//! Small functions on numbers that give the same bits on every CPU.

#[inline]
pub(crate) fn lerp(from: f32, to: f32, t: f32) -> f32 {
    from + (to - from) * t
}

/// Unlike `f32::max`, this is one instruction, since it makes no promise about NaN.
#[inline]
pub(crate) fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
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

/// A number whose low 16 bits are those of `x`, rounded. Unlike a cast, this vectorises: adding
/// 1.5 · 2²³ leaves the integer at the end of the float.
#[inline]
pub(crate) fn low_bits(x: f32) -> u32 {
    (x + 12_582_912.0).to_bits()
}

/// Rounds to the nearest `u16`.
#[inline]
pub(crate) fn round_to_u16(x: f32) -> u16 {
    low_bits(x.clamp(0.0, 65535.0)) as u16
}
