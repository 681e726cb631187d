//! Builds a list of works in order, and remembers what each did.
//!
//! When the ground under them changes, all are taken back. Each that saw nothing change is then
//! replayed, which is far quicker than building it, and gives the same.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::site::{Change, Worksite};
use super::work::Work;
use crate::geometry::place::{Area, areas_around};
use crate::model::problem::Problem;

/// How far a work looks past the tiles that it searches or changes.
const SIGHT: i32 = 3;

#[derive(Clone, Default)]
pub(crate) struct Journal(Vec<Arc<Entry>>);

struct Entry {
    work: Work,
    log: Box<[Change]>,
    seen: Area,
    problems: Vec<Problem>,
}

impl Journal {
    pub fn problems(&self) -> impl Iterator<Item = &Problem> {
        self.0.iter().flat_map(|entry| &entry.problems)
    }

    /// Leaves the site as it was before the first work.
    pub fn take_back(&self, site: &mut Worksite) {
        for entry in self.0.iter().rev() {
            site.replay(entry.log.iter().rev().map(|change| (change.tile, change.before)));
        }
    }

    /// Builds `works`, or else the same as last time, on a site that has since changed in the areas
    /// `dirty`. `differs` sees each change that differs from last time.
    pub fn build(
        &mut self,
        works: Option<Vec<Work>>,
        site: &mut Worksite,
        dirty: &[Area],
        mut differs: impl FnMut(Change),
    ) {
        let mut dirty = dirty.to_vec();
        for step in steps(std::mem::take(&mut self.0), works) {
            let is_stale = |old: &Entry| dirty.iter().any(|area| !area.within(old.seen).is_empty());
            let (old, work) = match step {
                Step::Keep(old) if !is_stale(&old) => {
                    site.replay(old.log.iter().map(|change| (change.tile, change.after)));
                    self.0.push(old);
                    continue;
                }
                Step::Keep(old) => (Some(old.clone()), Some(old.work.clone())),
                Step::Replace(old, work) => (old, work),
            };
            let new = work.map(|work| Arc::new(Entry::build(work, site)));
            let [before, after] =
                [&old, &new].map(|entry| entry.as_ref().map_or(&[][..], |own| &own.log));
            let changes = in_one_only(before, after);
            dirty.extend(areas_around(changes.iter().map(|change| change.tile)));
            changes.into_iter().for_each(&mut differs);
            self.0.extend(new);
        }
    }
}

fn in_one_only(a: &[Change], b: &[Change]) -> Vec<Change> {
    if a.is_empty() || b.is_empty() {
        return [a, b].concat();
    }
    let [a, b] = [a, b].map(FxHashSet::from_iter);
    a.symmetric_difference(&b).map(|&&change| change).collect()
}

impl Entry {
    fn build(work: Work, site: &mut Worksite) -> Self {
        let problems = work.build(site);
        let log: Box<[_]> = site.log.drain(..).collect();
        let seen = Area::holding(log.iter().map(|change| change.tile))
            .union(std::mem::take(&mut site.seen));
        Self { work, log, seen: seen.grown(SIGHT), problems }
    }
}

enum Step {
    Keep(Arc<Entry>),
    Replace(Option<Arc<Entry>>, Option<Work>),
}

/// How to get from the `old` list to `works`. Only one stretch of it changes at a time.
fn steps(mut old: Vec<Arc<Entry>>, works: Option<Vec<Work>>) -> Vec<Step> {
    let Some(mut works) = works else { return old.into_iter().map(Step::Keep).collect() };
    let same = |(entry, work): &(&Arc<Entry>, &Work)| entry.work == **work;
    let tail = old.iter().rev().zip(works.iter().rev()).take_while(same).count();
    let last = old.split_off(old.len() - tail);
    works.truncate(works.len() - tail);
    let mut steps = Vec::new();
    let mut old = old.into_iter();
    let mut works = works.into_iter();
    loop {
        steps.push(match (old.next(), works.next()) {
            (None, None) => break,
            (Some(entry), Some(work)) if entry.work == work => Step::Keep(entry),
            (entry, work) => Step::Replace(entry, work),
        });
    }
    steps.extend(last.into_iter().map(Step::Keep));
    steps
}
