//! How one file names another.

use std::path::{Component, Path, PathBuf};

use crate::system::canonical;

/// The absolute path of what `file` names as `relative`. Either slash separates folders.
pub(crate) fn resolve(file: &Path, relative: &str) -> PathBuf {
    real_path(&real_path(file).with_file_name("").join(relative.replace('\\', "/")))
}

/// How `file` names `target`: relative to its own folder, with forward slashes.
pub(crate) fn relative(file: &Path, target: &Path) -> String {
    let target = real_path(target);
    let path = pathdiff::diff_paths(&target, real_path(file).with_file_name("")).unwrap_or(target);
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// The absolute path with links followed, as far as it exists.
pub(crate) fn real_path(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    canonical(&path).unwrap_or_else(|_| match (path.parent(), path.components().next_back()) {
        (Some(parent), Some(Component::Normal(name))) => real_path(parent).join(name),
        _ => path,
    })
}

/// Whether the path ends in `.extension`, in any case.
pub(crate) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}
