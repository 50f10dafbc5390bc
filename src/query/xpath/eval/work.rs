//! Counts an evaluation's steps, so that none runs for ever or past its caller's patience.
//!
//! A step is one visit to a node or to a part of the expression, or a few bytes of a string. Once
//! the work is used up, every search ends at once, and the run's value is thrown away.

use std::cell::Cell;

use crate::base::error::{Error, Result};
use crate::base::limits::Limit;
use crate::query::xpath::fault::XPathFault;
use crate::tree::Document;

/// How many steps pass between two questions to the caller: about a twentieth of a second.
const PATIENCE: u64 = 8_000_000;

thread_local! {
    static SHOULD_STOP: Cell<Option<Box<dyn Fn() -> bool>>> = const { Cell::new(None) };
}

/// Does a job in which each long evaluation asks `should_stop` now and then, and fails with
/// [`XPathFault::Interrupted`] if that says so.
#[doc(hidden)]
pub fn interruptible<T>(should_stop: impl Fn() -> bool + 'static, job: impl FnOnce() -> T) -> T {
    let outer = SHOULD_STOP.replace(Some(Box::new(should_stop)));
    let result = job();
    SHOULD_STOP.set(outer);
    result
}

pub(super) struct Work {
    spent: Cell<u64>,
    /// When this many steps are spent, [`Work::review`] is due.
    next_review: Cell<u64>,
    most: u64,
}

impl Work {
    pub fn new(document: &Document) -> Work {
        let most = document.store.limits().after(Limit::Work, document.arena.len() as u64);
        Work { spent: Cell::new(0), next_review: Cell::new(most.min(PATIENCE)), most }
    }

    #[inline(always)]
    pub fn spent(&self) -> u64 {
        self.spent.get()
    }

    /// Whether it may go on with no review.
    #[inline(always)]
    pub fn spend(&self, steps: usize) -> bool {
        self.spent.set(self.spent().saturating_add(steps as u64));
        self.spent() <= self.next_review.get()
    }

    pub fn review(&self) -> Result<()> {
        if self.spent() > self.most {
            return Err(Error::limit(Limit::Work, self.most));
        }
        let question = SHOULD_STOP.take();
        let should_stop = question.as_ref().is_some_and(|ask| ask());
        SHOULD_STOP.set(question);
        if should_stop {
            return Err(XPathFault::Interrupted.into());
        }
        self.next_review.set(self.most.min(self.spent().saturating_add(PATIENCE)));
        Ok(())
    }
}
