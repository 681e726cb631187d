//! All that Rust and the map's shader must agree on. The shader's half is written from this.

use super::bitmap::Texel;
use super::overlay::Overlay;
use crate::look::art::STRATA;
use crate::look::scene::SOIL_DEPTH;

/// Some bits of a texel, which the shader reads with a function of this name. They must lie in
/// one half of it, since the shader has only floats to unpack them with.
pub struct Field {
    name: &'static str,
    shift: u32,
    bits: u32,
}

/// In the texture of tiles. The height is that of the N corner, and the rise is that over the tile's level.
pub const HEIGHT: Field = Field { name: "heightOf", shift: 0, bits: 8 };
pub const WATER_LEVEL: Field = Field { name: "waterLevelOf", shift: 8, bits: 8 };
pub const GROUND: Field = Field { name: "groundOf", shift: 16, bits: 12 };
pub const RISE: Field = Field { name: "riseOf", shift: 28, bits: 2 };
pub const BUILDABLE: Field = Field { name: "buildableOf", shift: 30, bits: 1 };
/// In the textures of overlays, where 0 is none. A river and a road count from one before the first
/// of their kind. The first cover shares their texture, and the other two have the next.
pub const RIVER: Field = Field { name: "riverOf", shift: 0, bits: 10 };
pub const ROAD: Field = Field { name: "roadOf", shift: 10, bits: 5 };
pub const BARRED: Field = Field { name: "barredOf", shift: 15, bits: 1 };
pub const COVERS: [Field; 2] =
    [Field { name: "lowerOf", shift: 0, bits: 16 }, Field { name: "upperOf", shift: 16, bits: 16 }];
/// The sprite on top, which is a wet tile's water and a dry one's shade. It counts from one before
/// the first of its kind. The low bits follow the colour in the texture of looks, and the highest is in that of tiles.
pub const TOP_LOW: Field = Field { name: "topLowOf", shift: 24, bits: 8 };
pub const TOP_HIGH: Field = Field { name: "topHighOf", shift: 31, bits: 1 };

impl Field {
    #[inline]
    pub fn put(&self, texel: &mut Texel, value: impl Into<u32>) {
        let value = value.into();
        debug_assert!(value >> self.bits == 0, "{value} does not fit {}", self.name);
        *texel = (u32::from_le_bytes(*texel) | value << self.shift).to_le_bytes();
    }

    fn glsl(&self) -> String {
        let Self { name, shift, bits } = *self;
        let [low, high] = if shift < 16 { ['r', 'g'] } else { ['b', 'a'] };
        let [unit, range] = [shift % 16, bits].map(|bits| 1_u32 << bits);
        let value = match (shift % 16, bits) {
            (0, 8) => format!("texel.{low}"),
            (8, 8) => format!("texel.{high}"),
            _ => format!("mod(floor((texel.{low} + 256.0 * texel.{high}) / {unit}.0), {range}.0)"),
        };
        format!("float {name}(vec4 texel) {{ return {value}; }}\n")
    }
}

pub fn map_shader() -> String {
    let constants = [
        ("SOIL_DEPTH", SOIL_DEPTH),
        ("STRATA", STRATA.into()),
        ("NO_OVERLAY", Overlay::None as i32),
        ("HEIGHT_OVERLAY", Overlay::Height as i32),
        ("SLOPE_OVERLAY", Overlay::Slope as i32),
        ("BUILDABLE_OVERLAY", Overlay::Buildable as i32),
        ("WALKABLE_OVERLAY", Overlay::Walkable as i32),
    ];
    let mut shader = "#version 100\nprecision highp float;\n".to_owned();
    shader.extend(constants.map(|(name, value)| format!("const float {name} = {value}.0;\n")));
    let fields =
        [HEIGHT, WATER_LEVEL, GROUND, RISE, BUILDABLE, TOP_LOW, TOP_HIGH, RIVER, ROAD, BARRED];
    shader.extend(fields.iter().chain(&COVERS).map(Field::glsl));
    shader + include_str!("../../../assets/shaders/map.frag")
}
