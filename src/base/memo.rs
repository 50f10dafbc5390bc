//! A place where each job keeps what it has worked out about a table or a document.

use std::any::Any;
use std::sync::OnceLock;

/// Holds at most one value of each type, so its owner needs to know none of those types.
///
/// Values are only ever added, which lets threads share them by reference without a lock.
#[doc(hidden)]
#[derive(Default)]
pub struct Memo(OnceLock<Box<Slot>>);

struct Slot {
    value: Box<dyn Any + Send + Sync>,
    next: Memo,
}

impl Memo {
    pub const fn new() -> Memo {
        Memo(OnceLock::new())
    }

    /// The value of type `T`, which starts as `T::default()`.
    pub(crate) fn get<T: Any + Default + Send + Sync>(&self) -> &T {
        let new = || Box::new(Slot { value: Box::new(T::default()), next: Memo::new() });
        let mut memo = self;
        loop {
            let slot = memo.0.get_or_init(new);
            if let Some(value) = slot.value.downcast_ref() {
                return value;
            }
            memo = &slot.next;
        }
    }
}

/// A clone starts empty, because its owner is cloned in order to be changed.
impl Clone for Memo {
    fn clone(&self) -> Memo {
        Memo::new()
    }
}
