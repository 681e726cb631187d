//! The source has no import circle, between files or between folders.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// A module's path from the crate's root.
type Module = Vec<String>;

fn read_modules(folder: &Path, module: &Module, found: &mut BTreeMap<Module, String>) {
    for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let own = if ["mod", "lib"].contains(&name) {
            module.clone()
        } else {
            [&module[..], &[name.into()]].concat()
        };
        if path.is_dir() {
            read_modules(&path, &own, found);
        } else {
            let text = std::fs::read_to_string(path).unwrap();
            found.insert(own, text.split("#[cfg(test)]\nmod tests {").next().unwrap().into());
        }
    }
}

/// Each path that a `use` line names, with its braces opened.
fn used_paths(text: &str) -> Vec<Vec<&str>> {
    let mut paths = Vec::new();
    for line in text.split("use ").skip(1).filter_map(|rest| Some(rest.split_once(';')?.0)) {
        let (stem, leaves) = line.split_once('{').unwrap_or((line, ""));
        for leaf in leaves.trim_end_matches('}').split(',') {
            paths.push(
                stem.split("::")
                    .chain(leaf.split("::"))
                    .map(str::trim)
                    .filter(|part| !part.is_empty())
                    .collect(),
            );
        }
    }
    paths
}

fn imports() -> BTreeSet<(Module, Module)> {
    let mut modules = BTreeMap::new();
    read_modules(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &Vec::new(), &mut modules);
    let mut imports = BTreeSet::new();
    for (module, text) in &modules {
        for path in used_paths(text) {
            let mut target = module.clone();
            for part in path {
                match part {
                    "crate" => target.clear(),
                    "super" => _ = target.pop(),
                    "self" => (),
                    _ if modules.contains_key(&[&target[..], &[part.into()]].concat()) => {
                        target.push(part.into())
                    }
                    _ => break,
                }
            }
            imports.insert((module.clone(), target));
        }
    }
    imports
}

/// The imports that are left once all that lead to no circle, or come from none, are taken away.
fn circles(mut imports: BTreeSet<(Module, Module)>) -> BTreeSet<(Module, Module)> {
    imports.retain(|(from, to)| from != to);
    loop {
        let (importing, imported): (BTreeSet<_>, BTreeSet<_>) = imports.iter().cloned().unzip();
        let count = imports.len();
        imports.retain(|(from, to)| imported.contains(from) && importing.contains(to));
        if imports.len() == count {
            return imports;
        }
    }
}

#[test]
fn no_import_leads_back_to_its_file_or_its_folder() {
    let imports = imports();
    assert!(imports.len() > 500);
    // An import between two folders counts against the two where their paths part.
    let folders = imports.iter().filter_map(|(from, to)| {
        let shared = from.iter().zip(to).position(|(a, b)| a != b)?;
        Some((from[..=shared].to_vec(), to[..=shared].to_vec()))
    });
    let found = [circles(folders.collect()), circles(imports)];
    let names: Vec<_> = found
        .iter()
        .flatten()
        .map(|(from, to)| format!("{} uses {}", from.join("/"), to.join("/")))
        .collect();
    assert!(names.is_empty(), "{names:#?}");
}
