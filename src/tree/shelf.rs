//! Where those who read a document leave what they have worked out, for their next call.

use std::any::Any;
use std::sync::{Mutex, PoisonError};

/// What is taken is the taker's alone, so threads that read one document do not wait for each other.
#[derive(Default)]
pub(crate) struct Shelf(Mutex<Vec<Box<dyn Any + Send>>>);

impl Shelf {
    /// The last of this type that was put there. It may be older than an edit.
    pub fn take<T: Any>(&self) -> Option<Box<T>> {
        let mut all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let place = all.iter().rposition(|each| each.is::<T>())?;
        all.remove(place).downcast().ok()
    }

    pub fn put<T: Any + Send>(&self, item: Box<T>) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).push(item);
    }
}

/// A copy of a document starts with an empty shelf.
impl Clone for Shelf {
    fn clone(&self) -> Shelf {
        Shelf::default()
    }
}
