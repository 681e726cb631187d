//! Background jobs, in a page. It has one thread, so they run between frames.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use crate::app::seams::Jobs;

type Work = Box<dyn FnOnce() + Send>;

#[derive(Clone, Default)]
pub struct Queue(Rc<RefCell<Vec<Work>>>);

impl Queue {
    pub fn is_empty(&self) -> bool {
        self.0.borrow().is_empty()
    }

    pub fn run(&self) {
        self.0.take().into_iter().for_each(|work| work());
    }
}

impl Jobs for Queue {
    fn start(&self, work: Work) {
        self.0.borrow_mut().push(work);
    }

    fn wait(&self, _: Duration) -> bool {
        false
    }
}
