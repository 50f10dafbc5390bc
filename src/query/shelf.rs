//! Where a search leaves what it has worked out about a document, for the next search.

use std::sync::{Mutex, PoisonError};

/// A search takes an item away while it uses it, so threads that search one document do not wait
/// for each other.
pub(crate) struct Shelf<T>(Mutex<Vec<Box<T>>>);

impl<T> Shelf<T> {
    /// The item that was put there last. It may be older than an edit.
    pub fn take(&self) -> Option<Box<T>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).pop()
    }

    pub fn put(&self, item: Box<T>) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).push(item);
    }
}

impl<T> Default for Shelf<T> {
    fn default() -> Shelf<T> {
        Shelf(Mutex::default())
    }
}
