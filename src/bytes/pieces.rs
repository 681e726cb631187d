//! Makes pieces on every core, while the earlier ones are being taken in order.

use rayon::prelude::*;

/// Pieces that are made at once. Twice as many are in memory.
const BATCH: usize = 32;

/// Passes what `make` gives for each number under `count` to `take`, in order.
pub(crate) fn in_order<T: Send, E: Send>(
    count: usize,
    make: impl Fn(usize) -> T + Sync,
    mut take: impl FnMut(T) -> Result<(), E>,
) -> Result<(), E> {
    let batch =
        |first: usize| (first..count.min(first + BATCH)).into_par_iter().map(&make).collect();
    let mut ready: Vec<T> = batch(0);
    for first in (BATCH..count).step_by(BATCH) {
        let mut next = Vec::new();
        rayon::in_place_scope(|scope| {
            scope.spawn(|_| next = batch(first));
            ready.into_iter().try_for_each(&mut take)
        })?;
        ready = next;
    }
    ready.into_iter().try_for_each(take)
}
