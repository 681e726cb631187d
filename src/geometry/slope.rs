//! The 19 shapes that a tile can take.

use std::hint::select_unpredictable;

use crate::geometry::place::Side;

const S: u8 = 1;
const E: u8 = 2;
const W: u8 = 4;
const N: u8 = 8;
const STEEP: u8 = 16;

const MASKS: [u8; 19] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 23, 27, 29, 30];
const NAMES: [&str; 19] = [
    "flat", "S", "E", "SE", "W", "SW", "EW", "WSE", "N", "NS", "NE", "SEN", "NW", "NWS", "ENW",
    "steep_S", "steep_E", "steep_W", "steep_N",
];

/// The shape of a tile: which of its corners stand above the lowest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Slope(u8);

impl Slope {
    /// All four corners level.
    pub const FLAT: Self = Self(0);
    pub(crate) const COUNT: usize = MASKS.len();

    /// Every slope, in order of mask.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..Self::COUNT as u8).map(Self)
    }

    /// The level and slope of a tile with these legal N, E, S and W heights.
    #[inline]
    pub(crate) fn of(corners @ [n, e, s, w]: [u8; 4]) -> (u8, Self) {
        let mask = Self::mask_of(corners);
        let index = if mask >= STEEP { 15 + steep_rank(mask - STEEP) } else { mask };
        (n.min(e).min(s).min(w), Self(index))
    }

    /// The [`mask`](Self::mask) of that slope.
    #[inline]
    pub(crate) fn mask_of([n, e, s, w]: [u8; 4]) -> u8 {
        let level = n.min(e).min(s).min(w);
        let bit = |height: u8, bit: u8| u8::from(height > level) * bit;
        let steep = n.max(e).max(s).max(w) - level > 1;
        bit(n, N) | bit(e, E) | bit(s, S) | bit(w, W) | (u8::from(steep) * STEEP)
    }

    /// The slope with this [`mask`](Self::mask), if there is one.
    pub fn from_mask(mask: u8) -> Option<Self> {
        Self::all().find(|slope| slope.mask() == mask)
    }

    /// S = 1, E = 2, W = 4 and N = 8 for each raised corner, plus 16 when one is raised by two.
    pub const fn mask(self) -> u8 {
        MASKS[self.index()]
    }

    /// Its raised corners, as themes spell them: `flat`, `NE`, `steep_N`.
    pub const fn name(self) -> &'static str {
        NAMES[self.index()]
    }

    /// Whether one corner stands two levels above the opposite one.
    pub const fn is_steep(self) -> bool {
        self.mask() & STEEP != 0
    }

    /// How far the N, E, S and W corners stand above the lowest.
    #[inline]
    pub fn rise(self) -> [u8; 4] {
        let is_raised = |bit: u8| self.mask() & bit != 0;
        let rise = |own: u8, opposite: u8| {
            u8::from(is_raised(own)) + u8::from(self.is_steep() & !is_raised(opposite))
        };
        [rise(N, S), rise(E, W), rise(S, N), rise(W, E)]
    }

    /// The low side, if this is a straight ramp.
    pub fn downhill(self) -> Option<Side> {
        const RAMPS: [u8; 4] = [S | W, N | W, N | E, S | E];
        Side::ALL.into_iter().find(|&side| RAMPS[side as usize] == self.mask())
    }

    /// The height of its faces above its lowest corner, `u` along x and `v` along y from N.
    pub fn height_at(self, u: f32, v: f32) -> f32 {
        height_between(self.rise(), u, v)
    }

    /// The plane under (`u`, `v`): its height at N, and its gradient along u and along v.
    pub(crate) fn face(self, u: f32, v: f32) -> [f32; 3] {
        face(self.rise(), u, v)
    }

    /// The slope with this [`name`](Self::name), in any case and with its corners in any order.
    pub(crate) fn named(name: &str) -> Option<Self> {
        let letters =
            |name: &str| name.to_lowercase().chars().collect::<std::collections::BTreeSet<_>>();
        let same = |known: &str| match known.len() {
            ..=3 => known.len() == name.len() && letters(known) == letters(name),
            _ => known.eq_ignore_ascii_case(name),
        };
        Self::all().find(|slope| same(slope.name()))
    }

    /// How many sprites a material has for this slope. Flats are the commonest, so they get most.
    pub(crate) fn variants(self) -> usize {
        if self == Self::FLAT { 8 } else { 4 }
    }

    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }
}

/// [`Slope::height_at`] for a tile whose corners have this [`Slope::rise`].
#[inline]
pub(super) fn height_between(rise: [u8; 4], u: f32, v: f32) -> f32 {
    let [at_origin, along_u, along_v] = face(rise, u, v);
    at_origin + along_u * u + along_v * v
}

/// A tile folds along the diagonal that leaves a lone corner on one side; a saddle keeps its ridge.
#[inline]
fn face(rise: [u8; 4], u: f32, v: f32) -> [f32; 3] {
    let [n, e, s, w] = rise.map(f32::from);
    let folds_east_west = (e == w) & ((n != s) | (e > n));
    select_unpredictable(
        folds_east_west,
        select_unpredictable(u + v <= 1.0, [n, e - n, w - n], [e + w - s, s - w, s - e]),
        select_unpredictable(u >= v, [n, e - n, s - e], [n, s - w, w - n]),
    )
}

/// Where the steep slope with these three raised corners comes among the four.
#[inline]
fn steep_rank(raised: u8) -> u8 {
    u8::from(raised > 7) + u8::from(raised > 11) + u8::from(raised > 13)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slope_is_found_again_from_its_corners() {
        for slope in Slope::all() {
            assert_eq!(Slope::of(slope.rise().map(|rise| rise + 7)), (7, slope));
        }
    }

    #[test]
    fn faces_pass_through_the_corners() {
        for slope in Slope::all() {
            let corners = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)];
            assert_eq!(corners.map(|(u, v)| slope.height_at(u, v)), slope.rise().map(f32::from));
        }
    }

    #[test]
    fn a_ramp_is_low_on_its_downhill_side() {
        let ramps: Vec<_> = Slope::all().filter_map(|s| Some((s.downhill()?, s.rise()))).collect();
        assert_eq!(ramps.len(), 4);
        for (side, rise) in ramps {
            assert_eq!((side.ends(rise), side.opposite().ends(rise)), ([0, 0], [1, 1]));
        }
    }
}
