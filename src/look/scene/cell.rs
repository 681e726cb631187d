//! One sprite on one tile, and the kind of layer that it belongs to.

/// What a layer of tiles holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum LayerKind {
    /// The walls under the map's front edges.
    Soil,
    /// The water's cut side on the back edges, seen through its surface.
    WaterBack,
    /// The surface of the sea and the lakes.
    Water,
    /// One opaque sprite on every tile, of its commonest material.
    Ground,
    /// The tile's other materials, over the ground.
    Cover,
    /// Sunlight and shadow, over those. A game can hide it.
    Shade,
    /// A river and its banks, which take no shade.
    River,
    /// A road, or a bridge at the level of the river or the water under it.
    Road,
    /// The water's cut side on the front edges.
    WaterFront,
}

impl LayerKind {
    /// Layers are drawn by this, then by level, and then by kind.
    pub(crate) fn tier(self) -> u8 {
        match self {
            Self::Soil => 0,
            Self::WaterBack => 1,
            Self::Water | Self::Ground | Self::Cover | Self::River | Self::Shade | Self::Road => 2,
            Self::WaterFront => 3,
        }
    }
}

/// One of the sprites on a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    /// The kind of layer that it is in.
    pub kind: LayerKind,
    /// How many steps it is lifted.
    pub level: i32,
    /// Its number in [`Tileset::tiles`](crate::Tileset::tiles).
    pub sprite: u16,
}
