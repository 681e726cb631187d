//! Finds the maps and tilesets that refer to a file.

use std::path::{Path, PathBuf};

use memchr::memmem;

use crate::bytes::paths::{has_extension, real_path, resolve};
use crate::system::{entries, fs, is_file};

const XML: [&str; 3] = ["tmx", "tsx", "tx"];
const TABLES: [&str; 6] = ["tmj", "tsj", "json", "lua", "tscn", "tres"];

/// Those that name `file`, out of all in its folder and in the folders directly under that, and
/// of Tiled's own files in the folder above and in those beside it.
pub(crate) fn users(file: &Path) -> Vec<PathBuf> {
    let target = real_path(file);
    let ending = format!(".{}\"", file.extension().unwrap_or_default().to_string_lossy());
    let folder = target.with_file_name("");
    let mut users = two_deep(&folder);
    let around = folder.parent().map(two_deep).unwrap_or_default();
    users.extend(
        around.into_iter().filter(|user| user.parent() != Some(&folder) && is_one_of(user, &XML)),
    );
    // Once Godot has saved a file, its paths start at the project's folder.
    let is_target = |user: &Path, name: &str| {
        name.strip_prefix("res://")
            .map_or_else(|| resolve(user, name) == target, |tail| target.ends_with(tail))
    };
    users.retain(|user| names(user, &ending).iter().any(|name| is_target(user, name)));
    users.iter().map(|user| real_path(user)).collect()
}

fn two_deep(folder: &Path) -> Vec<PathBuf> {
    let inside = entries(folder);
    let below: Vec<_> = inside.iter().flat_map(|folder| entries(folder)).collect();
    [inside, below].concat()
}

fn is_one_of(file: &Path, kinds: &[&str]) -> bool {
    kinds.iter().any(|kind| has_extension(file, kind))
}

/// The strings in a map or a tileset that have this `ending`, which includes the closing quote.
fn names(user: &Path, ending: &str) -> Vec<String> {
    if !(is_one_of(user, &XML) || is_one_of(user, &TABLES)) || !is_file(user) {
        return Vec::new();
    }
    let bytes = fs::read(user).unwrap_or_default();
    let string = |at: usize| {
        let is_escaped = |quote: usize| bytes[..quote].ends_with(b"\\");
        let start = memchr::memrchr_iter(b'"', &bytes[..at]).find(|&quote| !is_escaped(quote))?;
        let quoted = std::str::from_utf8(&bytes[start..at + ending.len()]).ok()?;
        if is_one_of(user, &XML) {
            Some(quick_xml::escape::unescape(quoted.trim_matches('"')).ok()?.into_owned())
        } else {
            serde_json::from_str(quoted).ok()
        }
    };
    memmem::find_iter(&bytes, ending).filter_map(string).collect()
}
