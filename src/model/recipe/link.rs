//! A recipe as the end of a web address: `#1`, and then its text in zlib and base64.

use std::io::Read;
use std::path::{Path, PathBuf};

use base64::prelude::*;
use flate2::{Compression, read::ZlibDecoder};

use super::whole::{Recipe, Source, ThemeSource};
use crate::basics::error::{Error, Result};
use crate::bytes::deflate::packed;
use crate::bytes::paths::real_path;
use crate::bytes::text::MAX_RON_BYTES;

const START: &str = "#1";
/// What errors name, and what the files of a link lie beside.
const NAME: &str = "the link";

impl Recipe {
    /// What follows the page's address in a link to this map, from the `#` on. It holds the names of
    /// a heightmap and a theme file, but not their content.
    pub fn to_link(&self) -> String {
        let mut recipe = self.clone();
        let by_name = |path: &Path| real_path(path.file_name().unwrap_or_default().as_ref());
        if let Source::Image(path) = &mut recipe.source {
            *path = by_name(path);
        }
        if let ThemeSource::File(path) = &mut recipe.theme {
            *path = by_name(path);
        }
        let ron: String = recipe.to_ron(NAME.as_ref()).lines().map(str::trim_start).collect();
        let packed = packed(ron.as_bytes(), Compression::best());
        format!("{START}{}", BASE64_URL_SAFE_NO_PAD.encode(packed))
    }

    /// Reads a link, whole or from its `#` on. Any files that it names are in the current folder.
    pub fn from_link(link: &str) -> Result<Self> {
        let refuse = |problem: &str| Error::file(NAME.as_ref(), problem);
        let (_, packed) = link
            .split_once(START)
            .ok_or_else(|| refuse("it holds no map of isogen's; a map starts with #1"))?;
        let broken = || refuse("it is cut short or damaged; copy all of it again");
        // Mail wraps long lines, and a sentence may put its full stop after one.
        let packed: String = packed
            .trim_end_matches(|c: char| ".,;:)>\"'".contains(c) || c.is_whitespace())
            .split_whitespace()
            .collect();
        let packed = BASE64_URL_SAFE_NO_PAD.decode(packed).map_err(|_| broken())?;
        let mut ron = String::new();
        if ZlibDecoder::new(&packed[..])
            .take(MAX_RON_BYTES + 1)
            .read_to_string(&mut ron)
            .map_err(|_| broken())? as u64
            > MAX_RON_BYTES
        {
            return Err(refuse(&format!(
                "its recipe is over the limit of {} MB",
                MAX_RON_BYTES >> 20
            )));
        }
        if ron.is_empty() {
            return Err(broken());
        }
        let recipe = Self::parse(&ron, NAME.as_ref())?;
        // A link comes from someone else, and may not reach into other folders.
        let is_here =
            |file: &PathBuf| file.file_name().is_some_and(|name| real_path(name.as_ref()) == *file);
        if recipe.files().iter().all(is_here) {
            Ok(recipe)
        } else {
            Err(refuse("it names a file in another folder"))
        }
    }
}
