//! A progress bar for work that turns out to take long.

use std::io::{IsTerminal, stderr};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use crate::{Progress, QUIET};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

const PATIENCE: Duration = Duration::from_secs(1);

/// Runs `work`. If it takes over a second, and messages go to a terminal, a bar shows its progress.
pub fn with_bar<T>(work: impl FnOnce(Progress) -> T) -> T {
    if !stderr().is_terminal() {
        return work(QUIET);
    }
    let style = ProgressStyle::with_template("{msg:16} {bar:32} {percent:>3}% {elapsed}")
        .expect("the template is valid");
    let bar = &ProgressBar::with_draw_target(Some(1000), ProgressDrawTarget::hidden())
        .with_style(style)
        .with_message("reading");
    std::thread::scope(|scope| {
        let (_running, finished) = channel::<()>();
        scope.spawn(move || {
            if finished.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout) {
                bar.set_draw_target(ProgressDrawTarget::stderr());
                while finished.recv_timeout(Duration::from_millis(100))
                    == Err(RecvTimeoutError::Timeout)
                {
                    bar.tick();
                }
                bar.finish_and_clear();
            }
        });
        work(&|doing, share| {
            bar.set_message(doing.to_owned());
            bar.set_position((share * 1000.0) as u64);
        })
    })
}
