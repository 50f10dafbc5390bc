//! Where a search leaves what it has worked out about a document, for the next search.

use std::sync::{Mutex, PoisonError};

const MOST_ITEMS: usize = 32;

/// A search takes an item away while it uses it, so threads that search one document do not wait
/// for each other.
pub(crate) struct Shelf<T>(Mutex<Vec<Box<T>>>);

impl<T> Shelf<T> {
    /// Of the items that pass the test, the one that was put there last. It may be older than an edit.
    pub fn take_if(&self, test: impl Fn(&T) -> bool) -> Option<Box<T>> {
        let mut all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        all.iter().rposition(|item| test(item)).map(|place| all.remove(place))
    }

    /// If the shelf is full, the item that has lain there longest makes room.
    pub fn put(&self, item: Box<T>) {
        let mut all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if all.len() == MOST_ITEMS {
            all.remove(0);
        }
        all.push(item);
    }
}

impl<T> Default for Shelf<T> {
    fn default() -> Shelf<T> {
        Shelf(Mutex::default())
    }
}
