//! One recipe with many seeds.

use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::format::Format;
use super::job::Job;
use super::options::Export;
use crate::basics::error::{Error, Result};
use crate::basics::progress::{Progress, QUIET};
use crate::generate::Keep;
use crate::model::recipe::Recipe;
use crate::store::staging::Report;
use crate::world::World;

const PLACEHOLDER: &str = "{seed}";
/// About how many tiles are generated at once. A larger map keeps every core busy by itself.
const TILES_AT_ONCE: usize = 1 << 20;
const MAPS_AT_ONCE: usize = 64;

impl Export {
    /// Writes a map for each of `seeds`, all or none, with `{seed}` in each of `paths` replaced.
    /// `visit` sees each world in turn.
    pub fn write_seeds(
        &self,
        recipe: &Recipe,
        seeds: &[u64],
        paths: &[impl AsRef<Path>],
        progress: Progress,
        mut visit: impl FnMut(&World),
    ) -> Result<Report> {
        let mut patterns = Vec::new();
        for path in paths.iter().map(AsRef::as_ref) {
            let problem = || {
                Error::Invalid(format!(
                    "{}: with several seeds, the name must hold {PLACEHOLDER}",
                    path.display()
                ))
            };
            patterns.push((
                path.to_str().filter(|name| name.contains(PLACEHOLDER)).ok_or_else(problem)?,
                self.format_of(path)?,
            ));
        }
        let generate = |seed: u64, earlier: Option<&World>| {
            World::build(Recipe { seed, ..recipe.clone() }, earlier, Keep::ForEdits, QUIET)
        };
        let Some(&first_seed) = seeds.first() else { return Ok(Report::default()) };
        // The others take its theme, its heightmap and its art.
        let first = generate(first_seed, None)?;
        if patterns.iter().any(|&(_, format)| format.has_tilesets() || format == Format::Png) {
            first.tileset();
        }
        let mut job = Job::new(self, None, first.files());
        let count = seeds.len() as f32;
        let mut done = 0.0;
        for seeds in seeds.chunks((TILES_AT_ONCE / recipe.size.count()).clamp(1, MAPS_AT_ONCE)) {
            let worlds: Vec<_> =
                seeds.par_iter().map(|&seed| generate(seed, Some(&first))).collect();
            for (seed, world) in seeds.iter().zip(worlds) {
                let world = world?;
                let names: Vec<PathBuf> = patterns
                    .iter()
                    .map(|(name, _)| name.replace(PLACEHOLDER, &seed.to_string()).into())
                    .collect();
                let outputs = names
                    .iter()
                    .zip(&patterns)
                    .map(|(name, &(_, format))| (name.as_path(), format))
                    .collect();
                let other = self.stage_all(&mut job, &world, outputs, QUIET)?;
                visit(other.as_ref().unwrap_or(&world));
                done += 1.0;
                progress("making maps", done / count);
            }
        }
        job.commit()
    }
}
