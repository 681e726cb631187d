//! Colours while art is being made, and pixels once it is.

use std::hint::select_unpredictable;

use serde::{Deserialize, Serialize};

use crate::basics::math::{lerp, low_bits};

/// Red, green, blue and alpha. The colour is not multiplied by the alpha unless a comment says so.
pub(crate) type Pixel = [u8; 4];

/// Red, green and blue, from 0 to 255.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct Colour(pub [f32; 3]);

impl Colour {
    #[inline(always)]
    pub fn of([r, g, b, _]: Pixel) -> Self {
        Self([r.into(), g.into(), b.into()])
    }

    #[inline(always)]
    pub fn mix(self, Self([r, g, b]): Self, t: f32) -> Self {
        Self([lerp(self.0[0], r, t), lerp(self.0[1], g, t), lerp(self.0[2], b, t)])
    }

    /// Brighter and warmer above 0; darker and cooler below.
    #[inline(always)]
    pub fn lit(self, light: f32) -> Self {
        let [r, g, b] = self.0;
        // Pale colours have no room to brighten, and would lose their texture.
        let light =
            if light > 0.0 { light * (2.6 - r.max(g).max(b) / 110.0).min(1.0) } else { light };
        Self([r * (1.0 + 1.15 * light), g * (1.0 + light), b * (1.0 + 0.78 * light)])
    }

    #[inline(always)]
    pub fn with_alpha(self, alpha: f32) -> Pixel {
        let byte = |value: f32| low_bits(value.clamp(0.0, 255.0)) & 255;
        let [r, g, b] = self.0;
        (byte(r) | byte(g) << 8 | byte(b) << 16 | byte(alpha * 255.0) << 24).to_le_bytes()
    }

    /// The same, or no colour at all without any alpha, which compresses better.
    #[inline(always)]
    pub fn if_seen(self, alpha: f32) -> Pixel {
        select_unpredictable(alpha > 0.0, u32::from_ne_bytes(self.with_alpha(alpha)), 0)
            .to_ne_bytes()
    }

    #[inline(always)]
    pub fn opaque(self) -> Pixel {
        self.with_alpha(1.0)
    }
}

impl TryFrom<String> for Colour {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let digits = text.trim().trim_start_matches('#');
        let hex = digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
        let value = u32::from_str_radix(digits, 16).ok().filter(|_| hex);
        let value = value
            .ok_or_else(|| format!("a colour is six hex digits, such as 4a7f2c, not `{text}`"))?;
        Ok(Self::of((value << 8).to_be_bytes()))
    }
}

impl From<Colour> for String {
    fn from(colour: Colour) -> Self {
        colour.to_string()
    }
}

impl std::fmt::Display for Colour {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:06x}", u32::from_be_bytes(self.opaque()) >> 8)
    }
}

/// A dark, a middle and a light shade.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Vec<Colour>", into = "Vec<Colour>")]
pub(crate) struct Shades(pub [Colour; 3]);

impl Shades {
    /// The dark shade at -1, the middle one at 0 and the light one at 1.
    pub fn at(&self, tone: f32) -> Colour {
        self.0[1].mix(self.0[if tone < 0.0 { 0 } else { 2 }], tone.abs().min(1.0))
    }
}

impl TryFrom<Vec<Colour>> for Shades {
    type Error = &'static str;

    fn try_from(colours: Vec<Colour>) -> Result<Self, Self::Error> {
        colours.try_into().map(Self).map_err(|_| "give three colours: dark, middle and light")
    }
}

impl From<Shades> for Vec<Colour> {
    fn from(shades: Shades) -> Self {
        shades.0.into()
    }
}

/// Draws `pixel` over `under`, whose colour is multiplied by its alpha.
#[inline]
pub(crate) fn draw_over(under: &mut Pixel, pixel: Pixel) {
    /// Two channels are worked on in each word, which vectorises with no shuffling.
    const PAIR: u32 = 0x00ff_00ff;
    let [below, over] = [u32::from_le_bytes(*under), u32::from_le_bytes(pixel)];
    let alpha = over >> 24;
    let mixed = |over: u32, below: u32| {
        let sum = (over & PAIR) * alpha + (below & PAIR) * (255 - alpha) + 0x0080_0080;
        (sum + (sum >> 8 & PAIR)) >> 8 & PAIR
    };
    *under = (mixed(over, below) | mixed(over >> 8 | 0x00ff_0000, below >> 8) << 8).to_le_bytes();
}

/// Undoes the multiplication of the colour by the alpha.
#[inline]
pub(crate) fn unmultiplied(pixel: Pixel) -> Pixel {
    let alpha = u32::from(pixel[3]);
    if alpha == 0 || alpha == 255 {
        return pixel;
    }
    let channel = |value: u8| ((u32::from(value) * 255 + alpha / 2) / alpha).min(255) as u8;
    [channel(pixel[0]), channel(pixel[1]), channel(pixel[2]), pixel[3]]
}
