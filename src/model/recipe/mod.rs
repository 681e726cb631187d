//! Everything that decides a map, and the file that stores it.

mod file;
mod link;
mod miniature;
mod presets;
mod stored;
mod whole;

pub use presets::{PRESETS, Preset};
pub use stored::StoredHeights;
pub(crate) use stored::{Finished, StoredFeatures};
pub(crate) use whole::SpawnWish;
pub use whole::{Recipe, Source, ThemeSource};
