//! An allocator that can say how high the heap has been.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local! {
    /// The bytes in use and their peak, while they are being counted.
    static COUNT: Cell<Option<(isize, isize)>> = const { Cell::new(None) };
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn count(change: isize) {
    if let Some((used, peak)) = COUNT.get() {
        COUNT.set(Some((used + change, peak.max(used + change))));
    }
}

// SAFETY: each call goes to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(-(layout.size() as isize));
        unsafe { System.dealloc(block, layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(size as isize - layout.size() as isize);
        unsafe { System.realloc(block, layout, size) }
    }
}

/// The most bytes that `work` had allocated at once, unused capacity included.
pub fn peak(work: impl FnOnce()) -> usize {
    COUNT.set(Some((0, 0)));
    work();
    COUNT.take().map_or(0, |(_, peak)| peak as usize)
}
