//! Lists of seeds as people type them.

use std::collections::HashSet;

const MOST: usize = 100_000;

/// In the order given, and each once.
#[derive(Clone)]
pub struct Seeds(pub Vec<u64>);

pub fn seeds(text: &str) -> Result<Seeds, String> {
    let number = |text: &str| {
        text.trim().parse::<u64>().map_err(|_| {
            format!("`{text}` is no seed; give a range such as 1..50, or a list such as 3,9,27")
        })
    };
    let mut all = Vec::new();
    for part in text.trim().trim_end_matches(',').split(',') {
        let (first, last) =
            part.split_once("..=").or(part.split_once("..")).unwrap_or((part, part));
        let range = number(first)?..=number(last)?;
        if range.is_empty() {
            return Err(format!("the range {part} runs backwards"));
        }
        all.extend(range.take(MOST + 1));
        if all.len() > MOST {
            return Err(format!("the limit is {MOST} seeds"));
        }
    }
    let mut seen = HashSet::new();
    all.retain(|&seed| seen.insert(seed));
    Ok(Seeds(all))
}
