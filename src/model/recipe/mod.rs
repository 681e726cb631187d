//! Everything that decides a map, and the file that stores it.

mod file;
mod presets;
mod stored;
mod whole;

pub use presets::{PRESETS, Preset};
pub use stored::StoredHeights;
pub(crate) use stored::{Finished, StoredFeatures, pack_river_grid, pack_rivers};
pub use whole::{Recipe, Source, ThemeSource};
