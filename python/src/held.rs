//! A document that may go back to its stream once Python has done with it.

use std::ops::{Deref, DerefMut};
use std::sync::{Mutex, PoisonError, Weak};

use pleach::Document;

/// Where a stream finds the document that was dropped last.
#[derive(Default)]
pub struct Spare(Mutex<Option<Box<Document>>>);

impl Spare {
    pub fn replace(&self, document: Option<Box<Document>>) -> Option<Box<Document>> {
        std::mem::replace(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner), document)
    }
}

pub struct Held {
    /// `None` only while it is dropped.
    document: Option<Box<Document>>,
    spare: Weak<Spare>,
}

impl Held {
    pub fn new(document: Document, spare: Weak<Spare>) -> Held {
        Held { document: Some(Box::new(document)), spare }
    }
}

impl Deref for Held {
    type Target = Document;

    fn deref(&self) -> &Document {
        self.document.as_ref().expect("it has not been dropped")
    }
}

impl DerefMut for Held {
    fn deref_mut(&mut self) -> &mut Document {
        self.document.as_mut().expect("it has not been dropped")
    }
}

impl Drop for Held {
    fn drop(&mut self) {
        if let Some(spare) = self.spare.upgrade() {
            spare.replace(self.document.take());
        }
    }
}
