//! Values that are compiled once, and then found by what they were compiled from.

use std::borrow::Borrow;
use std::hash::Hash;
use std::sync::{LazyLock, Mutex, PoisonError};

use rustc_hash::FxHashMap;

/// A cache that is full is emptied, so a program that builds its selectors takes no more memory.
pub struct Cache<K, V, const MOST: usize = 1024>(LazyLock<Mutex<FxHashMap<K, V>>>);

impl<K: Hash + Eq, V: Clone, const MOST: usize> Cache<K, V, MOST> {
    #[allow(clippy::new_without_default, reason = "each is a static")]
    pub const fn new() -> Self {
        Cache(LazyLock::new(Mutex::default))
    }

    pub fn get<Q, E>(&self, key: &Q, compile: impl FnOnce(&Q) -> Result<V, E>) -> Result<V, E>
    where
        Q: ToOwned<Owned = K> + Hash + Eq + ?Sized,
        K: Borrow<Q>,
    {
        let lock = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = lock().get(key) {
            return Ok(known.clone());
        }
        let (compiled, mut all) = (compile(key)?, lock());
        if all.len() >= MOST {
            all.clear();
        }
        all.insert(key.to_owned(), compiled.clone());
        Ok(compiled)
    }
}
