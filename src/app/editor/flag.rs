//! Stops work whose result is no longer wanted.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::Progress;
use crate::app::seams::IN_PAGE;

#[derive(Clone, Default)]
pub struct Flag(Arc<AtomicBool>);

struct GivenUp;

impl Flag {
    pub fn raise(&self) {
        // A page cannot unwind, and its work has always ended by the next input.
        self.0.store(!IN_PAGE, Ordering::Relaxed);
    }

    /// Runs `work` until its first report of progress after the flag is raised. It is left by
    /// unwinding, so that no stage of the generator need know of this.
    pub fn unless_raised<T>(&self, work: impl FnOnce(Progress) -> T) -> Option<T> {
        let check = |_: &str, _| {
            if self.0.load(Ordering::Relaxed) {
                resume_unwind(Box::new(GivenUp));
            }
        };
        match catch_unwind(AssertUnwindSafe(|| work(&check))) {
            Ok(result) => Some(result),
            Err(cause) if cause.is::<GivenUp>() => None,
            Err(panic) => resume_unwind(panic),
        }
    }
}
