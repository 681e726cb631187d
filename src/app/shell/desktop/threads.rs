//! Background jobs, on the desktop.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

use crate::app::seams::Jobs;

pub struct Threads {
    on_finish: Sender<()>,
    finished: Receiver<()>,
}

impl Threads {
    pub fn new() -> Self {
        let (on_finish, finished) = channel();
        Self { on_finish, finished }
    }
}

impl Jobs for Threads {
    /// Each job has a pool of its own, so that no parallel work queues behind another's, or the UI's behind any.
    fn start(&self, work: Box<dyn FnOnce() + Send>) {
        let on_finish = self.on_finish.clone();
        std::thread::spawn(move || {
            rayon::ThreadPoolBuilder::new().build().expect("threads can be started").install(work);
            // Nobody listens once the window has closed.
            let _ = on_finish.send(());
        });
    }

    fn wait(&self, patience: Duration) -> bool {
        let any = self.finished.recv_timeout(patience).is_ok();
        self.finished.try_iter().count() > 0 || any
    }
}
