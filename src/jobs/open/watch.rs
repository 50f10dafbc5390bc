//! Remembers the files that tables were made from, so that a program that keeps running can learn
//! that its tables are out of date.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

/// A file's size and the time of its last change. A missing file has none.
type Stamp = Option<(u64, Option<SystemTime>)>;

/// Its clones share one list. The default one remembers nothing.
#[derive(Clone, Debug, Default)]
pub(crate) struct Watch(Option<Arc<Mutex<HashMap<PathBuf, Stamp>>>>);

impl Watch {
    pub fn started() -> Watch {
        Watch(Some(Arc::default()))
    }

    /// Remembers the file as it is now, or that it is missing, unless it is already on the list.
    pub fn note(&self, path: &Path) {
        if let Some(mut stamps) = self.stamps().filter(|stamps| !stamps.contains_key(path)) {
            stamps.insert(path.into(), stamp(path));
        }
    }

    pub fn has_changed(&self) -> bool {
        self.stamps().is_some_and(|stamps| stamps.iter().any(|(path, old)| stamp(path) != *old))
    }

    fn stamps(&self) -> Option<MutexGuard<'_, HashMap<PathBuf, Stamp>>> {
        Some(self.0.as_ref()?.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

fn stamp(path: &Path) -> Stamp {
    path.metadata().ok().map(|found| (found.len(), found.modified().ok()))
}
