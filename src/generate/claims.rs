//! What the works ask of a tile, beyond what can be seen on it.

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, bytemuck::Zeroable)]
    pub(crate) struct Claims: u8 {
        /// It stays dry, and no river or prop comes onto it by itself.
        const CLEAR = 1;
        /// It stays flat.
        const FLAT = 2;
        /// Its corners stay where they are.
        const HELD = 4;
        /// No road crosses it.
        const PRIVATE = 8;
        /// Its material is one that the theme lets players build on.
        const BUILDABLE = 16;
        /// Houses stand along its roads.
        const TOWN = 32;
        /// Neither a road nor a river's repair may move its corners.
        const FIXED = Self::FLAT.bits() | Self::HELD.bits();
    }
}
