//! What to do with files that come all at once.

use std::path::{Path, PathBuf};

use super::question::Picked;
use crate::FileKind;
use crate::app::seams::Files;
use crate::bytes::paths::{has_extension, real_path};

/// Files that only go with another.
const COMPANIONS: [&str; 5] = ["prj", "tsx", "tx", "xml", "tfw"];

/// The one that names the others: a map, or else a recipe, a theme or a heightmap. `None` if all are
/// only other versions of the files `in_use`.
pub fn chief(mut paths: Vec<PathBuf>, in_use: &[PathBuf], files: &dyn Files) -> Option<Picked> {
    let is_in_use = |path: &Path| in_use.iter().any(|own| *own == real_path(path));
    let renews_art = paths.iter().any(|path| is_in_use(path));
    paths.retain(|path| {
        !is_in_use(path) && !COMPANIONS.iter().any(|kind| has_extension(path, kind))
    });
    let rank = |path: &Path| match FileKind::of(path) {
        FileKind::Map => Rank::Map,
        FileKind::Recipe if files.is_theme(path) => Rank::Theme,
        FileKind::Recipe => Rank::Recipe,
        FileKind::Image => Rank::Heightmap,
    };
    match paths.into_iter().map(|path| (rank(&path), path)).min()? {
        (Rank::Theme, path) => Some(Picked::Theme(path)),
        (Rank::Heightmap, _) if renews_art => None,
        (_, path) => Some(Picked::Open(path)),
    }
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Map,
    Recipe,
    Theme,
    Heightmap,
}
